"""A robot that obeys `fogwalk advise --port`. Copy this to the board as main.py, with body.py and brain.py.

This listens on the board's USB port, so body.read() must not use input(). For a Bluetooth module, pass the
`read` and `write` of machine.UART(1, 115200) to serve().
"""

import body
import brain

try:
    from microbit import uart  # a micro:bit has no sys.stdin

    receive, send = uart.read, uart.write
except ImportError:
    from usys import stdin, stdout  # the name that Pybricks and other boards share

    receive, send = stdin.buffer.readline, stdout.buffer.write

brain.Link(body.drive, body.turn, body.read).serve(receive, send)
