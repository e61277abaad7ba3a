"""The micromouse expert: it finds the goal, scouts a better route on its way back, and races.

Only a tenth of all travel counts, but that is still too much for a second scouting trip to pay.
"""

from collections.abc import Iterator

from fogwalk.core.game import Briefing
from fogwalk.core.scene import Notes
from fogwalk.maze.bots.explorer import Explorer
from fogwalk.maze.rules.costs import Costs, Motion
from fogwalk.maze.rules.micromouse import TOTAL_SHARE, MicromouseRules
from fogwalk.maze.rules.tiles import UNKNOWN
from fogwalk.maze.search.best_routes import best_run
from fogwalk.maze.search.planner import Planner

HUGE = 128 * 128  # cells; beyond this, scouting with diagonals is too slow, so only the speed run has them


def _search_costs(costs: Costs) -> Costs:
    """Prices for a first search. Unseen walls will cut long moves short and force turns on any route."""
    moves = (move._replace(cost=1 if move.turn else move.length) for move in costs.moves)
    return Costs(tuple(moves))


class MouseExpert(Explorer):
    """Plans in the score's own terms, with long moves and diagonals, and hopes that the unknown is open."""

    rules: MicromouseRules

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        is_huge = self.map.size.width * self.map.size.height > HUGE
        self.scouting = self.rules.plain_costs if is_huge else self.rules.costs
        self.planner = Planner(self.map, _search_costs(self.scouting))
        self.task = "Searching for the goal."

    def explore(self) -> Iterator[str]:
        yield from self._follow()
        if not self.map.at_goal:
            self.task = "The goal cannot be reached."
            return
        way_home = Planner(self.map, self.scouting, [self.map.start])
        if self._pays(way_home, trips=2):
            self.planner, self.task = way_home, "Returning by the route that may prove best."
            yield from self._follow()
            yield from self._race()

    def _follow(self) -> Iterator[str]:
        while move := next(self.planner.moves(), None):
            yield self._cut_short(move)

    def _cut_short(self, move: Motion) -> str:
        """The move, cut short past the first cell with an unseen side: walls are sensed only at rest."""
        map, compass = self.map, self.map.tiling.compass
        ahead, left, right = compass[map.facing], compass[map.facing - 2], compass[map.facing - 6]
        for length in range(1, move.length):
            tile = map.tile + length * ahead
            if map.tiles[tile + ahead] == UNKNOWN:
                return self.rules.move(length).action
            if map.facing % 2 == 0 and UNKNOWN in (map.tiles[tile + left], map.tiles[tile + right]):
                return self.rules.move(length + 1).action
        return move.action

    def _race(self) -> Iterator[str]:
        run = best_run(self.map.charted())
        if not self._pays(run, trips=1):
            return
        self.planner, self.task = run, "Speed run."
        while turn := (run.map.facing - self.map.facing) % 8:
            yield {1: "right 45", 7: "left 45"}.get(turn, "right" if turn <= 4 else "left")
        for move in list(run.moves()):
            yield move.action

    def _pays(self, route: Planner, trips: int) -> bool:
        """Whether a run along this route would lower the score, with so many trips along it still to make."""
        cost = route.cost()
        return cost is not None and cost * (1 + trips * TOTAL_SHARE) < self.percept.stats.best.cost

    def notes(self) -> Notes:
        return self.map.notes(self.planner.route(), self.task)
