from dataclasses import replace
from math import isfinite
from random import Random

import pytest
from pytest import approx

from fogwalk import play
from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.grid import Size
from fogwalk.core.record import Record
from fogwalk.wumpus.bots.random import CaveRandom
from fogwalk.wumpus.bots.safe import SafeCave
from fogwalk.wumpus.review import review
from fogwalk.wumpus.review.estimates.luck import estimated_luck
from fogwalk.wumpus.review.no_guess import no_guess_board
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.variant import Movement, Placement
from fogwalk.wumpus.rules.world import Board
from tests.wumpus.random_rules import all_boards, endless, random_rules


@pytest.mark.parametrize("seed", range(40))
def test_any_game_is_reviewed_in_finite_figures_and_with_legal_advice(seed):
    rules = random_rules(seed, [Size(4, 5), Size(6, 3)], moving=(0, 0, 2))
    for bot in (CaveRandom, SafeCave):
        record = play(rules, bot, seed=seed)
        found = review(replace(record, actions=record.actions[:40]))
        assert not found.exact and isfinite(found.adjusted)
        for move in found.moves:
            assert isfinite(move.expected) and 0 <= move.regret < 1e6
            assert not move.regret or not move.better or (move.better in rules.actions and move.why)


@pytest.mark.parametrize("seed", range(8))
def test_luck_averages_zero_over_all_worlds(seed):
    rules = endless(random_rules(seed, [Size(2, 2)]))
    total = 0
    for board, weight in all_boards(rules, rules.placement.start or (0, 0)):
        game, actions = rules.start(board), []
        for action in ("forward", "shoot", "left", "forward", "grab", "left", "forward"):
            if game.outcome is None:
                game.step(action)
                actions.append(action)
        total += weight * estimated_luck(Record(rules, board, tuple(actions))).total
    assert total == approx(0, abs=1e-6)


def test_under_bth_a_needless_fall_is_a_blunder_and_no_death():
    board = Board(Size(4, 4), frozenset([(2, 0), (3, 2), (3, 3)]), (2, 3), (0, 3))
    fall = review(Record(find_rules("bth"), board, ("forward", "forward"))).moves[1]
    assert fall.verdict == "blunder"
    assert fall.why.startswith("The chance of a pit at (3,1) was") and "Better to go to (1,2)" in fall.why


def test_leaving_with_one_gold_of_three_while_cells_are_safe_is_too_soon():
    rules = replace(CLASSIC, placement=Placement(golds=3))
    board = Board(Size(4, 4), frozenset(), (3, 3), frozenset([(1, 0), (2, 2), (0, 3)]))
    actions = ("forward", "grab", "left", "left", "forward", "climb")
    last = review(Record(rules, board, actions)).moves[-1]
    assert last.verdict == "blunder" and last.why.startswith("It was too soon to leave.")


@pytest.mark.parametrize("name", ["bth", "uic", "hcmus"])
def test_a_no_guess_world_is_won_by_logic_under_each_course(name):
    rules = find_rules(name)
    assert play(rules, "safe", world=no_guess_board(rules, Random(1))).outcome == "won"


def test_no_guess_worlds_are_not_offered_where_wumpuses_move():
    with pytest.raises(InputError, match="its wumpuses move"):
        no_guess_board(replace(CLASSIC, movement=Movement(wumpus_moves_every=2)), Random(1))
