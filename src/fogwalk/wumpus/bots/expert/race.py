"""The expert under `race`. Whoever finds the paycheck first keeps it, so every move of delay has a price."""

from collections.abc import Iterator
from heapq import nlargest
from math import fsum

from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, manhattan
from fogwalk.wumpus.bots.expert.choices import shortcut_home, stepping
from fogwalk.wumpus.bots.expert.race_rival import Rival
from fogwalk.wumpus.bots.safe import Errand, Safe
from fogwalk.wumpus.reasoning.belief import belief_if_any
from fogwalk.wumpus.reasoning.routes import Route, routes
from fogwalk.wumpus.rules.generate import FAIR_GAP
from fogwalk.wumpus.rules.race import GIVE_UP, RaceRules

Chances = dict[Cell, float]

DETOUR_ODDS = 0.07  # a fair board has its paycheck off the midline only if hazards make a detour
UNFAIR = 0.001  # boards from files promise nothing
UNHURRIED = 125  # on a board of this many cells, no risk is weighed while a safe cell is left
TARGETS = 6  # the nearest cells of the frontier, which are all that is weighed if one of them is safe
STOPS = 24  # the best places for the paycheck, of which a tour is made: the whole of a 5x5 board
BLOCKING = 0.15  # the chance that a hazard on a tour cuts off the rest of it
OPEN_SIDE = 0.2  # how much a tour puts off a cell for each open side, so as to leave no single cells behind
CAUTION = 1.59  # how much more a death weighs than its cost in points, since a tour promises too much
BEYOND_TOUR = 0.6  # what the places that a tour leaves out count for


class RaceExpert(Safe):
    """Enters the cell from which a tour of the likely places adds most to its expected score."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        rules, size = briefing.rules, briefing.size
        assert isinstance(rules, RaceRules) and size is not None
        doors = rules.doors(size)
        own, rivals = doors if briefing.start == doors[0] else doors[::-1]
        self.is_wild = rules.wild
        self.around = {cell: frozenset(size.around(cell)) for cell in size.cells()}
        self.rival = {
            cell: Rival.of(rules, size, manhattan(cell, rivals), moves_first=own == doors[0])
            for cell in size.cells()
        }
        self.rival_midway = self.rival[size.width // 2, size.height // 2]
        self.hiding_places = {
            cell: 1 if rules.wild else fair_odds(manhattan(cell, own), manhattan(cell, rivals))
            for cell in size.cells()
            if cell not in doors
        }

    def choose(self) -> Errand:
        knowledge = self.knowledge
        if knowledge.has_gold:
            return "Carrying the paycheck home", shortcut_home(knowledge)
        death = self._dangers()
        places = {cell: odds for cell, odds in self.hiding_places.items() if cell not in knowledge.visited}
        paycheck = {cell: odds * (1 - death[cell]) for cell, odds in places.items() if death[cell] < 1}
        # Dying costs a point only if the race would else be drawn. A wild paycheck may be on a hazard.
        anywhere = fsum((places if self.is_wild else paycheck).values())
        drawn = anywhere - fsum(odds * self.rival[cell].ever for cell, odds in paycheck.items())
        stops, total = self._stops(paycheck), fsum(paycheck.values())
        worths: dict[Route, float] = {}
        safe_to_come = any(death[cell] == 0 for cell in knowledge.frontier)
        for route in routes(knowledge):
            if (risk := death.get(route.cell, 1)) < 1:
                worths[route] = self._tour(route, stops, paycheck, total, death) - CAUTION * risk * drawn
                safe_to_come = safe_to_come and risk > 0
            if len(worths) >= TARGETS and max(worths.values()) > 0 and not safe_to_come:
                break
        best = max(worths, key=worths.__getitem__, default=None)
        if best is None or worths[best] <= 0:
            return "Giving up, as no risk is worth taking", (GIVE_UP,)
        return stepping(knowledge, best, death[best.cell])

    def _dangers(self) -> Chances:
        """The chance of death in each unvisited cell. Without odds, what is in doubt is deadly."""
        knowledge = self.knowledge
        safe = knowledge.safe_frontier()
        doubtful = knowledge.frontier - safe
        tempted = doubtful and (not safe or len(self.around) < UNHURRIED)
        belief = belief_if_any(knowledge) if tempted else None
        death = dict.fromkeys(self.around.keys() - knowledge.visited, knowledge.rules.pits)
        # Rounded, so that equal risks are equal on any machine.
        death |= {cell: round(belief.odds(cell).death, 9) if belief else 1 for cell in doubtful}
        return death | dict.fromkeys(safe, 0.0)

    def _stops(self, paycheck: Chances) -> dict[Cell, float]:
        """The places that pay most for each move, and what going straight to each would gain."""
        here, moves = self.knowledge.cell, self.knowledge.steps
        away = {cell: manhattan(here, cell) for cell in paycheck}
        gains = {cell: odds * self.rival[cell].gain(moves + away[cell]) for cell, odds in paycheck.items()}
        return {
            cell: gains[cell] for cell in nlargest(STOPS, gains, key=lambda cell: gains[cell] / away[cell])
        }

    def _tour(
        self, route: Route, stops: dict[Cell, float], paycheck: Chances, total: float, death: Chances
    ) -> float:
        """What is gained by taking the route, and then going on through the stops."""
        cell, moves = route.cell, self.knowledge.steps + len(route.actions)
        odds = paycheck.get(cell, 0)
        gain, rest = odds * self.rival[cell].gain(moves), total - odds
        going = 1 - death[cell]  # the chance that the tour comes this far
        for stop in self._order(cell, stops):
            cell, moves = stop, moves + manhattan(cell, stop)
            gain += going * paycheck[cell] * self.rival[cell].gain(moves)
            going *= 1 - BLOCKING * death[cell]
            rest -= paycheck[cell]
        return gain + going * BEYOND_TOUR * rest * self.rival_midway.gain(moves)

    def _order(self, cell: Cell, stops: dict[Cell, float]) -> Iterator[Cell]:
        """From this cell on, each time the stop that is nearest for what it pays."""
        sides = {stop: len(self.around[stop] - self.knowledge.visited) for stop in stops if stop != cell}
        while sides:
            for stop in self.around[cell] & sides.keys():
                sides[stop] -= 1
            x, y = cell
            # The distance is written out, as this is where nearly all the time goes.
            costs = {
                stop: (abs(stop[0] - x) + abs(stop[1] - y)) ** 2 * (1 + OPEN_SIDE * count) / stops[stop]
                for stop, count in sides.items()
            }
            cell = min(costs, key=costs.__getitem__)
            del sides[cell]
            yield cell


def fair_odds(own_moves: int, rivals_moves: int) -> float:
    """The odds that a fair board has its paycheck in a cell this far from the two doors."""
    detours = max(0, (abs(own_moves - rivals_moves) - FAIR_GAP + 1) // 2)
    return max(DETOUR_ODDS**detours, UNFAIR)
