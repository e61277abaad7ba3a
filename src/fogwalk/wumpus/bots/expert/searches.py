"""The cave expert's two compiled searches: which one fits the rules, and its answers as actions."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from fogwalk.core.compiled import require_compiler
from fogwalk.core.grid import EAST, Size
from fogwalk.wumpus.bots.expert.choices import Choice, leaving, shooting, stepping
from fogwalk.wumpus.reasoning.knowledge import Knowledge, Sensed
from fogwalk.wumpus.reasoning.routes import nearest, routes
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.variant import START
from fogwalk.wumpus.rules.world import Reading
from fogwalk.wumpus.search.solver import Problem, Solver, has_solver, is_solved, solver_for, why_inexact

if TYPE_CHECKING:
    from fogwalk.wumpus.search.playouts import TripChooser

SEARCHED = Size(7, 7)  # playouts see no further


@lru_cache(4)
def searches_for(rules: WumpusRules, size: Size | None) -> tuple[Solver | None, TripChooser | None]:
    """The solver, or else the playouts, or neither. `size` is as the bot is told it."""
    if size and is_solved(size) and not why_inexact(rules, size):
        problem = Problem.of(rules, size)
        if not has_solver(problem):
            require_compiler("the bot expert")
        return solver_for(problem), None
    if _suits_playouts(rules) and (size is None or max(size) <= max(SEARCHED)):
        require_compiler("the bot expert")
        from fogwalk.wumpus.search.playouts import TripChooser  # it loads numba

        return None, TripChooser(rules, size)
    return None, None


def is_textbook(rules: WumpusRules) -> bool:
    """Whether there is one still wumpus, and one gold that is worth carrying out."""
    is_won_so = rules.ending.can_leave and rules.ending.won_by == "leaving"
    scoring = rules.scoring
    has_usual_signs = scoring.prize > 0 >= max(scoring.death, scoring.shot, scoring.of_action("forward"))
    return rules.has_one_still_wumpus and is_won_so and has_usual_signs


def _suits_playouts(rules: WumpusRules) -> bool:
    limit = rules.ending.action_limit(SEARCHED)
    has_time = limit is None or limit >= 1000
    return is_textbook(rules) and has_time and rules.placement.start == START and rules.arrows.reach is None


class SolvedPlay:
    """Follows one game in the solver's terms."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self.state = solver, solver.start

    def note(self, action: str, percept: Sensed | None) -> None:
        assert percept is not None and not isinstance(percept, Reading)
        self.state = self.solver.after(self.state, action, percept)

    def choose(self) -> Choice:
        errand = f"Playing perfectly: {self.solver.value(self.state):,.0f} more points can be expected"
        return errand, self.solver.best_actions(self.state)[:1] or (self.solver.problem.free_action,)


class Playouts:
    def __init__(self, chooser: TripChooser) -> None:
        self.chooser = chooser

    def choose(self, knowledge: Knowledge) -> Choice | None:
        """The trip that plays out best. None if the cave is too large, or unlike any that the rules make."""
        if max(knowledge.least) > max(SEARCHED):
            return None
        if probe := _probe(knowledge):
            return probe
        advice = self.chooser.advise(knowledge)
        if advice is None:
            return None
        if advice.deed == "leave":
            return leaving(knowledge)
        pose = advice.cell, advice.heading
        if (
            not knowledge.steps
            and knowledge.heading is EAST
            and knowledge.least.width == knowledge.least.height
        ):
            pose = (
                (1, 0),
                EAST,
            )  # north is its mirror image and costs a turn, which playouts are too rough to see
        route = next(route for route in routes(knowledge) if route[:2] == pose)
        return (
            shooting(knowledge, route) if advice.deed == "shoot" else stepping(knowledge, route, advice.death)
        )


def _probe(knowledge: Knowledge) -> Choice | None:
    """Playouts take their own edge for a wall. Where that costs next to nothing, find out."""
    if max(knowledge.cell) + 1 != max(knowledge.least) or max(knowledge.least) != max(SEARCHED):
        return None
    route = nearest(knowledge, {cell for cell in knowledge.safe_frontier() if not SEARCHED.holds(cell)})
    return ("Feeling for the wall", route.actions) if route and len(route.actions) <= 2 else None
