"""Each choice in docs/reference/sweeper.md, as a picture. Moves are n, e, s, w; a capital is a shot."""

import pytest

from fogwalk import play
from fogwalk.catalog import find_bot
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from fogwalk.wumpus.bots.sweeper import History
from fogwalk.wumpus.rules.robot import ROBOT
from tests.wumpus.oracle import board_of, known


def swept(picture):
    record = play("robot", "sweeper", world=board_of("robot", picture))
    letters = [
        action[6].upper() if " " in action else action[0] for action in record.actions if action != "stop"
    ]
    return "".join(letters), record.outcome


def history(picture, walk):
    knowledge = known("robot", picture, walk)
    history = History(knowledge.size)
    for cell, reading in knowledge.readings.items():
        history.save(cell, reading)
    return history


@pytest.mark.parametrize(
    ("choice", "picture", "moves", "outcome"),
    [
        ("right, back to the left, up", ". . . / . . . / . . .", "eewwneewwneewweewwss", "left"),
        ("it backs off one cell, and turns back there", "G . . . / . . . . / . . . P", "eewwnnss", "won"),
        ("up is tried further right", "P . G / . . . / . . .", "eewwnsenenswsw", "won"),
        ("at a glitter, forward first", ". . . / . . G", "eeww", "won"),
        ("then the other neighbours; home without the loops", ". G . / . . .", "eewnsw", "won"),
        ("gold is looked for below, too", ". . . . / . . W G", "ewneeSesnwwws", "won"),
        ("two stenches: shoot, and go on", "G . . / . W . / . . .", "ewnEnss", "won"),
        ("two breezes clear the cell beyond", ". . G / . . . / . P . / . . .", "ewnsnnewneewwsss", "won"),
        ("a warning on the start leaves nowhere to go", ". G / . P", "", "left"),
    ],
)
def test_choices(choice, picture, moves, outcome):
    assert swept(picture) == (moves, outcome), choice


class TestWhereItsMarkingGoesWrong:
    """tests/wumpus/test_reasons.py shows the sound belief getting each of these right."""

    def test_the_gold_is_marked_as_a_pit(self):
        picture = "P . . / . G W / . . P"
        assert history(picture, "east west north").marked["pit"] == {(1, 1)}
        assert swept(picture) == ("ewnn", "died")
        assert play("robot", "safe", world=board_of("robot", picture)).outcome == "won"

    def test_a_second_pit_is_marked_safe(self):
        picture = ". P G . / . . P W"
        assert history(picture, "east west north").is_safe((2, 0))
        assert swept(picture) == ("ewnsee", "died")

    def test_the_gold_is_marked_as_the_wumpus(self):
        marked = history(". . . / . G . / . . W", "east west north north east east south").marked
        assert marked["wumpus"] == {(1, 1), (2, 0)}

    def test_the_wumpus_is_marked_as_the_gold(self):
        marked = history(". . . / . W . / . . G", "east west north north east east south").marked
        assert marked["gold"] == {(1, 1), (2, 0)}

    def test_gold_below_the_path_is_never_reached(self):
        picture = "W . . . / . . . . / . . . . / . . P G"
        assert swept(picture)[1] == "left"
        assert play("robot", "safe", world=board_of("robot", picture)).outcome == "won"


@pytest.mark.parametrize(
    ("size", "pits"), [("4x4", 0.15), ("9x2", 0.1), ("1x6", 0), ("8x8", 0.05), ("20x20", 0.01)]
)
def test_it_always_ends_its_game(size, pits):
    outcomes = {play("robot", "sweeper", seed=seed, size=size, pits=pits).outcome for seed in range(150)}
    assert {"won"} <= outcomes <= {"won", "left", "died"}


def test_its_notes_show_its_marks_and_its_errand():
    loop = PlayLoop(
        ROBOT, WorldSource(world=board_of("robot", "G . . / . P . / . . .")), [find_bot("robot", "sweeper")]
    )
    for _ in "ewns":
        loop.turn()
    notes = loop.bots[0].notes()
    assert notes.marks == {(0, 2): ("safe",), (1, 1): ("pit",), (2, 0): ("safe",)}
    assert notes.text == "Looking for the gold beside the glitter"
