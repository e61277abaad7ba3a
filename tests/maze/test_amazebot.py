import pytest

from fogwalk.catalog import find_rules
from fogwalk.core.errors import IllegalAction, InputError
from fogwalk.maze.formats import FORMATS
from fogwalk.maze.rules.amazebot import AMAZEBOT
from tests.maze.pictures import after

BEND = """
    S#G
    ...
"""
HALL = """
    facing east
    S.......#
    R#......G
"""


@pytest.mark.parametrize(
    ("action", "cost", "ok", "cell"),
    [
        ("south", 8, True, (0, 0)),
        ("east", 12, False, (0, 1)),
        ("north", 12, False, (0, 1)),
        ("look south", 4, True, (0, 1)),
        ("look east", 4, False, (0, 1)),
        ("position", 1, None, (0, 1)),
    ],
)
def test_2016_prices(action, cost, ok, cell):
    game = after("amazebot", BEND, action)
    assert (game.percept.energy, game.percept.ok, game.cell) == (10_000 - cost, ok, cell)


def test_the_score_is_the_energy_left_on_entering_the_goal():
    assert after("amazebot", BEND, "south, east, east, north").result() == ("won", 9968, 4, {"energy": 32})


def test_a_move_that_leaves_nothing_is_made():
    assert after("amazebot", BEND, "south, east, east, north", battery=32).outcome == "won"


def test_an_action_that_costs_more_than_is_left_is_not_made():
    game = after("amazebot", BEND, "south, east, east, north", battery=31)
    assert (game.cell, game.result()) == ((2, 0), ("exhausted", 0, 4, {"energy": 31}))
    assert after("amazebot", BEND, "east", battery=11).outcome == "exhausted"


def test_stopping_or_faulting_forfeits_the_battery():
    assert after("amazebot", BEND, "stop").result() == ("exhausted", 0, 1, {"energy": 10_000})
    game = after("amazebot", BEND, "south")
    assert game.result().extras == {"energy": 8}
    game.forfeit()
    assert game.result() == ("fault", 0, 1, {"energy": 10_000})


def test_a_start_in_the_goal_has_won():
    assert after("amazebot", "*.").result() == ("won", 10_000, 0, {"energy": 0})


def test_people_see_coordinates_from_the_top_left():
    assert after("amazebot", BEND, "south").scene().status == {"battery": 9992, "at": "(0,1)"}


def test_fog_hides_all_that_was_not_sensed():
    scene = after("amazebot", "S#.#\n.#.G", "look east, south").scene(0)
    assert scene.seen == {(0, 1), (1, 1), (0, 0), (3, 0)}
    assert scene.marks == {(0, 1): ("start",), (1, 1): ("wall",), (3, 0): ("goal",)}


@pytest.mark.parametrize("options", [{"battery": 0}, {"battery": "9"}, {"family": "round"}, {"family": []}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError):
        find_rules("amazebot").with_options(**options)


def test_another_year_s_action_is_illegal():
    with pytest.raises(IllegalAction, match="sprint"):
        after("amazebot", BEND, "sprint")


@pytest.mark.parametrize(
    ("actions", "cost", "answer", "cell"),
    [
        ("forward", 6, {"ok": True}, (1, 1)),
        ("backward", 12, {"ok": False}, (0, 1)),
        ("forward, backward, direction", 13, {"heading": "east"}, (0, 1)),
        ("left, direction", 5, {"heading": "north"}, (0, 1)),
        ("around, wait, direction", 8, {"heading": "west"}, (0, 1)),
        ("right, next position", 5, {"position": (0, 0)}, (0, 1)),
        ("look left", 2, {"ok": False}, (0, 1)),
        ("look right", 2, {"ok": True}, (0, 1)),
        ("look far", 5, {"count": 7}, (0, 1)),
        ("sprint", 15, {"ok": True, "count": 5}, (5, 1)),
        ("sprint, sprint", 75, {"ok": False, "count": 2}, (7, 1)),
        ("sprint, scan", 18, {"count": 5}, (5, 1)),
        ("pick up", 10, {"ok": False}, (0, 1)),
        ("right, forward, scan", 13, {"count": 0}, (0, 0)),
        ("right, forward, pick up", -980, {"ok": True}, (0, 0)),
        ("right, forward, pick up, pick up, scan", -967, {"count": -1}, (0, 0)),
    ],
)
def test_2012_prices_and_answers(actions, cost, answer, cell):
    game = after("amazebot-2012", HALL, actions)
    given = {key: value for key, value in game.percept._asdict().items() if value is not None}
    assert (given, game.cell, game.known().cell) == ({"energy": 10_000 - cost, **answer}, cell, cell)


def test_a_sprint_stops_in_the_goal_at_the_unblocked_price():
    game = after("amazebot-2012", "facing east\nS.G#", "sprint")
    assert (game.outcome, game.score, game.cell) == ("won", 9985, (2, 0))


@pytest.mark.parametrize(("gap", "reading"), [(10, 11), (11, -1)])
def test_a_scan_reaches_eleven_cells_through_walls(gap, reading):
    assert after("amazebot-2012", f"GS{'#' * gap}R", "scan").percept.count == reading


def test_the_fog_hides_the_recharger_until_a_scan_finds_it():
    assert (0, 0) not in after("amazebot-2012", HALL, "right, forward").scene(0).marks
    assert after("amazebot-2012", HALL, "right, forward, scan").scene(0).marks[0, 0] == ("recharger",)


def test_free_actions_cannot_go_on_for_ever():
    game = after("amazebot-2012", HALL, battery=50)
    for _ in range(2000):
        if game.outcome is None:
            game.step("wait")
    assert game.outcome == "exhausted"


def test_the_rules_name_every_format():
    assert tuple(FORMATS) == AMAZEBOT.FORMATS
