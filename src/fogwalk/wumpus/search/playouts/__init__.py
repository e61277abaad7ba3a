"""The cave expert's search by playouts, as Python sees it. Importing this loads numba."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.odds.prior import RARE, USUAL
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.search.masks import mask_of
from fogwalk.wumpus.search.playouts.choice import best_trip
from fogwalk.wumpus.search.playouts.situation import (
    LARGEST,
    LEAVE,
    SHAPE,
    SHOOT,
    STEP,
    WINDOW,
    Setting,
    Situation,
)

BITS = {cell: mask_of([cell], WINDOW.stride) for cell in LARGEST.cells()}
CELLS = {bit: cell for cell, bit in BITS.items()}
REMEMBERED = 1 << 17  # situations
DEEDS = {STEP: "step", SHOOT: "shoot", LEAVE: "leave"}


class BestTrip(NamedTuple):
    deed: str  # one of DEEDS
    cell: Cell
    heading: Heading
    death: float  # its chance


class TripChooser:
    """The search depends on the situation alone, so remembering its answers changes no game."""

    def __init__(self, rules: WumpusRules, size: Size | None) -> None:
        self.setting = setting_of(rules, size)
        self._remembered = lru_cache(REMEMBERED)(self._search)

    def advise(self, knowledge: Knowledge) -> BestTrip | None:
        """None if no cave that the rules make fits what is known."""
        return self._remembered(situation_of(knowledge))

    def _search(self, at: Situation) -> BestTrip | None:
        trip, death, chance = best_trip(at, self.setting)
        return (
            BestTrip(DEEDS[trip.kind], CELLS[trip.target], HEADINGS[trip.heading], death) if chance else None
        )


def situation_of(knowledge: Knowledge) -> Situation:
    assert knowledge.heading is not None
    wumpus = knowledge.wumpus
    return Situation(
        cell=BITS[knowledge.cell],
        heading=HEADINGS.index(knowledge.heading),
        visited=bits(knowledge.visited),
        breezy=bits(breeze.cell for breeze in knowledge.breezes),
        pitless=bits(knowledge.pit_free),
        lairs=(WINDOW.cells if wumpus.within is None else bits(wumpus.within)) & ~bits(wumpus.ruled_out),
        walls=WINDOW.cells & ~box(knowledge.bounds),
        alive=not knowledge.screamed,
        armed=knowledge.has_arrow,
    )


def setting_of(rules: WumpusRules, size: Size | None) -> Setting:
    """The belief's prior, less the caves that the rules' generator never makes."""
    placement, scoring = rules.placement, rules.scoring
    if size:
        sizes = {size: 1.0}
    elif len(placement.sizes) > 1:
        sizes = {size: weight for size, weight in placement.sizes if max(size) <= max(LARGEST)}
    else:
        sides = range(2, max(LARGEST) + 1)
        sizes = {Size(side, side): RARE / 4 ** abs(side - USUAL.width) for side in sides}
        sizes[USUAL] = 1.0
    shapes = [
        (prior, box(size), box(Size(min(size), min(size)) if placement.pits_in_square else size))
        for size, prior in sorted(sizes.items(), key=lambda entry: min(entry[0]))
    ]
    stakes = scoring.prize, -scoring.death, -scoring.of_action("forward"), -scoring.shot
    return Setting(np.array(shapes, SHAPE), float(rules.pits), *map(float, stakes))


def bits(cells: Iterable[Cell]) -> int:
    return sum(map(BITS.__getitem__, BITS.keys() & cells))  # cells outside the window have no bit


@cache
def box(size: Size) -> int:
    return bits(filter(size.holds, BITS))
