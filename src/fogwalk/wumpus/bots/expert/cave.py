"""The expert under `classic`, `uci` and `wsu`."""

from fogwalk.core.game import Briefing
from fogwalk.core.grid import Size, manhattan
from fogwalk.wumpus.bots.expert.ground import Choice, belief_in, prospect, shortcut_home
from fogwalk.wumpus.bots.safe import SafeCave
from fogwalk.wumpus.cave import CaveRules
from fogwalk.wumpus.knowledge import Sensed
from fogwalk.wumpus.routes import nearest, routes, way_home
from fogwalk.wumpus.rules import DEATH, PRIZE, step_limit
from fogwalk.wumpus.solver import Position, is_solved, solver_for
from fogwalk.wumpus.world import START, Percept

SEARCHED = Size(7, 7)  # the compiled search sees no further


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
        area, pace = knowledge.least.width * knowledge.least.height, 0.6 + 8 * self.rules.pits
        limit = step_limit(knowledge.least) if self.rules.limit == "area" else 1000
        too_thin = pace * (area - len(knowledge.visited)) > PRIZE
        if too_thin or knowledge.steps + 2 * manhattan(knowledge.cell, START) + 50 > limit:
            return "Leaving, as the search would cost more than the gold", self._way_out()
        route = nearest(knowledge, knowledge.safe_frontier())
        return ("Going to the nearest safe cell", route.actions) if route else None

    def _gamble(self) -> Choice:
        """With no safe cell left: the shot or step of most promise, if any is worth the walk."""
        knowledge = self.knowledge
        options: list[tuple[float, Choice]] = [(0, ("Leaving, as no risk is worth taking", self._way_out()))]
        belief = belief_in(knowledge)
        if belief is None:
            return super().choose()
        untried = set(knowledge.frontier)
        for cell, _, actions in routes(knowledge):
            if cell not in untried:
                continue
            untried.remove(cell)
            shoot = knowledge.has_arrow and knowledge.is_threatened(cell)
            death = belief.pit[cell] if shoot else belief.death[cell]
            if death >= PRIZE / (PRIZE + DEATH):
                continue
            worth = PRIZE * (1 - death) * prospect(knowledge, belief, [cell]) - DEATH * death - len(actions)
            target = self.rules.name_of(cell)
            if shoot:
                choice = f"Shooting at {target}, to clear it of the wumpus", (*actions[:-1], "shoot")
            else:
                choice = f"Risking {target}: the gold is worth a {death:.0%} chance of death", actions
            options.append((worth - shoot * self.rules.arrow_cost, choice))
        return max(options)[1]

    def _way_out(self) -> tuple[str, ...]:
        return *way_home(self.knowledge).actions, "climb"
