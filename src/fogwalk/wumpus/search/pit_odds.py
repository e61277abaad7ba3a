"""Exact odds of pits, on bitboards. Tests hold them equal to the belief's.

Throughout, `breezy` is the cells where a breeze was felt, `maybe` the cells that may hold a pit, and `p` the
chance of a pit in a cell of which nothing is known.
"""

from typing import NamedTuple

import numpy as np

from fogwalk.wumpus.search.bitboards import Array, beside, count, each_way, first_bit, inlined, lean, merged
from fogwalk.wumpus.search.masks import Layout


class Suspects(NamedTuple):
    certain: int  # cells that surely hold a pit
    doubtful: int  # the other cells that may hold one
    unexplained: int  # breezes with no certain pit beside them


@inlined
def find_suspects(layout: Layout, breezy: int, maybe: int, known_pits: int) -> Suspects:
    """A pit is certain where a breeze has no other cell to come from."""
    north, east, south, west = each_way(layout, maybe)
    beside_several = north & east | south & west | (north | east) & (south | west)
    certain = known_pits | beside(layout, breezy & ~beside_several) & maybe
    return Suspects(certain, maybe & ~certain, breezy & ~beside(layout, certain))


@inlined
def next_cluster(layout: Layout, unexplained: int, doubtful: int) -> tuple[int, int]:
    """Some breezes and the cells beside them, which have no bearing on the other breezes."""
    breezes = unexplained & -unexplained
    while True:
        cells = beside(layout, breezes) & doubtful
        linked = beside(layout, cells) & unexplained & ~breezes
        if not linked:
            return breezes, cells
        breezes |= linked


@inlined
def chance_of(layout: Layout, pits: int, cells: int, breezes: int, p: float) -> float:
    """The chance that just these of the cells hold pits, or 0 if that leaves a breeze unexplained."""
    if breezes & ~beside(layout, pits):
        return 0.0
    return p ** count(pits) * (1 - p) ** count(cells & ~pits)


@inlined
def next_subset(subset: int, cells: int) -> int:
    """Counts down through the subsets of some cells, from all of them to none."""
    return subset - 1 & cells


@inlined
def fill_pit_odds(layout: Layout, suspects: Suspects, p: float, likelihood: float, odds: Array) -> float:
    """Write each cell's chance of a pit in `odds`. Returns `likelihood` times the chance of the breezes."""
    certain, doubtful, unexplained = suspects
    free = doubtful & ~beside(layout, unexplained)
    for bit in range(len(odds)):
        odds[bit].pit = p * (free >> bit & 1) + (certain >> bit & 1)
    while unexplained:
        breezes, cells = next_cluster(layout, unexplained, doubtful)
        unexplained &= ~breezes
        total, pits = 0.0, cells
        while pits:
            chance = chance_of(layout, pits, cells, breezes, p)
            total += chance
            rest = pits if chance else 0
            while rest:
                odds[first_bit(rest)].pit += chance
                rest &= rest - 1
            pits = next_subset(pits, cells)
        likelihood *= total
        while cells and total:
            odds[first_bit(cells)].pit /= total
            cells &= cells - 1
    return likelihood


@inlined
def draw_pits(layout: Layout, suspects: Suspects, p: float) -> int:
    """Random pits that explain the breezes, each arrangement with its true chance."""
    drawn, doubtful, unexplained = suspects
    free = doubtful & ~beside(layout, unexplained)
    while free:
        if np.random.random() < p:
            drawn |= free & -free
        free &= free - 1
    while unexplained:
        breezes, cells = next_cluster(layout, unexplained, doubtful)
        unexplained &= ~breezes
        total, pits, chosen = 0.0, cells, 0
        while pits:
            chance = chance_of(layout, pits, cells, breezes, p)
            total += chance
            if chance and np.random.random() * total < chance:
                chosen = pits
            pits = next_subset(pits, cells)
        drawn |= chosen
    return drawn


@merged
def chance_of_no_pit(layout: Layout, suspects: Suspects, p: float, asked: int) -> float:
    """The chance that none of the asked cells holds a pit."""
    certain, doubtful, unexplained = suspects
    if asked & certain:
        return 0.0
    result = (1 - p) ** count(asked & doubtful & ~beside(layout, unexplained))
    while beside(layout, asked & doubtful) & unexplained:
        breezes, cells = next_cluster(layout, unexplained, doubtful)
        unexplained &= ~breezes
        if asked & cells:
            total, clear, pits = 0.0, 0.0, cells
            while pits:
                chance = chance_of(layout, pits, cells, breezes, p)
                total += chance
                clear += 0.0 if pits & asked else chance
                pits = next_subset(pits, cells)
            result *= clear / total
    return result


@lean
def arrangements(layout: Layout, doubtful: int, unexplained: int, pit_count: int) -> float:
    """In how many ways just this many pits in the doubtful cells explain the breezes."""
    cells = doubtful & beside(layout, unexplained)
    total, pits, free = 0.0, cells, count(doubtful & ~cells)
    while True:
        elsewhere = pit_count - count(pits)
        if 0 <= elsewhere <= free and not unexplained & ~beside(layout, pits):
            ways = 1.0
            for placed in range(elsewhere):
                ways = ways * (free - placed) / (placed + 1)
            total += ways
        if not pits:
            return total
        pits = next_subset(pits, cells)
