import shlex

import pytest

from tests.support import fogwalk, json_lines

TWO_BREEZES = """
from fogwalk import Notes
from fogwalk.wumpus.bots.logician import Logician, neighbours

class TwoBreezes(Logician):
    def act(self, percept):
        action = super().act(percept)
        self.breezy = getattr(self, "breezy", set()) | ({self.cell} if percept.breeze else set())
        return action

    def notes(self):
        marks = dict(super().notes().marks)
        for cell in self.frontier - marks.keys():
            if len(self.breezy.intersection(neighbours(cell))) > 1:
                marks[cell] = ("pit",)
        return Notes(marks)
"""
CAVE = ". . . G\nP . . W\n. . . .\n. . P .\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bot.py").write_text(TWO_BREEZES)
    (tmp_path / "cave.txt").write_text(CAVE)
    return tmp_path


@pytest.mark.parametrize("bot", ["bot.py", "py:bot.py"])
def test_json_has_the_keys_of_run_and_the_findings(folder, bot):
    game = "cave.txt", "--rules", "classic", "--bot", bot
    (audited,), (played,) = (json_lines(command, *game, cwd=folder) for command in ("audit", "run"))
    assert audited.items() >= played.items()
    assert [(each["cell"], each["claim"]) for each in audited["unsound"]] == [([2, 2], "pit")]
    assert audited["unsound"][0]["why"].startswith("(2,2) need not hold a pit")
    assert audited["missed"] == []


def test_many_games_give_each_kind_of_error_with_a_command_that_shows_it(folder):
    shown = fogwalk("audit", "--rules", "classic", "--bot", "bot.py", "--games", 40, cwd=folder).stdout
    assert "unsound: a pit that is not proved" in shown and "A world with the same percepts" in shown
    assert "a game by leaving when a risk or a shot would pay" in shown
    command = next(shlex.split(line) for line in shown.splitlines() if "fogwalk-failures" in line)
    assert len((folder / command[2]).read_text().splitlines()) < 5  # smaller than the 4x4 that it came from
    assert "need not hold a pit" in fogwalk(*command[1:], cwd=folder).stdout


def test_a_bot_without_notes_is_told_where_its_points_go(folder):
    shown = fogwalk("audit", "--rules", "classic", "--bot", "random", "--games", 20, cwd=folder).stdout
    assert "make no claims" in shown and "Where the points go" in shown


def test_a_maze_is_audited(folder):
    shown = fogwalk("audit", "--rules", "amazebot", "--bot", "mapper", "--size", 9, cwd=folder).stdout
    assert "Every claim was proved" in shown and "by looks" in shown
