"""What is carried forward through a game equals what is worked out from scratch at each step."""

from functools import cache
from random import Random

import pytest
from pytest import approx

from fogwalk.catalog import find_rules
from fogwalk.core.grid import Size
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.belief import Belief, CurrentBelief
from fogwalk.wumpus.reasoning.knowledge import follow, knowledge_at
from fogwalk.wumpus.reasoning.masks import cells_in
from fogwalk.wumpus.reasoning.odds.pits import pit_odds
from fogwalk.wumpus.reasoning.routes import nearest
from fogwalk.wumpus.reasoning.ways_back import WaysBack
from fogwalk.wumpus.review.estimates.plans import EstimatingJudge
from tests.wumpus.random_rules import random_rules

SIZES = {"classic": "7x6", "uci": "5x7", "wsu": "6x6", "robot": "5x5", "race": None, "bth": "5x5"}
GAMES = [(name, seed) for name in SIZES for seed in range(2)]
GAMES += [("any", 1), ("any", 4), ("any", 6), ("moving", 2)]
STEPS = 45


@cache
def wandering(name, seed):
    """A game of random actions, of which those that would end it are left out."""
    if name in ("any", "moving"):
        rules = random_rules(seed, [Size(4, 3)], moving=[2 if name == "moving" else 0])
    else:
        rules = find_rules(name).with_options(size=SIZES[name], pits=0.12)
    random, actions = Random(seed), []
    world = rules.generate(random)
    weights = [0.15 if "shoot" in each else 4 if each == "forward" else 1 for each in rules.actions]
    for action in random.choices(rules.actions, weights, k=STEPS):
        if Record(rules, world, (*actions, action)).final().outcome is None:
            actions.append(action)
    assert len(actions) > STEPS / 4
    return Record(rules, world, tuple(actions))


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_the_carried_belief_equals_one_from_scratch(name, seed):
    record, kept = wandering(name, seed), []
    for step, knowledge in follow(record):
        fresh = Belief(knowledge_at(record, step=step))
        expected = [fresh.odds(cell) for cell in fresh.view.cells()]
        assert list(map(CurrentBelief(knowledge).odds, fresh.view.cells())) == list(map(approx, expected))
        kept.append((Belief(knowledge), expected))
    for belief, expected in kept:  # the player has moved on since
        assert list(map(belief.odds, belief.view.cells())) == list(map(approx, expected))


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_the_masks_and_the_needs_say_what_the_clues_say(name, seed):
    for _, knowledge in follow(wandering(name, seed)):
        limit, belief = knowledge.limit, Belief(knowledge)
        assert cells_in(limit, knowledge.frontier_mask) == knowledge.frontier
        assert cells_in(limit, knowledge.safe_mask()) == knowledge.safe_frontier()
        groups = belief.alike(knowledge.frontier_mask)
        assert sum(groups) == knowledge.frontier_mask
        assert all(len(set(map(belief.odds, cells_in(limit, group)))) == 1 for group in groups)
        carried = pit_odds(knowledge.pit_needs(), 0.2)
        fresh = pit_odds(map(knowledge.suspects, knowledge.breezes), 0.2)
        assert carried.log_chance == approx(fresh.log_chance) and carried.odds == approx(fresh.odds)


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_the_carried_ways_back_are_those_of_a_new_search(name, seed):
    ways = {}
    for step, knowledge in follow(wandering(name, seed)):
        ways.setdefault(knowledge.cell, WaysBack(knowledge.cell))
        for goal, way in list(ways.items())[:: 1 + step % 3]:  # some fall several cells behind
            assert way.route(knowledge) == nearest(knowledge, [goal])


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_a_judge_who_followed_the_game_agrees_with_a_new_one(name, seed):
    record = wandering(name, seed)
    judge = EstimatingJudge(record)
    for (step, knowledge), action in zip(follow(record), record.actions, strict=False):
        new, fresh = EstimatingJudge(record), knowledge_at(record, step=step)
        carried, expected = judge.plan(step, knowledge), new.plan(step, fresh)
        assert carried.value == approx(expected.value) and carried.route == expected.route
        assert judge.worth(step, knowledge, action) == approx(new.worth(step, fresh, action))
