"""Putting a review together."""

from dataclasses import replace
from math import inf
from typing import cast

from fogwalk.core.errors import InputError
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.knowledge import Knowledge, follow
from fogwalk.wumpus.review.estimate import EstimatingJudge
from fogwalk.wumpus.review.exact import ExactJudge, is_exact
from fogwalk.wumpus.review.judge import Judge, Luck
from fogwalk.wumpus.review.luck import estimated_luck
from fogwalk.wumpus.review.race import race_luck
from fogwalk.wumpus.review.report import Move, Review, Verdict
from fogwalk.wumpus.review.words import OUT_OF_TIME, Critic
from fogwalk.wumpus.rules.base import WumpusRules

# The least regret for each, as a share of the prize.
VERDICTS: dict[Verdict, float] = {"blunder": 0.1, "mistake": 0.025, "inaccuracy": 0.005, "": 0}
ROUNDING = 1e-9
LAST_ACTIONS = 100  # this near the limit, values that ignore it are no longer exact


def adjusted_score(record: Record) -> float:
    """The score with the luck taken out. Over generated worlds its mean is that of the raw score."""
    if record.outcome is Outcome.UNFINISHED:
        return review(record).adjusted
    return record.score - _judge_and_luck(record, 0)[1].total


def review(record: Record, seat: int = 0) -> Review:
    """One seat's game, judged by nothing but what that seat had sensed."""
    judge, luck = _judge_and_luck(record, seat)
    outcome, score, *_ = record.final().result(seat)
    rules = cast(WumpusRules, record.rules)
    prize = abs(rules.scoring.prize or rules.scoring.death or 1)  # the scale of the verdicts
    scores = [game.score for game in record.replay()]
    own: dict[int, Move] = {}
    unplayed = 0.0
    for step, knowledge in follow(record, seat):
        if step < len(record.actions):
            own[step] = _judged(judge, step, knowledge, record.actions[step], scores[step], prize)
        elif outcome in (Outcome.UNFINISHED, Outcome.EXHAUSTED):
            unplayed = judge.plan(step, knowledge).value
    if outcome is Outcome.EXHAUSTED:
        last = own[len(record.actions) - 1]
        regret = max(0.0, last.regret + unplayed)
        why = OUT_OF_TIME if regret else ""
        own[last.step] = Move(
            last.step, last.action, last.expected, regret, 0, _verdict(regret, prize), why=why
        )
    moves, expected = [], luck.expected
    for step, action in enumerate(record.actions):
        move = own.get(step) or Move(step, action, expected)  # the rival's
        moves.append(replace(move, luck=luck.moves[step]))
        expected = max(rules.scoring.death, move.expected - move.regret + luck.moves[step])
    adjusted = score - luck.total + unplayed * (outcome is Outcome.UNFINISHED)
    exact = (
        is_exact(record)
        and len(record.actions) < (rules.ending.action_limit(record.world.size) or inf) - LAST_ACTIONS
    )
    return Review(score, luck.expected, luck.total, adjusted, exact, tuple(moves), prize, record)


def _judge_and_luck(record: Record, seat: int) -> tuple[Judge, Luck]:
    if not isinstance(record.rules, WumpusRules):
        raise InputError(f"only Wumpus games can be reviewed, and {record.rules.name} is not one")
    if is_exact(record):
        judge = ExactJudge(record)
        return judge, judge.luck()
    has_seats = record.rules.MAX_PLAYERS > 1  # a player's own odds then miss what the other has sensed
    return EstimatingJudge(record), race_luck(record, seat) if has_seats else estimated_luck(record)


def _judged(judge: Judge, step: int, knowledge: Knowledge, action: str, score: float, prize: float) -> Move:
    plan = judge.plan(step, knowledge)
    move = Move(step, action, score + plan.value)
    regret = plan.value - judge.worth(step, knowledge, action)
    if regret < ROUNDING:
        return move
    verdict = _verdict(regret, prize)
    why = Critic(knowledge, detail=bool(verdict)).why(action, plan)
    route = tuple(plan.route.cells(knowledge))
    return replace(move, regret=regret, verdict=verdict, better=plan.route.actions[0], route=route, why=why)


def _verdict(regret: float, prize: float) -> Verdict:
    return next(verdict for verdict, share in VERDICTS.items() if regret >= share * prize)
