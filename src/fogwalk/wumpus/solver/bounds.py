"""The best possible score of a board: exact where it is small, and otherwise between proven bounds."""

from __future__ import annotations

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from math import inf, isfinite
from typing import NamedTuple

from fogwalk.core.errors import InputError
from fogwalk.core.grid import Size
from fogwalk.wumpus.solver import store
from fogwalk.wumpus.solver.formulas import optimistic_score, timid_score
from fogwalk.wumpus.solver.position import MAX_CELLS, Position

SOLVED_CELLS = 16
GAP = 1.0
MEMORY = 1.0
GIGABYTE = 10**9
SLOT_BYTES = 32
FIRST_CUTOFF = 1e-5
STRIDE = 3  # each round's cutoff is this many times smaller, and its work about as many times larger
MAX_MEMORY = 64  # a slot's index has 31 bits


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
    """How far the search has come. It goes in rounds, each looking at rarer positions than the last."""

    rounds: int = 0
    states: int = 0  # that the last attempt kept in memory
    outgrew: int = 0  # a number of slots that is too few for the next round


# Called a few times a second with the bounds so far, and roughly what share of the round is done.
Watcher = Callable[[Bounds, float], None]


def is_solved(size: Size) -> bool:
    """Whether exact play takes only seconds to work out."""
    return size.width * size.height <= SOLVED_CELLS


def slots_to_solve(size: Size) -> int:
    """Enough for the start of a solved board, and for many positions off the best line."""
    return 4096 + int(2.5 ** (size.width * size.height))


def check_limits(gap: float, memory: float) -> None:
    if not (isfinite(gap) and gap >= 0):
        raise InputError(f"the gap is a number of points, 0 or more, not {gap}")
    if not 0.001 <= memory <= MAX_MEMORY:
        raise InputError(f"memory is from 0.001 to {MAX_MEMORY} gigabytes, not {memory}")


def solve(
    size: Size, pits: float, gap: float = GAP, memory: float = MEMORY, watch: Watcher = lambda *_: None
) -> Bounds:
    """Close in until the bounds are `gap` apart (equal, on a solved board) or `memory` gigabytes are full."""
    check_limits(gap, memory)
    gap, limit = 0 if is_solved(size) else gap, int(memory * GIGABYTE) // SLOT_BYTES
    bounds, effort = _recall(size, pits)
    while size.width * size.height <= MAX_CELLS and bounds.high - bounds.low > gap and effort.outgrew < limit:
        proven, effort = _attempt(size, pits, effort, limit, partial(watch, bounds))
        bounds, other = _recall(size, pits, bounds.within(proven))  # another process may have got further
        effort = max(effort, other)
        store.save(size, pits, "bounds", json.dumps([bounds, effort]).encode())
    return bounds


def _recall(size: Size, pits: float, known: Bounds | None = None) -> tuple[Bounds, Effort]:
    known = known or Bounds(timid_score(size, pits), inf).within(Bounds(-inf, optimistic_score(size, pits)))
    if saved := store.load(size, pits, "bounds"):
        bounds, effort = json.loads(saved)
        return known.within(Bounds(*bounds)), Effort(*effort)
    return known, Effort()


def _attempt(
    size: Size, pits: float, effort: Effort, limit: int, watch: Callable[[float], None]
) -> tuple[Bounds, Effort]:
    """One round, which is not counted if it fills its table: its bounds then hold, but are wide."""
    cells = size.width * size.height
    last = is_solved(size) or effort.rounds >= cells - 6  # by then the cutoff saves next to nothing
    expected = slots_to_solve(size) // 3 if is_solved(size) else max(STRIDE * effort.states, 10**5)
    watch(0)
    from fogwalk.wumpus.solver.search import Search

    slots = min(limit, max(3 * expected, 2 * effort.outgrew))
    search, start = Search(size, pits, slots), Position.start(size)
    if not last:
        # The larger the board, the more of the effort is better spent on the easier games.
        cutoff = FIRST_CUTOFF / STRIDE**effort.rounds
        search.skip_below(real=min(0.1, cutoff * 10 ** (cells / 5 - 1)), easy=cutoff)

    def prove() -> Bounds:
        high = search.upper(start)
        return Bounds(search.lower(start) if not last else -inf if search.is_full else high, high)

    with ThreadPoolExecutor(1) as pool:  # compiled code cannot be interrupted, but waiting for it can
        work = pool.submit(prove)
        try:
            while wait([work], timeout=0.1).not_done:
                watch(min(0.99, search.states / min(expected, slots)))
        finally:
            search.stop()
    if search.is_full:
        return work.result(), Effort(effort.rounds, search.states, slots)
    return work.result(), Effort(effort.rounds + 1, search.states)
