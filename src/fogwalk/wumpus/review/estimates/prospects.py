"""A quick guess at how much gold a player will bring home.

Its numbers are a least-squares fit to how `expert` fared from 60,000 positions, on boards of 4x4 to 7x7.
Sets of cells are masks.
"""

from collections.abc import Callable

from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.masks import beside, corner

UNARMED = 0.85  # the share of distant cells that are still reached with a live wumpus and no arrow
SUSPECT = 0.8  # how often a cell under suspicion is reached, beside one of which nothing is known


def open_cells(knowledge: Knowledge) -> int:
    """The frontier that is safe, or that an arrow or some patience can make safe."""
    safe = knowledge.safe_mask()
    if knowledge.has_arrow or knowledge.rules.movement.wumpus_moves_every:
        return safe | knowledge.frontier_mask & ~knowledge.places().pit
    return safe


def golds_to_find(knowledge: Knowledge, area: float) -> float:
    """How many golds are expected in the cells that the player has not seen."""
    count = knowledge.rules.placement.count("gold")
    if count is None:
        return knowledge.rules.chance("gold", knowledge.least) * max(0, area - len(knowledge.visited))
    return max(0, count - knowledge.golds - len(knowledge.gold_in_sight()))


def golds_to_come(knowledge: Knowledge, cells: int, gold: Callable[[int], float], area: float) -> float:
    """How many more will be found, by entering these cells of the frontier and whatever they lead on to.

    `gold` gives the number of golds that is expected in some cells of the frontier.
    """
    rules, unseen = knowledge.rules, golds_to_find(knowledge, area)
    near, suspect = gold(cells), gold(knowledge.frontier_mask & ~cells)
    far = max(0, unseen - near - suspect) + SUSPECT * suspect
    if rules.placement.gold_in_pit:
        far *= 1 - rules.chance("pit", knowledge.size or rules.placement.sizes[0][0])
    if not (knowledge.has_arrow or knowledge.screamed or knowledge.aim):
        far *= UNARMED
    reach, left = _reach(knowledge, cells), max(1, area - len(knowledge.visited) - cells.bit_count())
    found = min(unseen, near + far * reach / (reach + left))
    return min(1, found) if rules.ending.won_by == "any gold" else found


def steps_to_gold(knowledge: Knowledge, area: float) -> float:
    """Unless it has been sensed, one gold turns up halfway through what is left, at two actions a cell."""
    if knowledge.has_all_gold or knowledge.gold.within:
        return 0
    return 2 * max(0, area - len(knowledge.visited)) / (1 + max(1, golds_to_find(knowledge, area)))


def _reach(knowledge: Knowledge, cells: int) -> float:
    """How many more cells would open up on an endless board. Each calm one clears the way to others."""
    limit = knowledge.limit
    beyond = beside(limit, cells) & corner(limit, knowledge.bounds) & ~knowledge.visited_mask & ~cells
    ways = (beyond & ~knowledge.frontier_mask).bit_count() + 0.3 * beyond.bit_count()
    pits = knowledge.rules.chance("pit", knowledge.size or knowledge.rules.placement.sizes[0][0])
    calm = min(0.99, (1 - pits) ** 2)
    return float(0.8 * (calm / (1 - calm)) ** 2 * ways**1.6)
