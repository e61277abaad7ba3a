import shlex

import pytest

from fogwalk.arena.foreign import detect
from fogwalk.arena.foreign.starters import STARTERS
from fogwalk.catalog import find_rules
from tests.arena.guests import FETCH, QUIET, faults, play
from tests.support import fogwalk, json_lines, need


@pytest.mark.parametrize(
    ("language", "tool"), [("python", "sh"), ("JS", "node"), ("c++", "g++"), ("java", "javac")]
)
def test_a_starter_runs_as_the_command_says_and_can_be_handed_in(tmp_path, language, tool):
    need(tool)
    told = fogwalk("starter", language, "--out", "my bot", "--rules", "race", cwd=tmp_path).stdout
    (game,) = json_lines(*shlex.split(told.splitlines()[1])[1:], cwd=tmp_path)
    assert "fault" not in game
    bot = detect(tmp_path, find_rules("uci"))[:2]
    assert [record.actions for record in play(*bot, "uci", QUIET, QUIET)[0]] == [FETCH] * 2
    assert faults(play(*bot, find_rules("amazebot").with_options(battery=200), 1)[0]) == [None]


def test_a_starter_never_replaces_a_file(tmp_path):
    (tmp_path / "bot.py").write_text("mine")
    assert "exists already" in fogwalk("starter", "--out", tmp_path, status=2).stderr
    assert (tmp_path / "bot.py").read_text() == "mine"
    assert 'Did you mean "java"' in fogwalk("starter", "jaav", status=2).stderr


@pytest.mark.parametrize(
    ("interface", "language"),
    [(name, language) for name in STARTERS if name not in ("py", "json") for language in STARTERS[name]],
)
def test_a_courses_starter_is_recognised_and_wins_some_games(tmp_path, interface, language):
    need({"python": "sh", "cpp": "g++", "java": "javac"}[language])
    told = fogwalk("starter", language, "--interface", interface, cwd=tmp_path).stdout
    rules = find_rules(shlex.split(told.splitlines()[1])[3])
    kind, entry, why = detect(tmp_path, rules)
    assert kind == interface
    assert why.endswith("though it looks like an untouched starter")
    records, _ = play(kind, entry, rules, *range(2 if rules.FAMILY == "maze" else 25))
    assert set(faults(records)) == {None}
    assert "won" in [record.outcome for record in records]


def test_an_interface_says_what_it_lacks(tmp_path):
    assert (
        "in java, not in python"
        in fogwalk("starter", "python", "--interface", "amazebot", status=2, cwd=tmp_path).stderr
    )
    assert "not robot" in fogwalk("starter", "uci", "--rules", "robot", status=2, cwd=tmp_path).stderr
    assert not list(tmp_path.iterdir())
