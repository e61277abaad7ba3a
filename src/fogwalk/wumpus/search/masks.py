"""Sets of cells as bit masks, in plain Python. `bitboards` has the compiled operations on them."""

from collections.abc import Iterable
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size


class Layout(NamedTuple):
    """Which bit stands for which cell: (x, y) is bit number y * stride + x."""

    stride: int
    cells: int
    east_steps: int  # the cells that a step east can end on, so that no step wraps round to another row
    west_steps: int

    @classmethod
    def of(cls, size: Size, stride: int) -> "Layout":
        cells = mask_of(size.cells(), stride)
        if stride > size.width:  # a spare column already parts the rows
            return cls(stride, cells, cells, cells)
        west_edge = mask_of(((0, y) for y in range(size.height)), stride)
        return cls(stride, cells, cells & ~west_edge, cells & ~(west_edge << size.width - 1))


def mask_of(cells: Iterable[Cell], stride: int) -> int:
    return sum({1 << y * stride + x for x, y in cells})
