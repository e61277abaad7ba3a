"""What there is to draw. Terminal, SVG and browser all draw a Scene, so none of them knows a rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fogwalk.core.grid import Cell, Heading, Size

Point = tuple[float, float]  # in cells; a micromouse can stand between two
Marks = Mapping[Cell, tuple[str, ...]]


class Piece(NamedTuple):
    """A player on the board."""

    at: Point
    facing: float | None = None  # degrees clockwise from north
    trail: Sequence[Point] = ()
    alive: bool = True
    seat: int = 0


@dataclass(frozen=True)
class Scene:
    """A board at one moment.

    Marks are words. Those with a picture of their own are: wall, start, goal, recharger, pit, wumpus,
    dead-wumpus, gold, taken-gold, breeze, stench, glitter and safe.
    Any other is drawn as its first letter.
    """

    size: Size
    marks: Marks
    pieces: Sequence[Piece] = ()
    seen: frozenset[Cell] | None = None  # every other cell lies in fog; None when there is no fog
    walls: frozenset[tuple[Cell, Heading]] | None = None  # thin walls, each given from either side
    status: Mapping[str, str | float] = field(default_factory=dict)  # such as the score or the battery


@dataclass(frozen=True)
class Notes:
    """What a bot knows and means to do, for those who watch it."""

    marks: Marks = field(default_factory=dict)
    heat: Mapping[Cell, float] = field(default_factory=dict)  # the chance of danger, or of a wall
    labels: Mapping[Cell, str] = field(default_factory=dict)
    route: Sequence[Point] = ()
    text: str = ""


def degrees(heading: Heading) -> int:
    return {"north": 0, "east": 90, "south": 180, "west": 270}[heading]


def percent(chance: float, decimals: int = 0) -> str:
    """A chance for people to read. Rounding never makes a risk look like a certainty."""
    least = 0.01 / 10**decimals
    if 0 < chance < least / 2:
        return f"<{least:.{decimals}%}"
    return f">{1 - least:.{decimals}%}" if 1 - least / 2 <= chance < 1 - 1e-9 else f"{chance:.{decimals}%}"
