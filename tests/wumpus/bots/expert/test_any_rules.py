"""The expert under other courses' rules and under rule files."""

from statistics import mean

import pytest
from pytest import approx

from fogwalk import play
from fogwalk.wumpus.review import review

RULES = {
    "crowded": '[board]\nsize = "5x5"\nwumpuses = 2\ngolds = 3\npit_count = 3\n[arrows]\ncount = 2',
    "bounty": '[board]\nsize = "5x5"\npits = 0.1\n[score]\nkill = 500',
    "hidden": '[board]\nsize = "5x4"\ngolds = 2\npits = 0.1\n[sensors]\nsize_told = false',
    "hunt": (
        "[board]\nwumpuses = 2\n[arrows]\ncount = 3\n"
        '[ending]\ncan_leave = false\nwon_by = "all gold and wumpuses"'
    ),
}


@pytest.fixture
def rule_file(tmp_path):
    def write(text, base="classic"):
        (tmp_path / "course.toml").write_text(f'fogwalk = 1\nbase = "{base}"\n{text}\n')
        return str(tmp_path / "course.toml")

    return write


def lead_over_safe(rules, games):
    return mean(
        play(rules, "expert", seed=seed).score - play(rules, "safe", seed=seed).score for seed in range(games)
    )


@pytest.mark.parametrize(
    ("rules", "games", "lead"), [("bth", 150, 150), ("uic", 600, 20), ("hcmus", 30, 150)]
)
def test_it_beats_safe_under_each_course(rules, games, lead):
    assert lead_over_safe(rules, games) > lead


@pytest.mark.parametrize("name", RULES)
def test_it_beats_safe_under_a_rule_file(rule_file, name):
    assert lead_over_safe(rule_file(RULES[name]), 60) > 50


@pytest.mark.parametrize(
    "costs",
    [
        "action = -20\nshot = -1\ndeath = -150\ngold = 400",
        "action = 0",
        "gold = 3",
        "turn = 1\nkill = 40\nleave = 9",
    ],
)
def test_it_plays_perfectly_at_any_costs_and_the_review_is_exact(rule_file, costs):
    rules = rule_file(f'[board]\nsize = "3x3"\n[score]\n{costs}')
    reviews = [review(play(rules, "expert", seed=seed)) for seed in range(20)]
    assert all(each.exact for each in reviews)
    assert [each.adjusted for each in reviews] == approx([reviews[0].expected] * 20)


def test_it_searches_a_large_cave_only_if_the_gold_pays_for_the_walk(rule_file):
    assert play("hcmus", "expert", seed=1).actions == ("climb",)
    rich = rule_file('[board]\nsize = "6x6"\n[score]\npickup = 500', base="hcmus")
    assert mean(play(rich, "expert", seed=seed).score for seed in range(10)) > 500


def test_it_is_home_with_its_gold_before_the_actions_run_out(rule_file):
    rules = rule_file('[board]\nsize = "7x7"\ngolds = 20\npits = 0\nwumpuses = 0\n[ending]\nmax_actions = 40')
    assert {play(rules, "expert", seed=seed).outcome for seed in range(20)} == {"won"}


@pytest.mark.parametrize(
    ("rules", "picture"),
    [
        ("bth", ". P . G / P . P . / . P . W / . . P P"),  # more pits than the generator digs
        ("bth", ". . . G / . . . . / . . . . / . . . ."),  # none, and no wumpus
        ("uic", ". . . . G / . . . . . / W . . . . / . . . . ."),  # wider than the rules say
        ("uic", "G . W / . . . / . . ."),
    ],
)
@pytest.mark.filterwarnings("ignore:text. a world has")
def test_it_finds_the_gold_in_a_world_that_the_solver_did_not_plan_for(rules, picture):
    world = "fogwalk cave 1\n" + picture.replace(" / ", "\n")
    assert play(rules, "expert", world=world).outcome == "won"


def test_it_plays_on_among_moving_wumpuses(rule_file):
    rules = rule_file("[board]\npits = 0.1\n[movement]\nwumpus_moves_every = 4")
    assert mean(play(rules, "expert", seed=seed).score for seed in range(40)) > 100


def test_a_wumpus_that_moves_seldom_never_catches_it(rule_file):
    rules = rule_file("[board]\npits = 0\n[movement]\nwumpus_moves_every = 6")
    assert {play(rules, "expert", seed=seed).outcome for seed in range(40)} == {"won", "left"}
