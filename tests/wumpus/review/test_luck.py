"""Luck must average zero. On small boards that is checked exactly, over every board with its chance."""

from itertools import product
from math import prod
from random import Random
from statistics import mean, variance

import pytest
from pytest import approx

import fogwalk
from fogwalk.catalog import find_rules
from fogwalk.core.bot import Bot
from fogwalk.core.grid import Size
from fogwalk.wumpus.review import adjusted_score, review
from fogwalk.wumpus.rules.generate import is_fair
from fogwalk.wumpus.rules.world import Board


def every_board(rules, size):
    """What the rules' generator makes, with weights."""
    doors = rules.doors(size)
    cells = [cell for cell in size.cells() if cell not in doors]
    for wumpus, gold in product(cells, cells):
        if rules.name == "robot" and wumpus == gold:
            continue
        spared = {"robot": {wumpus, gold}, "uci": {cell for cell in cells if max(cell) >= min(size)}}
        ground = [cell for cell in cells if cell not in spared.get(rules.name, ())]
        for dug in product([False, True], repeat=len(ground)):
            board = Board(size, frozenset(c for c, pit in zip(ground, dug, strict=True) if pit), wumpus, gold)
            if rules.name != "race" or rules.wild or is_fair(board, doors):
                yield prod(rules.pits if pit else 1 - rules.pits for pit in dug), board


class Reckless(Bot):
    """Walks, shoots and dies on dice that are the same in every game, loaded by what it senses."""

    def __init__(self, briefing):
        self.dice, self.actions = Random(5), briefing.rules.actions
        self.choices = (
            ["forward"] * 5 + list(self.actions[:-1]) if briefing.heading else ["north", "east"] * 3
        )
        self.choices += [] if briefing.heading else ["shoot north", "shoot east", "west"]

    def act(self, percept):
        for _ in range(sum(percept)):
            self.dice.random()
        return "a fault" if self.dice.random() < 0.04 else self.dice.choice(self.choices)


@pytest.mark.parametrize(
    ("name", "options", "size", "bot", "rival"),
    [
        ("classic", {}, Size(3, 2), Reckless, None),
        ("wsu", {"pits": 0.3}, Size(2, 3), Reckless, None),
        ("uci", {}, Size(4, 2), Reckless, None),
        ("uci", {}, Size(2, 3), "safe", None),
        ("robot", {}, Size(3, 2), Reckless, None),
        ("robot", {}, Size(2, 3), "safe", None),
        ("race", {"wild": True}, Size(3, 2), "fooker", "ki"),
        ("race", {"wild": True, "pits": 0.3}, Size(2, 3), "fooker", None),
        ("race", {"pits": 0.3}, Size(4, 3), "fooker", "fooker"),
    ],
)
def test_luck_averages_exactly_zero(name, options, size, bot, rival):
    rules = find_rules(name).with_options(**options)
    games = [(w, fogwalk.play(rules, bot, world=board, rival=rival)) for w, board in every_board(rules, size)]
    lucks = [(weight, record.score - adjusted_score(record)) for weight, record in games]
    assert sum(weight * luck for weight, luck in lucks) == approx(0, abs=1e-7)
    assert len({round(luck, 6) for _, luck in lucks}) > 5


@pytest.mark.parametrize(
    ("rules", "options", "saving"), [("classic", {}, 6), ("uci", {}, 3), ("robot", {}, 2)]
)
def test_the_adjusted_mean_of_generated_games_agrees_and_is_steadier(rules, options, saving):
    records = [fogwalk.play(rules, "safe", seed=seed, **options) for seed in range(400)]
    raw, adjusted = [record.score for record in records], list(map(adjusted_score, records))
    assert abs(mean(raw) - mean(adjusted)) < 3 * (variance(raw) / len(raw)) ** 0.5
    assert variance(raw) > saving * variance(adjusted)


def test_each_seat_of_a_race_has_its_own_luck():
    record = next(
        r for seed in range(9) if (r := fogwalk.play("race", "nick", rival="nick", seed=seed)).score
    )
    ours, theirs = review(record), review(record, seat=1)
    assert (theirs.score, theirs.luck) == approx((-ours.score, -ours.luck))
    assert ours.luck
