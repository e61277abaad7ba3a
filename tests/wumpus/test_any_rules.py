"""Knowledge, odds and examples under random rules, against playing every world that the rules can make."""

from collections import Counter
from copy import copy
from itertools import product
from math import prod
from random import Random

import pytest
from pytest import approx

from fogwalk.core.game import Outcome
from fogwalk.core.grid import Size
from fogwalk.wumpus.reasoning import worlds
from fogwalk.wumpus.reasoning.belief import Belief
from fogwalk.wumpus.reasoning.dodging import risk_of
from fogwalk.wumpus.reasoning.explaining.examples import can_be, example_world
from fogwalk.wumpus.reasoning.knowledge import Knowledge, knowledge_at
from tests.wumpus import oracle
from tests.wumpus.random_rules import all_boards, endless, random_rules

SEEDS = range(48)


class Steps:
    """Stands in for a game's dice, to send the wumpuses to given cells."""

    def __init__(self, cells):
        self.cells = iter(cells)

    def choice(self, around):
        return next(self.cells)


def twin_of(game):
    twin = copy(game)
    for name in ("wumpuses", "corpses", "taken", "trail", "bumped", "sensed"):
        setattr(twin, name, copy(getattr(game, name)))
    return twin


def results_of(game, action):
    """Each game that the action can lead to, with its chance."""
    every, still = game.rules.movement.wumpus_moves_every, twin_of(game)
    still._moves_every = 0
    still.step(action)
    still._moves_every = every
    if not every or still.steps % every or still.outcome:
        yield still, 1
        return
    ways = [game.board.size.around(cell) for cell in still.wumpuses]
    for cells in product(*ways):
        moved = twin_of(game)
        moved._dice = Steps(cells)
        moved.step(action)
        yield moved, 1 / prod(map(len, ways))


def positions(seed, moving=(0,), length=14):
    rules = endless(random_rules(seed, moving=moving))
    return fitting_games(oracle.wander(rules, rules.generate(Random(seed)), seed, length))


def fitting_games(record):
    """At each step: what is known, the weighted games that fit, the next action, and where it may lead."""
    rules = record.rules
    truth = rules.start(record.world)
    knowledge = Knowledge(truth.briefing())
    games = [(rules.start(board), weight) for board, weight in all_boards(rules, truth.start)]
    for action in (*record.actions, "forward"):
        knowledge.sense(truth.percept)
        games = [
            (game, weight) for game, weight in games if not game.outcome and game.percept == truth.percept
        ]
        following = [
            (after, weight * share) for game, weight in games for after, share in results_of(game, action)
        ]
        yield knowledge, games, action, following
        knowledge.do(action)
        truth.step(action)
        alike = {}
        for game, weight in following:
            key = (
                game.board.size,
                game.board.pits,
                game.board.golds,
                *sorted(game.wumpuses),
                0,
                *sorted(game.corpses),
            )
            alike.setdefault((key, game.outcome, game.percept), [game, 0])[1] += weight
        games = list(alike.values())


HOLDS = {
    "pit": lambda game, cell: cell in game.board.pits,
    "wumpus": lambda game, cell: cell in game.wumpuses or cell in game.corpses,
    "live_wumpus": lambda game, cell: cell in game.wumpuses,
    "gold": lambda game, cell: cell in game.board.golds and cell not in game.taken,
    "wall": lambda game, cell: not game.board.size.holds(cell),
}


def check_odds(knowledge, games, action, following):
    belief, total = Belief(knowledge), sum(weight for _, weight in games)
    if belief.is_estimate:
        assert knowledge.rules.movement.wumpus_moves_every
        return
    assert not belief.is_unusual
    # The textbook's hidden world gives every size a small weight, and the general one only the usual sizes.
    is_blurred = knowledge.is_simple and knowledge.size is None
    for name, holds in HOLDS.items():
        for cell, chance in getattr(belief, name).items():
            exact = sum(weight for game, weight in games if holds(game, cell)) / total
            assert chance == approx(exact, abs=2e-2 if is_blurred else 1e-9), (name, cell)
            if not knowledge.is_simple:
                assert (chance == 0, chance == 1) == (exact == 0, all(holds(game, cell) for game, _ in games))
    outcomes = Counter()
    for game, weight in following:
        outcomes[None if game.outcome is Outcome.DIED else game.percept] += weight / total
    if not is_blurred:
        assert belief.outcomes(action) == approx(dict(outcomes), abs=1e-9)
        if action == "forward" and (ahead := knowledge.target(action)) and knowledge.least.holds(ahead):
            assert belief.death[ahead] == approx(outcomes[None], abs=1e-9)


def check_logic(knowledge, games, action, following):
    cells = knowledge.frontier | knowledge.visited
    for game, _ in games:
        assert knowledge.sure_pits() <= game.board.pits
        assert knowledge.sure_wumpuses() <= set(game.wumpuses)
        assert knowledge.safe_among(cells).isdisjoint([*game.board.pits, *game.wumpuses])
    if not knowledge.is_simple and risk_of(knowledge, action) == 0:
        assert all(game.outcome is not Outcome.DIED for game, _ in following)


@pytest.mark.parametrize("seed", SEEDS)
def test_odds_and_verdicts_equal_a_brute_force(seed):
    for position in positions(seed):
        check_odds(*position)
        check_logic(*position)


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_moving_wumpuses_are_followed_exactly(seed):
    for position in positions(seed, moving=(1, 2, 3), length=8):
        check_odds(*position)
        check_logic(*position)


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_verdicts_stay_true_when_the_shots_are_too_many_to_tell_apart(seed, monkeypatch):
    monkeypatch.setattr(worlds, "MAX_ALTERNATIVES", 1)
    for position in positions(seed):
        check_logic(*position)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_an_example_world_exists_just_when_one_fits_and_then_replays(seed):
    rules = endless(random_rules(seed, sizes=[Size(3, 2)]))
    record = oracle.wander(rules, rules.generate(Random(seed)), seed, 12)
    knowledge, percepts = knowledge_at(record), oracle.percepts_of(record)
    games = [oracle.replayed(record, board, percepts) for board, _ in all_boards(rules, knowledge.start)]
    holds = HOLDS | {"gold": lambda game, cell: cell in game.board.golds}
    for cell, name, present in product(Size(3, 2).cells(), holds, (False, True)):
        question = knowledge, cell, name.replace("_", " "), present
        board = example_world(*question)
        exists = any(holds[name](game, cell) == present for game in games if game)
        assert can_be(*question) == (board is not None)
        assert (board is not None) == exists or (board and knowledge.size is None)  # at another size
        if board:
            assert holds[name](oracle.replayed(record, board, percepts), cell) == present
            assert rules.misfit(board) is None
