"""World files with several wumpuses and golds, a start, or a seed."""

from random import Random

import pytest

from fogwalk import InputError, Size, Source
from fogwalk.catalog import find_rules
from fogwalk.wumpus.formats import FORMATS
from fogwalk.wumpus.formats.rule_file import read_rules
from fogwalk.wumpus.rules.world import Board

HCMUS = find_rules("hcmus")
TWO = read_rules(Source("[board]\nwumpuses = 2\ngolds = 2\npit_count = 1", "two.toml"))
MOVING = read_rules(Source("[movement]\nwumpus_moves_every = 3", "moving.toml"))
BOARD = Board(Size(3, 3), {(2, 0)}, {(0, 2), (2, 2)}, {(2, 2), (1, 1)})
MAP = "3\nW.S.WG\nS.G.BS\nA.B.P\n"


def read(rules, text):
    source = Source(text, "map.txt")
    (board,) = rules.read(source)
    return board, source.notes


@pytest.mark.parametrize(
    "text",
    [
        "fogwalk cave 1\nW . WG\n. G .\n. . P",
        "W,.,GW\n.,G,.\nA,.,P",
        "NEW 3\nW 1 3\nW 3 3\nG 3 3\nG 2 2\nP 3 1\nEND",
        "size 3\nwumpus 1 3\nwumpus 3 3\ngold 3 3\ngold 2 2\npit 3 1",
        MAP,
        MAP.lower().replace("\n", "\r\n\r\n").encode("utf-16"),
        "3\nW.-.W/G\n-.G.-\nA.-.P",
        "W.-.W,C\n-.C.-\n-.-.P",
    ],
)
def test_several_wumpuses_and_golds_are_read_in_every_format_that_holds_them(text):
    assert read(TWO, text) == (BOARD, [])


@pytest.mark.parametrize(
    ("rules", "formats"), [(TWO, "fogwalk bth hcmus lay"), (HCMUS, "fogwalk hcmus lay"), (MOVING, "fogwalk")]
)
def test_what_is_written_is_read_back_and_the_rest_is_refused(rules, formats):
    for board in (rules.generate(Random(seed)) for seed in range(30)):
        for format in FORMATS:
            try:
                text = rules.write(board, format)
            except InputError:
                assert format not in formats.split()
            else:
                again, notes = read(rules, text)
                assert (rules.describe(again), notes) == (rules.describe(board), [])


def test_the_rules_list_every_format():
    assert tuple(FORMATS) == TWO.FORMATS


def test_a_map_is_written_with_its_percepts():
    assert TWO.write(BOARD, "hcmus") == MAP


@pytest.mark.parametrize(
    ("rules", "board", "format", "cause"),
    [
        (TWO, BOARD, "uci", "holds one wumpus, and this world has 2 wumpuses"),
        (TWO, BOARD, "wsu", "holds one wumpus"),
        (HCMUS, Board(Size(2, 2), (), (), (), start=(1, 1)), "bth", r"cannot hold a start at \(2,2\)"),
        (MOVING, MOVING.generate(Random(1)), "lay", "cannot hold the seed"),
    ],
)
def test_a_format_says_what_it_cannot_hold(rules, board, format, cause):
    with pytest.raises(InputError, match=cause):
        rules.write(board, format)


@pytest.mark.parametrize(
    ("rules", "text", "message"),
    [
        (find_rules("classic"), MAP, "line 2: a second wumpus at (3,3); the rules classic have one"),
        (
            find_rules("classic"),
            ".,A\nW,G",
            "line 1: the start is at (2,2), but the rules classic start at (1,1)",
        ),
        (TWO, "G G G\n. W W", "line 1: one gold too many at (3,2); the rules two.toml have 2"),
        (HCMUS, "2\nP_G.-\nA.G", 'line 2: "P_G" is poisonous gas'),
        (HCMUS, "2\n-.W/h_p\nA.G", 'line 2: "h_p" is a healing potion'),
        (find_rules("classic"), "2\nW.W\nA.P_G,C", 'line 3: "P_G" is poisonous gas'),
        (HCMUS, "3\nW.-.-\nA.-.G", "line 3: this map has 2 rows, but its first line says 3"),
        (HCMUS, "2\nW.-.-\nA.G", "line 2: this row has 3 cells, but the map is 2x2"),
        (HCMUS, "2\nW.X\nA.-", 'line 2: "X" in cell 2 of this row'),
        (HCMUS, "2\nA.-\nA.G", "line 3: a second start"),
        (HCMUS, "2\n-.-\nAP.G", "starts on an empty cell"),
        (MOVING, "fogwalk cave 1\nseed x\n. W", 'line 2: expected "seed" and a whole number'),
        (MOVING, "seed 4\nfogwalk cave 1\n. W", 'line 1: "seed 4" looks like part of the world'),
        (TWO, "fogwalk = 1\n[board]\ngolds = 2", "this is a rule file, not a world"),
    ],
)
def test_a_world_that_is_wrong_or_does_not_fit_is_refused(rules, text, message):
    with pytest.raises(InputError) as refusal:
        read(rules, text)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("rules", "text", "note"),
    [
        (HCMUS, "2\n.G\nA.-", "the blank cell (1,2) was read as empty"),
        (HCMUS, "2\nB.G\nA.-", "B and S do not match the pits and wumpuses at (1,2)"),
        (HCMUS, "Map one\n2\n-.G\nA.-", "line 1 was skipped as a title"),
        (TWO, "G G P\n. . W", "a world has 1 wumpus, but two.toml tells bots of 2"),
    ],
)
def test_what_is_odd_gets_a_note(rules, text, note):
    assert note in read(rules, text)[1][0]


def test_real_maps_are_read_unless_they_have_gas(corpus):
    paths = sorted((corpus / "hcmus").iterdir())
    assert len(paths) == 8
    for path in paths:
        text = path.read_text()
        if "P_G" in text:
            with pytest.raises(InputError, match="gas or potions"):
                read(HCMUS, text)
        else:
            board, _ = read(HCMUS, text)
            assert [*map(len, (board.pits, board.wumpuses, board.golds))] == [*map(text.count, "PWG")]
            assert read(HCMUS, HCMUS.write(board, "hcmus")) == (board, [])
