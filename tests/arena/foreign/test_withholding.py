"""An assignment can keep fogwalk's own bots and reasoning from a submission."""

from pathlib import Path

import pytest

import fogwalk
from fogwalk.arena.foreign.machine import machine_suspected
from fogwalk.arena.foreign.starters import write_starter
from fogwalk.arena.isolation import is_sandboxed
from fogwalk.catalog import open_rules, rule_names
from tests.arena.guests import QUIET, faults, play, write
from tests.support import lacking

SAFE = Path(fogwalk.__file__).parent / "wumpus" / "bots" / "safe.py"
USES = {
    "import": "import fogwalk.wumpus.bots.safe",
    "public name": "from fogwalk.wumpus import Knowledge",
    "maze": "from fogwalk.maze import Planner",
    "catalog": "import fogwalk.catalog; fogwalk.catalog.find_bot('classic', 'safe')",
    "analysis": "list(self.briefing.rules.smaller(self.briefing.rules.generate(self.random)))",
    "source": f"open({str(SAFE)!r}).read()",
}


def bot(folder, line):
    code = f"""
        import fogwalk, subprocess
        class Mine(fogwalk.Bot):
            def act(self, percept):
                {line}
                return "climb"
    """
    return write(folder, {"bot.py": code})


@pytest.mark.parametrize("use", USES)
def test_what_is_withheld_is_refused_with_the_reason(tmp_path, monkeypatch, use):
    assert faults(play("py", bot(tmp_path, USES[use]), "classic", QUIET)[0]) == [None]
    monkeypatch.setenv("FOGWALK_SANDBOX", "off")  # the harder case
    (record,), _ = play("py", tmp_path, "classic", QUIET, withhold=True)
    assert "this assignment withholds fogwalk's own bots and reasoning" in record.fault.detail
    assert not machine_suspected(record.fault)


@pytest.mark.parametrize("withhold", [False, True])
def test_in_the_sandbox_no_other_program_can_read_it(tmp_path, withhold):
    if not is_sandboxed():
        lacking("a working bubblewrap")
    bot(tmp_path, f"subprocess.run(['cat', {str(SAFE)!r}])")
    assert ("class " in play("py", tmp_path, "classic", QUIET, withhold=withhold)[1]) != withhold


@pytest.mark.parametrize("rules", rule_names())
def test_the_starter_needs_none_of_it(tmp_path, rules):
    (path,) = write_starter("py", "python", tmp_path)
    assert faults(play("py", path, rules, 0, withhold=True)[0]) == [None]


def test_rules_from_a_file_need_none_of_it(tmp_path):
    write(tmp_path, {"course.toml": 'fogwalk = 1\nbase = "classic"\n[board]\nwumpuses = 2\n'})
    (path,) = write_starter("py", "python", tmp_path / "bot")
    assert faults(play("py", path, open_rules(tmp_path / "course.toml"), 0, withhold=True)[0]) == [None]
