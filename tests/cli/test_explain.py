import pytest
from pytest import approx

from fogwalk import play
from fogwalk.core.files.record_file import to_line
from tests.support import fogwalk, json_lines
from tests.wumpus.oracle import record_of


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "position.txt").write_text(text)
        return tmp_path / "position.txt"

    return save


def test_a_position_with_no_stench_is_a_pit_puzzle(saved):
    (line,) = json_lines("explain", saved("? ? ?\nB ? ?\n. B ?"))
    assert line["pit"][1] == approx([0, 25 / 29, 0.2])
    assert "wumpus" not in line


def test_the_picture_comes_with_its_reasons(saved):
    shown = fogwalk("explain", saved("? ? ?\nS ? ?\n. B ?"), "--pits", 0.1).stdout
    assert " 3 │100% │ 10% │ 10% │" in shown
    assert "(3,1) is a pit: no breeze at (1,2), so the breeze at (2,1) can only come from (3,1)." in shown


def test_a_misio_file_gives_a_line_for_each_grid(saved):
    lines = json_lines("explain", saved("2\n1 3\n0.5\n?B?\n1 3\n0.1\nO??\n"))
    assert [line["pit"][0] for line in lines] == [approx([2 / 3, 0, 2 / 3]), approx([0, 0, 0.1])]


def test_a_step_of_a_record(saved):
    fatal = record_of("classic", ". . W G", "forward forward")
    path = saved(to_line(play("robot", "safe")) + to_line(fatal))
    assert json_lines("explain", path)[1]["wumpus"] == [[0, 0, 1, 0]]
    (line,) = json_lines("explain", path, "--game", 2, "--step", 0)
    assert line["wumpus"] == [[0, 0, 0.5, 0.5]]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("2\n1 2\n0.2\nB?\n1 3\n0.2\nB?O", [], "line 5: breeze at (1,1) and no breeze at (3,1) together are"),
        ("B ?", ["--pits", 0], "impossible when the chance of a pit is 0"),
        ("B ?", ["--pits", 2], "a chance from 0 to 1"),
        ("B ?", ["--step", 2], "this file holds none"),
        (to_line(record_of("classic", ". W G")), ["--step", 1], "no step 1, as the game has 0 actions"),
        (to_line(record_of("classic", ". W G")), ["--game", 2], "there is no game 2"),
    ],
    ids=["conflict", "no pits", "no chance", "no record", "no step", "no game"],
)
def test_bad_input_is_named(saved, text, options, message):
    assert message in fogwalk("explain", saved(text), *options, status=2).stderr
