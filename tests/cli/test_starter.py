import shlex

import pytest

from fogwalk.arena.foreign import detect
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
