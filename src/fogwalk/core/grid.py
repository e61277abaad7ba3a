"""Cells and headings. Inside fogwalk (0, 0) is bottom-left, x runs east and y runs north."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

Cell = tuple[int, int]


class Heading(StrEnum):
    """A compass direction. It is also a string, so it serves as an action where moves are by compass."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    dx: int
    dy: int
    left: Heading
    right: Heading
    back: Heading

    def ahead(self, cell: Cell, distance: int = 1) -> Cell:
        return cell[0] + self.dx * distance, cell[1] + self.dy * distance


HEADINGS = NORTH, EAST, SOUTH, WEST = Heading.NORTH, Heading.EAST, Heading.SOUTH, Heading.WEST
_HEADING_OF_STEP = dict(zip([(0, 1), (1, 0), (0, -1), (-1, 0)], HEADINGS, strict=True))

# Plain attributes rather than properties: the games read them on every step.
for _turns, (_step, _heading) in enumerate(_HEADING_OF_STEP.items()):
    _heading.dx, _heading.dy = _step
    _heading.right, _heading.back, _heading.left = (HEADINGS[(_turns + more) % 4] for more in (1, 2, 3))


class Size(NamedTuple):
    width: int
    height: int

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def cells(self) -> list[Cell]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]

    def rows(self) -> list[list[Cell]]:
        """The cells as a picture shows them: top row first."""
        return [[(x, y) for x in range(self.width)] for y in reversed(range(self.height))]

    def around(self, cell: Cell) -> list[Cell]:
        return [near for near in neighbours(cell) if self.holds(near)]

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four cells beside this one, in the order of HEADINGS, whether or not they are on a board."""
    x, y = cell
    return (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)


def heading_to(cell: Cell, neighbour: Cell) -> Heading:
    return _HEADING_OF_STEP[neighbour[0] - cell[0], neighbour[1] - cell[1]]


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def spread(sources: Iterable[Cell], passable: Callable[[Cell], bool]) -> Iterator[tuple[Cell, int]]:
    """Every cell that can be walked to, nearest first, with its distance in moves."""
    found = dict.fromkeys(sources, 0)
    queue = deque(found)
    while queue:
        cell = queue.popleft()
        yield cell, found[cell]
        for near in neighbours(cell):
            if near not in found and passable(near):
                found[near] = found[cell] + 1
                queue.append(near)


def distances(sources: Iterable[Cell], passable: Callable[[Cell], bool]) -> dict[Cell, int]:
    return dict(spread(sources, passable))
