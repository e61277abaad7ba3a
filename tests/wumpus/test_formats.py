from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk import InputError, Size, Source
from fogwalk.catalog import find_rules
from fogwalk.core.world_source import read_worlds
from fogwalk.wumpus.rules.world import Board

BOARD = Board(Size(3, 3), frozenset({(2, 0), (0, 2)}), (1, 1), (2, 2))
FILES = [
    ("classic", "fogwalk cave 1\nP . G\n. W .\n. . P\n"),
    ("classic", "fogwalk cave 1\nP.G\n.W.\n..P\n"),
    ("classic", "3\t3\n1\t1\n2\t2\n2\n2\t0\n0\t2\n"),
    ("classic", "size 3\nwumpus 2 2\ngold 3 3\npit 3 1\npit 1 3\n"),
    ("classic", "#comment\nNEW 3\nW 2 2\npit 3 1\nP 1 3\nG 3 3\nEND"),
    ("robot", "heg\newe\neeh\n"),
    ("robot", "102\n030\n001\n"),
    ("robot", "1 0 2\n0 3 0\n0 0 1\n"),
    ("robot", "board = [[1, 0, 2],\n [0, 3, 0],\n [0, 0, 1]]\n"),
    ("robot", "int board[3][3] = {{1, 0, 2},\n {0, 3, 0},\n {0, 0, 1}};\n"),
    ("robot", "1.0e+00 0.0e+00 2.0e+00\n0.0e+00 3.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n"),
    ("robot", "Week 3\n102\n030\n001\n"),
    ("robot", "A B C\n1 0 2\n0 3 0\n0 0 1\n"),
    ("robot", '["heg", "ewe", "eeh"]\n'),
]
SAVED = {
    "as it is": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "old Mac": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-be"),
    "other case": lambda text: text.swapcase().encode(),
    "blank rows": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "a title": lambda text: ("Week 3: Zoë's cave\n" + text).encode("cp1252"),
    "spreadsheet": lambda text: (
        "sep=;\n" + text.replace(" ", ";").replace("\n", ";;\n") + "\n;;;\n"
    ).encode(),
    "Shift+Enter": lambda text: text.replace("\n", "\u2028").encode(),
    "Shift+Enter in Word": lambda text: text.replace("\n", "\v").encode(),
    "full width": lambda text: "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in text).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
}


def read(rules, text):
    return find_rules(rules).read(Source(text, "cave.txt"))


@pytest.mark.parametrize("saved", SAVED)
def test_every_format_reads_the_same_however_it_was_saved(saved):
    for rules, text in FILES:
        assert read(rules, SAVED[saved](text)) == [BOARD], text


def test_comments_and_a_fence_are_no_part_of_a_world():
    for rules, text in FILES:
        assert read(rules, "```\n" + text.replace("\n", " # 1 more\n") + "\n```") == [BOARD], text


def test_a_comment_s_separators_part_no_cells():
    assert read("robot", "1\t0\t2\t\t# a,,b\n0\t3\t0\t# c\n0\t0\t1") == [BOARD]


def test_a_markdown_table_is_a_grid():
    assert read("robot", "| 1 | 0 | 2 |\n|---|:-:|---|\n| 0 | 3 | 0 |\n| 0 | 0 | 1 |") == [BOARD]


def test_three_dots_that_an_editor_joined_are_three_cells():
    assert read("classic", "…P\nWG..") == read("classic", "...P\nWG..")


@pytest.mark.parametrize("text", [",,,,\n,1,0,2,\n,0,3,0,\n,0,0,1,", "1;0;2\n;;\n0;3;0\n0;0;1"])
def test_a_spreadsheet_s_margin_is_left_out_with_a_note(text):
    source = Source(text)
    assert find_rules("robot").read(source) == [BOARD]
    assert "so the grid is 3x3" in source.notes[0]


def test_a_huge_file_is_refused_unread():
    with pytest.raises(InputError, match="limit of 2 MB"):
        read("robot", "0\n" * 2**21)


def test_a_three_means_one_thing_to_the_robot_and_another_in_the_race():
    (robot,), (race,) = (read(rules, "0 3\n0 0") for rules in ("robot", "race"))
    assert (robot.contents((1, 1)), race.contents((1, 1))) == (("wumpus",), ("pit", "gold"))


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        ("classic", "", "cave.txt: the file is empty"),
        ("classic", "Dear class,\nsee you all on Monday", "line 1: this is not a Wumpus world"),
        ("classic", "fogwalk cave 1\n..\n..P\n", 'line 3: "P" at column 3 is outside the 2x2 board'),
        ("classic", "fogwalk cave 1\n. . .\n. .\n", "line 3: this row has 2 cells, but the first has 3"),
        ("classic", "fogwalk cave 1\n. W\n. W\n", "line 3: a second wumpus"),
        ("classic", "fogwalk cave 2\n. G\n", "version 1, not 2"),
        ("classic", "fogwalk maze 1\n. G\n", 'for the game "maze"'),
        ("classic", "0 0 0\n0 1 2\n0 0 3", "--rules robot or --rules race"),
        ("uci", "4 4\n1 1\n2 2\n2\n1 2\n", "line 5: the file ends before pit 2 of 2"),
        ("uci", "4 4\n1 x\n2 2\n0\n", 'line 2: expected a whole number, found "x"'),
        ("uci", "4 4\n1\n2 2\n0\n", "line 2: expected two numbers for the wumpus"),
        ("uci", "4 99999\n1 1\n2 2\n0\n", "line 1: a board's sides run from 1 to 64"),
        ("uci", "4 4\n1 1\nfour two\n0\n", 'line 3: expected a whole number, found "four"'),
        ("wsu", "size 4\nwumpus 1 3\ngold 5 1", 'line 3: "gold" at (5,1) is outside the 4x4 board'),
        ("wsu", "size 4\nwumpus 1 3\ngold 2 2\npot 3 3", 'Did you mean "pit"?'),
        ("wsu", "size 4\nwumpus 1 3", "has no gold"),
        ("wsu", "pit 2 2\nsize 4\nwumpus 1 3\ngold 2 3", 'line 1: "pit 2 2" looks like part of the world'),
        ("classic", "NEW 4\nW 2 2\nG 2 3\n", 'line 1: this map has no "END"'),
        ("robot", "eexe\neeee\neege", 'line 1: "x" at column 3'),
        ("robot", "0 0\n0 4", 'line 2: "4" at column 2 is not one of: 0 1 2 3'),
        ("classic", ",,P\nW,,\n,G,", 'line 1: column 1 is empty; write "." there'),
        ("classic", "fogwalk cave 1\n\t\tP\n\tG\t", "line 2: column 2 is empty"),
        ("classic", "pit . .\n. W G\n. . .", 'line 1: "pit" at column 1'),
        ("classic", "# . .\n. W G\n. . .", 'line 1: "#" at column 1'),
        ("classic", "fogwalk cave v2\n. G", "version 1, not v2"),
        ("classic", "NEW 4\nW 2 2\nG 2 3\nP 1 2 P 3 3\nEND", "line 4: too many numbers"),
        ("classic", '{"rules": "classic"}', "`fogwalk replay` reads records"),
        ("wsu", "sise 4\nwumpus 1 3\ngold 2 3", 'line 2: "size" and a number must come before'),
        ("robot", "0,,1\n0,3,\n0,,2", 'line 1: column 2 is empty; write "0" there'),
        ("robot", ",1,0\n,3,2\n,0,0", "line 1: this grid is 3x3 with its blank rows and columns, and 2x3"),
        ("robot", "0\t1\t\n0\t3\t\n0\t2\t", 'and 2x3 without; write "0" in their cells'),
        ("robot", "0;0;2\n;;\n0;3;0", "and 3x2 without"),
        ("robot", ",,\n0,0,2\n0,3,0", "and 3x2 without"),
        ("classic", ",,\n,W,G\n,,", "and 2x1 without"),
        ("classic", "P\n\tW\n\t\tG", "line 2: column 1 is empty"),
        ("robot", "0,1\n,3,0\n0,,2", "line 2: column 1 is empty"),
        ("robot", "|0| |2|\n| |0|3|", "line 1: column 2 is empty"),
        ("robot", "0 0 2; 0 3 0; 0 0 0", "put each row on a line of its own"),
        ("robot", ",A,B,C\n1,0,0,2\n2,0,3,0\n3,0,0,0", "the first column numbers the rows"),
        ("robot", "NaN,0,1\n0,3,2\n0,0,0", 'line 1: "NaN" at column 1 is not one of: 0 1 2 3'),
        ("robot", "0,0,1\n#N/A,3,2\n0,0,0", 'line 2: "#N/A" at column 1'),
        ("robot", "OOO1\n0320\n0000", 'line 1: "O" at column 1'),
        ("robot", "001\n032\nby me", 'line 3: "by" at column 1'),
        ("robot", "0,1,2\n0,3,2\n0,0,0", "line 1: the first row numbers the columns"),
        ("robot", "1,0,0\n2,0,2\n3,0,3", "line 1: the first column numbers the rows"),
        ("robot", "[[0, 0, 1],\n 0, 0, 0],\n [0, 2, 3]]", "each row in brackets of its own"),
        ("robot", "[[0, 0, 1],\n [0, 2, 3],", "each row in brackets of its own"),
        ("robot", "[0, 1, 2, 0]", "each row in brackets of its own"),
        ("robot", "0,0;2,0\n0,0;1,0", "save it without decimals"),
        ("race", "1 0\n2 0", "both starting corners must be empty"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(rules, text, message):
    with pytest.raises(InputError) as refusal:
        read(rules, text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "formats"),
    [("classic", "fogwalk uci wsu bth"), ("robot", "numbers letters uci"), ("race", "fogwalk numbers")],
)
def test_what_is_written_is_read_back(name, formats):
    rules = find_rules(name)
    for seed in range(50):
        board = rules.generate(Random(seed))
        assert all(read(name, rules.write(board, format)) == [board] for format in formats.split())


@pytest.mark.parametrize("size", ["1x3", "3x1", "2x2", "2x4", "2x5"])
@pytest.mark.parametrize(
    ("name", "format"), [("classic", "fogwalk"), ("robot", "numbers"), ("robot", "letters")]
)
def test_narrow_boards_are_not_taken_for_another_format(name, format, size):
    rules = find_rules(name).with_options(size=size)
    for board in (rules.generate(Random(seed)) for seed in range(20)):
        assert read(name, rules.write(board, format)) == [board]


def test_a_format_refuses_what_it_cannot_hold():
    with pytest.raises(InputError, match="square boards only"):
        find_rules("classic").write(read("classic", ". W G\n. . .")[0], "wsu")


@settings(max_examples=600)
@given(
    st.sampled_from(FILES),
    st.integers(0, 60),
    st.integers(0, 4),
    st.text("0123456789-.,[]#\n \tPWGeh\0é", max_size=6),
)
def test_damage_gives_a_world_or_a_clear_error(file, at, cut, inserted):
    rules, text = file
    try:
        boards = read(rules, text[:at] + inserted + text[at + cut :])
    except InputError as error:
        assert str(error).startswith("cave.txt")
    else:
        assert all(read(rules, find_rules(rules).write(board)) == [board] for board in boards)


@pytest.mark.parametrize(
    ("rules", "folder", "count"),
    [
        ("uci", "uci/worlds", 2000),
        ("wsu", "wsu/worlds", 29),
        ("classic", "bth", 204),
        ("robot", "robot/boards", 10),
    ],
)
def test_every_real_file_loads(corpus, rules, folder, count):
    notes = []
    assert len(read_worlds(find_rules(rules), [corpus / folder], notes.append)) == count
    assert sum("dropped" in note for note in notes) == (rules == "uci")


@pytest.mark.parametrize("name", ["uci", "classic", "wsu", "robot", "race", "bth", "uic", "hcmus"])
def test_a_generated_uci_file_reads_as_one_with_a_blank_line_does(name):
    """The blank line sends it the long way, which makes notes and explains errors."""

    def reading(text):
        source = Source(text)
        try:
            return find_rules(name).read(source), source.notes
        except InputError as error:
            return str(error)

    dice = Random(1)
    for _ in range(300):
        cells = [f"{dice.randrange(5)}\t{dice.randrange(4)}" for _ in range(dice.randrange(2, 7))]
        count = len(cells) - dice.choice([2, 2, 2, 1, 3])
        text = "\r\n".join([f"{dice.choice([4, 5, 5, 999])}\t4", *cells[:2], str(count), *cells[2:], ""])
        assert reading(text) == reading(text + "\r\n")
