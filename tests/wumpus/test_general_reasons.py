"""Reasons under random rules: each must follow from the percepts that it names."""

from dataclasses import replace
from random import Random

import pytest

from fogwalk.core.grid import Size
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.explaining.reasons import reasons
from fogwalk.wumpus.reasoning.knowledge import knowledge_at
from fogwalk.wumpus.review.hints import ESTIMATED, hint
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.variant import Arrows, Movement, Placement, Sensors
from fogwalk.wumpus.rules.world import Board
from tests.wumpus import oracle
from tests.wumpus.random_rules import all_boards, endless, random_rules

CLAIMS = {
    "safe": lambda game, cell: cell not in game.board.pits and cell not in game.wumpuses,
    "pit": lambda game, cell: cell in game.board.pits,
    "wumpus": lambda game, cell: cell in game.wumpuses,
}


def walks(record, start):
    """For each board on which the same actions walk the same way alive: its percepts, and the game."""
    trail = record.final().trail
    for board, _ in all_boards(record.rules, start):
        game = record.rules.start(board)
        percepts = [game.percept]
        for action in record.actions:
            if game.outcome is None:
                game.step(action)
                percepts.append(game.percept)
        if game.outcome is None and game.trail == trail:
            yield percepts, game


@pytest.mark.parametrize("seed", range(40))
def test_the_percepts_that_a_reason_names_are_enough(seed):
    rules = endless(random_rules(seed, [Size(3, 2)]))
    sensors = replace(rules.sensors, size_told=True, death_told=False)
    rules = replace(rules, movement=replace(rules.movement, pit_kills=True), sensors=sensors)
    record = oracle.wander(rules, rules.generate(Random(seed)), seed, 12)
    knowledge = knowledge_at(record)
    others = list(walks(record, knowledge.start))
    for reason in reasons(knowledge, knowledge.frontier):
        named = [(knowledge.clues[c], c.sense, c.present) for c in reason.clues]
        for percepts, game in others:
            if all(getattr(percepts[step], field) == present for step, field, present in named):
                assert CLAIMS[reason.verdict](game, reason.cell), reason


def lines_of(rules, size, actions, pits=(), wumpuses=()):
    board = Board(size, frozenset(pits), frozenset(wumpuses), None)
    return hint(Record(rules, board, tuple(actions.split()))).lines()


def test_a_second_wumpus_keeps_a_cell_in_doubt_that_one_wumpus_would_clear():
    walk = Size(4, 4), "forward left left forward right forward", (), [(2, 0)]
    two = replace(CLASSIC, placement=Placement(wumpuses=2))
    assert (
        "(3,1) holds a wumpus: no stench at (1,2), so the stench at (2,1) can only come from (3,1)."
        in lines_of(two, *walk)
    )
    scream = Size(5, 2), "forward shoot", (), [(2, 0)]
    assert any(line.startswith("(2,2) is safe") for line in lines_of(CLASSIC, *scream))
    assert any(line.startswith("(2,2) is in doubt") for line in lines_of(two, *scream))


def test_a_reason_says_when_it_needs_a_count():
    rules = replace(CLASSIC, placement=Placement(pit_count=1, wumpuses=0))
    lines = lines_of(rules, Size(3, 3), "forward left left forward right forward", pits=[(1, 1)])
    assert any(line.startswith("(3,1) is safe") and "there is only one pit" in line for line in lines)


def test_a_reason_says_when_it_needs_a_shot():
    rules = replace(CLASSIC, arrows=Arrows(None, 1), sensors=Sensors(scream=False))
    lines = lines_of(rules, Size(3, 3), "shoot", wumpuses=[(1, 0)])
    assert (
        "(2,1) is safe: no breeze at (1,1); and an arrow was shot at it from (1,1),"
        " so no live wumpus can be there." in lines
    )


def test_odds_that_are_estimates_say_so():
    rules = replace(CLASSIC, placement=Placement(wumpuses=4), movement=Movement(wumpus_moves_every=2))
    assert ESTIMATED in lines_of(
        rules, Size(8, 8), "left left left", wumpuses=[(7, 7), (6, 7), (7, 6), (5, 5)]
    )
