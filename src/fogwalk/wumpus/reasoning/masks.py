"""Sets of cells as integers with a bit for each cell, so that a large set costs little more than a small one.

Each function takes the size of the board first. The lowest bit belongs to no cell, and each row has a spare
one, so that a step sideways cannot reach the next row.
"""

from collections.abc import Iterable
from functools import lru_cache

from fogwalk.core.grid import Cell, Heading, Size


def bit_of(size: Size, cell: Cell) -> int:
    """0 for a cell beyond the edge."""
    return 2 << cell[1] * (size.width + 1) + cell[0] if size.holds(cell) else 0


@lru_cache(maxsize=2**12)
def mask_of(size: Size, cells: frozenset[Cell]) -> int:
    return sum(bit_of(size, cell) for cell in cells)


def singles(mask: int) -> list[int]:
    """A mask for each of its cells."""
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def cell_in(size: Size, mask: int) -> Cell:
    """The last of its cells."""
    y, x = divmod(mask.bit_length() - 2, size.width + 1)
    return x, y


def cells_in(size: Size, mask: int) -> set[Cell]:
    return {cell_in(size, bit) for bit in singles(mask)}


@lru_cache(maxsize=2**12)
def corner(size: Size, part: Size) -> int:
    """The cells of a board that is no larger, counted from (0, 0)."""
    row = (2 << part.width) - 2
    return sum(row << y * (size.width + 1) for y in range(part.height))


def stepped(size: Size, places: int, heading: Heading) -> int:
    """Each of the places, one cell further on."""
    shift = heading.dy * (size.width + 1) + heading.dx
    return (places << shift if shift > 0 else places >> -shift) & corner(size, size)


def beside(size: Size, places: int) -> int:
    row = size.width + 1
    return (places << 1 | places >> 1 | places << row | places >> row) & corner(size, size)


def split(whole: int, borders: Iterable[int]) -> list[int]:
    """The mask in the fewest parts of which each lies inside or outside of each border."""
    parts = [whole] if whole else []
    for border in borders:
        if whole & border not in (0, whole):
            parts = [side for part in parts for side in (part & border, part & ~border) if side]
    return parts
