"""The exact value of every state and action on a solved board."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache
from threading import Lock
from typing import Protocol

from fogwalk.core.compiled import can_compile, require_compiler
from fogwalk.core.grid import Cell, Heading
from fogwalk.wumpus.rules.world import Percept, PitPercept
from fogwalk.wumpus.search.solver import store
from fogwalk.wumpus.search.solver.bounds import slots_to_solve
from fogwalk.wumpus.search.solver.problem import Problem
from fogwalk.wumpus.search.solver.state import HELD, State, after_action, after_percept, first_state

TIE = 1e-9
REMEMBERED = 1 << 17


class Values(Protocol):
    def exact(self, state: State) -> float: ...


# Values that were worked out beforehand, for where the search cannot run. See the package `tablebase`.
TABLEBASES: dict[Problem, Values] = {}


class Solver:
    """Values are the points still to come under best play, with no limit on the number of actions."""

    def __init__(self, problem: Problem, values: Values | None = None) -> None:
        self.problem, self.start = problem, first_state(problem)
        self.actions = dict(problem.actions)
        self._search = values or _compiled_search(problem)
        self._lock = Lock()  # the search has one workspace, and a server has many threads
        self.value = lru_cache(REMEMBERED)(self._value)
        self.action_value = lru_cache(REMEMBERED)(self._action_value)
        self.best_actions = lru_cache(REMEMBERED)(self._best_actions)

    @property
    def optimum(self) -> float:
        return self.value(self.start)

    def after(self, state: State, action: str, percept: Percept | PitPercept) -> State:
        """The first percept follows the action "", from the state `start`."""
        return after_percept(self.problem, state, action, percept)

    def pose_after(self, state: State, actions: Iterable[str]) -> tuple[Cell, Heading]:
        for action in actions:
            state = after_action(self.problem, state, action)
        return self.problem.poses[state.pose]

    def action_values(self, state: State) -> dict[str, float]:
        return {action: self.action_value(state, action) for action in self.actions}

    def _value(self, state: State) -> float:
        """If the player's cell is new, this is the value before anything is sensed there."""
        must_climb = state.in_pit and state.gold not in (state.pose // 4, HELD)
        with self._lock:
            return self._search.exact(state._replace(in_pit=0)) + (
                self.problem.points.climb if must_climb else 0
            )

    def _action_value(self, state: State, action: str) -> float:
        problem, points = self.problem, self.problem.points
        if self._leaves(state, action):
            return points.leave + (points.carried if state.gold == HELD else 0)
        after = after_action(problem, state, action)
        if action == "shoot" and state.arrows:
            hit = 1 - after.lairs.bit_count() / state.lairs.bit_count() if state.lairs else 0
            killed = points.kill + self.value(after_action(problem, state, action, kills=True)) if hit else 0
            return points.shot + hit * killed + (1 - hit) * self.value(after)
        if after.gold != state.gold:
            return points.grab + self.value(after)
        falls = after.in_pit and not state.in_pit
        return self.actions[action] + (points.fall if falls else 0) + self.value(after)

    def _best_actions(self, state: State) -> tuple[str, ...]:
        """Best play up to the next new cell, shot, grab or exit. Empty if it is best to wait for the end.

        Where some action is free, walking in circles is as good as the best, so the shortest way is sought.
        """
        queue: deque[tuple[State, tuple[str, ...]]] = deque([(state, ())])
        met = {state}
        while queue:
            state, walk = queue.popleft()
            enough = self.value(state) - TIE
            for action in self.actions:
                after = after_action(self.problem, state, action)
                if action == "shoot" and not self._is_useful_shot(state, after):
                    continue
                if self.action_value(state, action) < enough:
                    continue
                if (
                    self._leaves(state, action)
                    or action == "shoot"
                    or after.gold != state.gold
                    or not after.is_sensed
                ):
                    return *walk, action
                if after not in met:
                    met.add(after)
                    queue.append((after, (*walk, action)))
                if self.problem.points.wait < 0:  # no action is free, so the first of the best will do
                    break
        return ()

    def _leaves(self, state: State, action: str) -> bool:
        problem = self.problem
        return action == "climb" and problem.can_leave and problem.poses[state.pose][0] == problem.start

    def _is_useful_shot(self, state: State, missed: State) -> bool:
        """It can hit, and the player will know at once whether it did."""
        is_smelly = state.lairs & self.problem.neighbours[state.pose // 4]
        return missed.lairs != state.lairs and bool(self.problem.hears_kills or is_smelly or not missed.lairs)


def has_solver(problem: Problem) -> bool:
    """Whether `solver_for` can answer on this machine."""
    return problem in TABLEBASES or can_compile()


@lru_cache(4)
def solver_for(problem: Problem) -> Solver:
    return Solver(problem, TABLEBASES.get(problem))


def _compiled_search(problem: Problem) -> Values:
    require_compiler("the solver")
    from fogwalk.wumpus.search.solver.memory import Search

    search = Search(problem, slots_to_solve(problem))
    if not (saved := store.load(problem, "table")):
        with store.one_at_a_time(problem):
            if not (saved := store.load(problem, "table")):
                search.exact(first_state(problem))
                store.save(problem, "table", search.dump())
    if saved:
        search.restore(saved)
    return search
