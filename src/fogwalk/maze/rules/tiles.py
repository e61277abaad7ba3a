"""One way to store both kinds of maze: a flat row of tiles, bottom row first, inside a border of wall.

Where whole cells are walls, a tile is a cell. Where walls are thin, a cell, the edges around it and the posts
at its corners are a tile each. Either way, what may stop a move is the tile next to the cell's own.
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

from fogwalk.core.grid import HEADINGS, SOUTH, WEST, Cell, Heading, Size
from fogwalk.core.scene import Point


class Tile(IntEnum):
    UNKNOWN = 0
    OPEN = 1
    WALL = 2


UNKNOWN, OPEN, WALL = TILES = tuple(Tile)


@dataclass(frozen=True)
class Tiling:
    size: Size
    thin: bool = False

    @cached_property
    def pitch(self) -> int:
        """Tiles from one cell to the next."""
        return 2 if self.thin else 1

    @cached_property
    def stride(self) -> int:
        """Tiles in a row."""
        return self.pitch * (self.size.width - 1) + 3

    @cached_property
    def rows(self) -> int:
        return self.pitch * (self.size.height - 1) + 3

    @cached_property
    def offsets(self) -> dict[Heading, int]:
        """What to add to a tile's index to reach the tile beside it."""
        return {heading: heading.dx + heading.dy * self.stride for heading in HEADINGS}

    @cached_property
    def compass(self) -> tuple[int, ...]:
        """The offsets of all eight directions, clockwise from north."""
        north, east, south, west = self.offsets.values()
        return north, north + east, east, south + east, south, south + west, west, north + west

    def index(self, cell: Cell) -> int:
        return self.pitch * (cell[1] * self.stride + cell[0]) + self.stride + 1

    def gate(self, cell: Cell, heading: Heading) -> int:
        """The tile that decides whether a move from this cell is possible."""
        return self.index(cell) + self.offsets[heading]

    def cell(self, index: int) -> Cell:
        """The cell of a tile. An edge belongs to the cell north or east of it."""
        row, column = divmod(index, self.stride)
        return (column // 2, row // 2) if self.thin else (column - 1, row - 1)

    def edge(self, index: int) -> tuple[Cell, Heading]:
        """The cell of a thin wall's tile, and the side of it on which the wall stands."""
        return self.cell(index), WEST if index // self.stride % 2 else SOUTH

    def point(self, index: int) -> Point:
        row, column = divmod(index, self.stride)
        return ((column - 1) / 2, (row - 1) / 2) if self.thin else (column - 1, row - 1)

    def line(self, first: int, last: int) -> list[int]:
        """The tiles after `first`, up to `last`, along a row, a column or a diagonal."""
        (row, column), (last_row, last_column) = divmod(first, self.stride), divmod(last, self.stride)
        length = max(abs(last_row - row), abs(last_column - column))
        return [first + (last - first) // length * done for done in range(1, length + 1)]

    def tiles_of(self, cell: Cell) -> tuple[int, ...]:
        """Every tile on which a mouse counts as being in this cell."""
        index = self.index(cell)
        return (index, index - 1, index - self.stride) if self.thin else (index,)

    def blank(self, inside: Tile = UNKNOWN) -> bytearray:
        """What is true of every maze: the border and, with thin walls, the cells and posts."""
        width = self.size.width
        border = bytes([WALL]) * self.stride
        if not self.thin:
            return bytearray(border + bytes([WALL, *[inside] * width, WALL]) * self.size.height + border)
        cells = bytes([WALL, *[OPEN, inside] * (width - 1), OPEN, WALL])
        posts = bytes([WALL, inside] * width + [WALL])
        return bytearray(border + (cells + posts) * (self.size.height - 1) + cells + border)
