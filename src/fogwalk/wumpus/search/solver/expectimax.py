"""Expectimax over what a player can know, with bounds that spare it most of the work.

Each move holds an upper bound on its worth. Only the move with the highest bound is looked at more closely,
by valuing its outcomes in the next of three games, each no easier than the last:

    NO_WUMPUS   as NO_WALKING, with the wumpus gone
    NO_WALKING  any new cell is one step away, so safe cells come first and their order does not matter
    REAL        the game itself

Once the highest bound belongs to a move that was valued in the real game, that move is the best. Wherever
the search is cut short it answers with an upper bound, so its result is one too.

Two numbers go down with each call. `reach` is the chance of coming to the state. `floor` is a value at or
below which the caller has no use for the state, so that any bound below it will do as an answer.
"""

from math import inf
from typing import Any, NamedTuple

import numpy as np

from fogwalk.wumpus.search.bitboards import Array, Row, inlined, lean, merged
from fogwalk.wumpus.search.solver.cave import ceiling, kill_bonus
from fogwalk.wumpus.search.solver.moves import (
    ANYWHERE,
    NO_WALKING,
    NO_WUMPUS,
    REAL,
    list_moves,
    quitting_safely,
)
from fogwalk.wumpus.search.solver.outcomes import ENTER, outcome_count, outcome_of, weigh_breeze
from fogwalk.wumpus.search.solver.state import HELD, HIDDEN, State
from fogwalk.wumpus.search.solver.table import SETTLED, key_of, remember, slot_of

ROUNDING = 1e-9  # points
BOTTOM: Any = np.int64(0)  # of the stack of moves


class Workspace(NamedTuple):
    cave: Row
    table: Array
    moves: Array  # a stack: each state under search lists its moves after those of the one before
    waves: Array


@lean
def look_up(
    cave: Row, table: Array, waves: Array, state: State, reach: float, floor: float
) -> tuple[bool, Any]:
    """Whether a state needs no search, and if so its value or a bound that is good enough."""
    is_easy = state.pose == ANYWHERE
    if state.gold == HELD and cave.ends_at_gold:
        return True, 0.0
    most = ceiling(cave, state) + (0.0 if is_easy else kill_bonus(cave, state))
    is_sensed = state.seen >> (state.pose >> 2) & 1
    if state.gold == HELD and is_sensed and quitting_safely(cave, state, waves) >= most:
        return True, most  # no short cut over unknown ground could help
    entry = table[slot_of(table, key_of(state))]
    if entry.first and (entry.third & SETTLED or entry.value <= floor):
        return True, entry.value
    is_skipped = reach < (cave.easy_cutoff if is_easy else cave.real_cutoff) or cave.used >= cave.room
    return is_skipped, entry.value if entry.first else most


@merged
def in_easier_game(state: State, stage: int) -> State:
    lairs = 0 if stage == NO_WUMPUS else state.lairs
    return State(state.seen, state.pits, lairs, ANYWHERE, state.arrows, state.gold, state.in_pit)


@inlined
def most_promising(moves: Array, first: int, end: int) -> int:
    best = first
    for index in range(first + 1, end):
        if moves[index].bound > moves[best].bound:
            best = index
    return best


@merged
def begin_next_stage(cave: Row, state: State, move: Row) -> None:
    move.stage += 1
    if not move.is_opened:
        move.is_opened = True
        for outcome in range(outcome_count(cave)):
            move.bounds[outcome] = cave.best_of_all
        if move.kind == ENTER:
            weigh_breeze(cave, state, move)


@merged
def tighten(move: Row, outcome: int, chance: float, value: float) -> None:
    """Take a better bound on one outcome into the move's own."""
    if value < move.bounds[outcome]:
        move.bound -= chance * (move.bounds[outcome] - value)
        move.bounds[outcome] = value


@lean
def search(work: Workspace, first: int, state: State, reach: float, floor: float) -> Any:
    """The value of a state. Its best move is left in `work.moves[first]`.

    numba lets a function call itself but not its caller, so all recursion is here.
    """
    cave, moves = work.cave, work.moves
    end = list_moves(cave, state, moves, first, work.waves)
    last_stage = NO_WALKING if state.pose == ANYWHERE else REAL
    to_beat = max(floor, moves[end - 1].bound) if moves[end - 1].stage == REAL else floor  # quitting is sure
    move = moves[most_promising(moves, first, end)]
    while move.stage < last_stage and move.bound > floor:
        begin_next_stage(cave, state, move)
        for outcome in range(outcome_count(cave)):
            chance, after = outcome_of(cave, state, move, outcome)
            if chance <= 0 or move.bound <= to_beat:
                continue
            needed, bonus = -inf, 0.0
            if move.stage == REAL:  # any less, and this outcome alone sinks the move
                needed = move.bounds[outcome] - (move.bound - to_beat) / chance - ROUNDING
            elif last_stage == REAL:
                bonus = kill_bonus(cave, after)
            if move.stage < REAL and after.gold != HIDDEN:  # the easier games end when the gold is found
                value = ceiling(cave, after)
            else:
                after = after if move.stage == REAL else in_easier_game(after, move.stage)
                is_known, value = look_up(cave, work.table, work.waves, after, reach * chance, needed)
                if not is_known:
                    value = search(work, end, after, reach * chance, needed)
            tighten(move, outcome, chance, value + bonus)
        if move.stage == last_stage:
            to_beat = max(to_beat, move.bound)
        move = moves[most_promising(moves, first, end)]
    remember(cave, work.table, state, move.bound, move.bound > floor)
    moves[first] = move
    return move.bound


@lean
def follow_best_moves(work: Workspace, first: int, state: State, reach: float) -> Any:
    """The exact worth of taking the most promising move each time, or else quitting: a lower bound."""
    cave = work.cave
    if state.gold == HELD and cave.ends_at_gold:
        return 0.0
    quitting = quitting_safely(cave, state, work.waves) if state.seen else -inf
    if state.seen and (state.gold == HELD or reach < cave.easy_cutoff):
        return quitting
    search(work, first, state, reach, -inf)
    move = work.moves[first]
    value = move.points
    for outcome in range(outcome_count(cave)):
        chance, after = outcome_of(cave, state, move, outcome)
        if chance > 0:
            value += chance * follow_best_moves(work, first + 1, after, reach * chance)
    return max(value, quitting)


# The two ways in from Python. Plain arrays are much quicker to pass than named tuples.


@lean
def upper_bound(caves: Array, table: Array, moves: Array, waves: Array, numbers: tuple[int, ...]) -> Any:
    """With no cutoffs and room in the table, this is the value itself."""
    work, state = Workspace(caves[0], table, moves, waves), State(*numbers)
    is_known, value = look_up(work.cave, table, waves, state, 1.0, -inf)
    return value if is_known else search(work, BOTTOM, state, 1.0, -inf)


@lean
def lower_bound(caves: Array, table: Array, moves: Array, waves: Array, numbers: tuple[int, ...]) -> Any:
    return follow_best_moves(Workspace(caves[0], table, moves, waves), BOTTOM, State(*numbers), 1.0)
