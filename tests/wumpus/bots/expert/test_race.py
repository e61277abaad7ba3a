from collections import Counter
from statistics import mean

import pytest

from fogwalk import play
from fogwalk.core.grid import Size
from fogwalk.wumpus.bots.expert.race_rival import Rival
from fogwalk.wumpus.rules.race import RACE
from fogwalk.wumpus.rules.world import Board
from tests.wumpus.oracle import board_of


@pytest.mark.parametrize("rival", ["nick", "ki", "fooker"])
@pytest.mark.parametrize("seat", [0, 1])
def test_it_beats_each_character_from_either_seat(rival, seat):
    bot, other = (rival, "expert") if seat else ("expert", rival)
    assert (
        mean(play("race", bot, rival=other, seed=seed).final().result(seat).score for seed in range(100))
        > 0.15
    )


def test_over_both_seats_it_wins_more_wild_races_than_ki():
    """Ki is the character who wins most there. The benchmark has the sample to show a clear lead."""
    winners = Counter()
    for seed in range(400):
        for bots in ("expert", "ki"), ("ki", "expert"):
            game = play("race", bots[0], rival=bots[1], seed=seed, wild=True).final()
            winners.update(bot for seat, bot in enumerate(bots) if game.result(seat).outcome == "won")
    assert winners["expert"] > winners["ki"]


@pytest.mark.parametrize(
    ("pits", "wumpus", "guesses"),
    [(set(), (3, 0), True), ({(3, 0)}, (2, 2), False), ({(3, 0)}, (4, 1), False)],
    ids=["stench", "breeze", "both"],
)
def test_moving_second_it_guesses_at_its_door_only_at_a_stench_alone(pits, wumpus, guesses):
    board = Board(Size(5, 5), frozenset(pits), wumpus, (1, 1))
    assert (play("race", "expert", world=board, wild=True).actions[0] != "give up") == guesses


def test_a_tie_for_a_cell_goes_to_whoever_moves_first():
    first, second = (Rival.of(RACE, Size(5, 5), 4, moves_first=ahead) for ahead in (True, False))
    assert first.gain(4) < first.gain(3) == second.gain(4) == second.gain(3)


def test_it_gives_up_rather_than_walk_into_a_certain_pit():
    record = play("race", "expert", world=board_of("race", ". G P . ."))
    assert record.actions == ("left", "give up")


def test_it_searches_the_whole_of_an_unfair_board():
    assert play("race", "expert", world=Board(Size(6, 5), frozenset(), None, (0, 3))).outcome == "won"
    assert play("race", "expert", world=Board(Size(6, 5), frozenset(), None, None)).actions[-1] == "give up"


@pytest.mark.parametrize(("size", "pits"), [("1x3", 0), ("2x2", 1), ("9x4", 0.3), ("20x20", 0.05)])
def test_it_plays_wild_boards_of_any_size(size, pits):
    for seed in range(3):
        assert not play("race", "expert", rival="ki", seed=seed, size=size, pits=pits, wild=True).faults
