"""Regret where no solver reaches: each thing a player could do next is priced from the exact odds of death
and a guess at the gold that it opens the way to."""

from __future__ import annotations

from functools import cached_property
from math import inf
from typing import NamedTuple

from fogwalk.core.grid import Cell, Heading, manhattan
from fogwalk.core.record import Record
from fogwalk.wumpus import robot
from fogwalk.wumpus.belief import Belief, Impossible, TooWide
from fogwalk.wumpus.belief.cases import Odds
from fogwalk.wumpus.cave import CaveRules
from fogwalk.wumpus.knowledge import Knowledge
from fogwalk.wumpus.race import GIVE_UP, RaceRules
from fogwalk.wumpus.review.judge import Aim, Plan
from fogwalk.wumpus.review.prospects import chance_of_gold, open_cells
from fogwalk.wumpus.routes import Pose, Route, routes
from fogwalk.wumpus.rules import PRIZE

STEPS_PER_CELL = 1.5  # of the board, by the time that the gold is found and brought home


class Stakes(NamedTuple):
    prize: float  # death costs as much
    step: float = 1
    arrow: float = 0
    empty_handed: float = 0
    share: float = 1  # of the gold within reach, what a rival leaves


def stakes_of(record: Record) -> Stakes:
    if isinstance(record.rules, RaceRules):
        return Stakes(1, step=0) if record.rival is None else Stakes(1, 0.005, empty_handed=-0.7, share=0.55)
    return Stakes(PRIZE, arrow=record.rules.arrow_cost if isinstance(record.rules, CaveRules) else 0)


class EstimatingJudge:
    def __init__(self, record: Record) -> None:
        self.stakes = stakes_of(record)
        self._latest: tuple[object, Outlook] | None = None

    def plan(self, step: int, knowledge: Knowledge) -> Plan:
        return self._outlook(knowledge).plan((knowledge.cell, knowledge.heading))

    def worth(self, step: int, knowledge: Knowledge, action: str) -> float:
        return self._outlook(knowledge).worth((knowledge.cell, knowledge.heading), action)

    def _outlook(self, knowledge: Knowledge) -> Outlook:
        news = len(knowledge.clues), knowledge.has_arrow, knowledge.has_gold
        if self._latest is None or self._latest[0] != news:
            self._latest = news, Outlook(knowledge.copy(), self.stakes)
        return self._latest[1]


class Outlook:
    """The options between one discovery and the next. They are the same from every pose, but for the walk."""

    def __init__(self, knowledge: Knowledge, stakes: Stakes) -> None:
        if knowledge.is_race and knowledge.has_gold:
            stakes = Stakes(stakes.prize, step=0)  # the rival can no longer win
        self.knowledge, self.stakes, self.plans = knowledge, stakes, dict[Pose, Plan]()
        self.safe = knowledge.safe_frontier()
        self.hoard = None if knowledge.has_gold else knowledge.located("gold")
        self.exit = (
            () if knowledge.moves and knowledge.has_gold else ("stop",) if knowledge.moves else ("climb",)
        )
        self.ground = knowledge.copy()  # for finding ways: a player with the gold may cut across safe cells
        if knowledge.has_gold:
            self.ground.visited |= set(filter(knowledge.least.holds, self.safe))

    @cached_property
    def belief(self) -> Belief | None:
        try:
            return Belief(self.knowledge)
        except (Impossible, TooWide):
            return None

    def odds(self, cell: Cell) -> Odds:
        """Without a belief, a cell that is not safe is a toss-up."""
        if self.belief:
            return self.belief.odds(cell)
        return Odds(0, 0, self.knowledge.gold.allows(cell) / self.area, 0.5 * (cell not in self.safe), 0)

    @cached_property
    def area(self) -> float:
        sizes = self.belief.sizes if self.belief else {self.knowledge.size or self.knowledge.least: 1}
        return sum(size.width * size.height * chance for size, chance in sizes.items())

    @cached_property
    def open(self) -> set[Cell]:
        return {cell for cell in open_cells(self.knowledge) if self.frontier[cell].wall < 0.99}

    @cached_property
    def frontier(self) -> dict[Cell, Odds]:
        return {cell: self.odds(cell) for cell in sorted(self.knowledge.frontier)}

    @cached_property
    def trip_home(self) -> float:
        """Roughly, from wherever the search ends."""
        knowledge = self.knowledge
        farthest = max(manhattan(cell, knowledge.start) for cell in knowledge.visited)
        return 0 if knowledge.is_race else self.stakes.step * (farthest + 2 + 2 * (not knowledge.moves))

    def searching(self, cells: set[Cell], survived: Cell | None = None) -> float:
        """The worth of going on to search these cells."""

        def gold(cell: Cell) -> float:
            odds = self.frontier[cell]
            return (
                odds.gold / (1 - odds.death) if cell == survived and self.knowledge.exclusive else odds.gold
            )

        prize, step, _, empty_handed, share = self.stakes
        gain = prize - empty_handed - (0 if self.knowledge.is_race else step * STEPS_PER_CELL * self.area)
        chance = share * chance_of_gold(self.knowledge, cells, gold, self.area)
        return empty_handed + chance * gain - self.trip_home

    @cached_property
    def entering(self) -> dict[Cell, float]:
        """The worth of each cell of the frontier, once at its threshold."""
        if self.knowledge.has_gold or self.hoard in self.knowledge.visited:
            return {}
        safely, risks = self.searching(self.open), {}
        for cell, odds in self.frontier.items():
            if cell not in self.safe:
                onward = self.searching(self.open | {cell}, cell) if odds.death < 0.6 else safely
                onward = odds.wall * safely + (1 - odds.wall) * onward
                risks[cell] = (1 - odds.death) * onward - odds.death * self.stakes.prize
        # Safe cells come first, and leave every risk still to be taken.
        best = max([safely, *risks.values()]) - self.stakes.arrow / 2 * bool(self.open - self.safe)
        detour = 2 * self.stakes.step
        aside = {cell for cell in self.safe if cell not in self.open or (self.hoard in self.safe - {cell})}
        return risks | {cell: best - detour * (cell in aside) for cell in self.safe}

    @cached_property
    def shooting(self) -> float:
        """The worth of a shot that clears a cell, before its own action."""
        return self.searching(self.open) - self.stakes.arrow

    def shots(self, cell: Cell, heading: Heading | None) -> list[str]:
        """The actions from a pose that would clear a cell of the frontier."""
        if not self.entering or not (targets := self.open - self.safe):
            return []
        if heading is None:
            return [shot for shot, way in robot.SHOTS.items() if way.ahead(cell) in targets]
        return ["shoot"] * any(heading.ahead(cell, manhattan(cell, target)) == target for target in targets)

    def plan(self, pose: Pose) -> Plan:
        if pose not in self.plans:
            self.plans[pose] = self._plan(pose)
        return self.plans[pose]

    def _plan(self, pose: Pose) -> Plan:
        """Ways come cheapest first, so the search ends once no prize could pay for a longer one."""
        knowledge, (prize, step, _, empty_handed, _) = self.knowledge, self.stakes
        self.ground.cell, self.ground.heading = pose
        leaving = prize if knowledge.has_gold else empty_handed
        fetching = prize - self.trip_home if self.hoard in knowledge.visited else -inf
        can_shoot = self.entering and self.open - self.safe
        most = max(leaving, fetching, *self.entering.values(), self.shooting if can_shoot else -inf)
        best = Plan(-inf, "leave", Route(*pose, ()))
        if knowledge.is_race and not knowledge.has_gold:
            best = Plan(leaving, "leave", Route(*pose, (GIVE_UP,)))
        for route in routes(self.ground):
            if most - step * len(route.actions) <= best.value:
                break
            options: list[tuple[float, Aim, tuple[str, ...]]] = []
            if route.cell not in self.ground.visited:
                options += [(self.entering.get(route.cell, -inf), "enter", ())]
            else:
                options += [
                    (self.shooting, "shoot", (shot,)) for shot in self.shots(route.cell, route.heading)
                ]
                options += [(fetching, "grab", ("grab",))] * (route.cell == self.hoard)
                goes_home = route.cell == knowledge.start and (knowledge.has_gold or not knowledge.is_race)
                options += [(leaving, "leave", self.exit)] * goes_home
            for worth, aim, last in options:
                if (value := worth - step * len(route.actions + last)) > best.value:
                    best = Plan(value, aim, route._replace(actions=route.actions + last))
        return best

    def worth(self, pose: Pose, action: str) -> float:
        knowledge, (prize, step, arrow, empty_handed, _), (cell, heading) = self.knowledge, self.stakes, pose
        plan, ahead = self.plan(pose), None
        if action == plan.route.actions[0]:
            return plan.value
        if action == GIVE_UP or ((action,) == self.exit and cell == knowledge.start):
            return empty_handed - step * (action != GIVE_UP)
        if action.startswith("shoot") and knowledge.has_arrow:
            if action in self.shots(cell, heading):
                return self.shooting - step
            unarmed = knowledge.copy()
            unarmed.has_arrow = False
            return Outlook(unarmed, self.stakes).plan(pose).value - step - arrow
        if way := heading if action == "forward" else knowledge.moves.get(action):
            ahead = way.ahead(cell)
        elif heading and action in ("left", "right"):
            heading = getattr(heading, action)
        if ahead in self.entering:
            return self.entering[ahead] - step
        if ahead in self.ground.visited:
            cell = ahead
        elif ahead in knowledge.frontier:
            death = self.odds(ahead).death
            return (1 - death) * plan.value - death * prize - step
        elif ahead and knowledge.exclusive:  # the robot drives off the board
            return -prize - step
        return self.plan((cell, heading)).value - step
