"""The ways of getting about that a rule set offers, with their prices."""

from typing import NamedTuple


class Motion(NamedTuple):
    """One action that travels in a line or turns on the spot. Angles are eighths of a turn, clockwise."""

    action: str
    cost: int
    way: int = 0  # from the bot's facing or, where bots never turn, from north
    length: int = 1  # in tiles
    turn: int = 0
    only_to_goal: bool = False


class Costs(NamedTuple):
    moves: tuple[Motion, ...]
    unit: int = 1  # costs are whole numbers; this many make one point of the game's own
