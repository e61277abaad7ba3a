"""What to do in a position, and what was wrong with doing something else. Hints and reviews both ask here."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple, cast

from fogwalk.core.grid import Cell
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import nearest, shot_at_wumpus, way_home
from fogwalk.wumpus.review.estimates.plans import EstimatingJudge
from fogwalk.wumpus.review.exact import ExactJudge, is_exact
from fogwalk.wumpus.review.judge import Aim, Judge, Plan
from fogwalk.wumpus.review.report import Move, Severity
from fogwalk.wumpus.review.words import CERTAIN, Critic
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.player import shot_heading

# The least regret for each, as a share of the prize.
VERDICTS: dict[Severity, float] = {"blunder": 0.1, "mistake": 0.025, "inaccuracy": 0.005, "": 0}
ROUNDING = 1e-9


class Advice(NamedTuple):
    action: str  # the next one
    route: list[Cell]  # where the plan leads, from the player's own cell
    why: str
    is_estimate: bool
    aim: Aim


class Adviser:
    """Its questions are about the moment before the record's action number `step`."""

    def __init__(self, record: Record) -> None:
        self.record, self.rules = record, cast(WumpusRules, record.rules)
        self.prize = abs(self.rules.scoring.prize or self.rules.scoring.death or 1)  # the scale of verdicts

    @cached_property
    def judge(self) -> Judge:
        return ExactJudge(self.record) if is_exact(self.record) else EstimatingJudge(self.record)

    def advice(self, step: int, knowledge: Knowledge) -> Advice:
        return _advice(knowledge, self.judge.plan(step, knowledge), not isinstance(self.judge, ExactJudge))

    def assess(self, step: int, knowledge: Knowledge, action: str, score: float = 0) -> Move:
        """`score` is the points so far. The move's luck is left for the review to fill in."""
        plan = self.judge.plan(step, knowledge)
        regret = plan.value - self.judge.worth(step, knowledge, action)
        critic = Critic(knowledge, detail=bool(self.verdict(regret)))
        move = Move(step, action, score + plan.value, risk=critic.chance_of_death(action))
        if regret < ROUNDING:
            return move
        return _marked(move, regret, self.verdict(regret), critic.why(action, plan), knowledge, plan)

    def verdict(self, regret: float) -> Severity:
        return next(verdict for verdict, share in VERDICTS.items() if max(0, regret) >= share * self.prize)


class SilentAdviser(Adviser):
    """It gives a move its regret alone. Routes, risks and words are most of the work of a review."""

    def assess(self, step: int, knowledge: Knowledge, action: str, score: float = 0) -> Move:
        value = self.judge.value(step, knowledge)
        regret = value - self.judge.worth(step, knowledge, action)
        return Move(step, action, score + value, 0 if regret < ROUNDING else regret)


class PuzzleAdviser(Adviser):
    """The player has been told that no guess is needed. So only guesses count, and steps do not.

    Where the player has spoilt the puzzle, as by wasting the arrow, it is judged as any other game is.
    """

    def advice(self, step: int, knowledge: Knowledge) -> Advice:
        plan = self._sure_plan(knowledge)
        return _advice(knowledge, plan, is_estimate=False) if plan else super().advice(step, knowledge)

    def assess(self, step: int, knowledge: Knowledge, action: str, score: float = 0) -> Move:
        plan, critic = self._sure_plan(knowledge), Critic(knowledge, detail=True)
        if plan is None:
            return super().assess(step, knowledge, action, score)
        move = Move(step, action, self.prize, risk=critic.chance_of_death(action))
        ahead, scoring = knowledge.target(action), self.rules.scoring
        verdict: Severity = "guess"
        if action == plan.route.actions[0]:
            return move
        if move.risk:
            regret = move.risk * (self.prize - scoring.death)
            verdict = "blunder" if move.risk > CERTAIN else "guess"
        elif ahead in knowledge.frontier and not knowledge.safe_among([ahead]):  # such as a pit to climb from
            regret = -scoring.pit
        elif shot_heading(self.rules, knowledge.player, action) and not critic.is_sure_hit(action):
            regret = -scoring.shot
        elif knowledge.leaves_by(action) and (self.rules.ending.wins_on_arrival or not knowledge.has_gold):
            regret, verdict = self.prize, "blunder"
        else:
            return move
        return _marked(move, regret, verdict, critic.why(action, plan), knowledge, plan)

    def _sure_plan(self, knowledge: Knowledge) -> Plan | None:
        if route := nearest(knowledge, knowledge.gold_in_sight()):
            return Plan(self.prize, "grab", route._replace(actions=(*route.actions, "grab")))
        ending = self.rules.ending
        if not (knowledge.has_all_gold and ending.can_leave):
            safe = knowledge.safe_frontier()
            if route := nearest(knowledge, safe & {knowledge.located("gold")} or safe):
                return Plan(self.prize, "enter", route)
            if route := shot_at_wumpus(knowledge):
                return Plan(self.prize, "shoot", route._replace(cell=route.cells(knowledge)[-1]))
        if not (knowledge.has_gold and ending.can_leave):
            return None
        home = way_home(knowledge)
        last = () if ending.wins_on_arrival else (ending.leave_action,)
        return Plan(self.prize, "leave", home._replace(actions=home.actions + last))


def adviser_for(record: Record) -> Adviser:
    return PuzzleAdviser(record) if record.puzzle else Adviser(record)


def _advice(knowledge: Knowledge, plan: Plan, is_estimate: bool) -> Advice:
    why = Critic(knowledge, detail=True).advice(plan)
    return Advice(plan.route.actions[0], plan.route.cells(knowledge), why, is_estimate, plan.aim)


def _marked(move: Move, regret: float, verdict: Severity, why: str, knowledge: Knowledge, plan: Plan) -> Move:
    route = tuple(plan.route.cells(knowledge))
    return replace(move, regret=regret, verdict=verdict, better=plan.route.actions[0], route=route, why=why)
