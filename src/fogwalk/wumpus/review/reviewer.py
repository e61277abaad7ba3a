"""Putting a review together."""

from dataclasses import replace
from math import inf

from fogwalk.core.errors import InputError
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.knowledge import follow
from fogwalk.wumpus.review.advice import Adviser, adviser_for
from fogwalk.wumpus.review.estimates.luck import estimated_luck
from fogwalk.wumpus.review.estimates.race_luck import race_luck
from fogwalk.wumpus.review.exact import ExactJudge
from fogwalk.wumpus.review.judge import Luck
from fogwalk.wumpus.review.report import Move, Review
from fogwalk.wumpus.review.words import OUT_OF_TIME
from fogwalk.wumpus.rules.base import WumpusRules

LAST_ACTIONS = 100  # this near the limit, values that ignore it are no longer exact


def adjusted_score(record: Record) -> float:
    """The score with the luck taken out. Over generated worlds its mean is that of the raw score."""
    if record.outcome is Outcome.UNFINISHED or record.puzzle:
        return review(record).adjusted
    return record.score - _luck(_adviser(record), 0).total


def review(record: Record, seat: int = 0) -> Review:
    """One seat's game, judged by nothing but what that seat had sensed."""
    return review_by(_adviser(record), seat)


def review_by(adviser: Adviser, seat: int = 0) -> Review:
    record = adviser.record
    outcome, score, *_ = record.final().result(seat)
    scores = [game.score for game in record.replay()]
    own: dict[int, Move] = {}
    unplayed = 0.0
    for step, knowledge in follow(record, seat):
        if step < len(record.actions):
            own[step] = adviser.assess(step, knowledge, record.actions[step], scores[step])
        elif outcome in (Outcome.UNFINISHED, Outcome.EXHAUSTED) and not record.puzzle:
            unplayed = adviser.judge.value(step, knowledge)
    if outcome is Outcome.EXHAUSTED and own and unplayed:
        step = len(record.actions) - 1
        last = own.get(step) or Move(step, record.actions[step], own[max(own)].expected)
        own[last.step] = _out_of_time(last, unplayed, adviser)
    luck = _puzzle_luck(adviser, own, outcome, score) if record.puzzle else _luck(adviser, seat)
    moves, expected = [], luck.expected
    for step, action in enumerate(record.actions):
        move = own.get(step) or Move(step, action, expected)  # or else it is the rival's
        moves.append(replace(move, luck=luck.moves[step]) if luck.moves[step] else move)
        expected = max(adviser.rules.scoring.death, move.expected - move.regret + luck.moves[step])
    adjusted = score - luck.total + unplayed * (outcome is Outcome.UNFINISHED)
    limit = adviser.rules.ending.action_limit(record.world.size) or inf
    is_solved = not record.puzzle and isinstance(adviser.judge, ExactJudge)
    exact = is_solved and len(record.actions) < limit - LAST_ACTIONS
    figures = score, luck.expected, luck.total, adjusted
    return Review(*figures, exact, tuple(moves), adviser.prize, record)


def _adviser(record: Record) -> Adviser:
    if not isinstance(record.rules, WumpusRules):
        raise InputError(f"only Wumpus games can be reviewed, and {record.rules.name} is not one")
    return adviser_for(record)


def _out_of_time(last: Move, unplayed: float, adviser: Adviser) -> Move:
    """The last action bears the loss. If it was the one to advise, it is not marked for it."""
    regret = max(0.0, last.regret + unplayed)
    verdict = adviser.verdict(regret) if last.regret else ""
    why = OUT_OF_TIME if regret else ""
    return Move(last.step, last.action, last.expected, regret, 0, verdict, why=why, risk=last.risk)


def _luck(adviser: Adviser, seat: int) -> Luck:
    record = adviser.record
    if isinstance(adviser.judge, ExactJudge):
        return adviser.judge.luck()
    has_seats = record.rules.MAX_PLAYERS > 1  # a player's own odds then miss what the other has sensed
    return race_luck(record, seat) if has_seats else estimated_luck(record)


def _puzzle_luck(adviser: Adviser, own: dict[int, Move], outcome: Outcome, score: float) -> Luck:
    """A win is certain, so the only luck is in how the guesses turned out."""
    stake = adviser.prize - adviser.rules.scoring.death
    moves = [own[step].risk * stake if step in own else 0.0 for step in range(len(adviser.record.actions))]
    if outcome is Outcome.DIED:
        moves[max(own)] -= stake
    without_guesses = score - sum(moves) + sum(move.regret for move in own.values())
    return Luck(without_guesses if outcome is Outcome.WON else adviser.prize, 0.0, moves)
