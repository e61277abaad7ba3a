"""Regret and luck on a solved board."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Route
from fogwalk.wumpus.review.judge import Aim, Luck, Plan
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.search.solver import Problem, State, has_solver, is_solved, solver_for, why_inexact

AIMS: dict[str, Aim] = {"forward": "enter", "shoot": "shoot", "grab": "grab", "climb": "leave"}


def is_exact(record: Record) -> bool:
    """Whether the solver knows the worth of every action in this game, and can run on this machine."""
    rules, world = record.rules, record.world
    if not isinstance(rules, WumpusRules) or not is_solved(world.size) or why_inexact(rules, world.size):
        return False
    problem = Problem.of(rules, world.size)
    fits = problem.pit_count in (None, len(world.pits))
    return fits and problem.hears_kills and problem.can_stop and has_solver(problem)


class ExactJudge:
    def __init__(self, record: Record) -> None:
        assert isinstance(record.rules, WumpusRules)
        self.record = record
        self.solver = solver_for(Problem.of(record.rules, record.world.size))
        self.states: list[State] = []
        self.scores = []
        games = replace(record, faults=()).replay()  # the price of a fault is not the last move's luck
        for action, game in zip(("", *record.actions), games, strict=True):
            self.note(action, game.percept)
            self.scores.append(game.score)

    def note(self, action: str, percept: Any) -> None:
        """Go one step further."""
        state = self.states[-1] if self.states else self.solver.start
        self.states.append(self.solver.after(state, action, percept))

    def plan(self, step: int, knowledge: Knowledge) -> Plan:
        solver, state = self.solver, self.states[step]
        actions = solver.best_actions(state)
        route = Route(*solver.pose_after(state, actions), actions or (solver.problem.free_action,))
        return Plan(solver.value(state), AIMS[actions[-1]] if actions else "wait", route)

    def value(self, step: int, knowledge: Knowledge) -> float:
        return self.solver.value(self.states[step])

    def worth(self, step: int, knowledge: Knowledge, action: str) -> float:
        return self.solver.action_value(self.states[step], action)

    def luck(self) -> Luck:
        solver, actions, states = self.solver, self.record.actions, self.states
        moves = []
        for step, (before, after) in enumerate(pairwise(states)):
            is_dead = step + 1 == len(actions) and self.record.outcome is Outcome.DIED
            if (before.seen, before.lairs) == (after.seen, after.lairs) and not is_dead:  # no chance in it
                moves.append(0.0)
                continue
            value = self.scores[step + 1] - self.scores[step] + (0 if is_dead else solver.value(after))
            moves.append(value - solver.action_value(before, actions[step]))
        return Luck(solver.optimum, solver.value(states[0]) - solver.optimum, moves)
