import shlex

from pytest import approx

import fogwalk as library
from fogwalk.arena.compare import Comparison
from fogwalk.arena.isolation import Limits
from fogwalk.arena.match import Match
from fogwalk.arena.workers import Workers
from fogwalk.catalog import find_rules
from fogwalk.core.world_source import Schedule
from tests.support import fogwalk, json_lines

RECKLESS = """\
from fogwalk import Bot

class Reckless(Bot):
    def act(self, percept):
        return "left" if percept.bump else "forward"
"""


def compare(rules, bots, games):
    comparison = Comparison(Match(find_rules(rules), bots, Limits()), Schedule(0, games))
    comparison.play(Workers(1), lambda done: None)
    return list(comparison.as_json())


def test_means_are_raw_scores_on_the_worlds_that_run_deals(tmp_path):
    safe, wild = json_lines(
        "compare", "--rules", "classic", "--bot", "safe", "--bot", "random", "--games", 80, cwd=tmp_path
    )
    scores = [
        game["score"] for game in json_lines("run", "--rules", "classic", "--bot", "safe", "--games", 80)
    ]
    assert (safe["games"], safe["mean"], safe["rank"]) == (80, approx(sum(scores) / 80), 1)
    assert safe["adjusted_high"] - safe["adjusted_low"] < (safe["high"] - safe["low"]) / 1.5
    assert safe["versus"][0]["mean"] == approx(safe["mean"] - wild["mean"])
    assert safe["versus"][0]["settled"]
    assert wild["worst"][0]["behind"] > 1900


def test_a_close_result_says_how_many_games_would_settle_it():
    (lead,) = compare("race", ("fooker", "ki"), 20)[0]["versus"]
    assert not lead["settled"]
    assert lead["games_to_settle"] > 20


def test_swapping_seats_leaves_a_bot_level_with_itself():
    first, second, _ = compare("race", ("ki", "ki", "fooker"), 30)
    assert first["games"] == 30 * 4
    assert first["mean"] == second["mean"]


def test_the_lower_micromouse_score_ranks_first():
    wanderer, planner = compare("micromouse", ("random", "replanner"), 2)
    assert planner["mean"] < wanderer["mean"]
    assert (planner["rank"], planner["worst"]) == (1, [])


def test_a_death_is_shrunk_to_the_smallest_world_and_the_command_repeats_it(tmp_path):
    (tmp_path / "reckless.py").write_text(RECKLESS)
    arguments = "compare --rules classic --size 7x7 --bot reckless.py --bot safe --games 30 --raw"
    printed = fogwalk(*arguments.split(), cwd=tmp_path).stdout
    assert "safe is better" in printed
    (saved,) = (tmp_path / "fogwalk-failures").iterdir()
    world = library.read_world("classic", saved)
    assert max(world.size) <= 4 and len(world.pits) <= 1
    command = shlex.split(printed.splitlines()[-1])[1:]
    assert json_lines(*command, cwd=tmp_path)[0]["outcome"] == "died"
