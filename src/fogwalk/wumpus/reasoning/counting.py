"""Weighs every way to fill some cells with things, where some things are counted.

The cells are decided one after another. All that the past leaves to the future is a case: which needs are
still unmet, and how many of each counted thing have been placed. A pass forward gives the total weight,
and a pass back gives each cell's chances. Cells that no need touches are decided many at once.

A case is one integer: a field of bits for each count, and above them a bit for each unmet need.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache
from math import exp, inf, lgamma, log
from typing import NamedTuple

from fogwalk.core.grid import Cell
from fogwalk.wumpus.reasoning.tangles import Need, TooWide, narrow_order, tangles, turns_of
from fogwalk.wumpus.rules.variant import THINGS, Thing

MAX_WORK = 3_000_000  # cases times choices, for one pass
FIELD = 15  # bits for one count. It starts so high that one thing too many sets the field's top bit.
FULL = (1 << FIELD - 1) - 1
ONE_MORE = {thing: 1 << FIELD * index for index, thing in enumerate(THINGS)}
TOO_MANY = sum(ONE_MORE.values()) << FIELD - 1
NEEDS_SHIFT = FIELD * len(THINGS)

Content = frozenset[Thing]  # what one cell holds
Contents = tuple[tuple[Content, float], ...]  # what a cell may hold, each with its weight


class Placing(NamedTuple):
    """One choice, as what it does to a case."""

    keeps: int  # every bit but those of the needs that it meets
    adds: int  # to the counts
    weight: float
    content: Content = frozenset()


class Stage(NamedTuple):
    cells: frozenset[Cell]  # whose chances this stage gives
    options: Sequence[Placing]
    opens: int = 0
    closes: int = 0


class Counting:
    """`groups` pairs each set of cells with their choices. `limits` holds the most of each counted thing.

    `shortfall` weighs a filling by how many things it is short of the limits. With `only_whether`, the
    chances tell only what is impossible (0) and what is certain (1), which is quicker.
    """

    def __init__(
        self,
        groups: Sequence[tuple[frozenset[Cell], Contents]],
        needs: Sequence[tuple[Thing, Need]],
        limits: Mapping[Thing, int],
        shortfall: Callable[[int], float],
        only_whether: bool,
    ) -> None:
        self._limits, self._only_whether = limits, only_whether
        self._first = sum((FULL - most) * ONE_MORE[thing] for thing, most in limits.items())
        self.log_weight = 0.0  # of all the fillings that meet every need; -inf if there is none
        needy = frozenset().union(*(need for _, need in needs))
        self._stages = [*self._needy_stages(groups, needs, needy), *self._free_stages(groups, needy)]
        self._layers = self._forward()
        self._last = {case: shortfall(self._missing(case)) for case in self._layers[-1]}
        total = sum(weight * self._last[case] for case, weight in self._layers[-1].items())
        self.log_weight += log(total) if total else -inf

    def _needy_stages(
        self,
        groups: Sequence[tuple[frozenset[Cell], Contents]],
        needs: Sequence[tuple[Thing, Need]],
        needy: frozenset[Cell],
    ) -> list[Stage]:
        choices = {cell: choices for cells, choices in groups for cell in cells & needy}
        beside: dict[Cell, dict[Thing, int]] = {cell: dict.fromkeys(THINGS, 0) for cell in needy}
        for index, (thing, need) in enumerate(needs):
            for cell in need:
                beside[cell][thing] |= 1 << NEEDS_SHIFT + index
        order = [cell for tangle in tangles([need for _, need in needs]) for cell in narrow_order(tangle)]
        stages = []
        for cell, turn in zip(order, turns_of([sum(beside[cell].values()) for cell in order]), strict=True):
            options = [
                Placing(~sum(beside[cell][thing] for thing in content), self._adds(content), weight, content)
                for content, weight in choices[cell]
            ]
            stages.append(Stage(frozenset([cell]), options, turn.opens, turn.closes))
        return stages

    def _free_stages(
        self, groups: Sequence[tuple[frozenset[Cell], Contents]], needy: frozenset[Cell]
    ) -> list[Stage]:
        """In each group, one cell stands for all that no need touches, and the rest are decided at once."""
        singles, crowds = [], []
        for cells, choices in groups:
            if free := cells - needy:
                options = tuple(
                    Placing(-1, self._adds(content), weight, content) for content, weight in choices
                )
                singles.append(Stage(free, options))
                if len(free) > 1 and options and not self._only_whether:
                    log_scale, together = _at_once(options, len(free) - 1, self._first)
                    self.log_weight += log_scale
                    crowds.append(Stage(frozenset(), together))
        return singles + sorted(crowds, key=lambda stage: len(stage.options))

    def _adds(self, content: Content) -> int:
        return sum(ONE_MORE[thing] for thing in content if thing in self._limits)

    def _missing(self, case: int) -> int:
        return sum(FULL - (case // ONE_MORE[thing] & FULL) for thing in self._limits)

    def _forward(self) -> list[dict[int, float]]:
        """Before each stage and after the last, the weight of each case."""
        layers, work = [{self._first: 1.0}], 0
        for _, options, opens, closes in self._stages:
            if (work := work + len(layers[-1]) * len(options)) > MAX_WORK:
                raise TooWide("too many cells and counts depend on one another for exact odds")
            following: dict[int, float] = defaultdict(float)
            forbidden = closes | TOO_MANY
            for case, weight in layers[-1].items():
                for keeps, adds, factor, _ in options:
                    after = ((case | opens) & keeps) + adds
                    if not after & forbidden:
                        following[after] += weight * factor
            scale = max(following.values(), default=1.0) or 1.0
            self.log_weight += log(scale)
            layers.append(self._scaled(following, scale))
        return layers

    @cached_property
    def _shares(self) -> list[tuple[frozenset[Cell], dict[Content, float]]]:
        """For the cells of each stage, the weight of each content, from a pass back."""
        found, later = [], self._last
        for (cells, options, opens, _), layer in zip(self._stages[::-1], self._layers[-2::-1], strict=True):
            now = dict.fromkeys(layer, 0.0)
            shares: dict[Content, float] = defaultdict(float)
            for keeps, adds, factor, content in options:
                share = 0.0
                for case, weight in layer.items():
                    if onward := later.get(((case | opens) & keeps) + adds):
                        now[case] += factor * onward
                        share += weight * factor * onward
                shares[content] += share
            found.append((cells, shares))
            later = self._scaled(now, max(now.values()) or 1.0)
        return found

    @cached_property
    def _by_cell(self) -> dict[Cell, dict[Content, float]]:
        by_cell: dict[Cell, dict[Content, float]] = {}
        for cells, shares in self._shares:
            by_cell |= dict.fromkeys(cells, shares)
        return by_cell

    def chance(self, cell: Cell, things: Content) -> float:
        """That the cell holds one of these things. It is exactly 0 or 1 where that is certain."""
        shares = self._by_cell[cell]
        return sum(share for content, share in shares.items() if content & things) / sum(shares.values())

    def _scaled(self, weights: dict[int, float], scale: float) -> dict[int, float]:
        """Keeps the weights within what a float can hold."""
        if self._only_whether:
            return {case: float(weight > 0) for case, weight in weights.items()}
        return {case: weight / scale for case, weight in weights.items()}


@lru_cache(maxsize=2**10)
def _at_once(options: tuple[Placing, ...], cells: int, first: int) -> tuple[float, list[Placing]]:
    """The options of so many like cells together, by the multinomial formula, and the log of their scale."""
    weights: dict[int, float] = defaultdict(float)
    for option in options:
        weights[option.adds] += option.weight
    *others, (rest_adds, rest_weight) = sorted(weights.items(), reverse=True)
    ways = {(0, 0): lgamma(cells + 1)}  # the cells used and what they add, to the log of the weight
    for adds, weight in others:
        more: dict[tuple[int, int], float] = {}
        for (used, total), log_weight in ways.items():
            for times in range(cells - used + 1):
                if (first + total + times * adds) & TOO_MANY:
                    break
                key = used + times, total + times * adds
                more[key] = _log_sum(
                    more.get(key, -inf), log_weight + times * log(weight) - lgamma(times + 1)
                )
        if len(ways := more) * len(others) > MAX_WORK / 10:
            raise TooWide("too many things are counted for exact odds")
    totals: dict[int, float] = {}
    for (used, total), log_weight in ways.items():
        rest = cells - used
        if not (first + (total := total + rest * rest_adds)) & TOO_MANY:
            totals[total] = _log_sum(
                totals.get(total, -inf), log_weight + rest * log(rest_weight) - lgamma(rest + 1)
            )
    log_scale = max(totals.values(), default=0.0)
    return log_scale, [
        Placing(-1, total, exp(log_weight - log_scale)) for total, log_weight in totals.items()
    ]


def _log_sum(one: float, other: float) -> float:
    larger = max(one, other)
    return larger + log(exp(one - larger) + exp(other - larger))
