from random import Random

import pytest

from fogwalk import play
from fogwalk.catalog import find_rules
from fogwalk.core.grid import NORTH, Size
from fogwalk.wumpus.reasoning.knowledge import Knowledge, follow, knowledge_at
from fogwalk.wumpus.reasoning.routes import nearest, routes, shot_at_wumpus, way_home
from fogwalk.wumpus.rules.world import Percept, Reading
from tests.wumpus import oracle
from tests.wumpus.oracle import known


@pytest.mark.parametrize("name", ["classic", "uci", "wsu", "robot"])
def test_it_keeps_step_with_the_game(name):
    rules = find_rules(name).with_options(pits=0.05)
    for seed in range(15):
        record = oracle.wander(rules, rules.generate(Random(seed)), seed, 40)
        for (step, knowledge), game in zip(follow(record), record.replay(), strict=True):
            assert (knowledge.cell, knowledge.visited, knowledge.steps) == (game.cell, set(game.trail), step)
            assert (knowledge.has_arrow, knowledge.has_gold) == (game.has_arrow, game.has_gold)
            assert knowledge.heading == getattr(game, "heading", None)


@pytest.mark.parametrize("seat", [0, 1])
def test_a_racer_knows_only_its_own_walk(seat):
    record = play("race", "nick", rival="ki", seed=3)
    trail = record.final().runners[seat].trail
    knowledge = knowledge_at(record, seat)
    assert (knowledge.cell, knowledge.visited) == (trail[-1], set(trail))


def test_a_bump_reveals_one_side():
    knowledge = known("uci", ". . G / . . W / . . .", "left forward forward forward")
    assert (knowledge.least, knowledge.bounds) == (Size(1, 3), Size(64, 3))
    assert knowledge.frontier == {(1, 0), (1, 1), (1, 2)}


def test_a_fatal_step_teaches_nothing():
    assert known("classic", ". W G / . P .", "forward").visited == {(0, 0)}


def test_looking_ahead_changes_nothing():
    knowledge = known("classic", ". . W / . . G")
    later = knowledge.after("forward", Percept(stench=True, breeze=True))
    assert (later.cell, len(later.breezes)) == ((1, 0), 1)
    assert (knowledge.visited, knowledge.breezes, knowledge.wumpus.within) == ({(0, 0)}, [], None)


@pytest.mark.parametrize(
    ("reading", "threatened"), [(Reading(), False), (Reading(stench=True), True), (None, True)]
)
def test_the_robot_learns_from_the_stench_whether_it_hit(reading, threatened):
    rules = find_rules("robot")
    knowledge = Knowledge(rules.start(rules.generate(Random(0))).briefing())
    knowledge.sense(Reading(stench=True))
    knowledge = knowledge.after("shoot east", reading)
    assert knowledge.safe_frontier() == ({(1, 0)} if threatened else {(1, 0), (0, 1)})


def test_routes_count_turns_and_come_cheapest_first():
    knowledge = known("classic", ". . . W / . . . . / . . . G", "forward left forward")
    assert knowledge.heading is NORTH
    assert way_home(knowledge).actions == ("left", "left", "forward", "right", "forward")
    assert way_home(knowledge).cells(knowledge) == [(1, 1), (1, 0), (0, 0)]
    assert nearest(knowledge, knowledge.frontier).actions == ("forward",)
    assert nearest(knowledge, [(3, 0)]) is None
    costs = [len(route.actions) for route in routes(knowledge)]
    assert costs == sorted(costs)
    assert {route.cell for route in routes(knowledge)} == knowledge.visited | knowledge.frontier


def test_a_wumpus_that_may_sit_over_a_pit_is_not_worth_an_arrow():
    assert shot_at_wumpus(known("classic", ". . W G", "forward")).actions == ("shoot",)
    assert shot_at_wumpus(known("classic", ". . PW G", "forward")) is None
