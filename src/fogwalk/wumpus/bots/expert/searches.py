"""The cave expert's two compiled searches: which one fits the rules, and its answers as actions."""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from fogwalk.core.compiled import require_compiler
from fogwalk.core.grid import EAST, Size
from fogwalk.wumpus.bots.expert.choices import leaving, shooting, stepping
from fogwalk.wumpus.bots.safe import Errand
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import nearest, routes
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.variant import START
from fogwalk.wumpus.rules.world import Reading, Sensed
from fogwalk.wumpus.search.solver import (
    Problem,
    Solver,
    has_solver,
    is_solved,
    solver_for,
    why_inexact,
    why_unsolvable,
)
from fogwalk.wumpus.search.solver.problem import ACTIONS_PER_CELL
from fogwalk.wumpus.search.solver.state import HIDDEN

if TYPE_CHECKING:
    from fogwalk.wumpus.search.playouts import TripChooser

SEARCHED = Size(7, 7)  # playouts see no further


class Searches(NamedTuple):
    solver: Solver | None = None
    is_exact: bool = False  # whether the solver's game is the very one that is played
    playouts: TripChooser | None = None
    is_textbook: bool = False


@lru_cache(4)
def searches_for(rules: WumpusRules, size: Size | None) -> Searches:
    """The solver, or else the playouts, or neither. `size` is as the bot is told it."""
    textbook = _is_textbook(rules)
    solved = size or (None if textbook else _only_size(rules))
    if solved and is_solved(solved) and _suits_solver(rules, solved):
        problem = Problem.of(rules, solved)
        if not has_solver(problem):
            require_compiler("the bot expert")
        return Searches(solver_for(problem), problem.hears_kills and not why_inexact(rules, solved))
    is_in_reach = rules.placement.start == START and (size is None or max(size) <= max(SEARCHED))
    if textbook and is_in_reach and rules.arrows.reach is None:
        require_compiler("the bot expert")
        from fogwalk.wumpus.search.playouts import TripChooser  # it loads numba

        return Searches(playouts=TripChooser(rules, size), is_textbook=True)
    return Searches(is_textbook=textbook)


def _only_size(rules: WumpusRules) -> Size | None:
    (size, _), *others = rules.placement.sizes
    return None if others else size


def _suits_solver(rules: WumpusRules, size: Size) -> bool:
    """The solver knows no limit on actions. A tight one does little harm if there is no way home to walk."""
    per_cell = ACTIONS_PER_CELL if rules.ending.won_by == "leaving" else 3
    limit = rules.ending.action_limit(size) or inf
    return not why_unsolvable(rules, size) and limit >= per_cell * size.width * size.height


def _is_textbook(rules: WumpusRules) -> bool:
    """Whether there is one still wumpus, and one gold that is well worth a search and the way out."""
    scoring, ending = rules.scoring, rules.ending
    is_won_so = (
        ending.can_leave and ending.won_by == "leaving" and (ending.action_limit(SEARCHED) or inf) >= 1000
    )
    walking = [scoring.of_action("forward"), scoring.of_action("left")]
    has_only_costs = max(scoring.death, scoring.shot, *walking) <= 0 == scoring.kill
    return rules.has_one_still_wumpus and is_won_so and has_only_costs and scoring.prize > -200 * min(walking)


class SolvedPlay:
    """Follows one game in the solver's terms."""

    def __init__(self, solver: Solver, is_exact: bool) -> None:
        self.solver, self.state, self.is_exact = solver, solver.start, is_exact
        self.breezy = 0

    def follow(self, action: str, percept: Sensed | None) -> bool:
        """Take in what came of an action. False if the world is none that the solver can plan for."""
        assert percept is not None and not isinstance(percept, Reading)
        before, problem = self.state, self.solver.problem
        self.state = state = self.solver.after(before, action, percept)
        if self.is_exact and problem.pit_count is None and problem.can_stop:
            return True  # it has an answer to any percept
        if percept.bump and state.pose != before.pose:
            return False
        if state.seen == before.seen:
            return True
        if percept.breeze:
            self.breezy |= state.seen & ~before.seen
        has_gold_to_find = state.gold != HIDDEN or state.seen.bit_count() < problem.area
        has_lair = state.lairs or not before.lairs
        is_pit_allowed = not state.in_pit or state.pits & state.seen & ~before.seen
        return bool(has_gold_to_find and has_lair and is_pit_allowed) and _pits_fit(
            problem, state.pits, state.pits & state.seen, self.breezy
        )

    def choose(self) -> Errand:
        how = "Playing perfectly" if self.is_exact else "Playing the solver's move"
        errand = f"{how}: {self.solver.value(self.state):,.0f} more points can be expected"
        return errand, self.solver.best_actions(self.state)[:1] or (self.solver.problem.free_action,)


@lru_cache(1 << 14)
def _pits_fit(problem: Problem, maybe: int, known: int, breezy: int) -> bool:
    """Whether as many pits as the rules place, in the cells that may hold one, can explain the breezes."""
    breezes = [near for bit, near in enumerate(problem.neighbours) if breezy >> bit & 1]
    if problem.pit_count is None:
        return all(near & maybe for near in breezes)
    doubtful = [1 << bit for bit in range(problem.area) if (maybe & ~known) >> bit & 1]
    missing = problem.pit_count - known.bit_count()
    arrangements = (known + sum(pits) for pits in combinations(doubtful, missing)) if missing >= 0 else ()
    return any(all(near & pits for near in breezes) for pits in arrangements)


def best_trip(chooser: TripChooser, knowledge: Knowledge) -> Errand | None:
    """The trip that plays out best. None if the cave is too large, or unlike any that the rules make."""
    if max(knowledge.least) > max(SEARCHED):
        return None
    if probe := _probe(knowledge):
        return probe
    advice = chooser.advise(knowledge)
    if advice is None:
        return None
    if advice.deed == "leave":
        return leaving(knowledge)
    pose = advice.cell, advice.heading
    if not knowledge.steps and knowledge.heading is EAST and knowledge.least.width == knowledge.least.height:
        pose = (1, 0), EAST  # north is its mirror image and costs a turn, which playouts are too rough to see
    route = next(route for route in routes(knowledge) if route[:2] == pose)
    return shooting(knowledge, route) if advice.deed == "shoot" else stepping(knowledge, route, advice.death)


def _probe(knowledge: Knowledge) -> Errand | None:
    """Playouts take their own edge for a wall. Where that costs next to nothing, find out."""
    if max(knowledge.cell) + 1 != max(knowledge.least) or max(knowledge.least) != max(SEARCHED):
        return None
    route = nearest(knowledge, {cell for cell in knowledge.safe_frontier() if not SEARCHED.holds(cell)})
    return ("Feeling for the wall", route.actions) if route and len(route.actions) <= 2 else None
