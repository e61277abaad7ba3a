"""A quick guess at the chance of bringing the gold home.

Its numbers are a least-squares fit to how `expert` fared from 60,000 positions, on boards of 4x4 to 7x7.
"""

from collections.abc import Callable

from fogwalk.core.grid import Cell
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.rules.world import Percept

UNARMED = 0.85  # the share of distant cells that are still reached with a live wumpus and no arrow
SUSPECT = 0.8  # how often a cell under suspicion is reached, beside one of which nothing is known


def passed_gold(knowledge: Knowledge) -> Cell | None:
    """Where the gold was seen and left lying, even if no generator would have put it there."""
    seen = (cell for cell, felt in knowledge.readings.items() if isinstance(felt, Percept) and felt.glitter)
    return None if knowledge.has_gold else next(seen, None)


def open_cells(knowledge: Knowledge) -> set[Cell]:
    """The frontier that is safe, or that the arrow can make safe."""
    safe = knowledge.safe_frontier()
    return safe | knowledge.frontier & knowledge.pit_free if knowledge.has_arrow else safe


def chance_of_gold(
    knowledge: Knowledge, cells: set[Cell], gold: Callable[[Cell], float], area: float
) -> float:
    """By entering these cells of the frontier, and whatever they lead on to."""
    if knowledge.has_gold or passed_gold(knowledge):
        return 1
    near, suspect = sum(map(gold, sorted(cells))), sum(map(gold, sorted(knowledge.frontier - cells)))
    far = max(0, 1 - near - suspect) + SUSPECT * suspect
    if not knowledge.exclusive:
        far *= 1 - knowledge.rules.pits  # gold can lie in a pit
    if not (knowledge.has_arrow or knowledge.screamed or knowledge.aim):
        far *= UNARMED
    reach, left = _reach(knowledge, cells), max(1, area - len(knowledge.visited) - len(cells))
    return min(1, near + far * reach / (reach + left))


def steps_to_gold(knowledge: Knowledge, area: float) -> float:
    """Unless it has been sensed, it turns up halfway through what is left, at about two actions a cell."""
    return 0 if knowledge.has_gold or knowledge.gold.within else max(0, area - len(knowledge.visited))


def _reach(knowledge: Knowledge, cells: set[Cell]) -> float:
    """How many more cells would open up on an endless board. Each calm one clears the way to others."""
    beyond = {other for cell in cells for other in knowledge.bounds.around(cell)} - knowledge.visited - cells
    ways = len(beyond - knowledge.frontier) + 0.3 * len(beyond)
    calm = min(0.99, (1 - knowledge.rules.pits) ** 2)
    return float(0.8 * (calm / (1 - calm)) ** 2 * ways**1.6)
