"""The hidden truth of a Wumpus game, and what can be sensed of it."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size, neighbours
from fogwalk.wumpus.rules.variant import THINGS, Thing


class Percept(NamedTuple):
    """What a player senses in the cave and in the race."""

    stench: bool = False
    breeze: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False


class PitPercept(NamedTuple):
    """The same in a cave whose pits do not kill."""

    stench: bool = False
    breeze: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False
    in_pit: bool = False  # until the player climbs
    wumpus_dead: bool = False  # from the first kill on, where the rules tell it


class Reading(NamedTuple):
    """What the robot is sent. As a number it is the sum of 1, 2, 4 and 8, in the order of these fields."""

    breeze: bool = False
    stench: bool = False
    glitter: bool = False  # gold in a neighbouring cell
    gold: bool = False  # gold here, which the robot has just picked up

    @property
    def number(self) -> int:
        return sum(sensed << bit for bit, sensed in enumerate(self))

    @classmethod
    def from_number(cls, number: int) -> Reading:
        return cls(*(bool(number >> bit & 1) for bit in range(4)))


Sensed = Percept | PitPercept | Reading


def names_sensed(percept: Sensed) -> list[str]:
    return list(compress(percept._fields, percept))


def senses_text(percept: Sensed) -> str:
    return ", ".join(names_sensed(percept)).replace("_", " ") or "nothing"


@dataclass(frozen=True, init=False)
class Board:
    size: Size
    pits: frozenset[Cell]
    wumpuses: frozenset[Cell]  # where they are at first
    golds: frozenset[Cell]
    start: Cell | None  # None for the start that the rules give
    seed: int  # of the steps that moving wumpuses take

    def __init__(
        self,
        size: Size,
        pits: frozenset[Cell],
        wumpuses: frozenset[Cell] | Cell | None,
        golds: frozenset[Cell] | Cell | None,
        start: Cell | None = None,
        seed: int = 0,
    ) -> None:
        """The wumpuses and the golds are each a set of cells, or one cell, or None."""
        wumpuses, golds = _as_set(wumpuses), _as_set(golds)
        vars(self).update(size=size, pits=pits, wumpuses=wumpuses, golds=golds, start=start, seed=seed)

    @property
    def wumpus(self) -> Cell | None:
        """The one wumpus, if there is one."""
        return _only(self.wumpuses, "wumpuses")

    @property
    def gold(self) -> Cell | None:
        """The one gold, if there is one."""
        return _only(self.golds, "golds")

    def cells_of(self, thing: Thing) -> frozenset[Cell]:
        return self.pits if thing == "pit" else self.wumpuses if thing == "wumpus" else self.golds

    def breezy(self, cell: Cell) -> bool:
        return not self.pits.isdisjoint(neighbours(cell))

    def smelly(self, cell: Cell) -> bool:
        """In or beside a wumpus's cell."""
        return cell in self.wumpuses or not self.wumpuses.isdisjoint(neighbours(cell))

    def deadly(self, cell: Cell) -> bool:
        return cell in self.pits or cell in self.wumpuses

    def contents(self, cell: Cell) -> tuple[Thing, ...]:
        return tuple(thing for thing in THINGS if cell in self.cells_of(thing))

    def marks(
        self,
        cells: Iterable[Cell],
        *,
        killed: Collection[Cell] = (),
        taken: Collection[Cell] = (),
        smelly: Callable[[Cell], bool] | None = None,
    ) -> dict[Cell, tuple[str, ...]]:
        """What a picture shows in these cells: the things there, or else what is felt there."""
        marks = {}
        smelly = smelly or self.smelly
        for cell in cells:
            shown: list[str] = list(self.contents(cell))
            if cell in killed and "wumpus" in shown:
                shown[shown.index("wumpus")] = "dead-wumpus"
            if cell in taken and "gold" in shown:
                shown[shown.index("gold")] = "taken-gold"
            if "pit" not in shown and "wumpus" not in shown:
                if self.breezy(cell):
                    shown.append("breeze")
                if smelly(cell):
                    shown.append("stench")
            if shown:
                marks[cell] = tuple(shown)
        return marks

    def _repr_svg_(self) -> str:
        from fogwalk.core.drawing.svg import draw_svg
        from fogwalk.core.scene import Scene

        return draw_svg(Scene(self.size, self.marks(self.size.cells())))


def _as_set(cells: frozenset[Cell] | Cell | None) -> frozenset[Cell]:
    return frozenset([cells]) if isinstance(cells, tuple) else frozenset(cells or ())


def _only(cells: frozenset[Cell], plural: str) -> Cell | None:
    if len(cells) > 1:
        raise ValueError(f"this world has {len(cells)} {plural}; use .{plural} to get them all")
    return next(iter(cells), None)
