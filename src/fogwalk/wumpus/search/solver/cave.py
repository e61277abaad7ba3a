"""A problem as the kernels read it: one row of numbers, with the bounds that need no search."""

from typing import Any

import numpy as np

from fogwalk.core.grid import HEADINGS
from fogwalk.wumpus.search.bitboards import Array, Row, count, lean
from fogwalk.wumpus.search.masks import Layout
from fogwalk.wumpus.search.solver.problem import Points, Problem
from fogwalk.wumpus.search.solver.state import HELD, HIDDEN, MAX_CELLS, State

RAREST_PIT = 1e-18  # in place of none, so that a breeze in a world from a file still has a meaning
NO_COUNT = -1

CAVE = np.dtype(
    [
        ("layout", [(name, "i8") for name in Layout._fields]),
        ("points", [(name, "f8") for name in Points._fields]),
        ("pit_chance", "f8"),
        ("pit_count", "i8"),  # or NO_COUNT
        ("home", "i8"),
        ("gold_cells", "i8"),  # where the gold can be
        ("flights", "i8", 4 * MAX_CELLS),  # by pose
        ("way_out", "f8", 4 * MAX_CELLS),  # by pose; see Problem.way_out
        ("homeward", "i8", MAX_CELLS),  # for each cell, the pose with the best way out
        ("best_quit", "f8"),  # the most for ending without the gold
        ("best_find", "f8"),  # the most for stepping onto the gold, and all that follows
        ("best_of_all", "f8"),  # no state is worth more
        ("easy_step", "f8"),  # the points for entering a cell in the easier games
        ("real_cutoff", "f8"),  # states that are less likely than this are left at their bounds
        ("easy_cutoff", "f8"),
        ("used", "i8"),  # slots of the table
        ("room", "i8"),
        *((name, "?") for name in ("pits_kill", "hears_kills", "can_leave", "ends_at_gold", "grabs_at_once")),
        ("arrows_reach_wall", "?"),
    ],
    align=True,
)


def cave_of(problem: Problem) -> Array:
    """An array of one CAVE."""
    size, points, quit_ = problem.size, problem.points, problem.best_quit
    layout, home = Layout.of(size, size.width), problem.mask([problem.start])
    way_out = [problem.way_out(cell, heading) for cell, heading in problem.poses]
    homeward = [
        max(range(4 * bit, 4 * bit + len(HEADINGS)), key=way_out.__getitem__) for bit in range(problem.area)
    ]
    holding = [0 if problem.ends_at_gold else max(way_out[pose], quit_) for pose in homeward]
    finds = [max(points.grab + held, quit_) for bit, held in enumerate(holding) if 1 << bit != home]
    # The easier games enter safe cells first. That loses nothing if the chance of gold pays for the step.
    easy_step = max(points.step, (quit_ - min(finds)) / problem.area)
    fields: dict[str, Any] = vars(problem) | {
        "layout": layout,
        "pit_chance": max(problem.pits, RAREST_PIT),
        "pit_count": NO_COUNT if problem.pit_count is None else problem.pit_count,
        "home": home,
        "gold_cells": layout.cells if problem.gold_on_start else layout.cells & ~home,
        "flights": np.resize(problem.flights, 4 * MAX_CELLS),
        "way_out": np.resize(way_out, 4 * MAX_CELLS),
        "homeward": np.resize(homeward, MAX_CELLS),
        "best_quit": quit_,
        "best_find": max(max(finds) + easy_step, quit_),
        "best_of_all": max(quit_, max(holding) + max(points.grab, 0)) + max(points.kill, 0),
        "easy_step": easy_step,
        "grabs_at_once": problem.grabs_at_once,
        "arrows_reach_wall": problem.arrows.reach is None,
    }
    return np.array([tuple(fields.get(name, 0) for name in CAVE.names or ())], CAVE)


@lean
def kill_bonus(cave: Row, state: State) -> Any:
    """The most that a kill can still add. The ceiling and the easier games leave it out."""
    return max(cave.points.kill, 0.0) if state.lairs and state.arrows else 0.0


@lean
def ceiling(cave: Row, state: State) -> Any:
    """An upper bound on a state's value, without any search."""
    if state.gold == HELD:
        return 0.0 if cave.ends_at_gold else max(cave.way_out[state.pose], cave.best_quit)
    if state.gold != HIDDEN:
        y, x = divmod(state.pose >> 2, cave.layout.stride)
        gold_y, gold_x = divmod(state.gold, cave.layout.stride)
        fetching = (abs(x - gold_x) + abs(y - gold_y)) * cave.points.step + cave.points.grab
        holding = 0.0 if cave.ends_at_gold else max(cave.way_out[cave.homeward[state.gold]], cave.best_quit)
        return max(fetching + holding, cave.best_quit)
    unseen = count(cave.gold_cells & ~state.seen)
    if not unseen:
        return cave.best_quit
    if cave.pit_count == NO_COUNT:  # breezes only ever make a pit likelier than it was
        hidden_pits = cave.pit_chance * count(state.pits & ~state.seen)
    else:
        hidden_pits = cave.pit_count - count(state.pits & state.seen)
    gold_in_pit = cave.best_quit if cave.pits_kill else max(cave.best_find + cave.points.fall, cave.best_quit)
    return cave.best_find - (cave.best_find - gold_in_pit) * hidden_pits / unseen
