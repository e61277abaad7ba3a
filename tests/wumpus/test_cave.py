import json
from collections import Counter
from random import Random

import pytest
from pytest import approx

import fogwalk
from fogwalk.catalog import find_rules
from fogwalk.core.errors import IllegalAction
from fogwalk.wumpus.rules.cave import CaveRules
from fogwalk.wumpus.rules.variant import Placement
from fogwalk.wumpus.rules.world import Percept

CAVE = """
    . . P
    . . .
    . G W
"""


def after(actions, rules="classic", picture=CAVE):
    game = find_rules(rules).start(fogwalk.read_world(rules, picture))
    for action in actions.split():
        game.step(action)
    return game


def test_fetching_the_gold_pays_a_thousand_less_the_actions():
    assert after("forward").percept == Percept(stench=True, glitter=True)
    game = after("forward grab left left forward climb")
    assert (game.outcome, game.score) == ("won", 994)


def test_climbing_and_grabbing_elsewhere_do_nothing():
    assert after("grab forward climb").outcome is None
    assert after("grab climb").result()[:2] == ("left", -2)


def test_a_bump_and_a_scream_last_one_turn():
    assert after("right forward").percept.bump
    assert after("shoot").percept.scream
    assert not any(after("right forward left shoot left").percept)


def test_a_dead_wumpus_is_harmless_but_still_smells():
    assert after("forward forward").result()[:2] == ("died", -1002)
    game = after("shoot forward forward")
    assert (game.outcome, game.percept.stench) == (None, True)


def test_the_arrow_flies_ahead_only_and_once():
    assert not after("left shoot right shoot").percept.scream
    assert not after("left left shoot").percept.scream


@pytest.mark.parametrize(("rules", "score"), [("classic", -12), ("uci", -12), ("wsu", -11)])
def test_only_the_first_shot_costs_extra(rules, score):
    assert after("shoot shoot", rules).score == score


@pytest.mark.parametrize(
    ("rules", "opening", "steps", "score"),
    [
        ("classic", "", 1000, -1000),
        ("uci", "", 1001, -1001),
        ("uci", "shoot", 991, -1001),
        ("wsu", "", 1000, -1000),
        ("wsu", "shoot", 1000, -1009),
    ],
)
def test_an_idle_player_is_stopped_where_each_course_stops_it(rules, opening, steps, score):
    game = after(opening, rules)
    while game.outcome is None:
        game.step("left")
    assert game.result()[:3] == ("exhausted", score, steps)


def test_a_hazard_on_the_start_kills_only_at_a_bump():
    assert after("left right", "uci", "2 2\n1 1\n1 0\n1\n0 0").outcome is None
    assert after("right forward", "uci", "2 2\n1 1\n1 0\n1\n0 0").outcome == "died"


def test_under_uci_the_wumpuss_own_cell_smells_only_after_the_kill():
    assert not after("", "uci", ". G\nW .").percept.stench
    assert after("shoot", "uci", ". G\nW .").percept == Percept(stench=True, scream=True)
    assert after("forward left left shoot forward", "uci", ". G\nW .").percept.stench


def test_only_the_courses_tolerate_a_no_op():
    assert after("no-op", "uci").score == -1
    with pytest.raises(IllegalAction):
        after("no-op")


def test_a_hidden_size_stays_hidden():
    wide = "\n".join([". " * 9] * 8 + [". " * 7 + "G W"])
    game = after("forward", "uci", wide)
    assert game.briefing().size is None
    assert game.scene(0).size == (4, 4)
    assert find_rules("uci").with_options(size="9x9").as_told().size is None


def test_the_uci_generator_has_the_tournament_mix_and_its_pitless_strip():
    boards = [find_rules("uci").generate(Random(seed)) for seed in range(4000)]
    sizes = Counter(board.size for board in boards)
    assert len(sizes) == 16
    assert sizes[4, 4] / 4000 == approx(0.25, abs=0.02)
    assert all(max(pit) < min(board.size) for board in boards for pit in board.pits)
    cells = sum(min(board.size) ** 2 - 1 for board in boards)
    assert sum(len(board.pits) for board in boards) / cells == approx(0.2, abs=0.005)
    assert not any(board.contents((0, 0)) for board in boards)


@pytest.mark.parametrize(("course", "count"), [("uci", 400), ("wsu", 198), ("bth", 200), ("uic", 100)])
def test_the_courses_own_traces_replay_exactly(corpus, course, count):
    path = corpus / course / "traces.jsonl"
    expected = [json.loads(line) for line in path.read_text().splitlines()]
    assert len(expected) == count
    for record, trace in zip(fogwalk.read_records(path), expected, strict=True):
        sensed = [
            [name for name in Percept._fields if getattr(game.percept, name)] for game in record.replay()
        ]
        assert (sensed[:-1], record.score) == (trace["percepts"], trace["score"])


def test_a_cave_with_no_gold_does_not_send_the_player_for_it():
    rules = CaveRules("no gold", placement=Placement(golds=0))
    assert rules.about.startswith("There is no gold. Score what you can. You may also climb out")
