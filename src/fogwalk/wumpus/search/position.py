"""All that matters of a `classic` game so far, in six numbers."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from fogwalk.core.grid import EAST, HEADINGS, Cell, Heading, Size
from fogwalk.wumpus.rules.world import START, Percept

MAX_CELLS = 56  # the search's key is three words, each a mask with a byte to spare
HIDDEN, HELD = 62, 63  # where the gold is, when not on a known cell


class Position(NamedTuple):
    """Sets of cells are bit masks: the cell (x, y) is bit y * width + x."""

    size: Size
    seen: int
    pits: int  # cells that may hold a pit; a seen cell beside one of them was breezy
    lairs: int  # cells where a live wumpus may be, all equally likely
    pose: int  # 4 * cell + heading
    arrow: int
    gold: int

    @classmethod
    def start(cls, size: Size) -> Position:
        """Before the first percept."""
        elsewhere = (1 << size.width * size.height) - 2
        return cls(size, 0, elsewhere, elsewhere, pose_of(size, START, EAST), 1, HIDDEN)

    @property
    def cell(self) -> Cell:
        return self.pose // 4 % self.size.width, self.pose // 4 // self.size.width

    @property
    def heading(self) -> Heading:
        return HEADINGS[self.pose % 4]

    @property
    def ahead(self) -> Position:
        """One cell further, if there is one, with nothing sensed there yet."""
        cell = self.heading.ahead(self.cell)
        return self._replace(pose=pose_of(self.size, cell, self.heading)) if self.size.holds(cell) else self

    @property
    def is_new(self) -> bool:
        return not self.seen >> self.pose // 4 & 1

    def sensing(self, percept: Percept) -> Position:
        """With what was sensed here, by a player who is still alive."""
        if not self.is_new:
            return self
        index = self.pose // 4
        here, near = 1 << index, beside(self.size)[index]
        return self._replace(
            seen=self.seen | here,
            pits=self.pits & ~here & (-1 if percept.breeze else ~near),
            lairs=self.lairs & ~here & (near if percept.stench else ~near),
            gold=index if percept.glitter else self.gold,
        )

    def after(self, action: str, percept: Percept) -> Position:
        """The position after an action and the percept that followed it."""
        if action == "forward":
            return self.ahead.sensing(percept)
        if action in ("left", "right"):
            return self._replace(pose=pose_of(self.size, self.cell, getattr(self.heading, action)))
        if action == "shoot" and self.arrow:
            missed = self.lairs & ~rays(self.size)[self.pose]
            return self._replace(arrow=0, lairs=0 if percept.scream else missed)
        if action == "grab" and self.gold == self.pose // 4:
            return self._replace(gold=HELD)
        return self


def pose_of(size: Size, cell: Cell, heading: Heading) -> int:
    return 4 * (cell[1] * size.width + cell[0]) + HEADINGS.index(heading)


def mask_of(size: Size, cells: list[Cell]) -> int:
    return sum(1 << y * size.width + x for x, y in cells if size.holds((x, y)))


@cache
def beside(size: Size) -> list[int]:
    """For each cell, its neighbours."""
    return [mask_of(size, size.around(cell)) for cell in size.cells()]


@cache
def rays(size: Size) -> list[int]:
    """For each pose, the cells that an arrow would cross."""
    flights = (
        [way.ahead(cell, far) for far in range(1, max(size))] for cell in size.cells() for way in HEADINGS
    )
    return [mask_of(size, flight) for flight in flights]
