"""Groups of clues that depend on one another, and a good order in which to decide their cells.

A need is a set of cells of which at least one must hold something. Needs that share a cell form a tangle.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import inf
from typing import NamedTuple

from fogwalk.core.errors import InputError
from fogwalk.core.grid import Cell

Need = frozenset[Cell]

NARROW = 64  # cases a cell, below which a better order is not worth looking for
HOPELESS = 48  # this many needs half decided at once always give too many cases


class TooWide(InputError):
    """The exact odds would take too long."""


class SweepStep(NamedTuple):
    """A cell's part in the sweep, as masks of needs."""

    beside: int
    opens: int  # those whose first cell it is
    closes: int  # those whose last


def essential(needs: list[Need]) -> list[Need]:
    """Without each need that is met whenever a smaller one is."""
    beside = by_cell(needs)
    return [need for need in needs if not any(other < need for cell in need for other in beside[cell])]


def tangles(needs: list[Need]) -> Iterator[frozenset[Need]]:
    beside, left = by_cell(needs), set(needs)
    for first in needs:
        if first in left:
            left.remove(first)
            tangle = [first]
            for need in tangle:
                linked = left.intersection(other for cell in need for other in beside[cell])
                left -= linked
                tangle += linked
            yield frozenset(tangle)


@lru_cache(maxsize=2**12)
def narrow_order(tangle: frozenset[Need]) -> list[Cell]:
    """The best of some straight sweeps and, as a frontier may wind and branch, of some that follow it."""
    beside = by_cell(tangle)
    best: list[Cell] = []
    least = inf
    for order in _orders(beside):
        cost = _most_cases(order, beside)
        if cost < least:
            best, least = order, cost
            if cost <= NARROW * len(order):
                break
    if not best:
        raise too_tangled(len(beside))
    return best


def too_tangled(cells: int) -> TooWide:
    return TooWide(f"the breezes are too tangled for exact odds: {cells} cells depend on one another")


def turns_of(masks: list[int]) -> list[SweepStep]:
    """From the needs beside each cell, in the order of the sweep."""

    def firsts(masks: Iterable[int]) -> Iterator[int]:
        seen = 0
        for mask in masks:
            yield mask & ~seen
            seen |= mask

    return list(map(SweepStep, masks, firsts(masks), reversed(list(firsts(reversed(masks))))))


def by_cell(needs: Iterable[Need]) -> dict[Cell, list[Need]]:
    beside = defaultdict(list)
    for need in needs:
        for cell in need:
            beside[cell].append(need)
    return beside


def _orders(beside: dict[Cell, list[Need]]) -> Iterator[list[Cell]]:
    for a, b in (1, 0), (0, 1), (1, 1), (1, -1):
        straight = sorted(beside, key=lambda cell: (a * cell[0] + b * cell[1], cell))
        yield straight
        yield _following(straight, beside)
        yield _following(straight[::-1], beside)


def _following(cells: list[Cell], beside: dict[Cell, list[Need]]) -> list[Cell]:
    """From the first cell on, always the neighbour that widens the sweep least; the latest among equals."""
    undecided = {need: len(need) for needs in beside.values() for need in needs}

    def widening(cell: Cell) -> int:
        return sum((undecided[need] == len(need)) - (undecided[need] == 1) for need in beside[cell])

    order: dict[Cell, None] = {}
    waiting = {cells[0]: widening(cells[0])}
    width = 0
    while waiting and width <= HOPELESS:
        cell = min(reversed(waiting), key=waiting.__getitem__)
        width += waiting.pop(cell)
        order[cell] = None
        for need in beside[cell]:
            undecided[need] -= 1
        changed = {near for need in beside[cell] for near in need if near not in order}
        waiting |= {near: widening(near) for near in sorted(changed)}
    return list(order)


def _most_cases(order: list[Cell], beside: dict[Cell, list[Need]]) -> float:
    """Infinity if the order is hopeless."""
    decided: dict[Need, int] = defaultdict(int)
    width = cases = 0
    for cell in order:
        for need in beside[cell]:
            decided[need] += 1
            width += (decided[need] == 1) - (decided[need] == len(need))
        if width > HOPELESS:
            return inf
        cases += 1 << width
    return cases
