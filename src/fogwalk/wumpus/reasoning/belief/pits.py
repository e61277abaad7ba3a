"""The exact odds of pits, given that each breeze needs one among its suspects.

The suspects are decided one after another. All that the past leaves to the future is which of the
half-decided breezes still lack a pit, so the cost follows how many are half decided at once: the
frontier's width. A pass forward and a pass back give every cell's odds.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf, log
from typing import NamedTuple

from fogwalk.core.errors import InputError
from fogwalk.core.grid import Cell

Suspects = frozenset[Cell]

MAX_CASES = 1_000_000  # kept for one tangle of breezes
NARROW = 64  # cases a cell, below which a better order is not worth looking for
TINY = 1e-9  # stands for any smaller chance but zero, whose powers would underflow


class TooWide(InputError):
    """The exact odds would take too long."""


class PitOdds(NamedTuple):
    log_chance: float  # that every breeze has its pit
    odds: dict[Cell, float]  # given that; a cell that is left out keeps its prior


class Turn(NamedTuple):
    """A cell's part in the sweep, as masks of breezes."""

    beside: int
    opens: int  # those whose first suspect it is
    closes: int  # those whose last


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
    for tangle in _tangles([need for need in needs if odds.keys().isdisjoint(need)]):
        part = _sweep(tangle, chance)
        log_chance += part.log_chance
        odds |= part.odds
    return PitOdds(log_chance, odds)


def _by_cell(needs: Iterable[Suspects]) -> dict[Cell, list[Suspects]]:
    beside = defaultdict(list)
    for need in needs:
        for cell in need:
            beside[cell].append(need)
    return beside


def _tangles(needs: list[Suspects]) -> Iterator[frozenset[Suspects]]:
    """Groups of breezes that share no suspect, less each breeze that another's pit always explains."""
    beside = _by_cell(needs)
    left = {need for need in needs if not any(other < need for cell in need for other in beside[cell])}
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
def _sweep(tangle: frozenset[Suspects], chance: float) -> PitOdds:
    order, turns = _narrow_order(tangle)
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


def _forward(turns: Sequence[Turn], chance: float) -> tuple[list[dict[int, float]], float]:
    """Before each turn, the chance of each case (a set of breezes that still want a pit)."""
    layers, layer, log_chance, cases = [], {0: 1.0}, 0.0, 0
    for beside, opens, closes in turns:
        layers.append(layer)
        if (cases := cases + len(layer)) > MAX_CASES:
            raise TooWide(
                f"the breezes are too tangled for exact odds: {len(turns)} cells depend on one another,"
                f" in more than the limit of {MAX_CASES:,} cases"
            )
        total = sum(layer.values())
        pit, no_pit = chance / total, (1 - chance) / total
        log_chance += log(total)
        following: dict[int, float] = defaultdict(float)
        for case, weight in layer.items():
            wanting = case | opens
            following[wanting & ~beside] += weight * pit
            if not wanting & closes:
                following[wanting] += weight * no_pit
        layer = following
    return layers, log_chance + log(layer[0])


def _narrow_order(tangle: frozenset[Suspects]) -> tuple[list[Cell], list[Turn]]:
    """The best of some straight sweeps and, as a frontier may wind and branch, of some that follow it."""
    beside = _by_cell(tangle)
    bits = {need: 1 << index for index, need in enumerate(tangle)}
    masks = {cell: sum(bits[need] for need in needs) for cell, needs in beside.items()}
    best: tuple[int, list[Cell], list[Turn]] | None = None
    for order in _orders(beside):
        turns = _turns([masks[cell] for cell in order])
        cost = _most_cases(turns)
        if best is None or cost < best[0]:
            best = cost, order, turns
        if cost <= NARROW * len(order):
            break
    assert best is not None
    return best[1:]


def _orders(beside: dict[Cell, list[Suspects]]) -> Iterator[list[Cell]]:
    for a, b in (1, 0), (0, 1), (1, 1), (1, -1):
        straight = sorted(beside, key=lambda cell: (a * cell[0] + b * cell[1], cell))
        yield straight
        yield _following(straight, beside)
        yield _following(straight[::-1], beside)


def _following(cells: list[Cell], beside: dict[Cell, list[Suspects]]) -> list[Cell]:
    """From the first cell on, always the neighbour that widens the sweep least; the latest among equals."""
    undecided = {need: len(need) for needs in beside.values() for need in needs}

    def widening(cell: Cell) -> int:
        return sum((undecided[need] == len(need)) - (undecided[need] == 1) for need in beside[cell])

    order: dict[Cell, None] = {}
    waiting = {cells[0]: None}
    while waiting:
        cell = min(reversed(waiting), key=widening)
        order[cell] = waiting.pop(cell)
        for need in beside[cell]:
            undecided[need] -= 1
        waiting |= dict.fromkeys(sorted(near for need in beside[cell] for near in need if near not in order))
    return list(order)


def _turns(masks: list[int]) -> list[Turn]:
    def firsts(masks: Iterable[int]) -> Iterator[int]:
        seen = 0
        for mask in masks:
            yield mask & ~seen
            seen |= mask

    return list(map(Turn, masks, firsts(masks), reversed(list(firsts(reversed(masks))))))


def _most_cases(turns: Iterable[Turn]) -> int:
    width = cases = 0
    for turn in turns:
        width += turn.opens.bit_count() - turn.closes.bit_count()
        cases += 1 << width
    return cases
