from statistics import mean

import pytest
from pytest import approx

from fogwalk import play
from fogwalk.catalog import find_bot, find_rules
from fogwalk.core.grid import Size
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from fogwalk.wumpus.bots.expert.cave import CaveExpert
from fogwalk.wumpus.bots.expert.searches import searches_for
from fogwalk.wumpus.review import review
from fogwalk.wumpus.rules.world import Board
from fogwalk.wumpus.search.playouts import TripChooser
from tests.wumpus.oracle import board_of


def played(rules, picture, bot="expert", **options):
    return play(rules, bot, world=board_of(rules, picture), **options)


def lead_over_safe(rules, games, **options):
    scores = [
        [play(rules, bot, seed=seed, **options).score for bot in ("expert", "safe")] for seed in range(games)
    ]
    return mean(expert - safe for expert, safe in scores)


def test_it_has_no_regret_on_a_solved_board():
    for seed in range(150):
        assert sum(review(play("classic", "expert", seed=seed)).regrets) == approx(0, abs=1e-6)


def test_the_search_alone_comes_within_a_point_of_perfect_play():
    chooser = TripChooser(find_rules("classic"), Size(4, 4))

    class Unaided(CaveExpert):
        def __init__(self, briefing):
            super().__init__(briefing)
            self.solved, self.playouts, self.is_textbook = None, chooser, True

    assert 0 < mean(sum(review(play("classic", Unaided, seed=seed)).regrets) for seed in range(300)) < 1


@pytest.mark.parametrize(
    ("rules", "games", "options"),
    [("uci", 800, {}), ("wsu", 500, {}), ("classic", 200, {"size": "8x8", "pits": 0.05})],
)
def test_it_scores_more_than_safe(rules, games, options):
    assert lead_over_safe(rules, games, **options) > 20


def test_it_leaves_at_once_on_a_breeze():
    assert played("uci", ". . . . / . . . . / . . G W / . P . .").actions == ("climb",)


def test_it_shoots_at_a_wumpus_that_it_only_suspects():
    picture = ". . . . / . . . . / W . . . / . . G ."
    record = played("uci", picture)
    assert (record.actions[0], record.outcome) == ("shoot", "won")
    assert played("uci", picture, "safe").outcome == "left"


def test_it_knows_that_the_tournament_digs_no_pits_outside_the_square():
    picture = """
        . G . .
        . . . .
        P . P P
        . . . .
        . . . .
        . . . W
    """
    assert play("uci", "expert", world=picture).outcome == "won"
    assert play("uci", "safe", world=picture).outcome == "left"


@pytest.mark.parametrize("rules", ["classic", "uci", "wsu"])
@pytest.mark.parametrize(
    ("board", "outcome"),
    [
        (Board(Size(5, 5), frozenset(), None, (4, 4)), "won"),  # no wumpus
        (Board(Size(5, 5), frozenset(), (2, 2), None), "left"),  # no gold
        (Board(Size(2, 3), frozenset(), (1, 2), (0, 2)), "won"),
        (Board(Size(10, 10), frozenset(), (3, 3), (9, 9)), "won"),  # beyond the search
        (Board(Size(9, 1), frozenset([(5, 0)]), None, (8, 0)), "left"),  # a pit outside the square
        (Board(Size(5, 5), frozenset(), (2, 2), (0, 0)), "won"),
    ],
    ids=range(6),
)
def test_it_copes_with_caves_that_no_generator_makes(rules, board, outcome):
    assert play(rules, "expert", world=board).outcome == outcome


@pytest.mark.parametrize("rules", ["classic", "uci", "wsu"])
@pytest.mark.parametrize("size", ["1x2", "7x1", "6x6", "12x3", "64x64"])
def test_it_plays_any_size_at_any_odds(rules, size):
    for seed, pits in enumerate([0, 1e-9, 0.1, 0.2, 0.6, 1]):
        assert play(rules, "expert", seed=seed, size=size, pits=pits).outcome in ("won", "left", "died")


@pytest.mark.parametrize("pits", [0, 1])
def test_it_plays_a_cave_that_its_odds_rule_out(pits):
    assert played("uci", ". . . . / . . . P / . . . . / . . G W", pits=pits).outcome == "won"


def test_it_does_not_search_a_cave_so_large_that_the_walk_costs_more_than_the_gold():
    assert play("classic", "expert", size="64x64", pits=0).actions == ("climb",)


def test_a_game_does_not_depend_on_those_before_it():
    first = [play("uci", "expert", seed=seed).actions for seed in range(30)]
    searches_for.cache_clear()
    assert [play("uci", "expert", seed=seed).actions for seed in reversed(range(30))] == first[::-1]


@pytest.mark.parametrize("rules", ["classic", "uci", "robot", "race"])
def test_its_notes_say_what_it_is_doing(rules):
    loop = PlayLoop(find_rules(rules), WorldSource(seed=3), [find_bot(rules, "expert")])
    while loop.game.outcome is None:
        loop.turn()
        notes = loop.bots[0].notes()
        assert notes.text and notes.heat and notes.route[0] == loop.bots[0].knowledge.cell
