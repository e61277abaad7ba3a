from random import Random

import pytest

from fogwalk import play
from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.wumpus.review import no_guess
from fogwalk.wumpus.review.no_guess import DIFFICULTIES, grade, no_guess_board
from tests.wumpus.oracle import board_of


@pytest.mark.parametrize(
    ("rules", "picture", "difficulty"),
    [
        ("classic", ". . W / . . . / . G .", "easy"),
        ("classic", "W . . / . G . / . . P", "medium"),
        ("classic", ". . . / . . . / . G . / . W . / . . .", "hard"),
        ("classic", ". . W G", "fiendish"),
        ("wsu", ". . W G", "fiendish"),
        ("classic", "P . . / . G W / . . P", None),
        ("robot", "P . . / . G W / . . P", "fiendish"),
        ("classic", ". . W / . . . / . . PG", None),
        ("race", ". . . . W / . . . . . / . G . . . / . . . . .", "easy"),
        ("race", ". P . . W / . . . . . / . G . . . / . . . . .", None),
    ],
)
def test_a_board_is_graded_by_its_deepest_deduction(rules, picture, difficulty):
    found = grade(find_rules(rules), board_of(rules, picture))
    assert (found and found.difficulty) == difficulty


@pytest.mark.parametrize("name", ["classic", "uci", "wsu", "robot"])
def test_a_board_has_a_grade_exactly_if_the_safe_bot_wins_it(name):
    for seed in range(200):
        record = play(name, "safe", seed=seed)
        assert (grade(record.rules, record.world) is not None) == (record.outcome == "won")


@pytest.mark.parametrize("name", ["classic", "uci", "wsu", "robot", "race"])
def test_each_difficulty_can_be_asked_for(name):
    rules = find_rules(name)
    for difficulty in DIFFICULTIES[: 3 if name == "race" else 4]:
        board = no_guess_board(rules, Random(1), difficulty)
        assert grade(rules, board).difficulty == difficulty
        assert board == no_guess_board(rules, Random(1), difficulty)


@pytest.mark.parametrize("name", ["classic", "robot"])
def test_a_large_board_gets_its_gold_within_reach(name):
    rules = find_rules(name).with_options(size="64x64")
    board = no_guess_board(rules, Random(0), "fiendish")
    assert play(rules, "safe", world=board).outcome == "won"
    assert not rules.misfit(board)


def test_the_search_gives_up(monkeypatch):
    monkeypatch.setattr(no_guess, "EFFORT", 1000)
    with pytest.raises(InputError, match="no board turns up"):
        no_guess_board(find_rules("classic").with_options(pits=1), Random(0))


def test_a_race_has_no_arrow_and_so_no_fiendish_boards():
    with pytest.raises(InputError, match="Choose from: easy, medium, hard"):
        no_guess_board(find_rules("race"), Random(0), "fiendish")
