"""Every board that fits the facts, sorted into a few cases within which the pits are simple to weigh."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import inf, log
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.reasoning.facts import Facts, Whereabouts
from fogwalk.wumpus.reasoning.masks import bit_of, corner
from fogwalk.wumpus.reasoning.odds.pits import PitOdds, pit_odds
from fogwalk.wumpus.reasoning.odds.prior import Prior, SizeGroup
from fogwalk.wumpus.reasoning.tangles import Need


class Odds(NamedTuple):
    """One cell's chances."""

    pit: float
    wumpus: float
    gold: float
    death: float
    wall: float  # that the cell lies beyond the edge


BEYOND = Odds(0, 0, 0, 0, 1)


class Case(NamedTuple):
    log_chance: float  # of a board being of this case and fitting the facts
    odds: Callable[[Cell], tuple[float, ...]]  # given that; `Odds` come first
    sizes: Sequence[tuple[Size, float]]  # likewise
    is_estimate: bool = False
    borders: Sequence[int] | None = None  # masks; cells that none of them tells apart have the same odds


def cases(facts: Facts, prior: Prior) -> list[Case]:
    if not facts.is_consistent():
        return []
    found = _by_placement(facts, prior) if facts.exclusive else _by_layout(facts, prior)
    return [case for case in found if case.log_chance > -inf]


def _by_layout(facts: Facts, prior: Prior) -> Iterator[Case]:
    """Once the size is given, the pits, the wumpus and the gold are independent."""
    needs, places, is_dead, limit = facts.pit_needs(), facts.places(), facts.screamed, facts.limit
    weigh_wumpus = _weigher(limit, facts.wumpus, places.wumpus, prior.wumpus, prior.doors)
    weigh_gold = _weigher(limit, facts.gold, places.gold, prior.gold, prior.doors)

    def case(layout: SizeGroup) -> Iterator[Case]:
        sizes, wumpus_share, gold_share = [], 0.0, 0.0
        for size, weight in layout.sizes:
            (wumpus_fits, wumpus_each), (gold_fits, gold_each) = weigh_wumpus(size), weigh_gold(size)
            sizes.append((size, weight * wumpus_fits * gold_fits))
            wumpus_share += weight * wumpus_each * gold_fits
            gold_share += weight * wumpus_fits * gold_each
        if not (total := sum(weight for _, weight in sizes)):
            return
        pits, levels = _pits_within(limit, layout.pitted, needs, prior.pits)
        pitted = corner(limit, layout.pitted)
        cleared = max(0, (pitted & ~places.pit).bit_count() - prior.doors)

        def odds(cell: Cell) -> Odds:
            if not layout.board.holds(cell):
                return BEYOND
            bit = bit_of(limit, cell)
            pit = pits.odds.get(cell, prior.pits) if bit & pitted & places.pit else 0
            wumpus = wumpus_share / total if bit & places.wumpus else 0
            gold = gold_share / total if bit & places.gold else 0
            return Odds(pit, wumpus, gold, pit + (1 - pit) * (0 if is_dead else wumpus), 0)

        log_chance = log(total) + pits.log_chance + _log_power(1 - prior.pits, cleared)
        borders = corner(limit, layout.board), pitted & places.pit, places.wumpus, places.gold, *levels
        yield Case(log_chance, odds, [(size, weight / total) for size, weight in sizes], borders=borders)

    for layout in prior.layouts(facts.least, facts.bounds):
        yield from case(layout)


@lru_cache(maxsize=2**6)
def _pits_within(
    limit: Size, pitted: Size, needs: frozenset[Need], chance: float
) -> tuple[PitOdds, list[int]]:
    """With a mask for the cells at each level of odds. It is cached, as most steps change no need."""
    pits = pit_odds((filter(pitted.holds, need) for need in needs), chance)
    levels: dict[float, int] = defaultdict(int)
    for cell, odds in pits.odds.items():
        levels[odds] |= bit_of(limit, cell)
    return pits, sorted(levels.values())


def _weigher(
    limit: Size, thing: Whereabouts, places: int, exists: float, doors: int
) -> Callable[[Size], tuple[float, float]]:
    """For a size: the chance that the thing fits its clues, and that it lies on any one cell."""
    missing = 1 - exists if thing.within is None else 0

    def weigh(size: Size) -> tuple[float, float]:
        each = exists / max(1, size.width * size.height - doors)
        return each * (places & corner(limit, size)).bit_count() + missing, each

    return weigh


def _by_placement(facts: Facts, prior: Prior) -> Iterator[Case]:
    """With one thing to a cell, the pits depend on where the wumpus and the gold are."""
    cells = facts.bounds.cells()
    suspects, aim = facts.pit_needs(), facts.aim
    suspected = set().union(*suspects)
    cleared = facts.pit_free.intersection(cells)
    room = len(cells) - prior.doors

    def groups(thing: Whereabouts) -> list[set[Cell]]:
        """Its places, together where they make no difference to the pits. An empty group is its absence."""
        places = set(filter(thing.allows, cells))
        alike = [places & cleared, places - cleared - suspected]
        alike += ({cell} for cell in sorted(places & suspected))
        return [*filter(None, alike), *([set()] if thing.within is None else [])]

    def case(lairs: set[Cell], hoards: set[Cell]) -> Iterator[Case]:
        pairs = (len(lairs) or 1) * (len(hoards) or 1) - len(lairs & hoards)
        exists = (prior.wumpus if lairs else 1 - prior.wumpus) * (prior.gold if hoards else 1 - prior.gold)
        if not pairs or not exists:
            return
        ways = room * (room - 1) if lairs and hoards else room if lairs or hoards else 1
        pits = pit_odds((cells - lairs - hoards for cells in suspects), prior.pits)
        spared = sum(not group.isdisjoint(cleared) for group in (lairs, hoards))

        def odds(cell: Cell) -> Odds:
            wumpus = ((len(hoards) or 1) - (cell in hoards)) / pairs if cell in lairs else 0
            gold = ((len(lairs) or 1) - (cell in lairs)) / pairs if cell in hoards else 0
            pit = 0 if cell in cleared else pits.odds.get(cell, prior.pits) * max(0, 1 - wumpus - gold)
            return Odds(pit, wumpus, gold, pit + (0 if cell == aim else wumpus), 0)

        no_pits = _log_power(1 - prior.pits, len(cleared) - prior.doors - spared)
        yield Case(log(exists * pairs / ways) + pits.log_chance + no_pits, odds, [(facts.bounds, 1)])

    for lairs, hoards in product(groups(facts.wumpus), groups(facts.gold)):
        yield from case(lairs, hoards)


def _log_power(chance: float, times: int) -> float:
    return 0 if not times else times * log(chance) if chance else -inf
