"""Regret where no solver reaches.

Each thing that a player could do next is priced from the exact odds of death and a guess at the gold that it
opens the way to. The best plan is the one with the highest price, less the walk.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from fogwalk.core.grid import Cell, manhattan
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.belief.cases import Odds
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Pose, Route, routes
from fogwalk.wumpus.review.judge import Aim, Plan, belief_if_any
from fogwalk.wumpus.review.prospects import chance_of_gold, open_cells, passed_gold, steps_to_gold
from fogwalk.wumpus.rules import robot
from fogwalk.wumpus.rules.race import GIVE_UP, RaceRules

AFTER_A_RISK = 0.65  # less opens up behind a risky cell than behind a safe one: the pits are still near
NEGLIGIBLE = 0.01


class Stakes(NamedTuple):
    prize: float  # death costs as much
    step: float = 1
    arrow: float = 0
    empty_handed: float = 0
    share: float = 1  # of the gold within reach, what a rival leaves


def stakes_of(record: Record) -> Stakes:
    """A step costs nothing in the race, except that it gives a rival time."""
    if isinstance(record.rules, RaceRules):
        return Stakes(1, step=0) if record.rival is None else Stakes(1, 0.001, empty_handed=-0.7, share=0.55)
    return Stakes(record.rules.scoring.prize, arrow=-record.rules.scoring.shot)


class EstimatingJudge:
    def __init__(self, record: Record) -> None:
        self.stakes = stakes_of(record)
        self._latest: tuple[object, Planner] | None = None

    def plan(self, step: int, knowledge: Knowledge) -> Plan:
        return self._planner(knowledge).plan((knowledge.cell, knowledge.heading))

    def worth(self, step: int, knowledge: Knowledge, action: str) -> float:
        return self._planner(knowledge).worth((knowledge.cell, knowledge.heading), action)

    def _planner(self, knowledge: Knowledge) -> Planner:
        news = len(knowledge.clues), len(knowledge.visited), knowledge.has_arrow, knowledge.has_gold
        if self._latest is None or self._latest[0] != news:
            self._latest = news, Planner(knowledge.copy(), self.stakes)
        return self._latest[1]


class Prices:
    """What it is worth to search on, between one discovery and the next."""

    def __init__(self, knowledge: Knowledge, stakes: Stakes) -> None:
        self.knowledge, self.stakes, self.belief = knowledge, stakes, belief_if_any(knowledge)
        sizes = self.belief.sizes if self.belief else {knowledge.size or knowledge.least: 1}
        self.area = sum(size.width * size.height * chance for size, chance in sizes.items())
        self.safe = knowledge.safe_frontier()
        self.odds = {cell: self._odds(cell) for cell in sorted(knowledge.frontier)}
        inside = {cell for cell, odds in self.odds.items() if odds.wall < 1 - NEGLIGIBLE}
        easy = {cell for cell in inside if self.odds[cell].death < NEGLIGIBLE}
        self.open = easy | inside & open_cells(knowledge)
        self.targets = self.open - easy  # for the arrow
        farthest = max(manhattan(cell, knowledge.start) for cell in knowledge.visited)
        self.trip_home = (
            0
            if knowledge.rules.ending.leave_anywhere
            else stakes.step * (farthest + (2 if knowledge.heading is None else 4))
        )

    @cached_property
    def best(self) -> float:
        """With every option still to be had."""
        return max([self._searching(self._chance), *self._risks.values()])

    @cached_property
    def entering(self) -> dict[Cell, float]:
        """For each cell of the frontier, once at its threshold."""
        hoard, detour = self.knowledge.located("gold"), 2 * self.stakes.step
        useful = {hoard} if hoard in self.safe else self.open
        safely = {cell: self.best - detour * (cell not in useful) for cell in self.safe}
        shot_to_come = self.stakes.arrow / 2 * bool(self.targets)
        return {cell: worth - shot_to_come for cell, worth in (self._risks | safely).items()}

    @cached_property
    def _risks(self) -> dict[Cell, float]:
        worths = {}
        for cell, (_, _, gold, death, wall) in self.odds.items():
            if cell not in self.safe:
                chance = self._chance
                if death < 0.6 and len(self.open) < 12 and cell not in self.open:  # else too much is at stake
                    here = min(1, chance + gold / (1 - wall - death * self.knowledge.exclusive or 1))
                    beyond = max(0, self._chance_by(self.open | {cell}) - here)
                    chance = here + AFTER_A_RISK * beyond
                onward = wall * self._searching(self._chance) + (1 - wall - death) * self._searching(chance)
                worths[cell] = onward - death * self.stakes.prize
        return worths

    @cached_property
    def _chance(self) -> float:
        return self._chance_by(self.open)

    def _chance_by(self, cells: set[Cell]) -> float:
        return chance_of_gold(self.knowledge, cells, lambda cell: self.odds[cell].gold, self.area)

    def _searching(self, chance: float) -> float:
        prize, step, _, empty_handed, share = self.stakes
        gain = max(0, prize - empty_handed - step * steps_to_gold(self.knowledge, self.area))
        return empty_handed + share * chance * gain - self.trip_home

    def _odds(self, cell: Cell) -> Odds:
        """Without a belief, a cell that is not safe is a toss-up."""
        if self.belief:
            return self.belief.odds(cell)
        return Odds(0, 0, self.knowledge.gold.allows(cell) / self.area, 0.5 * (cell not in self.safe), 0)


class Planner:
    """Plans from any pose, for as long as nothing new is learned."""

    def __init__(self, knowledge: Knowledge, stakes: Stakes) -> None:
        if knowledge.rules.ending.leave_anywhere and knowledge.has_gold:
            stakes = Stakes(stakes.prize, step=0)  # the rival can no longer win
        self.knowledge, self.stakes, self.prices = knowledge, stakes, Prices(knowledge, stakes)
        self.passed_gold = passed_gold(knowledge)
        searching = not (knowledge.has_gold or self.passed_gold)
        self.entering = self.prices.entering if searching else {}
        self.targets = self.prices.targets if searching else set()
        self.shooting = self.prices.best - stakes.arrow if self.targets else -inf
        self.fetching = stakes.prize - self.prices.trip_home if self.passed_gold else -inf
        self.leaving = stakes.prize if knowledge.has_gold else stakes.empty_handed
        self.way_out = ("climb",) if knowledge.heading else () if knowledge.has_gold else ("stop",)
        self._ground = knowledge.copy()  # a player with the gold may cut across safe cells
        if knowledge.has_gold:
            self._ground.visited |= set(filter(knowledge.least.holds, self.prices.safe))
        self._plans: dict[Pose, Plan] = {}

    def plan(self, pose: Pose) -> Plan:
        if pose not in self._plans:
            self._plans[pose] = self._plan(pose)
        return self._plans[pose]

    def worth(self, pose: Pose, action: str) -> float:
        knowledge, (prize, step, arrow, empty_handed, _), (cell, heading) = self.knowledge, self.stakes, pose
        if action == self.plan(pose).route.actions[0]:
            return self.plan(pose).value
        if action == GIVE_UP or ((action,) == self.way_out and cell == knowledge.start):
            return empty_handed - step
        if action in self._shots(pose):
            return self.shooting - step
        if action.startswith("shoot") and knowledge.has_arrow:
            unarmed = knowledge.copy()
            unarmed.arrows = 0
            return Planner(unarmed, self.stakes).plan(pose).value - step - arrow
        if heading and action in ("left", "right"):
            heading = getattr(heading, action)
        elif way := heading if action == "forward" else knowledge.rules.movement.compass_moves.get(action):
            if (ahead := way.ahead(cell)) in self.entering:
                there_and_back = self.plan(pose).value - 4 * step if ahead in self.prices.safe else -inf
                return max(self.entering[ahead] - step, there_and_back)
            if ahead in self._ground.visited:
                cell = ahead
            elif ahead in knowledge.frontier or knowledge.exclusive:  # the robot dies off the board
                death = self.prices.odds[ahead].death if ahead in knowledge.frontier else 1
                return (1 - death) * self.plan(pose).value - death * prize - step
        return self.plan((cell, heading)).value - step

    def _plan(self, pose: Pose) -> Plan:
        """Ways come cheapest first, so the search ends once no price could pay for a longer one."""
        self._ground.cell, self._ground.heading = pose
        step, most = (
            self.stakes.step,
            max(self.leaving, self.fetching, self.shooting, *self.entering.values()),
        )
        gives_up = self.knowledge.rules.ending.leave_anywhere and not self.knowledge.has_gold
        best = Plan(self.leaving - step if gives_up else -inf, "leave", Route(*pose, (GIVE_UP,)))
        for route in routes(self._ground):
            if most - step * len(route.actions) <= best.value:
                break
            for price, aim, last in self._options((route.cell, route.heading), gives_up):
                if (value := price - step * (len(route.actions) + len(last))) > best.value:
                    best = Plan(value, aim, route._replace(actions=route.actions + last))
        return best

    def _options(self, pose: Pose, gives_up: bool) -> Iterator[tuple[float, Aim, tuple[str, ...]]]:
        """What can be done on reaching a pose: its price, and the actions that it still takes."""
        cell = pose[0]
        if cell not in self._ground.visited:
            yield self.entering.get(cell, -inf), "enter", ()
            return
        for shot in self._shots(pose):
            yield self.shooting, "shoot", (shot,)
        if cell == self.passed_gold:
            yield self.fetching, "grab", ("grab",)
        if cell == self.knowledge.start and not gives_up:
            yield self.leaving, "leave", self.way_out

    def _shots(self, pose: Pose) -> list[str]:
        """The actions that would clear a cell of the frontier."""
        cell, heading = pose
        if heading is None:
            return [shot for shot, way in robot.SHOTS.items() if way.ahead(cell) in self.targets]
        return ["shoot"] * any(
            heading.ahead(cell, manhattan(cell, target)) == target for target in self.targets
        )
