"""No line of a file is dropped in silence, whichever reader takes it."""

import json

import pytest

import fogwalk
from fogwalk import InputError, Source
from fogwalk.catalog import find_rules
from fogwalk.robot.advisor import Advisor
from fogwalk.robot.log import read_log, to_text
from fogwalk.wumpus.formats.positions import read_puzzles
from tests import support

DRAWING = "+---+---+\n|     G |\n+   +---+\n| S     |\n+---+---+\n"
WORLDS = [
    ("classic", "fogwalk cave 1\n. W . .\n. G . .\n. . P .\n"),
    ("classic", ". W . .\n. G . .\n. . P .\n"),
    ("classic", ".W..\n.G..\n..P.\n"),
    ("uci", "4 4\n1 2\n2 3\n1\n3 1\n"),
    ("wsu", "size 4\nwumpus 1 3\ngold 2 3\n"),
    ("classic", "NEW 4\nW 1 3\nG 2 3\nEND\n"),
    ("robot", "0,0,0,1\n0,0,2,0\n0,0,0,0\n0,0,1,3\n"),
    ("robot", "eehe\neege\neeew\n"),
    ("robot", "[[0, 2],\n [0, 3]]\n"),
    ("amazebot", "fogwalk maze 1\nS.G\n"),
    ("amazebot", "amazebot2011maze\n" + "------\n" * 4 + "start = (0,0,EAST)\ngoal = (2,0)\n"),
    ("amazebot", "type octile\nheight 1\nwidth 3\nmap\n...\n"),
    ("micromouse", DRAWING),
    ("micromouse", "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n"),
    ("position", "? ? ? ?\nB ? ? ?\n. B ? ?\n"),
    ("position", "????\nB???\n.B??\n"),
    ("position", "1\n2 2\n0.2\nB?\nOB\n"),
]
TITLES = ["Week 3", "Wumpus World", "Wumpus 2", "My first test cave", "Test", "Safe cave", "Zoë’s 4x4 cave"]
PARTS_OF_WORLDS = [
    *("pit (3,1)", "Pit: 3, 1", "pitt 3 1", "P 3 1", "gold at 2 3", "wumpus x=1 y=3", "pits 1 2 3 3"),
    *("facing east", "Facing: eats", "recharger = (7,4)", "empty pit empty pit", "S..#G", ". . P . ."),
]


def read(rules, text):
    source = Source(text, "file.txt")
    if rules == "position":
        return [puzzle[:3] for puzzle in read_puzzles(source)], source.notes
    return find_rules(rules).read(source), source.notes


@pytest.mark.parametrize(("rules", "text"), WORLDS)
def test_a_title_is_skipped_and_reported(rules, text):
    worlds, notes = read(rules, text)
    for title in TITLES:
        titled, more_notes = read(rules, f"{title}\n\n{text}")
        assert titled == worlds
        assert {*more_notes} - {*notes} == {f'line 1 was skipped as a title: "{title}"'.replace("’", "'")}


@pytest.mark.parametrize(("rules", "text"), WORLDS)
def test_a_line_that_looks_like_part_of_a_world_is_no_title(rules, text):
    for line in PARTS_OF_WORLDS:
        with pytest.raises(InputError, match=r"file\.txt, line [12]: "):
            read(rules, f"{line}\n{text}")


@pytest.mark.parametrize(("rules", "text"), WORLDS)
def test_a_line_below_a_world_is_reported_or_refused(rules, text):
    for line in ["made by me", *PARTS_OF_WORLDS]:
        try:
            changed = read(rules, f"{text}{line}\n")
        except InputError:
            continue
        assert changed != read(rules, text), line


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("position", "xxxx\nB???\n.B??"),
        ("position", "XXBX\nB???\n.B??"),
        ("position", "fog fog fog\nB ? ?\n. B ?"),
        ("classic", "oooo\n.W..\n.G.."),
        ("classic", "grass pit empty pit\n. W . .\n. G . ."),
        ("classic", "# W . .\n. P . .\n. G . ."),
        ("classic", "```. W\n. G"),
        ("robot", "0,1,2,3\n0,0,0,1\n0,0,1,0\n0,0,0,0\n0,0,1,0"),
        ("race", "0\t1\t2\n0\t0\t1\n0\t2\t0\n0\t0\t0"),
        ("robot", "0,0,0,1\n1,0,0,0\n2,0,0,0"),
        ("robot", "[[0, ?, 1], [0, 2]]"),
        ("classic", "A,.,G\n.,W,P\nA,.,."),
    ],
)
def test_a_first_row_that_is_wrong_is_named(rules, text):
    with pytest.raises(InputError, match=r"line [13]: "):
        read(rules, text)


@pytest.mark.parametrize(
    ("rules", "text", "same_as"),
    [
        ("wsu", "size: 4\nwumpus: 1 3\ngold = (2,3)", "size 4\nwumpus 1 3\ngold 2 3"),
        ("wsu", "size 4x4\nwumpus 1 3\ngold 2 3", "size 4\nwumpus 1 3\ngold 2 3"),
        ("classic", "NEW: 4\nW (1,3)\nG: 2 3\nEND", "size 4\nwumpus 1 3\ngold 2 3"),
        ("uci", "4x5\n1 2\n2 3\n1\n3 1", "4 5\n1 2\n2 3\n1\n3 1"),
        ("classic", ".,P,G\nA,.,W", ". P G\n. . W"),
        ("position", "Report,,,\n,,,\n?,?,?,?\nS,?,?,?\n.,B,?,?", "????\nS???\n.B??"),
    ],
)
def test_a_file_as_people_type_it_is_read(rules, text, same_as):
    assert read(rules, text)[0] == read(rules, same_as)[0]


@pytest.mark.parametrize(
    ("rules", "text", "note"),
    [
        ("robot", "0 1 2 3\n0 0 0 0\n0 0 0 0", "the first row counts upwards"),
        ("classic", "NEW 4\nW 1 3 asleep\nG 2 3\nEND", 'the end of line 2 was skipped as a remark: "asleep"'),
        ("classic", "# # #\n. W G\n. . .", "line 1 was skipped as a comment"),
        ("robot", "[[0, 2],\n [0, 3]]\nprint(board)", "line 3 was skipped as a remark"),
        ("micromouse", DRAWING + "Japan 2018", 'line 6 was skipped as a remark: "Japan 2018"'),
    ],
)
def test_what_is_left_out_or_in_doubt_gets_a_note(rules, text, note):
    assert any(note in each for each in read(rules, text)[1])


def test_a_wall_that_nobody_surveyed_is_a_wall_with_a_note():
    mazes, notes = read("micromouse", DRAWING.replace("|     G", "|   . G").replace("+   +---+", "+   + . +"))
    assert mazes == read("micromouse", DRAWING.replace("|     G", "|   | G"))[0]
    assert "nobody surveyed" in notes[0]


def test_a_second_wumpus_in_a_course_s_map_does_not_replace_the_first():
    with pytest.raises(InputError, match=r"line 3: .*wumpus"):
        read("classic", "NEW 4\nW 1 3\nW 2 2\nG 2 3\nEND")


def test_the_lines_around_a_robot_s_log_are_reported():
    log = to_text(Advisor(find_rules("robot"), None))
    source = Source(f"Monday\n{log}it fell off the table")
    read_log(source)
    assert [note.split(":")[0] for note in source.notes] == [
        "line 1 was skipped as a title",
        "line 3 was skipped as a remark",
    ]
    with pytest.raises(InputError, match="line 2 looks like part of a log"):
        read_log(Source(f'{log}"turns": []}}'))


RECORD = json.dumps({"rules": "classic", "world": ". W\n. G", "actions": ["left"]})


@pytest.mark.parametrize(
    ("command", "text"),
    [("show --rules classic", ". W\n. G"), ("explain", "? ?\n. B"), ("explain", RECORD), ("replay", RECORD)],
)
def test_commands_report_a_title_on_standard_error(tmp_path, command, text):
    (tmp_path / "file").write_text(f"Week three\n{text}")
    done = support.fogwalk(*command.split(), tmp_path / "file", "--json")
    assert 'line 1 was skipped as a title: "Week three"' in done.stderr and json.loads(done.stdout)


def test_python_reports_a_title_as_a_warning(tmp_path):
    (tmp_path / "games.jsonl").write_text(f"\nWeek three\n{RECORD}")
    with pytest.warns(UserWarning, match="line 2 was skipped as a title"):
        assert len(list(fogwalk.read_records(tmp_path / "games.jsonl"))) == 1
    with pytest.warns(UserWarning, match="line 1 was skipped as a title"):
        fogwalk.read_world("classic", "Week three\n. W\n. G")
