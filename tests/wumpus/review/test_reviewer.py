import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

import fogwalk
from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.grid import Size
from fogwalk.core.record import Fault, Record
from fogwalk.wumpus.review import adjusted_score, review
from fogwalk.wumpus.rules.world import Board

OPTIMUM = 345.673718
CAVE = """
    . . . .
    . . . W
    . G . .
    . . P .
"""


def record(actions, picture=CAVE, rules="classic", **more):
    rows = [row.split() for row in reversed(picture.strip().splitlines())]
    at = {
        thing: [(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if thing in c]
        for thing in "PWG"
    }
    board = Board(Size(len(rows[0]), len(rows)), frozenset(at["P"]), at["W"][0], at["G"][0])
    return Record(find_rules(rules), board, tuple(word.replace("_", " ") for word in actions.split()), **more)


TO_THE_GOLD = "forward left left forward right forward right forward"


def test_the_expert_has_no_regret_and_its_adjusted_score_is_the_optimum():
    for seed in range(100):
        found = review(fogwalk.play("classic", "expert", seed=seed))
        assert (found.exact, any(found.regrets)) == (True, False)
        assert found.adjusted == approx(OPTIMUM, abs=1e-6)


@pytest.mark.parametrize("rules", ["classic", "uci", "wsu"])
def test_stepping_towards_a_breeze_is_a_blunder_whether_or_not_it_kills(rules):
    unlucky = review(record("forward forward", rules=rules))
    lucky = review(record("forward forward", ". . . .\n. . . W\n. P . G\n. . . .", rules))
    move = unlucky.moves[1]
    assert (move.verdict, move.regret, lucky.moves[1].regret) == ("blunder", move.regret, move.regret)
    assert move.luck < 0 < lucky.moves[1].luck
    assert (move.better, move.route) == ("left", ((1, 0), (0, 0), (0, 1)))
    assert move.why == (
        "The chance of a pit at (3,1) was 56%. "
        "Better to go to (1,2), which is safe: no breeze or stench at (1,1)."
    )
    assert unlucky.exact == (rules == "classic")


@pytest.mark.parametrize("rules", ["classic", "uci"])
def test_walking_away_from_the_gold_costs_steps_and_leaving_it_costs_the_prize(rules):
    found = review(record(f"{TO_THE_GOLD} left left forward left forward climb", rules=rules))
    away, climb = found.moves[10], found.moves[-1]
    assert (away.better, away.regret < 10, away.why) == (
        "grab",
        True,
        "The gold was underfoot. Better to grab the gold.",
    )
    assert climb.regret == approx(990, abs=5)
    assert climb.why == "That left the gold behind. Better to fetch the gold from (2,2)."


def test_a_turn_too_many_costs_exactly_a_point_and_is_not_marked():
    move = review(record("left climb", ". . . .\n. . . W\nP G . .\n. . . .")).moves[0]
    assert (move.regret, move.verdict, move.better) == (approx(1), "", "climb")


@pytest.mark.parametrize("rules", ["classic", "wsu"])
def test_leaving_with_the_arrow_unspent_on_a_stench_is_a_blunder(rules):
    (move,) = review(record("climb", ". . . .\n. . . .\nW G . .\n. . . .", rules)).moves
    assert (move.verdict, move.better) == ("blunder", "shoot")
    assert "shoot east from (1,1): the chance of a hit is 50%" in move.why


def test_the_robot_is_told_off_for_leaving_the_board():
    (move,) = review(record("west", rules="robot")).moves
    assert (move.verdict, move.luck) == ("blunder", 0)
    assert move.why.startswith("That drove off the board.")


def test_giving_up_with_the_paycheck_costs_the_race():
    found = review(record("left give_up", "W . .\n. . .\n. G .", "race"))
    assert found.regrets == approx([0, 1])


def test_an_unfinished_game_is_credited_with_what_was_still_to_be_had():
    assert adjusted_score(record("")) == approx(OPTIMUM)
    found = review(record("grab"))
    assert (found.score, found.adjusted) == (-1, approx(OPTIMUM - 1))


def test_a_fault_counts_against_skill():
    found = review(record("grab", faults=(Fault("crashed", "", 1),)))
    assert (found.score, found.regrets) == (-1001, approx([1]))
    assert found.adjusted == approx(-1001 - found.luck)
    assert found.skill < -1500


def test_the_action_that_exhausts_a_game_loses_all_that_was_left():
    found = review(record("grab " * 1000))
    assert found.regrets[:-1] == approx([1] * 999)
    assert (found.moves[-1].verdict, found.exact) == ("blunder", False)
    assert found.adjusted == approx(OPTIMUM - sum(found.regrets))


def test_a_maze_game_is_refused():
    with pytest.raises(InputError, match="only Wumpus games"):
        review(fogwalk.play("amazebot", "random"))


@st.composite
def odd_games(draw):
    """Any board that a file can hold, whatever the odds say of it, and any legal actions."""
    rules = find_rules(draw(st.sampled_from(["classic", "classic", "uci", "wsu", "robot", "race"])))
    rules = rules.with_options(pits=draw(st.sampled_from([0, 0.2, 0.2, 1])))
    size = Size(*draw(st.sampled_from([(2, 1), (1, 3), (2, 2), (3, 3), (3, 3), (6, 3)])))
    dice = Random(draw(st.integers(0, 10**6)))
    for _ in range(99):
        things = (dice.choice([*size.cells(), None]) for _ in "WG")
        board = Board(size, frozenset(cell for cell in size.cells() if dice.random() < 0.12), *things)
        if rules.misfit(board) is None:
            break
    else:
        board = Board(size, frozenset(), None, None)
    rival = dice.choice([None, "rival"]) if rules.name == "race" else None
    game, actions, faults = rules.start(board, 2 if rival else 1), [], []
    words = [*rules.actions, *rules.actions[:-1] * 3, *["forward"] * 6 * ("forward" in rules.actions)]
    words += ["no-op"] * (rules.name in ("uci", "wsu"))
    while game.outcome is None and dice.random() > 0.02:
        if not faults and dice.random() < 0.01:
            faults.append(Fault("crashed", "", len(actions), game.seat))
            game.forfeit()
        else:
            actions.append(dice.choice(words))
            game.step(actions[-1])
    return Record(rules, board, tuple(actions), rival=rival, faults=tuple(faults))


@settings(max_examples=300)
@given(odd_games())
def test_any_legal_game_can_be_reviewed(record):
    found = review(record)
    json.dumps(found.to_json(), allow_nan=False)
    assert [move.action for move in found.moves] == list(record.actions)
    assert found.adjusted == approx(adjusted_score(record))
    for move in found.moves:
        assert move.regret >= 0
        assert bool(move.why) == (move.regret > 0)
        assert move.better in (None, *record.rules.actions)
        assert move.better != move.action
    if found.exact and not record.faults:
        assert found.skill == approx(-sum(found.regrets), abs=1e-6)
    if record.rival:
        assert len(review(record, seat=1).moves) == len(record.actions)


def test_gold_left_lying_is_named_when_the_way_back_to_it_is_a_short_cut():
    there_and_back = "forward left forward forward left left forward forward right forward climb"
    why = review(record(there_and_back, ". . . .\nW G P .\n. . . .\n. . P .")).moves[-1].why
    assert why == "That left the gold behind. Better to fetch the gold from (2,3), cutting through (1,2)."


@pytest.mark.parametrize("rules", ["classic", "uci", "wsu"])
def test_gold_on_the_start_is_there_to_be_grabbed(rules):
    assert not any(review(record("grab climb", "W .\nG .", rules)).regrets)
    assert review(record("climb", "W .\nG .", rules)).moves[0].why.endswith("Better to grab the gold.")
