"""Compiled operations on sets of cells. A set is an integer with one bit for each cell."""

from typing import Any

import numpy as np

from fogwalk.core.compiled import kernel
from fogwalk.wumpus.search.masks import Layout

Array = np.ndarray[Any, Any]
Row = Any  # one row of a structured array; a kernel reads and writes its fields as attributes


def numbered(count: int) -> list[Any]:
    """0, 1, 2 and so on as numpy's integers. numba compiles a function anew for each plain constant."""
    return list(np.arange(count, dtype=np.int64))


NORTH, EAST, SOUTH, WEST = range(4)
NO_CELLS = numbered(1)[0]

# For kernels that allocate nothing and never divide by zero, which spares numba its checks.
lean = kernel(_nrt=False, error_model="numpy")
inlined = kernel(_nrt=False, error_model="numpy", forceinline=True)  # for small ones that run often
merged = kernel(_nrt=False, error_model="numpy", inline="always")  # compiled only as a part of their caller


@inlined
def count(cells: int) -> int:
    total = 0
    while cells:
        cells &= cells - 1
        total += 1
    return total


@inlined
def first_bit(cells: int) -> int:
    """The bit number of the first cell. `cells & -cells` is that cell as a set."""
    return count((cells & -cells) - 1)


@inlined
def ahead(layout: Layout, cells: int, heading: int) -> int:
    """The cells, each moved one step."""
    if heading == NORTH:
        return cells << layout.stride & layout.cells
    if heading == EAST:
        return cells << 1 & layout.east_steps
    if heading == SOUTH:
        return cells >> layout.stride & layout.cells
    return cells >> 1 & layout.west_steps


@inlined
def each_way(layout: Layout, cells: int) -> tuple[int, int, int, int]:
    """The cells moved north, east, south and west."""
    north, south = cells << layout.stride & layout.cells, cells >> layout.stride & layout.cells
    return north, cells << 1 & layout.east_steps, south, cells >> 1 & layout.west_steps


@inlined
def beside(layout: Layout, cells: int) -> int:
    north, east, south, west = each_way(layout, cells)
    return north | east | south | west


@inlined
def line(layout: Layout, cell: int, heading: int) -> int:
    """A cell and all those beyond it."""
    cells = 0
    while cell:
        cells, cell = cells | cell, ahead(layout, cell, heading)
    return cells


@inlined
def flood(layout: Layout, cells: int, within: int) -> int:
    """The cells, and all that can be reached from them over `within`."""
    while beside(layout, cells) & within & ~cells:
        cells |= beside(layout, cells) & within
    return cells
