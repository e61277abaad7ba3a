"""The expert under `classic`, `uci` and `wsu`."""

from fogwalk.core.game import Briefing
from fogwalk.core.grid import Size, manhattan
from fogwalk.wumpus.bots.expert.ground import (
    Choice,
    belief_in,
    leaving,
    prospect,
    shooting,
    shortcut_home,
    stepping,
)
from fogwalk.wumpus.bots.safe import SafeCave
from fogwalk.wumpus.reasoning.knowledge import Sensed
from fogwalk.wumpus.reasoning.routes import nearest, routes
from fogwalk.wumpus.rules.cave import CLASSIC, CaveRules
from fogwalk.wumpus.rules.world import START, Percept
from fogwalk.wumpus.search import Position, is_solved, solver_for

PRIZE = CLASSIC.scoring.gold
DEATH = -CLASSIC.scoring.death

SEARCHED = Size(7, 7)  # the compiled search sees no further
COURSE_LIMIT = 1000  # actions, under both courses' rules
SPARE_ACTIONS = 50  # for detours on the way home


class CaveExpert(SafeCave):
    """Plays the solver's move on a solved board, searches a small cave, and goes by the odds in any other."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        assert isinstance(briefing.rules, CaveRules)
        self.rules, size = briefing.rules, briefing.size
        self.position = Position.start(size) if size and is_solved(size) else None

    def act(self, percept: Sensed | None) -> str:
        if self.position is not None:
            assert isinstance(percept, Percept)
            at = self.position
            self.position = at.after(self.plan[0], percept) if self.plan else at.sensing(percept)
        return super().act(percept)

    def choose(self) -> Choice:
        if self.position is not None:
            return self._solved(self.position)
        if self.knowledge.has_gold:
            return "Carrying the gold home", (*shortcut_home(self.knowledge), "climb")
        if grab := self.towards_gold():
            return "Grabbing the gold", grab
        return self._probe() or self._searched() or self._explore() or self._gamble()

    def _solved(self, position: Position) -> Choice:
        solver = solver_for(position.size, self.rules.pits)
        errand = f"Playing perfectly: {solver.value(position):,.0f} more points can be expected"
        return errand, (solver.best_action(position),)

    def _probe(self) -> Choice | None:
        """The search takes its own edge for a wall. Where that costs next to nothing, find out."""
        knowledge = self.knowledge
        if max(knowledge.cell) + 1 != max(knowledge.least) or max(knowledge.least) != max(SEARCHED):
            return None
        route = nearest(knowledge, {cell for cell in knowledge.safe_frontier() if not SEARCHED.holds(cell)})
        return ("Feeling for the wall", route.actions) if route and len(route.actions) <= 2 else None

    def _searched(self) -> Choice | None:
        if max(self.knowledge.least) > max(SEARCHED):
            return None
        from fogwalk.wumpus.bots.expert.search import search  # it imports numba

        return search(self.rules, self.knowledge)

    def _explore(self) -> Choice | None:
        """The nearest safe cell, for as long as searching pays."""
        knowledge = self.knowledge
        limit = self.rules.ending.action_limit(knowledge.least) or COURSE_LIMIT
        if knowledge.steps + 2 * manhattan(knowledge.cell, START) + SPARE_ACTIONS > limit:
            return leaving(knowledge, "time is running out")
        if self._net_prize() <= 0:
            return leaving(knowledge, "the search would cost more than the gold")
        route = nearest(knowledge, knowledge.safe_frontier())
        return stepping(knowledge, route) if route else None

    def _net_prize(self) -> float:
        """The prize less the walking that it takes to find it, which pits make longer."""
        unvisited = self.knowledge.least.width * self.knowledge.least.height - len(self.knowledge.visited)
        return PRIZE - (0.6 + 8 * self.rules.pits) * unvisited

    def _gamble(self) -> Choice:
        """With no safe cell left: the shot or step of most promise, if any is worth the walk."""
        knowledge, prize = self.knowledge, self._net_prize()
        belief = belief_in(knowledge)
        if belief is None:
            return super().choose()
        options = [(0.0, leaving(knowledge))]
        for route in routes(knowledge):
            cell = route.cell
            if cell in knowledge.visited:
                continue
            shoot = knowledge.has_arrow and knowledge.is_threatened(cell)
            death = belief.pit[cell] if shoot else belief.death[cell]
            cost = DEATH * death + len(route.actions) - shoot * self.rules.scoring.shot
            if cost < prize * (1 - death):
                worth = prize * (1 - death) * prospect(knowledge, belief, [cell]) - cost
                options.append(
                    (worth, shooting(knowledge, route) if shoot else stepping(knowledge, route, death))
                )
        return max(options)[1]
