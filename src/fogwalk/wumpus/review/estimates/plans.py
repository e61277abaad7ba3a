"""Regret where no solver reaches. The best plan is the one with the highest price, less the walk."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from fogwalk.core.grid import HEADINGS
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.belief import Belief, belief_if_any
from fogwalk.wumpus.reasoning.dodging import risk_of
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Route, cost_of, routes
from fogwalk.wumpus.review.estimates.prices import Prices, Rivalry
from fogwalk.wumpus.review.judge import Aim, Plan
from fogwalk.wumpus.rules.player import Player, advance, shot_heading, step_target

# A step costs nothing in the race, except that it gives a rival time.
WITH_A_RIVAL = Rivalry(delay=0.001, empty_handed=-0.7, share=0.55)


class EstimatingJudge:
    def __init__(self, record: Record) -> None:
        self.rivalry = Rivalry() if record.rival is None else WITH_A_RIVAL
        self._latest: tuple[object, PricePlanner] | None = None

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

    def worth(self, step: int, knowledge: Knowledge, action: str) -> float:
        planner = self._planner(knowledge)
        worth = planner.worth(knowledge.player, action)
        attack = chance_of_attack(knowledge, planner.prices.belief, action)
        return worth + attack * (knowledge.rules.scoring.death - worth) if attack else worth

    def _planner(self, knowledge: Knowledge) -> PricePlanner:
        if self._latest is None or self._latest[0] != knowledge.progress:
            belief = belief_if_any(knowledge)  # asked of the original, which carries the work forward
            self._latest = knowledge.progress, PricePlanner(knowledge.copy(), belief, self.rivalry)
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
    """Plans from any pose, for as long as nothing new is learned."""

    def __init__(self, knowledge: Knowledge, belief: Belief | None, rivalry: Rivalry) -> None:
        if knowledge.has_gold:
            rivalry = Rivalry()  # the rival can no longer win
        self.knowledge, self.rules, self.rivalry = knowledge, knowledge.rules, rivalry
        self.prices = prices = Prices(knowledge, belief, rivalry)
        self.in_sight = knowledge.gold_in_sight()
        is_searching = not (knowledge.has_all_gold or self.in_sight)
        self.entering = prices.entering if is_searching else {}
        self.targets = prices.targets if is_searching else set()
        self.shooting = prices.best + self.rules.scoring.shot if self.targets else -inf
        self.fetching = prices.fetching if self.in_sight else -inf
        self._ground = knowledge.copy()  # a player with all the gold may cut across safe cells
        if knowledge.has_all_gold:
            self._ground.visited |= set(filter(knowledge.least.holds, prices.safe))
        self._goals = {*self.entering, *self.in_sight, knowledge.start}  # no other cell offers anything
        for target in self.targets:
            for heading in HEADINGS:  # an arrow flies as far one way as the other
                self._goals.update(self.rules.arrows.flight(target, heading, prices.extent))
        self._plans: dict[Player, Plan] = {}

    def plan(self, player: Player) -> Plan:
        if player not in self._plans:
            self._plans[player] = self._plan(player)
        return self._plans[player]

    def worth(self, player: Player, action: str) -> float:
        rules, prices, plan = self.rules, self.prices, self.plan(player)
        if action == plan.route.actions[0]:
            return plan.value
        cost = self.rivalry.delay - rules.scoring.of_action(action)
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
        if ahead in self.entering:
            there_and_back = plan.value - 4 * prices.step if ahead in prices.safe else -inf
            return max(self.entering[ahead] - cost, there_and_back)
        if ahead in self._ground.visited:
            falls = ahead in self.knowledge.fallen
            return self.plan(after._replace(in_pit=falls)).value - cost + (rules.scoring.pit if falls else 0)
        death, fall = prices.perils.get(ahead, (float(rules.movement.wall_kills), 0))
        return (1 - death) * plan.value + death * rules.scoring.death + fall * rules.scoring.pit - cost

    def _after_wasted_shot(self, player: Player) -> float:
        if player.arrows != 0:
            return self.plan(player).value
        unarmed = self.knowledge.copy()
        unarmed.become(player)
        return PricePlanner(unarmed, self.prices.belief, self.rivalry).plan(player).value

    def _can_leave_from(self, player: Player) -> bool:
        ending = self.rules.ending
        return ending.can_leave and (ending.leave_anywhere or player.cell == self.knowledge.start)

    def _plan(self, player: Player) -> Plan:
        """Ways come cheapest first, so the search ends once no price could pay for a longer one."""
        self._ground.become(player)
        ending, scoring, prices = self.rules.ending, self.rules.scoring, self.prices
        most = max(prices.leaving, self.fetching, self.shooting, *self.entering.values())
        best = Plan(-inf, "leave", Route(player.cell, player.heading, (ending.leave_action,)))
        if not ending.can_leave:
            best = Plan(prices.waiting, "wait", best.route._replace(actions=(prices.idle_action,)))
        elif ending.leave_anywhere and not player.golds:
            best = best._replace(value=prices.leaving - self.rivalry.delay)
        for route in routes(self._ground, self._goals):
            walk = cost_of(self._ground, route.actions) + self.rivalry.delay * len(route.actions)
            if most - walk <= best.value:
                break
            for price, aim, last in self._options(player._replace(cell=route.cell, heading=route.heading)):
                value = price - walk + sum(scoring.of_action(action) - self.rivalry.delay for action in last)
                if value > best.value and (route.actions or last):
                    best = Plan(value, aim, route._replace(actions=route.actions + last))
        if best.value == -inf:  # the game has been won on arrival
            return best._replace(value=prices.leaving)
        return best

    def _options(self, player: Player) -> Iterator[tuple[float, Aim, tuple[str, ...]]]:
        """What can be done on reaching a pose: its price, and the actions that it still takes."""
        cell, ending = player.cell, self.rules.ending
        if cell not in self._ground.visited:
            yield self.entering.get(cell, -inf), "enter", ()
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
        return [
            action
            for action, heading in headings.items()
            if heading
            and not self.targets.isdisjoint(
                self.rules.arrows.flight(player.cell, heading, self.prices.extent)
            )
        ]
