"""The hidden truth of a Wumpus game, and what can be sensed of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size, neighbours

START: Cell = (0, 0)


class Percept(NamedTuple):
    """What a player senses in the cave and in the race."""

    stench: bool = False
    breeze: bool = False
    glitter: bool = False
    bump: bool = False
    scream: bool = False


@dataclass(frozen=True)
class Board:
    size: Size
    pits: frozenset[Cell]
    wumpus: Cell | None
    gold: Cell | None

    def breezy(self, cell: Cell) -> bool:
        return not self.pits.isdisjoint(neighbours(cell))

    def smelly(self, cell: Cell) -> bool:
        """In or beside the wumpus's cell."""
        return self.wumpus is not None and abs(cell[0] - self.wumpus[0]) + abs(cell[1] - self.wumpus[1]) <= 1

    def deadly(self, cell: Cell) -> bool:
        return cell in self.pits or cell == self.wumpus

    def contents(self, cell: Cell) -> tuple[str, ...]:
        here = {"pit": cell in self.pits, "wumpus": cell == self.wumpus, "gold": cell == self.gold}
        return tuple(thing for thing, present in here.items() if present)

    def marks(self, cells: Iterable[Cell], *, killed: bool, taken: bool) -> dict[Cell, tuple[str, ...]]:
        """What a picture shows in these cells: the things there, or else what is felt there."""
        marks = {}
        changed = {"wumpus": "dead-wumpus" if killed else "wumpus", "gold": "taken-gold" if taken else "gold"}
        for cell in cells:
            shown = [changed.get(thing, thing) for thing in self.contents(cell)]
            if not self.deadly(cell) or (killed and cell not in self.pits):
                shown += ["breeze"] * self.breezy(cell) + ["stench"] * self.smelly(cell)
            if shown:
                marks[cell] = tuple(shown)
        return marks

    def smaller(self) -> Iterator[Board]:
        """This board less one column or row that neither the wumpus nor the gold is in, or less one pit."""
        for axis in (0, 1):
            taken = {cell[axis] for cell in (self.wumpus, self.gold) if cell}
            for line in reversed(range(self.size[axis]) if self.size[axis] > 2 else ()):
                if line not in taken:
                    yield self._without(axis, line)
        for pit in sorted(self.pits, reverse=True):
            yield replace(self, pits=self.pits - {pit})

    def _without(self, axis: int, line: int) -> Board:
        def closed_up(cell: Cell) -> Cell:
            shift = cell[axis] > line
            return cell[0] - shift * (axis == 0), cell[1] - shift * (axis == 1)

        pits = frozenset(closed_up(pit) for pit in self.pits if pit[axis] != line)
        wumpus, gold = (cell and closed_up(cell) for cell in (self.wumpus, self.gold))
        return Board(Size(*closed_up(self.size)), pits, wumpus, gold)

    def _repr_svg_(self) -> str:
        from fogwalk.core.drawing.svg import draw_svg
        from fogwalk.core.scene import Scene

        return draw_svg(Scene(self.size, self.marks(self.size.cells(), killed=False, taken=False)))
