"""Listing the moves of a state. Each function writes them from `moves[end]` on, and returns the new end."""

from typing import Any

from fogwalk.wumpus.search.bitboards import (
    NO_CELLS,
    Array,
    Row,
    ahead,
    beside,
    count,
    first_bit,
    inlined,
    lean,
    merged,
    numbered,
)
from fogwalk.wumpus.search.solver.outcomes import ENTER, GRAB, QUIT, SHOOT, weigh_entry
from fogwalk.wumpus.search.solver.state import HELD, HIDDEN, State
from fogwalk.wumpus.search.walking import facing, spread

UNTRIED, NO_WUMPUS, NO_WALKING, REAL = numbered(4)  # a move's stages; `expectimax` explains them
ANYWHERE = 254  # the pose of a player who need not walk
NEVER = -1e12  # the points for quitting where the rules give no way to


@lean
def add_move(cave: Row, state: State, moves: Array, end: int, kind: int, pose: int, points: float) -> int:
    move, survival = moves[end], 1.0
    move.kind, move.pose, move.stage, move.points, move.is_opened = kind, pose, UNTRIED, points, False
    if kind == QUIT:
        move.stage, survival = REAL, 0.0
    elif kind == ENTER:
        survival = weigh_entry(cave, state, move)
    elif kind == SHOOT and state.pose != ANYWHERE:
        move.points += cave.points.kill * count(state.lairs & cave.flights[pose]) / count(state.lairs)
    move.bound = move.points + survival * cave.best_of_all
    return end + 1


@lean
def add_moves(
    cave: Row, state: State, moves: Array, end: int, kind: int, cells: int, heading: int, points: float
) -> int:
    """One move of a kind in each of the cells."""
    while cells:
        pose = 4 * first_bit(cells) + heading
        cells &= cells - 1
        if kind != SHOOT or is_worth_shooting(cave, state, pose):
            end = add_move(cave, state, moves, end, kind, pose, points)
    return end


@merged
def is_worth_shooting(cave: Row, state: State, pose: int) -> bool:
    """The shot can hit, and the player will know at once whether it did."""
    targets = state.lairs & cave.flights[pose]
    if cave.hears_kills or state.pose == ANYWHERE:
        return bool(targets)
    is_smelly = beside(cave.layout, 1 << (pose >> 2)) & state.lairs
    return bool(targets and (is_smelly or targets == state.lairs))


@merged
def spread_from(cave: Row, state: State, ground: int, goal: int, waves: Array) -> int:
    start = facing(1 << (state.pose >> 2), state.pose & 3)
    return spread(cave.layout, cave.points, start, ground, state.pits & ground, goal, waves)


@inlined
def quitting(cave: Row, state: State, walk_home: float) -> Any:
    """The points for leaving after this walk, or for waiting if that is better."""
    leaving = walk_home + cave.points.leave + (cave.points.carried if state.gold == HELD else 0.0)
    return max(leaving if cave.can_leave else NEVER, cave.points.wait)


@lean
def quitting_safely(cave: Row, state: State, waves: Array) -> Any:
    """The points for quitting now, with a way home over all cells that are known to be safe."""
    filled = spread_from(cave, state, cave.layout.cells & ~state.pits & ~state.lairs, cave.home, waves)
    return quitting(cave, state, waves[filled - 1].points)


@lean
def real_moves(cave: Row, state: State, moves: Array, end: int, waves: Array) -> int:
    """Every entry, grab and shot by its cheapest walk, and last of all quitting."""
    gold, walk_home = 1 << state.gold if state.gold < HIDDEN else 0, NEVER
    grab = cave.points.grab
    if gold & state.pits and state.gold != state.pose >> 2:  # the walk counts a climb that is never made
        grab -= cave.points.climb
    for index in range(spread_from(cave, state, state.seen, NO_CELLS, waves)):
        wave = waves[index]
        for heading in range(4):
            cells = wave.poses[heading]
            # An entry is no use if it is as cheap to enter another way and turn.
            entries = cells & ~state.seen & ~wave.by_turn[heading]
            if entries:
                end = add_moves(cave, state, moves, end, ENTER, entries, heading, wave.points)
            if cells & gold:
                end = add_moves(cave, state, moves, end, GRAB, gold, heading, wave.points + grab)
            if state.arrows and state.lairs:
                spots = cells & state.seen
                if cave.arrows_reach_wall and cave.hears_kills:  # the same shot could come before the step
                    spots &= ~wave.by_step[heading]
                end = add_moves(
                    cave, state, moves, end, SHOOT, spots, heading, wave.points + cave.points.shot
                )
            if cells & cave.home:
                walk_home = max(walk_home, wave.points)
    return add_move(cave, state, moves, end, QUIT, state.pose, quitting(cave, state, walk_home))


@lean
def easy_moves(cave: Row, state: State, moves: Array, end: int) -> int:
    """For a player who need not walk: one safe cell if there is any, or else every risk and every shot."""
    frontier = beside(cave.layout, state.seen) & ~state.seen
    safe = frontier & ~state.pits & ~state.lairs
    cells = safe & -safe if safe else frontier
    while cells:
        end = add_move(cave, state, moves, end, ENTER, cave.homeward[first_bit(cells)], cave.easy_step)
        if safe or not state.lairs:  # the easiest game could not rule this move out
            moves[end - 1].stage = NO_WUMPUS
        cells &= cells - 1
    if state.arrows and not safe:
        for heading in range(4):
            # A step forward loses no target, so only the farthest seen cells are shot from.
            spots = state.seen & ~ahead(cave.layout, state.seen, (heading + 2) % 4)
            end = add_moves(cave, state, moves, end, SHOOT, spots, heading, cave.points.shot)
    return add_move(cave, state, moves, end, QUIT, state.pose, cave.best_quit)


@merged
def list_moves(cave: Row, state: State, moves: Array, end: int, waves: Array) -> int:
    if state.pose == ANYWHERE:
        return easy_moves(cave, state, moves, end)
    if state.seen >> (state.pose >> 2) & 1:
        return real_moves(cave, state, moves, end, waves)
    return add_move(cave, state, moves, end, ENTER, state.pose, 0.0)  # the cell is still to be sensed
