"""Looking ahead to the moving wumpuses' next step, so as to stand where they cannot reach by then."""

from functools import cache

from fogwalk.core.grid import Cell, Heading, neighbours
from fogwalk.wumpus.reasoning.belief import Belief, belief_if_any
from fogwalk.wumpus.reasoning.knowledge import Knowledge

FURTHEST = 6  # actions; with this many in hand, there is time to get away
RETREAT = 4  # actions: a step, two turns and the step back
SLIGHT_RISK = 0.02  # too small to change a plan for


def safer_action(knowledge: Knowledge, plan: tuple[str, ...]) -> str | None:
    """It puts off a step that would leave no time to back away from a stench, and it backs away in time."""
    every, planned = knowledge.rules.movement.wumpus_moves_every, plan[0]
    since_move, is_smelled = knowledge.steps % every, knowledge.readings[knowledge.cell].stench
    is_out_in_time = plan[-1] == "climb" and len(plan) <= every - since_move
    if every < RETREAT or is_out_in_time or knowledge.in_pit or planned not in ("forward", "left", "right"):
        return None
    # Just after the wumpuses have moved there is the most time, so waiting would not help.
    is_worth_a_look = is_smelled or (planned == "forward" and since_move > 0)
    belief = belief_if_any(knowledge) if is_worth_a_look else None
    if belief is None:
        return None
    risks = risks_by_action(knowledge, belief)
    safest = min(risks, key=risks.__getitem__)
    return safest if risks.get(planned, 0) > risks[safest] + SLIGHT_RISK else None


def risks_by_action(knowledge: Knowledge, belief: Belief) -> dict[str, float]:
    """For each way to walk or wait: the least chance of meeting a wumpus, up to and with their next step."""
    every, bounds = knowledge.rules.movement.wumpus_moves_every, knowledge.bounds
    live = cache(lambda cell: belief.live_wumpus_at(cell) if bounds.holds(cell) else 0.0)

    def options(cell: Cell, heading: Heading, actions: int) -> dict[str, float]:
        risks = {
            "grab": least_risk(cell, heading, actions - 1),
            "left": least_risk(cell, heading.left, actions - 1),
            "right": least_risk(cell, heading.right, actions - 1),
        }
        ahead = heading.ahead(cell)
        if bounds.holds(ahead) and (ahead in knowledge.visited or knowledge.is_pit_free(ahead)):
            risks["forward"] = live(ahead) + least_risk(ahead, heading, actions - 1)
        return risks

    @cache
    def least_risk(cell: Cell, heading: Heading, actions: int) -> float:
        if actions:
            return min(options(cell, heading, actions).values())
        return sum(live(near) / len(bounds.around(near)) for near in neighbours(cell) if bounds.holds(near))

    assert knowledge.heading is not None
    return options(knowledge.cell, knowledge.heading, min(FURTHEST, every - knowledge.steps % every))
