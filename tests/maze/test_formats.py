import os
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.core.grid import EAST
from fogwalk.core.world_source import read_worlds, save_world
from fogwalk.maze.formats import read_mazes
from fogwalk.maze.formats.movingai import octile_length
from fogwalk.maze.rules.world import room
from tests.maze.pictures import maze, read

AMAZEBOT, MOUSE = find_rules("amazebot"), find_rules("micromouse")
BLOCKS = find_rules("amazebot-2012").generate(Random(1))
THIN = MOUSE.generate(Random(1))

MOHAWK = (
    "amazebot2011maze\n#-####\n--####\n-#####\n--####\nstart = (0,0,EAST)\ngoal = (2,0)\nrecharger = (0,3)\n"
)
DRAWING = "o---o---o---o\n|         G |\no   o---o   o\n| S |       |\no---o---o---o\n"
NUM = "0 0 0 1 1 1\n0 1 1 0 0 1\n1 0 0 1 1 1\n1 1 1 1 0 0\n"
MOVINGAI = "type octile\nheight 3\nwidth 5\nmap\n.@.S.\n@T.W.\nOGG@O\n"
SCENARIO = (
    "version 1\n0\tmaps/a b.map\t5\t3\t1\t2\t4\t0\t5\n0 a b.map 5 3 1 0 4 0 3.00\n0 a b.map 5 3 2 0 2 0 0\n"
)
PICTURE = "fogwalk maze 1\nfacing east\nS.#R\n#..G\n"
TEXTS = [MOHAWK, DRAWING, NUM, MOVINGAI, PICTURE, f"fogwalk maze 1\nfacing south\n{DRAWING}"]


def as_it_is(data):
    return read_mazes(Source(data, "m.txt"), 64)


def test_amazebot_files_count_from_the_top_and_clear_the_start_and_goal():
    world = read("amazebot", MOHAWK)
    assert world == maze("amazebot", "facing east\nS.GGGG\n..GGGG\n.#GGGG\nR.GGGG")
    assert (world.start, world.heading, world.goal) == ((0, 3), EAST, room((2, 0), 4))


def test_missing_amazebot_settings_take_the_contest_s_defaults_with_a_note():
    source = Source("amazebot2012maze\n" + f"{'-' * 44}\n" * 44)
    (world,) = AMAZEBOT.read(source)
    assert (world.start, min(world.goal), world.recharger) == ((0, 43), (40, 0), (43, 43))
    assert len(source.notes) == 3


def test_a_drawing_s_marks_are_honoured_and_default_to_the_corner_and_centre():
    marked, plain = (
        read("micromouse", DRAWING),
        read("micromouse", DRAWING.replace("G", " ").replace("S", " ")),
    )
    assert (marked.goal, plain.goal, plain.start) == ({(2, 1)}, {(1, 0), (1, 1)}, (0, 0))
    assert (marked.is_open((0, 0), EAST), marked.is_open((1, 0), EAST)) == (False, True)


def test_a_map_alone_is_crossed_between_the_corners_of_its_largest_floor():
    assert read("amazebot", MOVINGAI) == maze("amazebot", ".#S..\n##.#G\n#..##")


def test_a_scenario_shares_its_map_and_leaves_out_blocked_rows(tmp_path):
    (tmp_path / "a b.map").write_text(MOVINGAI)
    (tmp_path / "s.scen").write_text(SCENARIO)
    notes = []
    first, second = (
        world_source.world for world_source in read_worlds(AMAZEBOT, [tmp_path / "s.scen"], notes.append)
    )
    assert (first.start, first.goal, second.goal) == ((1, 0), {(4, 2)}, {second.start})
    assert first.tiles is second.tiles
    assert notes == ["s.scen: rows that start or end on a blocked cell are left out"]
    (tmp_path / "a b.map").unlink()
    with pytest.raises(InputError, match=r'line 2: the map "a b\.map" is not in the same folder'):
        read_worlds(AMAZEBOT, [tmp_path / "s.scen"], notes.append)


@pytest.mark.parametrize(
    ("rules", "world", "format"),
    [(AMAZEBOT, BLOCKS, format) for format in ("fogwalk", "amazebot")]
    + [(MOUSE, THIN, format) for format in ("fogwalk", "micromouse", "maz", "num", "map")]
    + [(MOUSE, replace(THIN, start=(7, 7)), "micromouse"), (MOUSE, BLOCKS.as_thin(), "fogwalk")]
    + [(AMAZEBOT, THIN.as_blocks(), "fogwalk"), (AMAZEBOT, maze("amazebot", "*G#"), "fogwalk")],
)
def test_round_trips(rules, world, format):
    assert rules.read(Source(rules.write(world, format))) == [world]


def test_a_moving_ai_map_is_written_with_its_scenario(tmp_path):
    world = maze("amazebot", "#.G\nS..")
    save_world(AMAZEBOT, world, "movingai", tmp_path / "x.map")
    assert (tmp_path / "x.map.scen").read_text() == "version 1\n0\tx.map\t3\t2\t0\t1\t2\t0\t2.41421356\n"
    assert AMAZEBOT.read(Source.open(tmp_path / "x.map.scen")) == [world]
    assert AMAZEBOT.read(Source.open(tmp_path / "x.map")) == [world]


@pytest.mark.parametrize("name", ["Zoe\u0308\u2019s, v2.map", "week 3  final.txt"])
def test_a_map_of_any_name_keeps_its_route(tmp_path, name):
    world = maze("amazebot", "#.G\nS..")
    save_world(AMAZEBOT, world, "movingai", tmp_path / name)
    assert AMAZEBOT.read(Source.open(tmp_path / name)) == [world]


def test_a_scenario_names_its_map_in_utf_8_whatever_the_locale():
    as_in_the_c_locale = "\udcc3\udca9.map" if os.name == "posix" else "é.map"
    (text,) = AMAZEBOT.write_beside(maze("amazebot", "SG"), "movingai", as_in_the_c_locale).values()
    assert "\té.map\t" in text


@pytest.mark.parametrize(
    "rows", ["0 x.map 3 2 0 1 2 0 2\n" * 2, "0 y.map 3 2 0 1 2 0 2", "0 x.map 9 9 0 1 2 0 2"]
)
def test_a_map_beside_any_other_scenario_is_crossed_from_corner_to_corner(tmp_path, rows):
    save_world(AMAZEBOT, maze("amazebot", "#.G\nS.."), "movingai", tmp_path / "x.map")
    (tmp_path / "x.map.scen").write_text(f"version 1\n{rows}")
    source = Source.open(tmp_path / "x.map")
    assert AMAZEBOT.read(source)[0].goal == {(2, 0)} and "corner to corner" in source.notes[0]


def test_a_huge_maze_is_described_without_its_picture():
    one, other = (
        AMAZEBOT.describe(maze("amazebot", f"S{wall}G{'.' * 297}" + f"\n{'.' * 300}" * 299)) for wall in "#."
    )
    assert one != other and len(str(one)) < 300


@pytest.mark.parametrize(
    ("world", "format", "cause"),
    [
        (THIN, "amazebot", "thin walls"),
        (THIN, "movingai", "thin walls"),
        (BLOCKS, "num", "wall cells"),
        (BLOCKS, "movingai", "a goal of several cells, or a recharger"),
        (THIN.as_blocks(), "amazebot", "a 31x31 maze"),
        (replace(BLOCKS, recharger=None), "amazebot", "no recharger"),
        (read("micromouse", NUM), "maz", "a 2x2 maze"),
        (read("micromouse", DRAWING), "map", "a goal other than the centre"),
        (replace(THIN, start=(1, 1)), "num", "a start other than"),
        (replace(THIN, heading=EAST), "micromouse", "facing east"),
        (THIN, "mazz", 'Did you mean "maz"'),
    ],
)
def test_what_a_format_cannot_hold_is_refused(world, format, cause):
    with pytest.raises(InputError, match=cause):
        MOUSE.write(world, format)


def test_each_kind_of_maze_becomes_the_other():
    assert read("amazebot", DRAWING) == maze("amazebot", "....G\n.###.\nS#...")
    assert THIN.as_blocks().goal == room((14, 14), 3)
    assert maze("micromouse", "S#\n.G") == read(
        "micromouse", "+---+---+\n| S |   |\n+   +---+\n|     G |\n+---+---+"
    )


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: "\ufeff" + text.replace("\n", "  \n\n").rstrip(),
        lambda text: "Week 3, the maze\n\n  " + text.replace("\n", "\n  "),
        lambda text: f"```text\n{text}```\n",
        str.upper,
        str.lower,
    ],
)
def test_a_file_means_the_same_however_it_was_saved(text, saved):
    assert as_it_is(saved(text)) == as_it_is(text)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "the file is empty"),
        ("S.#\n#.G#", 'line 1: .* put "fogwalk maze 1" above it'),
        (PICTURE.replace("#..G", "#.xG"), 'line 4: "x" at column 3 is not one of'),
        (PICTURE.replace("#..G", "#.G"), "line 4: this row has 3 cells, but the maze is 4 wide"),
        (PICTURE.replace("#..G", "#.SG"), "line 4: a second start at column 3"),
        ("fogwalk maze 1\nS,,#\n,#,G", 'line 2: column 2 is empty; write "." there'),
        ("fogwalk maze 1\nS,.,\n#,G,\n.,.,", "3x3 with its blank rows and columns, and 2x3 without"),
        ("fogwalk maze 1\nS #G\n## G", "line 3: this row has a gap"),
        ("amazebot2012maze\n#;;#\n;#;#", 'line 2: column 2 is empty; write "-" there'),
        (PICTURE.replace("G", "."), "mark the goal"),
        (PICTURE.replace("east", "eats"), 'line 2: .*Did you mean "east"'),
        (PICTURE.replace("maze", "cave"), 'for the game "cave"'),
        (MOHAWK.replace("-#####", "-####"), "line 4: this row has 5 cells"),
        (MOHAWK.replace("(2,0)", "(3,0)"), "line 7: the 4x4 goal room does not fit"),
        (MOHAWK.replace("(0,3)", "(0,4)"), r"line 8: the recharger \(0,4\) is outside"),
        (MOHAWK.replace("(0,0,", "(3,0,"), "line 6: the start lies in the goal"),
        (MOHAWK.replace(",EAST", ""), "line 6: expected something like"),
        ("amazebot2012maze\n" + f"{'-' * 44}\n" * 30, "line 31: the maze has 30 rows"),
        (DRAWING.replace("| S |  ", "| S  | "), "line 4: expected S, G or a space at column 6"),
        (DRAWING.replace("| S |  ", "| S | "), "line 4: this line has 12 characters"),
        (DRAWING[:-14], "line 4: the drawing stops here"),
        (DRAWING[:-5] + "   o", "line 5: the outer wall has a gap"),
        (NUM.replace("1 0 0 1 1 1", "1 0 0 1 1 0"), r"line 3: the west side of \(1,0\) disagrees"),
        (NUM.replace("0 0 0 1 1 1", "0 0 0 1 0 1"), "line 1: .* a gap in the outer wall"),
        (NUM[:-12], r"the cell \(1,1\) of this 2x2 maze has no line"),
        (NUM + NUM, "line 5: .* was given on line 1 too"),
        (NUM + "99999 0 1 1 1 1", "line 5: .* from 0 to 63"),
        (bytes([14] * 255), "256 bytes, but this has 255"),
        (bytes([7] * 256), "a .maz goes up each column"),
        (MOVINGAI[:-6], "line 6: the map has 2 rows, but its height is 3"),
        (MOVINGAI.replace("width 5", "width 99999999"), "sides are 1 to 64"),
        (SCENARIO, "line 2: a scenario needs its map"),
    ],
)
def test_a_malformed_file_is_explained(data, message):
    with pytest.raises(InputError, match=message):
        as_it_is(data)


@settings(max_examples=150)
@given(st.sampled_from([*TEXTS, SCENARIO]), st.data())
def test_a_damaged_file_is_refused_or_read_as_a_playable_maze(text, data):
    for _ in range(data.draw(st.integers(1, 3))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 15))
        text = text[:at] + data.draw(st.text('#-.|o+ SGR*019=(,"\n\té', max_size=3)) + text[at + cut :]
    worlds = []
    with suppress(InputError):
        worlds = as_it_is(text)
    for world in worlds:
        assert as_it_is(MOUSE.write(world)) == [world]
        assert (AMAZEBOT.least_energy(world) is not None) == world.solvable()


def test_emptier_mazes_lose_walls_by_halves():
    emptier = [AMAZEBOT.write(world).split()[-1] for world in AMAZEBOT.smaller(maze("amazebot", "S##G"))]
    assert emptier == ["S..G", "S.#G", "S#.G"]


def test_a_maze_shows_in_a_notebook():
    assert all(world._repr_svg_().startswith("<svg") for world in (BLOCKS, THIN))


def test_every_real_file_loads_and_survives_a_round_trip(corpus):
    notes = []
    for rules, folder, formats in (
        (AMAZEBOT, "amazebot", ("fogwalk", "amazebot")),
        (MOUSE, "micromouse", ("fogwalk", "micromouse")),
    ):
        for world_source in read_worlds(rules, sorted((corpus / folder).iterdir()), notes.append):
            for format in formats:
                assert rules.read(Source(rules.write(world_source.world, format))) == [world_source.world], (
                    world_source.name
                )
    assert all("the file is empty" in note or "unreachable" in note for note in notes)


def test_each_real_binary_maze_equals_its_text_twin(corpus):
    binaries = sorted((corpus / "micromouse" / "twins").glob("*.maz"))
    assert binaries
    for path in binaries:
        (twin,) = MOUSE.read(Source.open(path.with_suffix(".txt")))
        assert MOUSE.read(Source.open(path)) == [twin]
        assert MOUSE.write(twin, "maz") == path.read_bytes()


def test_real_scenarios_load_and_their_lengths_are_ours(corpus):
    assert len(read_worlds(AMAZEBOT, [corpus / "movingai"], lambda note: None)) > 12_000
    source = Source.open(corpus / "movingai" / "den312d.map.scen")
    for world, line in list(zip(AMAZEBOT.read(source), source.lines[1:], strict=True))[::40]:
        assert octile_length(world, *world.goal) == pytest.approx(float(line.fields[-1]), abs=1e-3)
