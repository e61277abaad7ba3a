"""The best possible score of a board: exact where it is small, and otherwise between proven bounds."""

from __future__ import annotations

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from math import inf, isfinite
from typing import NamedTuple

from fogwalk.core.compiled import require_compiler
from fogwalk.core.errors import InputError
from fogwalk.core.grid import Size
from fogwalk.wumpus.search.solver import store
from fogwalk.wumpus.search.solver.formulas import has_formulas, optimistic_score, timid_score
from fogwalk.wumpus.search.solver.problem import Problem
from fogwalk.wumpus.search.solver.state import MAX_CELLS, first_state

SOLVED_CELLS = 16
GAP = 1.0  # points
MAX_MEMORY = 64  # gigabytes
SLOTS_PER_GIGABYTE = 10**9 // 32
STRIDE = 3.0  # by which the cutoff falls from round to round, while there is memory
GROWTH = 1.3  # the states of a round grow no faster than this power of its stride
NEARLY_EXACT = 0.1  # a gap at which cutting off saves next to nothing


class Bounds(NamedTuple):
    low: float
    high: float

    @property
    def exact(self) -> bool:
        return self.low == self.high

    def within(self, other: Bounds) -> Bounds:
        low, high = max(self.low, other.low), min(self.high, other.high)
        return Bounds(min(low, high), high)  # rounding can cross bounds that have met


class Effort(NamedTuple):
    """The search goes in rounds. Each skips what is less likely than its cutoff, and the next goes deeper."""

    cutoff: float = 3e-5  # of the last round that was finished
    states: int = 0  # that it kept in memory
    outgrew: int = 0  # a number of slots that is too few for the next


# Called a few times a second with the bounds so far, and roughly what share of the round is done.
Watcher = Callable[[Bounds, float], None]


def is_solved(size: Size) -> bool:
    """Whether exact play takes only seconds to work out."""
    return size.width * size.height <= SOLVED_CELLS


def slots_to_solve(problem: Problem) -> int:
    """Enough for the start of a solved board, and for many positions off the best line."""
    return 4096 + int(2.5**problem.area) * (1 if problem.pits_kill else 2)


def is_searched(size: Size) -> bool:
    """Whether the bounds come from a search, or from formulas alone."""
    return size.width * size.height <= MAX_CELLS


def why_too_large(problem: Problem) -> str | None:
    """Why a board of this size has no bounds under these rules, if it has none. It reads on from "as"."""
    most = inf if has_formulas(problem) else MAX_CELLS if problem.can_stop else SOLVED_CELLS
    return (
        f"{problem.size} is too large: these rules allow at most {most} cells"
        if problem.area > most
        else None
    )


def usual_memory(size: Size) -> float:
    """In gigabytes. Beyond 25 cells, minutes of search would still leave the bounds far apart."""
    return 1.0 if size.width * size.height <= 25 else 0.1


def check_limits(gap: float, memory: float | None) -> None:
    if not (isfinite(gap) and gap >= 0):
        raise InputError(f"the gap is a number of points, 0 or more, not {gap}")
    if memory is not None and not 0.001 <= memory <= MAX_MEMORY:
        raise InputError(f"memory is from 0.001 to {MAX_MEMORY} gigabytes, not {memory}")


def solve(
    problem: Problem, gap: float = GAP, memory: float | None = None, watch: Watcher = lambda *_: None
) -> Bounds:
    """Close in until the bounds are `gap` apart (equal, on a solved board) or `memory` would not suffice."""
    check_limits(gap, memory)
    size, formulas = problem.size, Bounds(-inf, inf)
    gap, limit = 0 if is_solved(size) else gap, int((memory or usual_memory(size)) * SLOTS_PER_GIGABYTE)
    if has_formulas(problem):
        formulas = Bounds(timid_score(problem), inf).within(Bounds(-inf, optimistic_score(problem)))
    bounds, effort = _with_saved(problem, formulas, Effort())
    while is_searched(size) and (apart := bounds.high - bounds.low) > gap:
        stride = min(STRIDE, (0.8 * limit / max(1, effort.states)) ** (1 / GROWTH))
        if effort.outgrew >= limit or stride < 1.3:
            break
        is_last = is_solved(size) or apart < NEARLY_EXACT or effort.cutoff < 1e-15
        cutoff = 0 if is_last else effort.cutoff / stride
        expected = (
            slots_to_solve(problem) // 3 if is_solved(size) else int(stride * max(effort.states, 10**5))
        )
        slots = min(limit, max(3 * expected, 2 * effort.outgrew))
        proven, states = _round(problem, cutoff, slots, expected, partial(watch, bounds))
        effort = effort._replace(outgrew=slots) if states is None else Effort(cutoff, states)
        bounds, effort = _with_saved(problem, bounds.within(proven), effort)
        store.save(problem, "bounds", json.dumps([bounds, effort]).encode())
    return bounds


def _with_saved(problem: Problem, bounds: Bounds, effort: Effort) -> tuple[Bounds, Effort]:
    """The best of what is given and what an earlier run, or one beside this, has saved."""
    if saved := store.load(problem, "bounds"):
        their_bounds, their_effort = json.loads(saved)
        bounds = bounds.within(Bounds(*their_bounds))
        effort = min(effort, Effort(*their_effort), key=lambda each: (each.cutoff, -each.outgrew))
    return bounds, effort


def _round(
    problem: Problem, cutoff: float, slots: int, expected: int, watch: Callable[[float], None]
) -> tuple[Bounds, int | None]:
    """The bounds and the number of states, which is None if they did not fit: the bounds are then wide."""
    watch(0)
    require_compiler("the solver")
    from fogwalk.wumpus.search.solver.memory import Search

    try:
        search, start = Search(problem, slots), first_state(problem)
    except MemoryError:
        raise InputError("this machine cannot spare that much memory; ask for less") from None
    # The larger the board, the more of the effort is better spent on the easier games.
    search.skip_below(real=min(0.1, cutoff * 10 ** (problem.area / 5 - 1)), easy=cutoff)

    def prove() -> Bounds:
        high = search.upper(start)
        if cutoff:
            return Bounds(search.lower(start), high)
        return Bounds(-inf if search.is_full else high, high)

    with ThreadPoolExecutor(1) as pool:  # compiled code cannot be interrupted, but waiting for it can
        work = pool.submit(prove)
        try:
            while wait([work], timeout=0.1).not_done:
                watch(min(0.99, search.states / min(expected, slots)))
        finally:
            search.stop()
    return work.result(), None if search.is_full else search.states
