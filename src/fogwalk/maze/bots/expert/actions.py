"""From a route to actions: when a look pays for itself, and how to travel under each rule set."""

from collections.abc import Iterator
from itertools import takewhile

from fogwalk.maze.bots.expert.route import ExpectedRoute, PlannedStep
from fogwalk.maze.rules.amazebot import AmazebotRules
from fogwalk.maze.rules.amazebot_2012 import SPRINT, SPRINT_BUMP
from fogwalk.maze.rules.tiles import OPEN


def next_actions(plan: ExpectedRoute, rules: AmazebotRules) -> list[str]:
    """The actions for one look or move along the plan; none if it leads nowhere."""
    steps = plan.steps(2 * SPRINT if rules.HAS_HEADING else 1)
    if not steps:
        return []
    if rules.HAS_HEADING:
        return list(turn_or_travel(plan, rules, steps))
    heading, known = steps[0].heading, plan.map
    doubtful = plan.belief.wall_chance(heading.ahead(known.cell)) * plan.prices.bump > plan.prices.look
    return list((rules.look if doubtful else rules.go)(known.heading, heading))


def turn_or_travel(plan: ExpectedRoute, rules: AmazebotRules, steps: list[PlannedStep]) -> Iterator[str]:
    """With a heading, a turn comes by itself, so that what follows is chosen facing the right way."""
    known, prices, heading = plan.map, plan.prices, steps[0].heading
    run = len(list(takewhile(lambda step: step.heading is heading, steps)))
    cells = [heading.ahead(known.cell, far + 1) for far in range(run)]
    walls = [plan.belief.wall_chance(cell) for cell in cells]
    sprints = run >= SPRINT and steps[0].sprinting
    if heading is known.heading.back:
        yield "around" if sprints or walls[0] * prices.bump > 2 * prices.look else "backward"
    elif heading is not known.heading:
        doubtful = walls[0] * (prices.bump + prices.turn) > prices.look
        yield (rules.look if doubtful else rules.go)(known.heading, heading)[0]
    elif sprints and sum(walls[:SPRINT]) * (SPRINT_BUMP - prices.sprint) < prices.far_look:
        yield "sprint"
    elif sprints or (known[cells[0]] is not OPEN and cost_of_near_looks(walls, plan) > prices.far_look):
        yield "look far"
    else:
        yield "look ahead" if walls[0] * prices.bump > prices.look else "forward"


def cost_of_near_looks(walls: list[float], plan: ExpectedRoute) -> float:
    """What it costs, on average, to test cells one by one, with these chances of being walls."""
    cost, reach = 0.0, 1.0
    for wall in walls:
        cost += reach * min(plan.prices.look, wall * plan.prices.bump)
        reach *= 1 - wall
    return cost
