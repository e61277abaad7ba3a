"""A quick guess at how much gold a player will bring home.

Its numbers are a least-squares fit to how `expert` fared from 60,000 positions, on boards of 4x4 to 7x7.
"""

from collections.abc import Callable

from fogwalk.core.grid import Cell
from fogwalk.wumpus.reasoning.knowledge import Knowledge

UNARMED = 0.85  # the share of distant cells that are still reached with a live wumpus and no arrow
SUSPECT = 0.8  # how often a cell under suspicion is reached, beside one of which nothing is known


def open_cells(knowledge: Knowledge) -> set[Cell]:
    """The frontier that is safe, or that an arrow or some patience can make safe."""
    safe = knowledge.safe_frontier()
    if knowledge.has_arrow or knowledge.rules.movement.wumpus_moves_every:
        return safe | knowledge.frontier & knowledge.pit_free
    return safe


def golds_to_find(knowledge: Knowledge, area: float) -> float:
    """How many golds are expected in the cells that the player has not seen."""
    count = knowledge.rules.placement.count("gold")
    if count is None:
        return knowledge.rules.chance("gold", knowledge.least) * max(0, area - len(knowledge.visited))
    return max(0, count - knowledge.golds - len(knowledge.gold_in_sight()))


def golds_to_come(
    knowledge: Knowledge, cells: set[Cell], gold: Callable[[Cell], float], area: float
) -> float:
    """How many more will be found, by entering these cells of the frontier and whatever they lead on to."""
    rules, unseen = knowledge.rules, golds_to_find(knowledge, area)
    near, suspect = sum(map(gold, sorted(cells))), sum(map(gold, sorted(knowledge.frontier - cells)))
    far = max(0, unseen - near - suspect) + SUSPECT * suspect
    if rules.placement.gold_in_pit:
        far *= 1 - rules.chance("pit", knowledge.size or rules.placement.sizes[0][0])
    if not (knowledge.has_arrow or knowledge.screamed or knowledge.aim):
        far *= UNARMED
    reach, left = _reach(knowledge, cells), max(1, area - len(knowledge.visited) - len(cells))
    found = min(unseen, near + far * reach / (reach + left))
    return min(1, found) if rules.ending.won_by == "any gold" else found


def steps_to_gold(knowledge: Knowledge, area: float) -> float:
    """Unless it has been sensed, one gold turns up halfway through what is left, at two actions a cell."""
    if knowledge.has_all_gold or knowledge.gold.within:
        return 0
    return 2 * max(0, area - len(knowledge.visited)) / (1 + max(1, golds_to_find(knowledge, area)))


def _reach(knowledge: Knowledge, cells: set[Cell]) -> float:
    """How many more cells would open up on an endless board. Each calm one clears the way to others."""
    beyond = {other for cell in cells for other in knowledge.bounds.around(cell)} - knowledge.visited - cells
    ways = len(beyond - knowledge.frontier) + 0.3 * len(beyond)
    pits = knowledge.rules.chance("pit", knowledge.size or knowledge.rules.placement.sizes[0][0])
    calm = min(0.99, (1 - pits) ** 2)
    return float(0.8 * (calm / (1 - calm)) ** 2 * ways**1.6)
