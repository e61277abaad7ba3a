"""The advisor drives the firmware's end of the link over a real pseudo-terminal."""

import os
from itertools import count
from random import Random

import pytest

from fogwalk.core.files.text import Source
from fogwalk.core.grid import EAST
from fogwalk.robot import brain
from fogwalk.robot.advisor import Advisor
from fogwalk.robot.link import LinkError, drive, framed, open_link
from fogwalk.robot.log import read_log, to_text
from fogwalk.wumpus.rules.robot import ROBOT
from tests.robot.rigs import Robot, by_hand, wrong_runs
from tests.support import fogwalk, json_lines, lacking
from tests.wumpus.oracle import board_of

BOARD = board_of("robot", ". . . G / . . . . / . W . . / . . P .")


@pytest.fixture
def robot():
    if not hasattr(os, "openpty"):
        lacking("a pseudo-terminal")
    robot = Robot()
    robot.place(BOARD)
    return robot


@pytest.fixture
def link(robot):
    with robot.plugged_in() as port, open_link(port, 115200, timeout=0.05) as link:
        yield link


def finish(advisor, link, changed=lambda: None):
    drive(advisor, link, changed, lambda: "home")


def test_both_ends_use_the_standard_checksum():
    assert framed("123456789") == brain.framed(b"123456789") == b"123456789*29B1"


def test_200_boards_with_one_line_in_ten_spoiled(robot):
    robot.noise = 0.1
    assert wrong_runs(robot, [ROBOT.generate(Random(seed)) for seed in range(200)]) == []
    assert 0.09 < robot.spoiled / robot.lines < 0.11


def test_a_crash_after_any_command_repeats_no_move(robot, link):
    ask, saved = link.ask, []
    for fatal in count():
        asked = count()

        def ask_and_crash(request, asked=asked, fatal=fatal):
            answer = ask(request)
            if next(asked) == fatal:
                raise KeyboardInterrupt
            return answer

        robot.place(BOARD)
        advisor, link.ask = Advisor(ROBOT, EAST), ask_and_crash
        try:
            finish(advisor, link, lambda advisor=advisor: saved.append(to_text(advisor)))
            break
        except KeyboardInterrupt:
            finish(read_log(Source(saved[-1])), link)
        assert robot.referee.commands == by_hand(BOARD)[1].commands
    assert fatal > 20


def test_a_second_run_is_not_taken_for_a_repeat(robot, link):
    for _ in range(2):
        robot.referee.follow([])
        finish(Advisor(ROBOT, EAST), link)
        assert robot.referee.game.outcome == "won"


def test_a_false_reading_is_asked_for_again(robot, link):
    robot.misreadings = ["undo", 8]
    finish(Advisor(ROBOT, EAST), link)
    assert robot.referee.game.outcome == "won"
    robot.misreadings = [8] * 3
    with pytest.raises(LinkError, match=r"3 times. 8 \(gold\) cannot be true at \(1,1\)"):
        finish(Advisor(ROBOT, EAST), link)


def test_a_robot_that_restarts_is_not_driven_blind(robot, link):
    advisor = Advisor(ROBOT, EAST)
    with pytest.raises(LinkError, match=r"Put it on \(2,1\), facing east"):
        finish(advisor, link, lambda: advisor.readings and robot.restart())
    assert robot.referee.commands == []
    robot.do("forward")
    finish(advisor, link)
    assert robot.referee.commands == by_hand(BOARD)[1].commands


def test_silence_ends_in_a_message(robot, link):
    link.longest_wait = 0.1
    robot.spoil = lambda line: b""
    with pytest.raises(LinkError, match='did not answer "read 1"'):
        finish(Advisor(ROBOT, EAST), link)


def test_the_command_drives_a_robot_and_asks_about_risks(robot, tmp_path):
    robot.place(board_of("robot", ". . . G / . . . . / P . . . / . . . ."))
    with robot.plugged_in() as port:
        lines = json_lines("advise", "--port", port, "--resume", tmp_path / "run", input="risk\n")
    assert [line["expects"] for line in lines] == ["reading", "choice", "reading", "nothing"]
    assert robot.referee.commands == ["turn left", "forward"]
    assert json_lines("replay", tmp_path / "run")[0]["outcome"] == "died"


def test_a_missing_port_is_named(tmp_path):
    done = fogwalk("advise", "--port", tmp_path / "ttyNONE", status=2, cwd=tmp_path)
    assert "ttyNONE: cannot open this port" in done.stderr
    assert list(tmp_path.iterdir()) == []
