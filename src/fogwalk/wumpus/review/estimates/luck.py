"""Luck in the cave and on the robot's board, from exact odds and estimated values.

The odds take the board's true size as given. So they are right however the sizes were chosen, and the luck
averages zero under `--size` as it does under a course's own mix.
"""

from dataclasses import replace

from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.belief import CurrentBelief, Impossible
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.masks import corner
from fogwalk.wumpus.reasoning.odds.prior import Prior, prior_of
from fogwalk.wumpus.reasoning.tangles import TooWide
from fogwalk.wumpus.review.estimates.prospects import golds_to_come, golds_to_find, open_cells, steps_to_gold
from fogwalk.wumpus.review.judge import Luck
from fogwalk.wumpus.rules.player import shot_heading
from fogwalk.wumpus.rules.world import Sensed

REMEMBERED_CLUES = 60  # games open alike; later on they seldom meet again
REMEMBERED = 20_000
SMALL_BOARD = 64  # cells
MANY_CELLS = 100  # visited
MANY_WAYS = 4  # safe cells of the frontier

Surprises = dict[Sensed | None, float]  # the luck of each outcome; None is death
_remembered: dict[object, tuple[float, Surprises]] = {}


def estimated_luck(record: Record) -> Luck:
    board, games = record.world, record.replay()
    game = next(games)
    knowledge = Knowledge(replace(game.briefing(), size=board.size))
    prior = prior_of(knowledge) if knowledge.is_simple else None
    if prior and any(max(pit) >= min(board.size) for pit in board.pits):
        prior = prior._replace(pits_in_square=False)
    expected, surprises = _foresee(knowledge, prior, "")
    luck = Luck(expected, surprises.get(game.percept, 0.0), [])
    knowledge.sense(game.percept)
    for action, game in zip(record.actions, games, strict=True):
        died = game.outcome is Outcome.DIED
        if not _is_gamble(knowledge, action):
            luck.moves.append(0.0)
        elif _is_safe_search(knowledge, action):
            luck.moves.append(_luck_of_search(knowledge, action, game.percept.glitter))
        else:
            luck.moves.append(_foresee(knowledge, prior, action)[1].get(None if died else game.percept, 0.0))
        if not died:
            knowledge.do(action)
            knowledge.sense(game.percept)
    return luck


def _is_safe_search(knowledge: Knowledge, action: str) -> bool:
    """A safe step on a large board with many ways on. Only whether it finds the gold matters much."""
    (width, height), ahead = knowledge.bounds, knowledge.target(action)
    if not knowledge.is_simple or knowledge.exclusive or width * height <= SMALL_BOARD:
        return False
    if ahead is None or not knowledge.safe_among([ahead]):
        return False
    return len(knowledge.visited) > MANY_CELLS or knowledge.safe_mask().bit_count() >= MANY_WAYS


def _luck_of_search(knowledge: Knowledge, action: str, has_found: bool) -> float:
    """The chance of a find is exact, and needs no belief."""
    ahead, gold = knowledge.target(action), knowledge.gold
    if gold.within is not None or ahead is None or not gold.allows(ahead):
        return 0.0
    worth = knowledge.rules.scoring.prize + _scored(knowledge) - _value(knowledge)
    return (has_found - 1 / _gold_places(knowledge).bit_count()) * worth


def _gold_places(knowledge: Knowledge) -> int:
    return knowledge.places().gold & corner(knowledge.limit, knowledge.bounds)


def _is_gamble(knowledge: Knowledge, action: str) -> bool:
    if knowledge.rules.movement.wumpus_moves_every and (knowledge.move_is_due or knowledge.target(action)):
        return True
    if ahead := knowledge.target(action):
        return ahead in knowledge.frontier
    return shot_heading(knowledge.rules, knowledge.player, action) is not None


def _foresee(knowledge: Knowledge, prior: Prior | None, action: str) -> tuple[float, Surprises]:
    """The value to be expected of an action, and by how much each of its outcomes would differ from that."""
    if len(knowledge.clues) > REMEMBERED_CLUES:
        return _weigh(knowledge, prior, action)
    moment = knowledge.player, knowledge.taken, knowledge.aim, knowledge.move_is_due, action
    key = knowledge.rules, knowledge.bounds, prior, frozenset(knowledge.clues), moment
    if (found := _remembered.get(key)) is None:
        if len(_remembered) >= REMEMBERED:
            _remembered.clear()
        found = _remembered[key] = _weigh(knowledge, prior, action)
    return found


def _weigh(knowledge: Knowledge, prior: Prior | None, action: str) -> tuple[float, Surprises]:
    try:
        chances = CurrentBelief(knowledge, prior).outcomes(action)
    except (Impossible, TooWide):  # to call nothing luck here is also fair
        return 0.0, {}
    dead = knowledge.rules.scoring.death + _scored(knowledge)
    values = {percept: _value(knowledge.after(action, percept)) if percept else dead for percept in chances}
    expected = sum(chances[percept] * value for percept, value in values.items())
    return expected, {percept: value - expected for percept, value in values.items()}


def _scored(knowledge: Knowledge) -> float:
    """The points so far that depended on the world."""
    scoring = knowledge.rules.scoring
    return knowledge.golds * scoring.pickup + len(knowledge.fallen) * scoring.pit


def _value(knowledge: Knowledge) -> float:
    size, places, scoring = knowledge.bounds, _gold_places(knowledge), knowledge.rules.scoring
    area = size.width * size.height
    in_sight = len(knowledge.gold_in_sight())
    each = golds_to_find(knowledge, area) / max(1, places.bit_count())
    to_come = golds_to_come(
        knowledge, open_cells(knowledge), lambda cells: (cells & places).bit_count() * each, area
    )
    if in_sight and knowledge.rules.ending.won_by == "any gold":
        in_sight, to_come = 1, 0
    step = -(scoring.of_action("forward") + scoring.of_action("left")) / 2
    found = knowledge.golds * scoring.gold + in_sight * scoring.prize
    return (
        _scored(knowledge) + found + to_come * max(0, scoring.prize - step * steps_to_gold(knowledge, area))
    )
