"""The ways in which a move can turn out, and their chances."""

from typing import Any

import numpy as np

from fogwalk.wumpus.search.bitboards import Row, beside, count, inlined, lean, merged, numbered
from fogwalk.wumpus.search.pit_odds import arrangements, chance_of_no_pit, find_suspects
from fogwalk.wumpus.search.solver.cave import NO_COUNT
from fogwalk.wumpus.search.solver.state import ENDLESS, HELD, HIDDEN, State

ENTER, SHOOT, GRAB, QUIT = numbered(4)

# An outcome is a sum of these. For a shot, WUMPUS is a kill.
BREEZE, WUMPUS, GLITTER, FALL = 1, 2, 4, 8
OUTCOMES = 16
ROUNDING = 1e-14  # a difference of chances that is below this stands for none

# Nothing is learned between discoveries, so a move is the cheapest walk to a pose, and one deed there.
MOVE = np.dtype(
    [
        ("kind", "i8"),
        ("pose", "i8"),
        ("stage", "i8"),  # the hardest game in which its outcomes have been valued
        ("points", "f8"),  # what it is expected to cost or pay at once
        ("bound", "f8"),  # on its worth: its points, and its outcomes' bounds by their chances
        ("no_pit", "f8"),  # the chance of none in the cell that it enters
        (
            "pit_chances",
            "f8",
            (2, 2),
        ),  # of being alive as far as pits go, by whether it falls and feels a breeze
        ("bounds", "f8", OUTCOMES),
        ("is_opened", "?"),  # the two fields above are filled in only when they are first needed
    ],
    align=True,
)


@lean
def chance_clear(cave: Row, state: State, asked: int) -> Any:
    """The chance that none of the asked cells holds a pit."""
    if not asked & state.pits:
        return 1.0
    layout = cave.layout
    suspects = find_suspects(
        layout, state.seen & beside(layout, state.pits), state.pits, state.pits & state.seen
    )
    if cave.pit_count == NO_COUNT:
        return chance_of_no_pit(layout, suspects, cave.pit_chance, asked)
    certain, doubtful, unexplained = suspects
    left = cave.pit_count - count(certain)
    clear = 0.0 if asked & certain else arrangements(layout, doubtful & ~asked, unexplained, left)
    return clear / arrangements(layout, doubtful, unexplained, left) if clear else 0.0


@inlined
def chance_of_gold(cave: Row, state: State, here: int) -> float:
    return (
        1 / count(cave.gold_cells & ~state.seen) if state.gold == HIDDEN and here & cave.gold_cells else 0.0
    )


@merged
def weigh_entry(cave: Row, state: State, move: Row) -> Any:
    """Add to a move's points what entering its cell is expected to bring. Returns the chance of surviving."""
    here, points = 1 << (move.pose >> 2), cave.points
    move.no_pit = chance_clear(cave, state, here)
    survival = 1 - 1 / count(state.lairs) if state.lairs & here else 1.0
    found = chance_of_gold(cave, state, here)
    if cave.pits_kill:
        survival *= move.no_pit
    else:  # gold can be grabbed in a pit, which ends the game before the climb
        move.points += (1 - move.no_pit) * (points.fall + survival * (1 - found) * points.climb)
    move.points += (1 - survival) * points.death
    if cave.grabs_at_once:
        move.points += survival * found * points.grab
    return survival


@lean
def weigh_breeze(cave: Row, state: State, move: Row) -> None:
    """Fill in the `pit_chances` of an entry. Most moves are never looked at this closely."""
    here = 1 << (move.pose >> 2)
    near, chances = beside(cave.layout, here), move.pit_chances
    chances[0, 0] = chance_clear(cave, state, here | near) if state.pits & near else move.no_pit
    chances[0, 1] = difference(move.no_pit, chances[0, 0])
    if not cave.pits_kill:
        chances[1, 0] = difference(chance_clear(cave, state, near), chances[0, 0])
        chances[1, 1] = difference(1 - move.no_pit, chances[1, 0])


@inlined
def difference(chance: float, part: float) -> float:
    return chance - part if chance - part > ROUNDING else 0.0


@merged
def outcome_count(cave: Row) -> int:
    return FALL if cave.pits_kill else OUTCOMES


@merged
def outcome_of_entry(cave: Row, state: State, move: Row, outcome: int) -> tuple[float, State]:
    bit = move.pose >> 2
    here, near = 1 << bit, beside(cave.layout, 1 << bit)
    pits = state.pits & ~(0 if outcome & FALL else here) & ~(0 if outcome & BREEZE else near)
    lairs = state.lairs & ~here & (near if outcome & WUMPUS else ~near)
    chance = move.pit_chances[1 if outcome & FALL else 0, outcome & BREEZE]
    gold, found = state.gold, chance_of_gold(cave, state, here)
    if state.lairs:
        chance *= count(lairs) / count(state.lairs)
    elif outcome & WUMPUS:
        chance = 0.0
    if outcome & GLITTER:
        gold = HELD if cave.grabs_at_once else bit
    chance *= found if outcome & GLITTER else 1 - found
    return chance, State(state.seen | here, pits, lairs, move.pose, state.arrows, gold, state.in_pit)


@merged
def outcome_of(cave: Row, state: State, move: Row, outcome: int) -> tuple[float, State]:
    """The chance of one outcome in which the game goes on, and the state after it."""
    seen, pits, lairs, _, arrows, gold, in_pit = state
    chance = 0.0
    if move.kind == ENTER:
        return outcome_of_entry(cave, state, move, outcome)
    if move.kind == GRAB and outcome == 0:
        chance, gold = 1.0, HELD
    if move.kind == SHOOT and (outcome == 0 or outcome == WUMPUS):
        flight = cave.flights[move.pose]
        chance = count(lairs & (flight if outcome else ~flight)) / count(lairs)
        lairs = 0 if outcome else lairs & ~flight
        arrows = ENDLESS if arrows == ENDLESS else arrows - 1
    return chance, State(seen, pits, lairs, move.pose, arrows, gold, in_pit)
