from statistics import mean

import pytest

from fogwalk import play
from fogwalk.core.grid import Size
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
