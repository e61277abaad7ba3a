"""Bounds on the best score that need no search, for a board of any size."""

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.world import START

PRIZE = CLASSIC.scoring.gold
DEATH = -CLASSIC.scoring.death


def optimistic_score(size: Size, pits: float) -> float:
    """An upper bound: a player who survives the first step sees every hazard, and any cell is an action away.

    Gold in a pit cannot be had, and a breeze only makes pits likelier. On average, at least half of the
    cells tried come before the gold, so each costs half an action.
    """
    cells, exits = size.cells()[1:], size.around(START)
    gains = {cell: max(0, (PRIZE - 1 - sum(cell)) / len(cells) - 1 / 2) for cell in cells}
    searching = sum(gain * (1 if cell in exits else 1 - pits) for cell, gain in gains.items()) - 1
    calm = (1 - pits) ** len(exits)
    risk = pits / (1 - calm) if calm < 1 else 0
    return calm * searching + (1 - calm) * max(-1, (1 - risk) * searching - risk * DEATH)


def timid_score(size: Size, pits: float) -> float:
    """A lower bound: walk along the longer side while nothing is sensed, and then go home."""
    others = size.width * size.height - 1
    best = score = -1.0
    for steps in range(1, max(size)):
        cleared = steps * len(size.around(START))
        gets_here = (1 - pits) ** cleared * (1 - cleared / others)
        turns = 0 if steps > 1 else 2 if size.width >= size.height else 3
        score += gets_here * ((PRIZE - 1) / others - (1 - (steps - 1) / others) * (2 + turns))
        best = max(best, score)
    return best
