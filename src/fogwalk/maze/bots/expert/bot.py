"""The expert: it guesses the maze's family, plans on the odds, and looks only where a look pays."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from dataclasses import replace

from fogwalk.core.compiled import require_compiler
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, neighbours
from fogwalk.core.scene import Notes
from fogwalk.maze.bots.expert.actions import next_actions
from fogwalk.maze.bots.expert.belief import WallBelief
from fogwalk.maze.bots.expert.frontier_route import FrontierRoute
from fogwalk.maze.bots.expert.models import Model, shipped
from fogwalk.maze.bots.expert.recharger import Scanner
from fogwalk.maze.bots.expert.route import ExpectedRoute, Prices
from fogwalk.maze.bots.explorer import Explorer
from fogwalk.maze.rules.amazebot import AmazebotRules
from fogwalk.maze.rules.amazebot_2012 import RECHARGE
from fogwalk.maze.rules.tiles import UNKNOWN, WALL
from fogwalk.maze.search.planner import Planner

MAX_WEIGHED_CELLS = 100 * 100  # cells; on more, weighing every one at each surprise would be slow
DETOUR_FACTOR = 2.0  # detours cost about this many times their estimate
FETCH_BUDGET = 1.5 * RECHARGE  # the most energy to spend on fetching the recharger
RETRY_AFTER = 12  # moves toward the goal, before a detour that looked too dear is weighed again
RESERVE = 1500  # with less energy than this, the bot goes straight to the goal


class MazeExpert(Explorer):
    """Reaches the goal on little energy, fetching the recharger on the way if there is one and it pays."""

    rules: AmazebotRules

    def __init__(self, briefing: Briefing, models: Mapping[str, Model] | None = None) -> None:
        super().__init__(briefing)
        require_compiler("the bot expert")
        self.prices = Prices.of(self.rules)
        self.plan: ExpectedRoute | Planner
        if self.map.size.width * self.map.size.height > MAX_WEIGHED_CELLS:
            self.plan = Planner(self.map, self.rules.plain_costs)
        else:
            self.belief = WallBelief(self.map, models or shipped())
            self.plan = (ExpectedRoute if self.rules.HAS_HEADING else FrontierRoute)(self.belief, self.prices)

    def explore(self) -> Iterator[str]:
        if isinstance(self.plan, Planner):
            yield from self.cross_large_maze(self.plan)
            return
        if self.rules.HAS_RECHARGER:
            yield from self.scan_on_the_way(self.plan)
        while actions := next_actions(self.plan, self.rules):
            yield from actions

    def scan_on_the_way(self, to_goal: ExpectedRoute) -> Iterator[str]:
        """Make for the goal, scanning now and then, and turn aside whenever the recharger seems worth it."""
        scanner, budget, wait = Scanner(self.belief), FETCH_BUDGET, 0
        while budget > 0 and (actions := next_actions(to_goal, self.rules)):
            before = self.map.tile
            yield from actions
            if self.map.tile == before:
                continue
            if scanner.worth_scanning():
                yield "scan"
                scanner.record_scan(self.percept.count)
            if not scanner.in_range:
                continue
            wait -= 1
            if wait < 0:
                energy = self.percept.energy
                found = yield from self.fetch_recharger(scanner, until=max(energy - budget, RESERVE))
                budget = 0 if found else budget - (energy - self.percept.energy)
                wait = RETRY_AFTER
                self.plan = to_goal
                to_goal.revise()

    def fetch_recharger(self, scanner: Scanner, until: float) -> Generator[str, None, bool]:
        """Close in on the recharger while there is more energy than `until`; whether it was picked up."""
        plan, places = None, None
        while self.percept.energy > until and (likely := scanner.likely()):
            if likely == [self.map.cell]:
                yield "pick up"
                if self.percept.ok:
                    return True
                scanner.rule_out(self.map.cell)
            elif self.map.cell in likely or scanner.worth_scanning():
                yield "scan"
                scanner.record_scan(self.percept.count)
            else:
                if plan is None or likely != places:
                    places = likely
                    self.plan = plan = ExpectedRoute(self.belief, self.prices, places)
                actions = next_actions(plan, self.rules)
                if not actions or DETOUR_FACTOR * plan.cost() > RECHARGE:
                    break
                yield from actions
        return False

    def cross_large_maze(self, planner: Planner) -> Iterator[str]:
        """On a large maze: the optimistic route, with a look only where like cells have often been walls."""
        walls: Counter[object] = Counter()
        tries: Counter[object] = Counter()
        while heading := planner.heading():
            x, y = cell = heading.ahead(self.map.cell)
            if self.map[cell] is not UNKNOWN:
                yield from self.move(heading)
                continue
            likeness = x % 2, y % 2, *(self.map[near] for near in neighbours(cell))
            doubtful = (walls[likeness] + 1) / (tries[likeness] + 2) * self.prices.bump > self.prices.look
            yield from self.look(heading) if doubtful else self.move(heading)
            tries[likeness] += 1
            walls[likeness] += self.map[cell] is WALL

    def notes(self) -> Notes:
        if isinstance(self.plan, Planner):
            return self.map.notes(self.plan.route())
        belief, route = self.belief, [self.map.cell]
        for step in self.plan.follow(belief.board.size):
            route.append(step.heading.ahead(route[-1]))
        heat: dict[Cell, float] = {
            cell: round(belief.wall_chance(cell), 2)
            for cell in self.map.size.cells()
            if self.map[cell] is UNKNOWN
        }
        aim = "the goal" if self.plan.to_goal else "the recharger"
        return replace(self.map.notes(route, f"Making for {aim}. Family: {belief.best.name}."), heat=heat)
