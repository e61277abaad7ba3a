import pytest

from fogwalk.core.errors import InputError
from fogwalk.robot.referee import Referee, parse_commands
from fogwalk.wumpus.rules.robot import ROBOT
from tests.support import fogwalk, json_lines
from tests.wumpus.oracle import board_of

BOARD = ". . . / W . . / . G P"


def refereed(*lines):
    referee = Referee(ROBOT, board_of("robot", BOARD))
    for line in lines:
        referee.tell(line)
    return referee


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("N e", ["north", "east"]),
        ("kill n", ["shoot north"]),
        ("shoot, north", ["shoot", "north"]),
        ("left f turn right", ["turn left", "forward", "turn right"]),
    ],
)
def test_moves_as_people_say_them(line, commands):
    assert parse_commands(line) == commands


@pytest.mark.parametrize(
    ("line", "reading"),
    [("turn left", 6), ("east", 9), ("left shoot", 4), ("e n", 2), ("forward left forward", 2)],
)
def test_the_reading_to_send(line, reading):
    assert refereed(line).answer()["reading"] == reading


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("forward back", "Won: home with the gold"),
        ("stop", "Stopped at home without the gold"),
        ("n", "Died: it met the wumpus at (1,2)"),
        ("e e", "Died: it fell into the pit at (3,1)"),
        ("kill n, n, w", "Died: it drove off the board, west of (1,2)"),
    ],
)
def test_the_verdict(line, verdict):
    assert refereed(line).answer()["verdict"] == verdict


@pytest.mark.parametrize("line", ["", "north fly", "e n", "turn"])
def test_a_line_that_is_refused_changes_nothing(line):
    referee = refereed("e")
    with pytest.raises(InputError):
        referee.tell(line)
    assert referee.answer() == refereed("e").answer()


def test_the_command_follows_undoes_and_records(tmp_path):
    (board := tmp_path / "board.txt").write_text("000\n300\n021\n")
    lines = json_lines("referee", board, "--record", tmp_path / "run", input="n\nundo\nfly\ne\nw\n")
    said = [line.get("reading") or line.get("outcome", "error") for line in lines]
    assert said == [6, "died", 6, "error", 9, "won"]
    assert json_lines("replay", tmp_path / "run")[0]["score"] == 998
    assert "Send: 6 (stench, glitter)" in fogwalk("referee", board, input="").stdout
