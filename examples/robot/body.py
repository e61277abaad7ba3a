"""The three functions that a team fills in. As they stand, a person plays the motors and the sensor.

Each returns only when the robot has finished and is standing still.
"""


def drive(cells):
    """1: one cell forward. -1: one cell back, without turning round."""
    print("forward" if cells > 0 else "back")


def turn(quarters):
    """1: a quarter turn to the right, on the spot. -1: to the left."""
    print("turn right" if quarters > 0 else "turn left")


def read():
    """The reading for this cell, from 0 to 15: from a sensor, a keypad or the referee's radio."""
    return int(input("reading? "))
