"""A robot with no computer beside it. Copy this, body.py and brain.py to the board."""

import body
import brain

has_gold = brain.run(body.drive, body.turn, body.read, width=4, height=4, facing="east")
print("home with the gold" if has_gold else "home without the gold")
