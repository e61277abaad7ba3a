"""What each thing that a player could do next is worth, from the exact odds and a guess at the gold."""

from functools import cached_property
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size, manhattan
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.odds.cases import Odds
from fogwalk.wumpus.review.estimates.prospects import golds_to_come, golds_to_find, open_cells, steps_to_gold

AFTER_A_RISK = 0.65  # less opens up behind a risky cell than behind a safe one: the pits are still near
NEGLIGIBLE = 0.01


class Rivalry(NamedTuple):
    """What a rival changes."""

    delay: float = 0  # the cost of an action's time
    empty_handed: float = 0  # what finding no gold is worth
    share: float = 1  # of the gold within reach, what the rival leaves


class Peril(NamedTuple):
    """The chances on entering a cell."""

    death: float
    fall: float  # into a pit that does not kill


class Prices:
    """They hold between one discovery and the next. Each is the points still to come."""

    def __init__(self, knowledge: Knowledge, belief: Belief | None, rivalry: Rivalry) -> None:
        rules, ending, scoring = knowledge.rules, knowledge.rules.ending, knowledge.rules.scoring
        self.knowledge, self.rules, self.belief, self.rivalry = knowledge, rules, belief, rivalry
        sizes = belief.sizes if belief else {knowledge.size or knowledge.least: 1}
        self.area = sum(size.width * size.height * chance for size, chance in sizes.items())
        self.extent = Size(knowledge.least.width + 1, knowledge.least.height + 1)  # holds the frontier
        self.step = rivalry.delay - (scoring.of_action("forward") + scoring.of_action("left")) / 2
        self.safe = knowledge.safe_frontier()
        if rules.movement.wumpus_moves_every:  # they are priced one action at a time
            self.safe = set(filter(knowledge.is_pit_free, knowledge.frontier))
        self.odds = {cell: self._odds(cell) for cell in sorted(knowledge.frontier)}
        self.perils = {cell: self._peril(odds) for cell, odds in self.odds.items()}
        inside = {cell for cell, odds in self.odds.items() if odds.wall < 1 - NEGLIGIBLE}
        easy = {cell for cell in inside if sum(self.perils[cell]) < NEGLIGIBLE}
        self.open = easy | inside & open_cells(knowledge)
        self.targets = self.open - easy  # for the arrow
        self.carried = knowledge.golds * scoring.gold  # paid only to a player who ends the game well
        self.empty_handed = rivalry.empty_handed + scoring.leave if ending.can_leave else self._stuck()
        self.leaving = self.empty_handed + (self.carried if ending.can_leave else 0)
        farthest = max(manhattan(cell, knowledge.start) for cell in knowledge.visited)
        goes_home = ending.can_leave and not ending.leave_anywhere
        self.trip_home = self.step * (farthest + (4 if knowledge.heading else 2)) if goes_home else 0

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
        return max([self._searching(self._golds), *self._risks.values()])

    @cached_property
    def fetching(self) -> float:
        """Once on a gold that is in sight."""
        knowledge, prize = self.knowledge, self.rules.scoring.prize
        is_last = knowledge.golds + 1 == self.rules.placement.most("gold")
        if knowledge.next_gold_wins:
            return prize + self.carried
        return prize + (self.leaving - self.trip_home if is_last else self.best)

    @cached_property
    def entering(self) -> dict[Cell, float]:
        """For each cell of the frontier, once at its threshold."""
        hoard, detour = self.knowledge.located("gold"), 2 * self.step
        useful = {hoard} if hoard in self.safe else self.open
        safely = {cell: self.best - (0 if cell in useful else detour) for cell in self.safe}
        shot_to_come = self.rules.scoring.shot / 2 if self.targets else 0
        return {cell: worth + shot_to_come for cell, worth in (self._risks | safely).items()}

    @cached_property
    def _risks(self) -> dict[Cell, float]:
        scoring, worths = self.rules.scoring, {}
        for cell in self.odds.keys() - self.safe:
            (death, fall), wall = self.perils[cell], self.odds[cell].wall
            onward = wall * self._searching(self._golds) + (1 - wall - death) * self._searching(
                self._beyond(cell)
            )
            worths[cell] = onward + death * scoring.death + fall * scoring.pit
        return dict(sorted(worths.items()))

    def _beyond(self, cell: Cell) -> float:
        """The golds to come after surviving a risk in this cell."""
        death, odds = self.perils[cell].death, self.odds[cell]
        if death >= 0.6 or len(self.open) >= 12 or cell in self.open:  # too much is at stake for it to matter
            return self._golds
        no_gold = odds.wall + (death if self.rules.placement.one_thing_to_a_cell else 0)
        here = min(golds_to_find(self.knowledge, self.area), self._golds + odds.gold / (1 - no_gold or 1))
        return here + AFTER_A_RISK * max(0, self._golds_by(self.open | {cell}) - here)

    @cached_property
    def _golds(self) -> float:
        return self._golds_by(self.open)

    def _golds_by(self, cells: set[Cell]) -> float:
        return golds_to_come(self.knowledge, cells, lambda cell: self.odds[cell].gold, self.area)

    def _searching(self, golds: float) -> float:
        # A gold that wins the game also spares the player what ending empty-handed would cost.
        spared = self.rivalry.empty_handed if self.rules.ending.can_leave else self.empty_handed
        gain = max(
            0, self.rules.scoring.prize - spared - self.step * steps_to_gold(self.knowledge, self.area)
        )
        return self.leaving + self.rivalry.share * golds * gain - self.trip_home

    def _odds(self, cell: Cell) -> Odds:
        """Without a belief, a cell that is not safe is a toss-up."""
        if self.belief:
            return self.belief.odds(cell)
        risk = 0 if cell in self.safe else 0.5
        return Odds(risk, 0, self.knowledge.gold.allows(cell) / self.area, risk, 0)

    def _peril(self, odds: Odds) -> Peril:
        movement = self.rules.movement
        if movement.pit_kills:
            return Peril(odds.pit if movement.wumpus_moves_every else odds.death, 0)
        return Peril(0 if movement.wumpus_moves_every else odds.death, odds.pit)
