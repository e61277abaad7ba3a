"""A quick guess at the chance of bringing the gold home."""

from collections.abc import Callable, Collection

from fogwalk.core.grid import Cell
from fogwalk.wumpus.knowledge import Knowledge

# Fitted to the solver's values on 4x4 and its bounds on 5x4 and 5x5.
SPREAD = 2.4
UNARMED = 0.9  # the share of distant cells that are still reached with a live wumpus and no arrow


def open_cells(knowledge: Knowledge) -> set[Cell]:
    """The frontier that is safe, or that the arrow can make safe."""
    return knowledge.safe_frontier() | (
        knowledge.frontier & knowledge.pit_free if knowledge.has_arrow else set()
    )


def chance_of_gold(
    knowledge: Knowledge, cells: Collection[Cell], gold: Callable[[Cell], float], area: float
) -> float:
    """By entering these cells of the frontier, and whatever they lead on to safely."""
    if knowledge.has_gold or knowledge.located("gold") in knowledge.visited:
        return 1
    pits, near = knowledge.rules.pits, sum(map(gold, cells))
    beyond = (
        {other for cell in cells for other in knowledge.bounds.around(cell)} - knowledge.visited - set(cells)
    )
    # A way on stays open for as long as its cells are calm, and the ways on multiply.
    calm = min(0.99, (1 - pits) ** 2)
    reach = SPREAD * (calm / (1 - calm)) ** 2 * min(len(cells), len(beyond))
    far = reach / (reach + max(1, area - len(knowledge.visited) - len(cells)))
    disarmed = not (knowledge.has_arrow or knowledge.screamed or knowledge.aim)
    return min(1, near + (1 - near) * far * (1 - pits / 2) * (UNARMED if disarmed else 1))
