"""What all three experts ask about the ground."""

from collections.abc import Collection
from itertools import islice

from fogwalk.core.grid import Cell, spread
from fogwalk.wumpus.belief import Belief, Impossible, TooWide
from fogwalk.wumpus.knowledge import Knowledge
from fogwalk.wumpus.routes import way_home

Choice = tuple[str, tuple[str, ...]]  # what to do next: in words, and as actions

FAR_ENOUGH = 400  # cells behind a step that are worth counting


def belief_in(knowledge: Knowledge) -> Belief | None:
    """None where there are no odds to be had, and logic must do."""
    try:
        return Belief(knowledge)
    except (Impossible, TooWide):
        return None


def shortcut_home(knowledge: Knowledge) -> tuple[str, ...]:
    """The cheapest way home, over new cells too where they are safe and surely there."""
    wider = knowledge.copy()
    wider.visited.update(filter(knowledge.least.holds, knowledge.safe_frontier()))
    return way_home(wider).actions


def prospect(knowledge: Knowledge, belief: Belief, opened: Collection[Cell]) -> float:
    """A rough chance of finding the gold in these cells or in those behind them.

    Each further cell counts for less, and the more so the more pits there are to stop the search.
    """
    pits, gold = knowledge.rules.pits, belief.gold
    cells = spread(
        sorted(opened), lambda cell: cell not in knowledge.visited and belief.pit.get(cell, 1) < 0.99
    )
    behind = islice(cells, len(opened), FAR_ENOUGH)
    fading = max(1 - 5 * pits**2, 0)
    beyond = sum(gold[cell] * fading**rank for rank, (cell, _) in enumerate(behind))
    return sum(gold[cell] for cell in sorted(opened)) + (1 - pits) ** 3 * beyond
