import subprocess
import sys
from collections import Counter

import pytest

from fogwalk import play
from fogwalk.core.grid import Size
from fogwalk.wumpus.bots.expert.robot import RobotExpert
from fogwalk.wumpus.rules.world import Board
from tests.wumpus.oracle import board_of
from tests.wumpus.robot_count import most_without_risk, outcome_chances


class Tested(RobotExpert):
    """As under the course's tester: one reading a cell, and none on the start."""

    __test__ = False

    def act(self, percept):
        knowledge = self.knowledge
        entered = knowledge.target(self.plan[0]) if self.plan else None
        return super().act(percept if entered in knowledge.frontier else None)


@pytest.mark.parametrize(("size", "pits"), [("4x4", 0.15), ("6x5", 0.1), ("1x5", 0), ("3x3", 0.4)])
def test_it_never_dies_and_wins_every_board_that_safe_wins(size, pits):
    pairs = Counter(
        tuple(play("robot", bot, seed=seed, size=size, pits=pits).outcome for bot in ("safe", "expert"))
        for seed in range(400)
    )
    assert pairs.keys() <= {("won", "won"), ("left", "won"), ("left", "left")}
    assert pairs["left", "won"] > 0 or size == "1x5"


@pytest.mark.parametrize(
    ("size", "pits"),
    [(Size(3, 3), 0.15), (Size(3, 2), 0.15), (Size(2, 4), 0.4), (Size(5, 2), 0.05), (Size(4, 3), 0.15)],
)
def test_counted_over_every_board_it_wins_the_most_that_can_be_won_with_no_risk(size, pits):
    most = most_without_risk(size, pits)
    assert outcome_chances("expert", size, pits) == {"won": most, "left": 1 - most}


def test_the_count_tells_a_weaker_bot_apart():
    assert outcome_chances("safe", Size(3, 2), 0.15)["won"] < most_without_risk(Size(3, 2), 0.15)


@pytest.mark.parametrize("pits", [0, 0.15, 1])
@pytest.mark.parametrize("size", [Size(2, 30), Size(64, 64)])
def test_it_chooses_a_shot_on_a_board_too_large_to_search_whole(size, pits):
    record = play("robot", "expert", world=Board(size, frozenset(), (0, 1), (1, 2)), pits=pits)
    assert record.actions[0].startswith("shoot") and record.outcome == "won"


def test_one_reading_a_cell_is_enough():
    pairs = Counter()
    for seed in range(600):
        safe = play("robot", "safe", seed=seed)
        if not any(safe.rules.start(safe.world).percept):
            pairs[safe.outcome, play("robot", Tested, seed=seed).outcome] += 1
    assert pairs.keys() == {("won", "won"), ("left", "left")}


def test_it_wins_the_testers_boards_but_for_the_one_that_needs_a_guess(corpus):
    outcomes = {
        path.stem: play("robot", Tested, world=path).outcome for path in corpus.glob("robot/boards/*")
    }
    assert outcomes.pop("hardest") == "left"
    assert list(outcomes.values()) == ["won"] * 9


@pytest.mark.parametrize("picture", [". . G / W . . / . . .", ". . G / . . . / . W ."])
def test_it_shoots_at_a_suspect_and_goes_on_whether_or_not_it_hits(picture):
    assert play("robot", "safe", world=board_of("robot", picture)).outcome == "left"
    assert play("robot", "expert", world=board_of("robot", picture)).outcome == "won"


def test_neither_robot_nor_race_loads_the_compiler():
    games = "fogwalk.play('robot', 'expert'); fogwalk.play('race', 'expert')"
    code = f"import fogwalk, sys; {games}; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
