from textwrap import dedent

import fogwalk
from fogwalk import Notes, Piece, Record, Scene, Size
from fogwalk.core.drawing.terminal import draw, fits
from fogwalk.wumpus.rules.cave import CLASSIC


def test_a_cave_shows_the_path_the_fog_and_the_odds():
    record = Record(CLASSIC, fogwalk.read_world(CLASSIC, ". W .\n. G P"), ("forward",))
    picture = draw(record.final().scene(0), Notes(heat={(2, 0): 0.556}), CLASSIC.label)
    assert "\n" + picture.plain + "\n" == dedent("""
           ┌─────┬─────┬─────┐
         2 │░░░░░│░░░░░│░░░░░│
           │░░░░░│░░░░░│░░░░░│
           ├─────┼─────┼─────┤
         1 │     →  ▶  │ 56% │
           │  S  │ G~! │     │
           └─────┴─────┴─────┘
              1     2     3
        """).replace("\n", "\n ").rstrip(" ")


def test_a_large_maze_is_cut_to_the_part_around_the_player():
    scene = Scene(
        Size(500, 500), {(301, 200): ("wall",)}, [Piece((300, 200), trail=[(298, 200), (300, 200)])]
    )
    picture = draw(scene, room=(14, 5), ascii_only=True).plain
    assert picture.splitlines() == [
        "+----------+",
        "|          |",
        "|. . @ ##  |",
        "|          |",
        "+----------+",
    ]


def test_cells_shrink_before_a_board_is_cut():
    scene = Scene(Size(7, 7), {(0, 6): ("gold",)})
    assert fits(scene, (80, 16))
    assert "G" in draw(scene, room=(80, 16)).plain
    assert not fits(scene, (80, 15))
