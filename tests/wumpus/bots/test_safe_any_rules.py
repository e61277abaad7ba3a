from collections import Counter
from dataclasses import replace

import pytest

from fogwalk import play
from fogwalk.core.grid import Size
from fogwalk.wumpus.bots.safe import SafeCave
from fogwalk.wumpus.reasoning.knowledge import knowledge_at
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.variant import Ending, Movement, Placement
from fogwalk.wumpus.rules.world import Board
from tests.wumpus.random_rules import random_rules
from tests.wumpus.test_any_rules import fitting_games, results_of

SIZES = [Size(4, 4), Size(5, 3), Size(3, 4), Size(6, 6)]


@pytest.mark.parametrize("batch", range(5))
def test_it_never_dies_where_wumpuses_stay_still(batch):
    for seed in range(60 * batch, 60 * batch + 60):
        record = play(random_rules(seed, SIZES), SafeCave, seed=seed)
        assert record.outcome in ("won", "left", "exhausted"), seed


def test_a_moving_wumpus_never_kills_it_where_there_is_a_way_out():
    outcomes = Counter()
    for seed in range(200):
        rules = random_rules(seed, SIZES, moving=(1, 2, 3, 5, 12))
        if rules.ending.can_leave:
            outcomes[play(rules, SafeCave, seed=seed).outcome] += 1
    assert outcomes.keys() <= {"won", "left", "exhausted"}
    assert outcomes["won"] > outcomes.total() / 5


def test_it_waits_at_the_ladder_to_shoot_a_moving_wumpus():
    rules = replace(CLASSIC, movement=Movement(wumpus_moves_every=2))
    record = play(rules, SafeCave, world=Board(Size(5, 1), frozenset(), (3, 0), (4, 0)))
    assert record.outcome == "won"
    assert record.actions.index("shoot") < record.actions.index("forward")


def test_no_wumpus_moves_after_the_player_has_left():
    rules = replace(CLASSIC, movement=Movement(wumpus_moves_every=1))
    record = play(rules, SafeCave, world=Board(Size(3, 1), frozenset(), (1, 0), (2, 0)))
    assert record.actions[-1] == "climb"
    assert knowledge_at(record).is_consistent()


def test_with_no_way_out_a_moving_wumpus_kills_it_only_where_every_action_could():
    deaths = 0
    for seed in range(80):
        rules = random_rules(seed, [Size(3, 2)], moving=(1, 2, 3))
        placement = replace(rules.placement, gold_chance=None)
        rules = replace(rules, placement=placement, ending=Ending(False, "any gold", max_actions=20))
        record = play(rules, SafeCave, seed=seed)
        assert record.fault is None
        if record.outcome == "died":
            deaths += 1
            *_, (_, games, _, _) = fitting_games(replace(record, actions=record.actions[:-1]))
            for action in rules.actions:
                endings = (after.outcome for game, _ in games for after, _ in results_of(game, action))
                assert "died" in endings, (seed, action)
    assert deaths


def test_it_fetches_every_gold_that_is_safe_to_fetch():
    rules = replace(CLASSIC, placement=Placement(golds=3))
    board = Board(Size(4, 4), frozenset(), None, frozenset([(1, 0), (3, 3), (0, 2)]))
    record = play(rules, SafeCave, world=board)
    assert record.score == 3000 - record.steps


def test_it_takes_its_gold_home_before_the_actions_run_out():
    rules = replace(CLASSIC, placement=Placement(golds=2), ending=Ending(max_actions=30))
    board = Board(Size(8, 8), frozenset(), None, frozenset([(1, 0), (7, 7)]))
    assert play(rules, SafeCave, world=board).outcome == "won"


def test_with_no_way_out_it_risks_a_fall_but_never_the_wumpus():
    board = Board(Size(4, 1), frozenset([(1, 0)]), (2, 0), (3, 0))
    record = play("bth", "safe", world=board)
    assert (record.outcome, record.actions[:3]) == ("won", ("forward", "climb", "shoot"))


def test_a_known_count_of_pits_clears_the_rest():
    rules = replace(CLASSIC, placement=Placement(pit_count=1, wumpuses=0))
    board = Board(Size(3, 3), frozenset([(2, 0)]), None, (2, 2))
    assert play(rules, SafeCave, world=board).outcome == "won"


@pytest.mark.parametrize("name", ["bth", "uic", "hcmus"])
def test_a_world_with_fewer_things_than_the_rules_count_is_played_and_explained(name):
    record = play(name, "safe", world=Board(Size(6, 2), frozenset(), None, (5, 1)))
    assert record.outcome == "won"
    assert record.rules.hint(record).heat
