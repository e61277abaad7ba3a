from random import Random

import pytest

import fogwalk
from fogwalk.core.grid import distances
from fogwalk.wumpus.rules.race import RACE

OFFICE = """
    . . P
    . G .
    W . .
"""


def after(actions, players=2):
    game = RACE.start(fogwalk.read_world(RACE, OFFICE), players)
    for action in actions.split():
        game.step(action.replace("-", " "))
    return game


def outcomes(game):
    return game.result(0)[:2], game.result(1)[:2]


def test_the_rival_moves_first_and_wins_by_carrying_the_paycheck_out():
    game = after("down left right up left down")
    assert game.outcome is None
    assert not game.runners[0].percept.glitter
    game.step("up")
    assert outcomes(game) == (("lost", -1), ("won", 1))


def test_the_survivor_plays_on_alone():
    game = after("down left down up down right")
    assert outcomes(game) == (("won", 1), ("died", -1))


def test_a_paycheck_that_dies_with_its_holder_is_lost():
    assert outcomes(after("right down down down right down up")) == (("draw", 0), ("died", -1))


def test_giving_up_loses_only_if_the_other_wins():
    assert outcomes(after("give-up give-up")) == (("draw", 0), ("draw", 0))
    assert outcomes(after("give-up left up down right")) == (("won", 1), ("lost", -1))


def test_a_hundred_turns_without_progress_are_a_draw():
    assert after("down " * 99, players=1).percept.bump
    assert after("down " * 99, players=1).outcome is None
    assert after("down " * 100, players=1).outcome == "draw"


def test_pacing_with_the_paycheck_is_no_progress():
    assert after("left up " + "down up " * 50 + "down", players=1).outcome == "draw"


def test_a_player_sees_nothing_of_the_other():
    scene = after("right left").scene(0)
    assert [piece.seat for piece in scene.pieces] == [0]
    assert scene.seen == {(2, 0), (1, 0)}


def test_fair_boards_keep_their_promise():
    for board in (RACE.generate(Random(seed)) for seed in range(200)):
        doors = RACE.doors(board.size)
        moves = distances([board.gold], lambda cell, board=board: RACE.passable(board, cell))
        assert abs(moves[doors[0]] - moves[doors[1]]) <= 1
        assert not any(board.breezy(door) or board.smelly(door) for door in doors)


def test_an_impossible_fair_board_is_explained():
    with pytest.raises(fogwalk.InputError, match="no fair 2x2 board"):
        fogwalk.play("race", "nick", size="2x2")
