"""Expectimax over what a `classic` player can know, compiled.

Nothing is learned between discoveries, so a move is the cheapest walk into a new cell, to a shot, to the gold
or home. Each move holds an upper bound on its worth, and only the move with the highest is looked at more
closely, by valuing its outcomes in three games, each no easier than the last:

    NO_WUMPUS   as NO_WALKING, with the wumpus gone
    NO_WALKING  any new cell costs one action to reach, so safe cells come first and their order is moot
    REAL        the game itself

Wherever the search is cut short it answers with an upper bound, so its result is one too.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numba import from_dtype, types
from numba.core.typeinfer import register_dispatcher
from numba.cpython.unsafe.numbers import trailing_zeros as lowest

from fogwalk.core.compiled import Function, kernel
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.search.position import HELD, HIDDEN, MAX_CELLS

PRIZE = CLASSIC.scoring.gold
DEATH = -CLASSIC.scoring.death

SHOT = 1 - CLASSIC.scoring.shot
ANYWHERE = 255  # the pose of a player who need not walk
ENTER, SHOOT, GRAB, LEAVE = range(4)
UNTRIED, NO_WUMPUS, NO_WALKING, REAL = range(4)
OUTCOMES = 8  # breeze, stench and glitter, each there or not
NO_FLOOR = -2.0 * DEATH
FORCED = -1e300  # a floor that makes `search` work the moves out even if it knows the value
SETTLED = 1 << 62  # in a key: the entry is the value, not just a bound below some floor


class State(NamedTuple):
    """A Position without its size."""

    seen: int
    pits: int
    lairs: int
    pose: int
    arrow: int
    gold: int


CAVE = np.dtype(
    [(name, "i8") for name in ("width", "cells", "not_west", "not_east", "black", "used", "room")]
    + [(name, "f8") for name in ("pit", "real_cutoff", "easy_cutoff")]
    + [("beside", "i8", MAX_CELLS), ("ray", "i8", 4 * MAX_CELLS), ("home", "i8", 4 * MAX_CELLS)]
)
MOVE = np.dtype(
    [(name, "i8") for name in ("kind", "pose", "stage")]
    + [(name, "f8") for name in ("toll", "calm", "windy", "bound")]
    + [("bounds", "f8", OUTCOMES)]
)
ENTRY = np.dtype([("seen", "i8"), ("pits", "i8"), ("lairs", "i8"), ("value", "f8")])

Struct = Any  # one of the three records above, or an array of them
_cave, _int, _real = from_dtype(CAVE), types.int64, types.float64
_move, _state = from_dtype(MOVE), types.NamedUniTuple(_int, 6, State)
_search = _cave, from_dtype(ENTRY)[::1], _move[::1], _int, _state, _real


def typed(result: Any, *arguments: Any, inner: bool = True) -> Callable[[Function], Function]:
    """Nothing here allocates, and most of it is never called from Python: both save compiling."""
    options = {"_nrt": False, "no_cpython_wrapper": inner, "no_cfunc_wrapper": True, "error_model": "numpy"}

    def compile_(function: Any) -> Any:
        compiled = kernel(**options)(function)
        with register_dispatcher(compiled):  # so that it can call itself
            compiled.compile(result(*arguments))
        compiled.disable_compile()
        return compiled

    return compile_


@typed(_int, _int)
def count(cells: int) -> int:
    total = 0
    while cells:
        cells &= cells - 1
        total += 1
    return total


@typed(_int, _cave, _int, _int)
def shifted(cave: Struct, cells: int, heading: int) -> Any:
    """Some cells, each moved a step north, east, south or west."""
    if heading & 1:
        return (cells & cave.not_east) << 1 if heading == 1 else (cells & cave.not_west) >> 1
    return (cells << cave.width) & cave.cells if heading == 0 else cells >> cave.width


@typed(_int, _cave, _int)
def around(cave: Struct, cells: int) -> Any:
    return (
        shifted(cave, cells, 0) | shifted(cave, cells, 1) | shifted(cave, cells, 2) | shifted(cave, cells, 3)
    )


@typed(_int, _cave, _int, _int, inner=False)
def walk_home(cave: Struct, pose: int, ground: int) -> int:
    """The fewest actions from a pose to the start, over some ground that joins them."""
    here, heading, actions = 1 << (pose >> 2), pose & 3, 0
    n, e, s, w = here * (heading == 0), here * (heading == 1), here * (heading == 2), here * (heading == 3)
    while not (n | e | s | w) & 1:
        n, e, s, w = (
            n | e | w | shifted(cave, n, 0) & ground,
            e | n | s | shifted(cave, e, 1) & ground,
            s | e | w | shifted(cave, s, 2) & ground,
            w | n | s | shifted(cave, w, 3) & ground,
        )
        actions += 1
    return actions


@typed(_real, _cave, _int, _int)
def explained(cave: Struct, breezy: int, pits: int) -> float:
    """The chance that each breezy cell has a pit beside it, among the cells that may hold one."""
    if not breezy:
        return 1.0
    total, first_pit, suspects = 0.0, cave.pit, cave.beside[lowest(breezy)] & pits
    while suspects:
        cell = lowest(suspects)
        suspects &= suspects - 1
        pits &= ~(1 << cell)
        total += first_pit * explained(cave, breezy & ~cave.beside[cell], pits)
        first_pit *= 1 - cave.pit
    return total


@typed(types.void, _cave, _state, _move, _int, _int, _int, inner=False)
def plan(cave: Struct, state: State, move: Struct, kind: int, pose: int, actions: int) -> None:
    """Fill in a move: its toll (what it costs or pays at once), its odds of a breeze, and a first bound."""
    move.kind, move.pose, move.stage, move.toll = kind, pose, UNTRIED, -actions
    alive = 1.0
    if kind == LEAVE:
        move.stage, alive = REAL, 0.0
        move.toll += PRIZE * (state.gold == HELD)
    elif kind == ENTER:
        # As on a chessboard, a breeze is caused by the other colour: the colours are independent.
        here, near = 1 << (pose >> 2), cave.beside[pose >> 2]
        breezy, own = state.seen & around(cave, state.pits), cave.black if here & cave.black else ~cave.black
        no_pit, calm = 1.0, 1.0
        if state.pits & here:
            no_pit = (1 - cave.pit) * explained(cave, breezy & ~own, state.pits & ~here)
            no_pit /= explained(cave, breezy & ~own, state.pits)
        if state.pits & near:
            calm = (1 - cave.pit) ** count(state.pits & near) * explained(
                cave, breezy & own, state.pits & ~near
            )
            calm /= explained(cave, breezy & own, state.pits)
        move.calm, move.windy = no_pit * calm, no_pit * (1 - calm)
        alive = no_pit * (1 - 1 / count(state.lairs)) if state.lairs & here else no_pit
        move.toll -= DEATH * (1 - alive)
        if state.gold == HIDDEN and state.seen:
            move.toll -= alive / count(cave.cells & ~state.seen)  # gold that turns up is grabbed at once
    move.bound = move.toll + alive * PRIZE
    for index in range(OUTCOMES):
        move.bounds[index] = PRIZE


@typed(types.Tuple((_real, _state)), _cave, _state, _move, _int, inner=False)
def outcome(cave: Struct, state: State, move: Struct, index: int) -> tuple[float, State]:
    """One way in which a move can turn out with the player still in the cave, and its chance."""
    seen, pits, lairs, _, arrow, gold = state
    breeze, wumpus, glitter = index & 1, index & 2, index & 4
    if move.kind == GRAB:
        return 1.0 * (index == 0), State(seen, pits, lairs, move.pose, arrow, HELD)
    if move.kind == LEAVE or (move.kind == SHOOT and (breeze or glitter)):
        return 0.0, state
    if move.kind == SHOOT:
        left = lairs & (cave.ray[move.pose] if wumpus else ~cave.ray[move.pose])
        return count(left) / count(lairs), State(seen, pits, 0 if wumpus else left, move.pose, 0, gold)
    here, near = 1 << (move.pose >> 2), cave.beside[move.pose >> 2]
    left = lairs & ~here & (near if wumpus else ~near)
    found = 1 / count(cave.cells & ~seen) if gold == HIDDEN and seen else 0.0
    chance = (move.windy if breeze else move.calm) * (found if glitter else 1 - found)
    chance *= count(left) / count(lairs) if lairs else 1.0 * (not wumpus)
    pits &= ~here if breeze else ~(here | near)
    return chance, State(seen | here, pits, left, move.pose, arrow, HELD if glitter else gold)


@typed(_int, _cave, _state, _move[::1], _int, _int, _int, _int, _int)
def plan_all(
    cave: Struct, state: State, moves: Struct, end: int, kind: int, cells: int, heading: int, actions: int
) -> int:
    """Add a move of one kind for each of some cells; the new end of the list."""
    while cells:
        pose = 4 * lowest(cells) + heading
        cells &= cells - 1
        if kind != SHOOT or cave.ray[pose] & state.lairs:
            plan(cave, state, moves[end], kind, pose, actions)
            end += 1
    return end


@typed(_int, _cave, _state, _move[::1], _int)
def real_moves(cave: Struct, state: State, moves: Struct, end: int) -> int:
    """Spread over the seen ground an action at a time, with one mask of cells for each heading."""
    here, facing = 1 << (state.pose >> 2), state.pose & 3
    now = here * (facing == 0), here * (facing == 1), here * (facing == 2), here * (facing == 3)
    before, actions = (0, 0, 0, 0), 0
    gold = 1 << state.gold if state.gold < HIDDEN else 0
    while now != before:
        grown = before
        for heading in range(4):
            fresh = now[heading] & ~before[heading]
            turned = before[(heading + 1) & 3] | before[(heading + 3) & 3]
            # A new cell is not worth entering if turning in it comes as cheap; nor is shooting after a step.
            end = plan_all(cave, state, moves, end, ENTER, fresh & ~state.seen & ~turned, heading, actions)
            end = plan_all(cave, state, moves, end, GRAB, fresh & gold, heading, actions + 1)
            if state.arrow:
                spots = fresh & state.seen & ~shifted(cave, before[heading] & state.seen, heading)
                end = plan_all(cave, state, moves, end, SHOOT, spots, heading, actions + SHOT)
            reached = now[heading] | now[(heading + 1) & 3] | now[(heading + 3) & 3]
            grown = grown[1], grown[2], grown[3], reached | shifted(cave, now[heading] & state.seen, heading)
        before, now, actions = now, grown, actions + 1
    plan(cave, state, moves[end], LEAVE, 0, walk_home(cave, state.pose, state.seen) + 1)
    return end + 1


@typed(_int, _cave, _int)
def homeward(cave: Struct, cell: int) -> int:
    """The pose in a cell from which the way home is shortest."""
    return 4 * cell + (2 if cell >= cave.width else 3)


@typed(_int, _cave, _state, _move[::1], _int)
def easy_moves(cave: Struct, state: State, moves: Struct, end: int) -> int:
    """The moves of NO_WALKING: one safe cell if there is any, or else every risk and every shot."""
    frontier = around(cave, state.seen) & ~state.seen
    safe = frontier & ~state.pits & ~state.lairs
    cells = safe & -safe if safe else frontier
    while cells:
        plan(cave, state, moves[end], ENTER, homeward(cave, lowest(cells)), 1)
        moves[end].stage = NO_WUMPUS if safe or not state.lairs else UNTRIED
        cells &= cells - 1
        end += 1
    for heading in range(4 if state.arrow and not safe else 0):
        spots = state.seen & ~shifted(cave, state.seen, heading ^ 2)  # a step forward loses no target
        end = plan_all(cave, state, moves, end, SHOOT, spots, heading, SHOT)
    plan(cave, state, moves[end], LEAVE, 0, 1)
    return end + 1


@typed(_real, _cave, _state)
def ceiling(cave: Struct, state: State) -> Any:
    """An upper bound without any search. Breezes only ever make a pit likelier than it was."""
    if state.gold == HELD:
        return PRIZE - 1 - cave.home[state.pose]
    if state.gold != HIDDEN:
        (y, x), (gold_y, gold_x) = divmod(state.pose >> 2, cave.width), divmod(state.gold, cave.width)
        return PRIZE - 2 - abs(x - gold_x) - abs(y - gold_y) - cave.home[homeward(cave, state.gold)]
    unseen = count(cave.cells & ~state.seen)
    return (PRIZE - 4) * (1 - cave.pit * count(state.pits) / unseen) if unseen else -1


@typed(_int, from_dtype(ENTRY)[::1], _int, _int, _int)
def slot(table: Struct, seen: int, pits: int, lairs: int) -> int:
    """Where a key is in the table, or would go."""
    mixed = 0
    for word in (seen, pits, lairs):
        mixed = (mixed ^ word) * 0x2545F4914F6CDD1D
        mixed ^= (mixed >> 32) & 0xFFFFFFFF
    index = (mixed & 0xFFFFFFFF) * len(table) >> 32
    while table[index].seen:
        entry = table[index]
        if entry.seen == seen and entry.pits == pits and entry.lairs & ~SETTLED == lairs:
            break
        index = index + 1 if index + 1 < len(table) else 0
    return index


@typed(_int, _move[::1], _int)
def most_promising(moves: Struct, start: int) -> int:
    """The move with the highest bound, in a list that ends with leaving."""
    best = index = start
    while moves[index].kind != LEAVE:
        index += 1
        if moves[index].bound > moves[best].bound:
            best = index
    return best


@typed(_real, *_search, _real, inner=False)
def search(
    cave: Struct, table: Struct, moves: Struct, top: int, state: State, reach: float, floor: float
) -> Any:
    """The value of a state that is reached with some chance or, if it is at most `floor`, maybe just a bound.

    The state's moves are listed from `moves[top]` on. It is one function as numba has no mutual recursion.
    """
    easy, forced = state.pose == ANYWHERE, floor == FORCED
    if state.gold == HELD and not forced:  # done, unless a short cut over unknown ground could help
        safe = cave.cells & ~state.pits & ~state.lairs
        if walk_home(cave, state.pose, safe) == cave.home[state.pose]:
            return ceiling(cave, state)
    arrow = state.arrow if state.lairs else 0
    key = (
        state.seen | state.pose << MAX_CELLS,
        state.pits | state.gold << MAX_CELLS,
        state.lairs | arrow << MAX_CELLS,
    )
    entry = table[slot(table, *key)]
    if not forced:
        if entry.seen and (entry.lairs & SETTLED or entry.value <= floor):
            return entry.value
        if reach < (cave.easy_cutoff if easy else cave.real_cutoff) or cave.used >= cave.room:
            return entry.value if entry.seen else ceiling(cave, state)

    end = easy_moves(cave, state, moves, top) if easy else real_moves(cave, state, moves, top)
    last_stage, target = NO_WALKING if easy else REAL, max(floor, moves[end - 1].bound)
    move = moves[most_promising(moves, top)]
    while move.stage < last_stage and move.bound > floor:
        move.stage += 1
        for index in range(OUTCOMES):
            chance, after = outcome(cave, state, move, index)
            if chance <= 0 or move.bound <= target:
                continue
            rest, needed = move.bound - chance * move.bounds[index], NO_FLOOR
            if move.stage == REAL:  # below this, the outcome sinks the move, and by how much does not matter
                needed = max(needed, (target - rest) / chance - 1e-9)
            elif after.gold == HIDDEN:
                lairs = 0 if move.stage == NO_WUMPUS else after.lairs
                after = State(after.seen, after.pits, lairs, ANYWHERE, after.arrow, HIDDEN)
            if move.stage == REAL or after.gold == HIDDEN:
                value = search(cave, table, moves, end, after, reach * chance, needed)
            else:
                value = ceiling(cave, after)
            move.bounds[index] = min(move.bounds[index], value)
            move.bound = rest + chance * move.bounds[index]
        if move.stage == last_stage:
            target = max(target, move.bound)
        move = moves[most_promising(moves, top)]

    entry = table[slot(table, *key)]
    if entry.seen or cave.used < cave.room:
        cave.used += not entry.seen
        entry.seen, entry.pits, entry.lairs = key[0], key[1], key[2] | SETTLED * (move.bound > floor)
        entry.value = move.bound
    return move.bound


@typed(_real, *_search, inner=False)
def secure(cave: Struct, table: Struct, moves: Struct, top: int, state: State, reach: float) -> Any:
    """A lower bound: the exact worth of taking the most promising move each time, or else leaving."""
    safe = cave.cells & ~state.pits & ~state.lairs
    leaving = PRIZE * (state.gold == HELD) - 1.0 - walk_home(cave, state.pose, safe)
    if state.gold == HELD or reach < cave.easy_cutoff:
        return leaving
    search(cave, table, moves, top, state, reach, FORCED)
    moves[top] = moves[most_promising(moves, top)]
    value = moves[top].toll
    for index in range(OUTCOMES):
        chance, after = outcome(cave, state, moves[top], index)
        if chance > 0:
            value += chance * secure(cave, table, moves, top + 1, after, reach * chance)
    return max(value, leaving)
