"""Regret where no solver reaches. The best plan is the one with the highest price, less the walk."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from math import inf

from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.belief import Belief, CurrentBelief, belief_if_any
from fogwalk.wumpus.reasoning.dodging import risk_of
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Route, cost_of, routes
from fogwalk.wumpus.reasoning.ways_back import WaysBack
from fogwalk.wumpus.review.estimates.prices import Prices, Rivalry
from fogwalk.wumpus.review.judge import Aim, Plan
from fogwalk.wumpus.rules.player import Player, advance, shot_heading, step_target
from fogwalk.wumpus.rules.variant import Arrows

# A step costs nothing in the race, except that it gives a rival time.
WITH_A_RIVAL = Rivalry(delay=0.001, empty_handed=-0.7, share=0.55)


class EstimatingJudge:
    """It follows one player, and carries its work forward from each step to the next."""

    def __init__(self, record: Record) -> None:
        self.rivalry = Rivalry() if record.rival is None else WITH_A_RIVAL
        self._latest: tuple[object, PricePlanner] | None = None
        self._ways: dict[Cell, WaysBack] = {}

    def plan(self, step: int, knowledge: Knowledge) -> Plan:
        plan = self._planner(knowledge).plan(knowledge.player)
        if not knowledge.rules.movement.wumpus_moves_every:
            return plan
        first = plan.route.actions[0]
        worths = {action: self.worth(step, knowledge, action) for action in (first, *knowledge.rules.actions)}
        best = max(worths, key=worths.__getitem__)
        if best == first:
            return plan._replace(value=worths[best])
        return Plan(worths[best], "dodge", Route(knowledge.cell, knowledge.heading, (best,)))

    def value(self, step: int, knowledge: Knowledge) -> float:
        return self.plan(step, knowledge).value

    def worth(self, step: int, knowledge: Knowledge, action: str) -> float:
        planner = self._planner(knowledge)
        worth = planner.worth(knowledge.player, action)
        attack = chance_of_attack(knowledge, planner.prices.belief, action)
        return worth + attack * (knowledge.rules.scoring.death - worth) if attack else worth

    def _planner(self, knowledge: Knowledge) -> PricePlanner:
        if self._latest is None or self._latest[0] != knowledge.progress:
            belief = belief_if_any(knowledge, CurrentBelief)
            self._latest = knowledge.progress, PricePlanner(knowledge, belief, self.rivalry, self._ways)
        return self._latest[1]


def chance_of_attack(knowledge: Knowledge, belief: Belief | None, action: str) -> float:
    """That a moving wumpus kills the player at this action. Plans look no further ahead for them."""
    if not knowledge.rules.movement.wumpus_moves_every or not (rough := risk_of(knowledge, action)):
        return 0
    if belief is None:
        return rough
    if shot_heading(knowledge.rules, knowledge.player, action):  # the arrow may kill the attacker
        return rough if belief.is_estimate else belief.outcomes(action).get(None, 0.0)
    ahead = knowledge.target(action)
    odds = belief.odds(ahead if ahead and knowledge.bounds.holds(ahead) else knowledge.cell)
    if not knowledge.rules.movement.pit_kills:
        return odds.death
    return max(0, odds.death - odds.pit) / (1 - odds.pit or 1)


class PricePlanner:
    """Plans from any pose, for as long as nothing new is learned.

    The start and a gold in sight may be far away. So the ways to them outlast the planner, in `ways`.
    """

    def __init__(
        self, knowledge: Knowledge, belief: Belief | None, rivalry: Rivalry, ways: dict[Cell, WaysBack]
    ) -> None:
        knowledge = copy(knowledge)  # the player may walk on, but the sets of cells stay as they are
        self._ways = ways
        if knowledge.has_gold:
            rivalry = Rivalry()  # the rival can no longer win
        self.knowledge, self.rules, self.rivalry = knowledge, knowledge.rules, rivalry
        self.prices = prices = Prices(knowledge, belief, rivalry)
        self.in_sight = knowledge.gold_in_sight()
        is_searching = not (knowledge.has_all_gold or self.in_sight)
        self.entrances = knowledge.frontier if is_searching else set()
        self.targets = prices.targets if is_searching else set()
        self.shooting = prices.best + self.rules.scoring.shot if self.targets else -inf
        self.fetching = prices.fetching if self.in_sight else -inf
        self._ground = copy(knowledge)  # a player with all the gold may cut across safe cells
        if knowledge.has_all_gold:
            self._ground.visited = knowledge.visited | set(filter(knowledge.least.holds, prices.safe_cells()))
        self._stands = _stands(self.rules.arrows, frozenset(self.targets), prices.extent)
        self._goals = self.entrances.union(*self._stands.values()) if self.targets else self.entrances
        self._plans: dict[Player, Plan] = {}

    def plan(self, player: Player) -> Plan:
        if player not in self._plans:
            self._plans[player] = self._plan(player)
        return self._plans[player]

    def worth(self, player: Player, action: str) -> float:
        rules, prices, plan = self.rules, self.prices, self.plan(player)
        cost = self.rivalry.delay - rules.scoring.of_action(action)
        if action == plan.route.actions[0]:
            self._keep_rest(player, plan, cost)
            return plan.value
        if action == rules.ending.leave_action and self._can_leave_from(player):
            return (0 if rules.ending.wins_on_arrival else prices.carried) + prices.empty_handed - cost
        if action in self._shots(player):
            return self.shooting - cost
        after = advance(rules, player, action, None, self.knowledge.size)
        if shot_heading(rules, player, action):
            return self._after_wasted_shot(after) + rules.scoring.shot - cost
        ahead = step_target(rules, player, action)
        if ahead is None:
            return self.plan(after._replace(in_pit=player.in_pit and action != "climb")).value - cost
        if ahead in self.entrances:
            there_and_back = plan.value - 4 * prices.step if prices.is_safe(ahead) else -inf
            return max(prices.entering(ahead) - cost, there_and_back)
        if ahead in self._ground.visited:
            falls = ahead in self.knowledge.fallen
            return self.plan(after._replace(in_pit=falls)).value - cost + (rules.scoring.pit if falls else 0)
        death, fall = prices.peril_at(ahead)
        return (1 - death) * plan.value + death * rules.scoring.death + fall * rules.scoring.pit - cost

    def _keep_rest(self, player: Player, plan: Plan, cost: float) -> None:
        """After one step of the best walk, the rest of it is still the best, and needs no new search."""
        first, *rest = plan.route.actions
        if rest and self.entrances and not self.knowledge.fallen:
            after = advance(self.rules, player, first, None, self.knowledge.size)
            route = plan.route._replace(actions=tuple(rest))
            self._plans.setdefault(after, Plan(plan.value + cost, plan.aim, route))

    def _after_wasted_shot(self, player: Player) -> float:
        if player.arrows != 0:
            return self.plan(player).value
        unarmed = copy(self.knowledge)
        unarmed.become(player)
        return PricePlanner(unarmed, self.prices.belief, self.rivalry, self._ways).plan(player).value

    def _can_leave_from(self, player: Player) -> bool:
        ending = self.rules.ending
        return ending.can_leave and (ending.leave_anywhere or player.cell == self.knowledge.start)

    def _plan(self, player: Player) -> Plan:
        self._ground.become(player)
        ending, prices = self.rules.ending, self.prices
        best = Plan(-inf, "leave", Route(player.cell, player.heading, (ending.leave_action,)))
        if not ending.can_leave:
            best = Plan(prices.waiting, "wait", best.route._replace(actions=(prices.idle_action,)))
        elif ending.leave_anywhere and not player.golds:
            best = best._replace(value=prices.leaving - self.rivalry.delay)
        for cell in sorted({self.knowledge.start, *self.in_sight}):
            best = self._better(best, player, self._ways.setdefault(cell, WaysBack(cell)).route(self._ground))
        # Routes come cheapest first, so the search ends once no price could pay for a longer one.
        most = max(self.shooting, prices.best_entrance) if self.entrances else -inf
        for route in routes(self._ground, self._goals) if self.entrances and most >= best.value else ():
            best = self._better(best, player, route)
            if most - self._cost(route) <= best.value:
                break
        if best.value == -inf:  # the game has been won on arrival
            return best._replace(value=prices.leaving)
        return best

    def _cost(self, route: Route) -> float:
        return cost_of(self._ground, route.actions) + self.rivalry.delay * len(route.actions)

    def _better(self, best: Plan, player: Player, route: Route) -> Plan:
        """The best of a plan and those that take this route. Of equals, the one with the fewest actions."""
        walk, scoring = self._cost(route), self.rules.scoring
        for price, aim, last in self._options(player._replace(cell=route.cell, heading=route.heading)):
            value = price - walk + sum(scoring.of_action(action) - self.rivalry.delay for action in last)
            actions = route.actions + last
            if actions and (value, -len(actions)) > (best.value, -len(best.route.actions)):
                best = Plan(value, aim, route._replace(actions=actions))
        return best

    def _options(self, player: Player) -> Iterator[tuple[float, Aim, tuple[str, ...]]]:
        """What can be done on reaching a pose: its price, and the actions that it still takes."""
        cell, ending = player.cell, self.rules.ending
        if cell not in self._ground.visited:
            yield self.prices.entering(cell), "enter", ()
            return
        for shot in self._shots(player):
            yield self.shooting, "shoot", (shot,)
        if cell in self.in_sight:
            yield self.fetching, "grab", ("grab",)
        if cell == self.knowledge.start and ending.can_leave and (player.golds or not ending.leave_anywhere):
            is_won = ending.wins_on_arrival and player.golds
            yield self.prices.leaving, "leave", () if is_won else (ending.leave_action,)

    def _shots(self, player: Player) -> list[str]:
        """The actions that would clear a cell of the frontier."""
        if not self.targets:
            return []
        headings = {action: shot_heading(self.rules, player, action) for action in self.rules.actions}
        return [action for action, way in headings.items() if way and player.cell in self._stands[way]]


@lru_cache(maxsize=2**8)
def _stands(arrows: Arrows, targets: frozenset[Cell], extent: Size) -> dict[Heading, set[Cell]]:
    """For each heading, the cells from which a shot reaches a target. An arrow flies as far either way."""
    return {
        way: {cell for target in targets for cell in arrows.flight(target, way.back, extent)}
        for way in HEADINGS
    }
