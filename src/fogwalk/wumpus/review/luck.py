"""Luck in the cave and on the robot's board, from exact odds and estimated values.

The odds take the board's true size as given. So they are right however the sizes were chosen, and the luck
averages zero under `--size` as it does under a course's own mix.
"""

from dataclasses import replace
from itertools import product
from math import exp

from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.belief import Belief, Impossible, TooWide
from fogwalk.wumpus.reasoning.belief.cases import cases
from fogwalk.wumpus.reasoning.belief.prior import Prior, prior_of
from fogwalk.wumpus.reasoning.knowledge import Knowledge, Sensed
from fogwalk.wumpus.review.judge import Luck
from fogwalk.wumpus.review.prospects import chance_of_gold, open_cells, steps_to_gold

REMEMBERED_CLUES = 60  # games open alike; later on they seldom meet again
REMEMBERED = 20_000

Surprises = dict[Sensed | None, float]  # the luck of each outcome; None is death
_remembered: dict[object, tuple[float, Surprises]] = {}


def estimated_luck(record: Record) -> Luck:
    board, games = record.world, record.replay()
    game = next(games)
    knowledge = Knowledge(replace(game.briefing(), size=board.size))
    prior = prior_of(knowledge)
    if any(max(pit) >= min(board.size) for pit in board.pits):
        prior = prior._replace(pits_in_square=False)
    expected, surprises = _foresee(knowledge, prior, "")
    luck = Luck(expected, surprises.get(game.percept, 0.0), [])
    knowledge.sense(game.percept)
    for action, game in zip(record.actions, games, strict=True):
        surprises = _foresee(knowledge, prior, action)[1] if _is_gamble(knowledge, action) else {}
        died = game.outcome is Outcome.DIED
        luck.moves.append(surprises.get(None if died else game.percept, 0.0))
        if not died:
            knowledge.do(action)
            knowledge.sense(game.percept)
    return luck


def _is_gamble(knowledge: Knowledge, action: str) -> bool:
    if ahead := knowledge.target(action):
        return ahead in knowledge.frontier
    return knowledge.has_arrow and action.startswith("shoot")


def _foresee(knowledge: Knowledge, prior: Prior, action: str) -> tuple[float, Surprises]:
    """The value to be expected of an action, and by how much each of its outcomes would differ from that."""
    if len(knowledge.clues) > REMEMBERED_CLUES:
        return _weigh(knowledge, prior, action)
    place = knowledge.cell, knowledge.heading, knowledge.has_gold, knowledge.aim, action
    key = knowledge.rules, knowledge.bounds, prior.pits_in_square, frozenset(knowledge.clues), place
    if (found := _remembered.get(key)) is None:
        if len(_remembered) >= REMEMBERED:
            _remembered.clear()
        found = _remembered[key] = _weigh(knowledge, prior, action)
    return found


def _weigh(knowledge: Knowledge, prior: Prior, action: str) -> tuple[float, Surprises]:
    try:
        chances = Belief(knowledge, prior).outcomes(action) if action else _first_percepts(knowledge, prior)
    except (Impossible, TooWide):  # to call nothing luck here is also fair
        return 0.0, {}
    values = {
        percept: _value(knowledge.after(action, percept)) if percept else knowledge.rules.scoring.death
        for percept in chances
    }
    expected = sum(chances[percept] * value for percept, value in values.items())
    return expected, {percept: value - expected for percept, value in values.items()}


def _first_percepts(knowledge: Knowledge, prior: Prior) -> dict[Sensed | None, float]:
    kind = knowledge.rules.percept_type
    percepts = [kind(*senses) for senses in product([False, True], repeat=3)]
    weights = [sum(exp(case.log_chance) for case in cases(knowledge.after("", p), prior)) for p in percepts]
    return {p: weight / sum(weights) for p, weight in zip(percepts, weights, strict=True) if weight}


def _value(knowledge: Knowledge) -> float:
    size, gold = knowledge.bounds, knowledge.gold
    area = size.width * size.height
    places = len(gold.places(size)) if gold.within else area - sum(map(size.holds, gold.ruled_out))
    chance = chance_of_gold(
        knowledge, open_cells(knowledge), lambda cell: gold.allows(cell) / max(1, places), area
    )
    return max(0, knowledge.rules.scoring.prize - steps_to_gold(knowledge, area)) * chance
