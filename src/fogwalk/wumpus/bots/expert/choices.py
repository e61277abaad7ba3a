"""What all three experts have in common."""

from collections.abc import Collection
from itertools import islice

from fogwalk.core.grid import Cell, spread
from fogwalk.wumpus.bots.safe import Errand
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Route, way_home

FAR_ENOUGH = 400  # cells behind a step that are worth counting


def stepping(knowledge: Knowledge, route: Route, death: float = 0) -> Errand:
    target = knowledge.rules.name_of(route.cell)
    if death:
        return f"Risking {target}, which is worth a {death:.0%} chance of death", route.actions
    return f"Going to {target}, which is safe", route.actions


def shooting(knowledge: Knowledge, route: Route) -> Errand:
    errand = f"Shooting at {knowledge.rules.name_of(route.cell)}, to clear it of the wumpus"
    return errand, route.with_shot().actions


def leaving(knowledge: Knowledge, why: str = "no risk is worth taking") -> Errand:
    return f"Leaving, as {why}", (*way_home(knowledge).actions, "climb")


def shortcut_home(knowledge: Knowledge) -> tuple[str, ...]:
    """The cheapest way home, over new cells too where they are safe and surely there."""
    wider = knowledge.copy()
    wider.visited.update(filter(knowledge.least.holds, knowledge.safe_frontier()))
    return way_home(wider).actions


def prospect(knowledge: Knowledge, belief: Belief, opened: Collection[Cell]) -> float:
    """A rough chance of finding the gold in these cells or in those behind them.

    Each further cell counts for less, and the more so the more pits there are. Fitted by self-play.
    """
    pits, gold = knowledge.rules.pits, belief.gold
    cells = spread(
        sorted(opened), lambda cell: cell not in knowledge.visited and belief.pit.get(cell, 1) < 0.99
    )
    behind = islice(cells, len(opened), FAR_ENOUGH)
    fading = max(1 - 5 * pits**2, 0)
    beyond = sum(gold[cell] * fading**rank for rank, (cell, _) in enumerate(behind))
    return sum(gold[cell] for cell in sorted(opened)) + 0.85 * (1 - pits) ** 3 * beyond
