"""The exact odds of pits, given that each breeze needs one among its suspects.

The suspects are decided one after another. All that the past leaves to the future is which of the
half-decided breezes still lack a pit, so the cost follows how many are half decided at once: the
frontier's width. A pass forward and a pass back give every cell's odds.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf, log
from typing import NamedTuple

from fogwalk.core.grid import Cell
from fogwalk.wumpus.reasoning.tangles import (
    Need,
    SweepStep,
    by_cell,
    essential,
    narrow_order,
    tangles,
    too_tangled,
)

MAX_CASES = 1_000_000  # kept for one tangle of breezes
TINY = 1e-9  # stands for any smaller chance but zero, whose powers would underflow


class PitOdds(NamedTuple):
    log_chance: float  # that every breeze has its pit
    odds: dict[Cell, float]  # given that; a cell that is left out keeps its prior


def pit_odds(breezes: Iterable[Iterable[Cell]], chance: float) -> PitOdds:
    """Each breeze is given as its suspects, and each cell is a pit with that chance, independently."""
    needs = set(map(frozenset, breezes))
    if not needs:
        return PitOdds(0, {})
    if not all(needs) or chance == 0:
        return PitOdds(-inf, {})
    chance = max(chance, TINY)
    odds = {cell: 1.0 for need in needs if len(need) == 1 for cell in need}
    log_chance = len(odds) * log(chance)
    for tangle in tangles(essential([need for need in needs if odds.keys().isdisjoint(need)])):
        part = _sweep(tangle, chance)
        log_chance += part.log_chance
        odds |= part.odds
    return PitOdds(log_chance, odds)


@lru_cache(maxsize=2**12)
def _sweep(tangle: frozenset[Need], chance: float) -> PitOdds:
    order = narrow_order(tangle)
    turns = _turns(tangle, order)
    layers, log_chance = _forward(turns, chance)
    odds, later = {}, {0: 1.0}  # for each case, in proportion, the chance that the rest meets its wants
    for cell, (beside, opens, closes) in zip(reversed(order), reversed(turns), strict=True):
        with_pit = total = 0.0
        now = {}
        for case, weight in layers.pop().items():
            wanting = case | opens
            pit = chance * later[wanting & ~beside]
            now[case] = either = pit if wanting & closes else pit + (1 - chance) * later[wanting]
            with_pit += weight * pit
            total += weight * either
        odds[cell] = with_pit / total
        later = {case: weight / total for case, weight in now.items()}
    return PitOdds(log_chance, odds)


def _turns(tangle: frozenset[Need], order: list[Cell]) -> list[SweepStep]:
    """A decided breeze gives up its bit, so that a case stays a small number however long the tangle."""
    needs_beside, undecided = by_cell(tangle), {need: len(need) for need in tangle}
    bits: dict[Need, int] = {}
    turns, taken = [], 0
    for cell in order:
        beside = opens = closes = 0
        for need in needs_beside[cell]:
            if need not in bits:
                bits[need] = ~taken & (taken + 1)  # the lowest free bit
                taken |= bits[need]
                opens |= bits[need]
            beside |= bits[need]
            undecided[need] -= 1
            if not undecided[need]:
                closes |= bits[need]
        taken &= ~closes
        turns.append(SweepStep(beside, opens, closes))
    return turns


def _forward(turns: Sequence[SweepStep], chance: float) -> tuple[list[dict[int, float]], float]:
    """Before each turn, the chance of each case (a set of breezes that still want a pit)."""
    layers, layer, log_chance, cases = [], {0: 1.0}, 0.0, 0
    for beside, opens, closes in turns:
        layers.append(layer)
        if (cases := cases + len(layer)) > MAX_CASES:
            raise too_tangled(len(turns))
        total = sum(layer.values())
        pit, no_pit = chance / total, (1 - chance) / total
        log_chance += log(total)
        following: dict[int, float] = defaultdict(float)
        elsewhere = ~beside
        for case, weight in layer.items():
            wanting = case | opens
            following[wanting & elsewhere] += weight * pit
            if not wanting & closes:
                following[wanting] += weight * no_pit
        layer = following
    return layers, log_chance + log(layer[0])
