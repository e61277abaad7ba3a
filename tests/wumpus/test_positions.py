from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.wumpus.formats.positions import read_puzzles
from fogwalk.wumpus.review.positions import puzzle_hint

PLAIN = "? ? ?\nB ? ?\n. B ?\n"


def read(data):
    return [puzzle[:3] for puzzle in read_puzzles(Source(data, "p.txt"))]


@pytest.mark.parametrize(
    "data",
    [
        "???\nB??\nOB?",
        "Week 3, question 2\n\n?\t?\t?\r\nb\t?\t?\r\n\r\no\tb\t?\r\n",
        '# a comment\n"?";"?";"?";;\n"B";"?";"?";;\n".";"B";"?";;\n;;;;\n',
        PLAIN.encode("utf-16"),
        "1\n3 3\n0.2\n???\nB??\nOB?\n",
        "Lab two\n1;;\n3;3;\n0,20;;\n?;?;?\nB;?;?\nO;B;?\n",
        "3 3\n.2\n???\nB??\nOB?\n",
    ],
)
def test_however_it_is_saved_it_reads_the_same(data):
    assert read(data) == read(PLAIN)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("? ? ?\nB X ?", 'line 2: "X" at column 2 is not one of'),
        ("? x y\nB ? ?", 'line 1: "x" at column 2'),
        ("?xy\nB??", 'line 1: "x" at column 2'),
        ("? ? ?\nB ?", "line 2: this row has 2 cells, but the position is 3 wide"),
        (",,?\nS,,\n,B,", "line 1: column 1 is empty"),
        ("Stench ? ?\n. B ?", 'line 1: "Stench" at column 1'),
        ("fogwalk cave 1\n. G", "this is a world"),
        ("?" * 101, "sides of 1 to 100"),
        ("Dear diary", "not a typed position"),
        ("2\n1 2\n0.2\nB?", "ends before grid 2 of 2"),
        ("1\n2 2\n0.2\nB?", "ends after 1 of its 2 rows"),
        ("1\n1 2\n20\nB?", "line 3: expected the chance of a pit"),
        ("1\n1 2\nnan\nB?", "line 3: expected the chance of a pit"),
        ("1\n0 2\n0.2\nB?", "line 2: expected the rows and columns of grid 1"),
        ("1\n1 2\n0.2\nB?\n??", "line 5: this line comes after the last grid"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from([*"???.OBS 012,-x#\n\n\n", "BS", "0.2\n", "1\n2 2\n", "1 1\n1\n"])).map("".join)
)
def test_any_text_is_explained_or_refused(text):
    with suppress(InputError):
        for puzzle in read_puzzles(Source(text)):
            assert len(puzzle_hint(puzzle).to_json()["pit"]) == puzzle.size.height
