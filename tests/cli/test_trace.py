import pytest

from tests.support import fogwalk, json_lines

BOT = """\
import fogwalk
class Mine(fogwalk.Bot):
    turns = 0
    def act(self, percept):
        self.turns += 1
        print("[red]turn", self.turns)
        return "left" if self.turns < 3 else "climb"
    def notes(self):
        return fogwalk.Notes(marks={(1, 0): ["pit" if self.turns > 1 else "saef"]}, text="hmm")
"""
RUN = "run", "--rules", "classic", "--trace", "--bot"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    return tmp_path


def test_a_record_shows_the_trace_that_its_run_showed(folder):
    shown = fogwalk(*RUN, "bot.py", "--record", "games", cwd=folder).stdout
    assert "→ left\n  prints  [red]turn 1\n  notes   hmm\n" in shown and 'Did you mean "safe"?' in shown
    assert fogwalk("replay", "games", "--trace", cwd=folder).stdout == shown
    one = fogwalk("replay", "games", "--step", 2, cwd=folder).stdout
    assert "turn 3" in one and "turn 2" not in one and "P pit" in one
    assert "steps are 0 to 3" in fogwalk("replay", "games", "--step", 4, cwd=folder, status=2).stderr


def test_a_bot_in_its_own_process_has_the_same_trace(folder):
    (inside,), (apart,) = (json_lines(*RUN, bot, cwd=folder) for bot in ("bot.py", "py:bot.py"))
    assert apart["trace"] == inside["trace"]


def test_workers_keep_traces_and_a_typing_error_is_told_once(folder):
    done = fogwalk(*RUN, "bot.py", "--record", "games", "--games", 60, "--jobs", 2, cwd=folder)
    assert done.stderr.count("saef") == 1 and "turn" not in done.stdout + done.stderr
    (game,) = json_lines("replay", "games", "--game", 60, "--step", 1, cwd=folder)
    assert game["trace"][0]["prints"] == "[red]turn 2\n"
    assert game["trace"][0]["notes"]["marks"] == [[2, 1, ["pit"]]]


def test_a_plain_record_has_a_trace_of_percepts_and_actions(folder):
    fogwalk("run", "--rules", "classic", "--bot", "bot.py", "--record", "games", cwd=folder)
    done = fogwalk("replay", "games", "--trace", cwd=folder)
    assert "→ climb" in done.stdout and "no prints or notes" in done.stderr


def test_the_debugger_can_be_seen_while_prints_are_kept(folder):
    (folder / "bot.py").write_text(BOT.replace("self.turns += 1", "breakpoint()"))
    assert "(Pdb) 42" in fogwalk(*RUN, "bot.py", cwd=folder, input="p 6 * 7\nq\ny\n", status=1).stderr
