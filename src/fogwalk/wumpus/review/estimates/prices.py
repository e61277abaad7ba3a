"""What each thing that a player could do next is worth, from the exact odds and a guess at the gold."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.masks import bit_of, cell_in, cells_in, mask_of, singles
from fogwalk.wumpus.reasoning.odds.cases import Odds
from fogwalk.wumpus.review.estimates.prospects import golds_to_come, golds_to_find, open_cells, steps_to_gold

AFTER_A_RISK = 0.65  # less opens up behind a risky cell than behind a safe one: the pits are still near
NEGLIGIBLE = 0.01
LONG_ODDS = 0.6  # of death
MANY_OPEN = 12  # cells


class Rivalry(NamedTuple):
    """What a rival changes."""

    delay: float = 0  # the cost of an action's time
    empty_handed: float = 0  # what finding no gold is worth
    share: float = 1  # of the gold within reach, what the rival leaves


class Peril(NamedTuple):
    """The chances on entering a cell."""

    death: float
    fall: float  # into a pit that does not kill


class Group(NamedTuple):
    """Cells of the frontier that have the same odds, and so are priced together."""

    cells: int
    odds: Odds
    peril: Peril


class Prices:
    """They hold between one discovery and the next. Each is the points still to come. Cells are masks."""

    def __init__(self, knowledge: Knowledge, belief: Belief | None, rivalry: Rivalry) -> None:
        rules, ending, scoring = knowledge.rules, knowledge.rules.ending, knowledge.rules.scoring
        self.knowledge, self.rules, self.belief, self.rivalry = knowledge, rules, belief, rivalry
        sizes = belief.sizes if belief else {knowledge.size or knowledge.least: 1}
        self.area = sum(size.width * size.height * chance for size, chance in sizes.items())
        self.extent = Size(knowledge.least.width + 1, knowledge.least.height + 1)  # holds the frontier
        self.step = rivalry.delay - (scoring.of_action("forward") + scoring.of_action("left")) / 2
        self._safe = knowledge.safe_mask()
        if rules.movement.wumpus_moves_every:  # they are priced one action at a time
            self._safe = mask_of(
                knowledge.limit, frozenset(filter(knowledge.is_pit_free, knowledge.frontier))
            )
        self._groups = [Group(cells, odds, self._peril(odds)) for cells, odds in self._frontier_odds()]
        inside = sum(group.cells for group in self._groups if group.odds.wall < 1 - NEGLIGIBLE)
        easy = inside & sum(group.cells for group in self._groups if sum(group.peril) < NEGLIGIBLE)
        self._open = easy | inside & open_cells(knowledge)
        self.targets = cells_in(knowledge.limit, self._open & ~easy)  # for the arrow
        self.carried = knowledge.golds * scoring.gold  # paid only to a player who ends the game well
        self.empty_handed = rivalry.empty_handed + scoring.leave if ending.can_leave else self._stuck()
        self.leaving = self.empty_handed + (self.carried if ending.can_leave else 0)
        goes_home = ending.can_leave and not ending.leave_anywhere
        self.trip_home = (
            self.step * (knowledge.farthest + (4 if knowledge.heading else 2)) if goes_home else 0
        )

    def safe_cells(self) -> set[Cell]:
        return cells_in(self.knowledge.limit, self._safe)

    def is_safe(self, cell: Cell) -> bool:
        return bool(self._safe & bit_of(self.knowledge.limit, cell))

    def peril_at(self, cell: Cell) -> Peril:
        """On the frontier, or else beyond the edge."""
        bit, edge = bit_of(self.knowledge.limit, cell), Peril(float(self.rules.movement.wall_kills), 0)
        return next((group.peril for group in self._groups if group.cells & bit), edge)

    def entering(self, cell: Cell) -> float:
        """A cell of the frontier, once at its threshold."""
        bit = bit_of(self.knowledge.limit, cell)
        return next(price for cells, price in self._entrances if cells & bit)

    @cached_property
    def best_entrance(self) -> float:
        return max((price for _, price in self._entrances), default=-inf)

    @cached_property
    def idle_action(self) -> str:
        """The cheapest way to pass the time."""
        idle = (action for action in ("no-op", "left", "grab") if action in self.rules.actions)
        return max(idle, key=self.rules.scoring.of_action)

    @cached_property
    def waiting(self) -> float:
        """Until the game runs out, where there is no way to leave."""
        limit = self.rules.ending.action_limit(self.knowledge.least)
        if limit is None:
            return self.rules.ending.min_score or 0
        return (limit - self.knowledge.steps) * self.rules.scoring.of_action(self.idle_action)

    def _stuck(self) -> float:
        """With no safe cell and no way out. Where pits do not kill, about one fall leads to the gold."""
        scoring = self.rules.scoring
        return (
            self.waiting if self.rules.movement.pit_kills else max(self.waiting, scoring.prize + scoring.pit)
        )

    @cached_property
    def best(self) -> float:
        """With every option still to be had."""
        return max([self._searching(self._golds), *(worth for _, worth in self._risks)])

    @cached_property
    def fetching(self) -> float:
        """Once on a gold that is in sight."""
        knowledge, prize = self.knowledge, self.rules.scoring.prize
        is_last = knowledge.golds + 1 == self.rules.placement.most("gold")
        if knowledge.next_gold_wins:
            return prize + self.carried
        return prize + (self.leaving - self.trip_home if is_last else self.best)

    @cached_property
    def _entrances(self) -> list[tuple[int, float]]:
        hoard = self.knowledge.located("gold")
        useful = bit_of(self.knowledge.limit, hoard) if hoard and self.is_safe(hoard) else self._open
        safely = [(self._safe & useful, self.best), (self._safe & ~useful, self.best - 2 * self.step)]
        shot_to_come = self.rules.scoring.shot / 2 if self.targets else 0
        return [(cells, worth + shot_to_come) for cells, worth in self._risks + safely if cells]

    @cached_property
    def _risks(self) -> list[tuple[int, float]]:
        scoring, worths = self.rules.scoring, []
        for group in self._groups:
            (death, fall), wall = group.peril, group.odds.wall
            for cells, golds in self._golds_after_risks(group):
                onward = wall * self._searching(self._golds) + (1 - wall - death) * self._searching(golds)
                worths.append((cells, onward + death * scoring.death + fall * scoring.pit))
        return worths

    def _golds_after_risks(self, group: Group) -> list[tuple[int, float]]:
        """The group's risky cells, with the golds to come after surviving there."""
        if not (risky := group.cells & ~self._safe):
            return []
        if group.peril.death >= LONG_ODDS or self._open.bit_count() >= MANY_OPEN:
            return [(risky, self._golds)]  # too much is at stake for it to matter
        return [(cell, self._beyond(cell, group)) for cell in singles(risky)]

    def _beyond(self, cell: int, group: Group) -> float:
        if cell & self._open:
            return self._golds
        death, odds = group.peril.death, group.odds
        no_gold = odds.wall + (death if self.rules.placement.one_thing_to_a_cell else 0)
        here = min(golds_to_find(self.knowledge, self.area), self._golds + odds.gold / (1 - no_gold or 1))
        return here + AFTER_A_RISK * max(0, self._golds_by(self._open | cell) - here)

    @cached_property
    def _golds(self) -> float:
        return self._golds_by(self._open)

    def _golds_by(self, cells: int) -> float:
        return golds_to_come(self.knowledge, cells, self._golds_in, self.area)

    def _golds_in(self, cells: int) -> float:
        return sum((group.cells & cells).bit_count() * group.odds.gold for group in self._groups)

    def _searching(self, golds: float) -> float:
        return self.leaving + self.rivalry.share * golds * self._gain - self.trip_home

    @cached_property
    def _gain(self) -> float:
        """From one gold. If it wins the game, it also spares the player what ending empty-handed costs."""
        spared = self.rivalry.empty_handed if self.rules.ending.can_leave else self.empty_handed
        return max(
            0, self.rules.scoring.prize - spared - self.step * steps_to_gold(self.knowledge, self.area)
        )

    def _frontier_odds(self) -> Iterator[tuple[int, Odds]]:
        """Without a belief, a cell that is not safe is a toss-up."""
        knowledge, belief = self.knowledge, self.belief
        for cells in belief.alike(knowledge.frontier_mask) if belief else singles(knowledge.frontier_mask):
            cell = cell_in(knowledge.limit, cells)
            if belief:
                yield cells, belief.odds(cell)
            else:
                risk = 0 if cells & self._safe else 0.5
                yield cells, Odds(risk, 0, knowledge.gold.allows(cell) / self.area, risk, 0)

    def _peril(self, odds: Odds) -> Peril:
        movement = self.rules.movement
        if movement.pit_kills:
            return Peril(odds.pit if movement.wumpus_moves_every else odds.death, 0)
        return Peril(0 if movement.wumpus_moves_every else odds.death, odds.pit)
