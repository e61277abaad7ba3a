"""A robot that obeys `fogwalk advise --port`. Copy this to the board as main.py, with body.py and brain.py.

This listens on the board's USB port, so body.read() must not use input(). For a Bluetooth module, use
machine.UART(1, 115200, timeout=1000) as both `incoming` and `outgoing`.
"""

import sys

import body
import brain

incoming, outgoing = sys.stdin.buffer, sys.stdout.buffer
link = brain.Link(body.drive, body.turn, body.read)
while True:
    outgoing.write(link.answer(incoming.readline() or b""))
