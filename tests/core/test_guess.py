import pytest

from fogwalk import InputError, Source
from fogwalk.catalog import find_rules, rule_names
from fogwalk.core.files.guess_rules import guess_rules
from tests.promises.surface import SAMPLES
from tests.support import fogwalk

TOLD = {
    "classic": "cave.txt uci.txt wsu.txt bth.txt",
    "robot": "robot.txt letters.txt robot-numbers.txt",
    "race": "race.txt race-numbers.txt",
    "amazebot": "maze.txt amazebot.maze movingai.map movingai.map.scen",
    "micromouse": "mouse.txt micromouse.txt mms.map mms.num binary.maz",
}


def guess(source):
    return guess_rules(source, map(find_rules, rule_names())).name


@pytest.mark.parametrize("rules", TOLD)
def test_every_format_tells_its_game(rules):
    assert {guess(Source.open(SAMPLES / name)) for name in TOLD[rules].split()} == {rules}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0 3\n0 0", "choose --rules robot or --rules race"),
        ("fogwalk race 1\nP .\n. G", "^text, line 2: both starting corners must be empty"),
        ("fogwalk maze 1\nS.x", '^text, line 2: "x" at column 3'),
        ("Dear diary", "(?s)under classic: .* not a Wumpus world.*under amazebot: .* not a maze"),
    ],
)
def test_a_file_that_does_not_tell_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        guess(Source(text))


def test_convert_needs_no_rules(tmp_path):
    fogwalk("convert", SAMPLES / "letters.txt", "--format", "numbers", "--out", tmp_path / "board.txt")
    assert (tmp_path / "board.txt").read_text() == (SAMPLES / "robot-numbers.txt").read_text()
