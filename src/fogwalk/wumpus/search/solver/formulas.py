"""Bounds on the best score that need no search, for a board of any size."""

from fogwalk.core.grid import EAST
from fogwalk.wumpus.rules.variant import START
from fogwalk.wumpus.search.solver.problem import Problem


def has_formulas(problem: Problem) -> bool:
    """They hold for the textbook's cave, with any costs and any arrows."""
    is_placed_so = (problem.start, problem.heading) == (START, EAST) and not problem.gold_on_start
    has_its_hazards = problem.pit_count is None and problem.pits_kill and problem.has_wumpus
    return is_placed_so and has_its_hazards and problem.can_leave and not problem.ends_at_gold


def optimistic_score(problem: Problem) -> float:
    """An upper bound: a player who survives the first step sees every hazard, and any cell is a step away.

    Gold in a pit cannot be had, and a breeze only makes pits likelier. On average, at least half of the
    cells tried come before the gold, so each costs half a step.
    """
    size, pits, points, quit_ = problem.size, problem.pits, problem.points, problem.best_quit
    cells, exits = size.cells()[1:], size.around(START)
    searching = quit_
    for cell in cells:
        found = points.grab + max(sum(cell) * points.step + points.leave + points.carried, quit_)
        gain = max(0, (found - quit_) / len(cells) + points.step / 2)
        searching += gain if cell in exits else gain * (1 - pits)
    calm = (1 - pits) ** len(exits)
    risk = pits / (1 - calm) if calm < 1 else 0
    after_breeze = max(quit_, (1 - risk) * searching + risk * points.death)
    return calm * searching + (1 - calm) * after_breeze + max(points.kill, 0)


def timid_score(problem: Problem) -> float:
    """A lower bound: walk along the longer side while nothing is sensed, and then go home."""
    size, points, others = problem.size, problem.points, problem.area - 1
    best = score = points.leave
    for steps in range(1, max(size)):
        cleared = steps * len(size.around(START))
        gets_here = (1 - problem.pits) ** cleared * (1 - cleared / others)
        turns = 0 if steps > 1 else 2 if size.width >= size.height else 3
        walking = (1 - (steps - 1) / others) * (2 * points.step + turns * points.turn)
        score += gets_here * ((points.grab + points.carried) / others + walking)
        best = max(best, score)
    return best
