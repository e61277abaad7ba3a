import pytest

import fogwalk
from fogwalk.wumpus.rules.robot import ROBOT
from fogwalk.wumpus.rules.world import Reading

BOARD = """
    . . .
    . W P
    . . G
"""


def after(*actions):
    game = ROBOT.start(fogwalk.read_world(ROBOT, BOARD))
    for action in actions:
        game.step(action)
    return game


def test_gold_is_sensed_next_door_until_it_is_picked_up():
    assert after("east").percept.number == 2 + 4
    assert after("east", "east").percept.number == 1 + 8
    assert after("east", "east", "west").percept.number == 2


def test_reaching_the_start_with_the_gold_wins():
    assert after("east", "east", "west", "west").result()[:2] == ("won", 996)


def test_the_arrow_reaches_the_next_cell_and_takes_the_stench_away():
    assert not after("east", "shoot north").percept.stench
    assert after("east", "shoot north", "north").outcome is None
    assert after("shoot north", "east", "shoot north").percept.stench


@pytest.mark.parametrize("actions", [["west"], ["east", "north"], ["east", "east", "north"]])
def test_the_edge_the_wumpus_and_a_pit_are_fatal(actions):
    assert after(*actions).result()[:2] == ("died", -1000 - len(actions))


def test_stopping_counts_only_on_the_start():
    assert after("stop").outcome == "left"
    assert after("east", "stop").outcome is None


def test_readings_and_numbers_agree():
    assert [Reading.from_number(number).number for number in range(16)] == list(range(16))
    assert Reading.from_number(5) == Reading(breeze=True, glitter=True)


def test_a_board_with_two_things_in_a_cell_is_refused():
    with pytest.raises(fogwalk.InputError, match=r"\(2,2\) holds pit and gold"):
        fogwalk.read_world("robot", ". PG\n. W")


def test_the_true_board_shows_glitter_where_the_robot_has_not_been():
    assert "glitter" in after().scene().marks[1, 0]
    assert (1, 0) not in after().scene(0).marks
