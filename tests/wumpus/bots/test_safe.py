from collections import Counter
from itertools import combinations, permutations

import pytest

from fogwalk import play
from fogwalk.core.grid import Size
from fogwalk.wumpus.bots.safe import SafeCave, SafeRobot
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.world import Board
from tests.wumpus.oracle import board_of


def played(rules, picture, bot="safe"):
    return play(rules, bot, world=board_of(rules, picture))


@pytest.mark.parametrize("rules", ["classic", "uci", "wsu", "robot"])
@pytest.mark.parametrize(("size", "pits"), [(None, None), ("9x2", 0.1), ("1x6", 0), ("8x8", 0.05)])
def test_it_always_comes_home(rules, size, pits):
    outcomes = {play(rules, "safe", seed=seed, size=size, pits=pits).outcome for seed in range(100)}
    assert "won" in outcomes
    assert outcomes <= {"won", "left"}


@pytest.mark.filterwarnings("ignore:.*pits outside the board were dropped")
def test_it_never_dies_on_the_real_tournament_worlds(corpus):
    outcomes = Counter(play("uci", "safe", world=path).outcome for path in (corpus / "uci/worlds").iterdir())
    assert outcomes.keys() == {"won", "left"}
    assert outcomes.total() == 2000


def test_it_leaves_at_once_on_a_breeze():
    assert played("classic", "W . G / . P .").actions == ("climb",)


def test_it_shoots_a_wumpus_that_is_in_the_way():
    record = played("classic", ". . W G")
    assert record.actions[:3] == ("forward", "shoot", "forward")
    assert record.outcome == "won"


def test_it_saves_the_arrow_when_there_is_a_way_round():
    record = played("classic", ". . . . / . . . . / . . W G")
    assert (record.outcome, "shoot" in record.actions) == ("won", False)


def test_where_the_size_is_hidden_it_does_not_count_on_a_wall():
    record = played("wsu", ". . W G")  # until it bumps, the stench might come from the north
    bumps = [step for step, game in enumerate(record.replay()) if game.percept.bump]
    assert bumps[0] < record.actions.index("shoot")


@pytest.mark.parametrize(("pits", "winnable"), [(0, 182), (1, 1938)])
def test_the_robot_wins_every_board_that_can_be_won_without_risk(pits, winnable):
    size = Size(4, 4)
    boards = (
        Board(size, frozenset(dug), *pair)
        for pair in permutations(size.cells()[1:], 2)
        for dug in combinations(sorted(set(size.cells()[1:]) - set(pair)), pits)
    )
    outcomes = Counter(play("robot", "safe", world=board).outcome for board in boards)
    assert outcomes.keys() == {"won", "left"}
    assert outcomes["won"] == winnable


@pytest.mark.parametrize(
    "picture",
    [
        "P . . / . G W / . . P",
        ". . . / . G . / . . W",
        ". . . / . W . / . . G",
        "W . . . / . . . . / . . . . / . . P G",
        ". . G / . . . / . . P",
    ],
)
def test_the_robot_wins_where_rules_of_thumb_fail_and_with_no_wumpus(picture):
    assert played("robot", picture).outcome == "won"


class ReadsEachCellOnce(SafeRobot):
    def act(self, percept):
        knowledge = self.knowledge
        arrival = knowledge.target(self.plan[0]) if self.plan else None
        return super().act(percept if arrival and arrival not in knowledge.visited else None)


def test_one_reading_a_cell_is_enough_for_the_robot():
    records = [play("robot", "safe", seed=seed) for seed in range(300)]
    quiet = [record for record in records if not any(record.rules.start(record.world).percept)]
    assert any("shoot" in " ".join(record.actions) for record in quiet)
    for record in quiet:
        assert play("robot", ReadsEachCellOnce, world=record.world).actions == record.actions


def test_its_notes_show_the_odds_and_the_plan():
    game = CLASSIC.start(board_of("classic", ". . W / . . G / . . ."))
    bot = SafeCave(game.briefing())
    assert bot.act(game.percept) == "forward"
    notes = bot.notes()
    assert notes.marks == {(1, 0): ("safe",), (0, 1): ("safe",)}
    assert notes.heat[1, 0] == 0 < notes.heat[1, 1]
    assert (notes.route, notes.text) == ([(0, 0), (1, 0)], "Going to the nearest safe cell")
