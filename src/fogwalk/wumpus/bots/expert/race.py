"""The expert under `race`. Whoever finds the paycheck first keeps it, so every move of delay has a price."""

from functools import reduce
from heapq import nlargest
from operator import add

from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, manhattan
from fogwalk.wumpus.bots.expert.choices import shortcut_home, stepping
from fogwalk.wumpus.bots.safe import Errand, Safe
from fogwalk.wumpus.reasoning.belief import belief_if_any
from fogwalk.wumpus.reasoning.routes import Route, routes
from fogwalk.wumpus.rules.generate import FAIR_GAP
from fogwalk.wumpus.rules.race import GIVE_UP, RaceRules

Chances = dict[Cell, float]

RIVAL_PACE = 2.5  # cells of the board that a rival is taken to search in a move
LIFE = 0.7  # what staying alive is worth beside the paycheck: a draw, if the rival fails too
DETOUR_ODDS = 0.07  # a fair board has its paycheck off the midline only if hazards make a detour
UNFAIR = 0.01  # boards from files promise nothing
UNHURRIED = 0.98  # with this much patience, no risk is weighed while a safe cell is left
TARGETS = 12  # the nearest cells of the frontier, which are all that is weighed
STOPS = 8  # the likeliest places for the paycheck, of which a tour is made


class RaceExpert(Safe):
    """Enters the cell from which a tour of the likely places promises the paycheck soonest."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        assert isinstance(briefing.rules, RaceRules) and briefing.size is not None
        cells, doors = briefing.size.cells(), briefing.rules.doors(briefing.size)
        own, rivals = doors if briefing.start == doors[0] else doors[::-1]
        self.patience = 1 - min(RIVAL_PACE / len(cells), 0.25)  # that the rival does not find it in a move
        self.hiding_places = {
            cell: promise(manhattan(cell, own), manhattan(cell, rivals), wild=briefing.rules.wild)
            for cell in cells
            if cell not in doors
        }

    def choose(self) -> Errand:
        knowledge = self.knowledge
        if knowledge.has_gold:
            return "Carrying the paycheck home", shortcut_home(knowledge)
        death = self._dangers()
        weights = {
            cell: weight * (1 - death.get(cell, 0))
            for cell, weight in self.hiding_places.items()
            if cell not in knowledge.visited
        }
        # Not `sum`, which rounds otherwise from Python 3.12 on, and so would break a tie another way.
        total = reduce(add, weights.values(), 0.0)
        paycheck = {cell: weight / total for cell, weight in weights.items() if weight}
        tours = self._tours(paycheck)
        worths: dict[Route, float] = {}
        for route in routes(knowledge):
            if death.get(route.cell, 1) < 1:
                worths[route] = self._worth(route, death[route.cell], paycheck, tours)
            if len(worths) >= TARGETS and max(worths.values()) > 0:
                break
        best = max(worths, key=worths.__getitem__, default=None)
        if best is None or worths[best] <= 0:
            return "Giving up, as no risk is worth taking", (GIVE_UP,)
        return stepping(knowledge, best, death[best.cell])

    def _dangers(self) -> Chances:
        """The chance of death in each cell of the frontier. Without odds, what is not safe is deadly."""
        knowledge = self.knowledge
        safe = knowledge.safe_frontier()
        tempted = knowledge.frontier - safe and (not safe or self.patience < UNHURRIED)
        belief = belief_if_any(knowledge) if tempted else None
        doubtful = {cell: belief.odds(cell).death if belief else 1 for cell in knowledge.frontier - safe}
        return dict.fromkeys(safe, 0.0) | doubtful

    def _worth(self, route: Route, death: float, paycheck: Chances, tours: Chances) -> float:
        """Each chance of the paycheck counts for as much as the rival is likely to have left it there."""
        cell, patience = route.cell, self.patience
        onward = max((patience ** manhattan(cell, first) * tours[first] for first in tours), default=0)
        here = 0 if cell in tours else paycheck.get(cell, 0)
        return patience ** len(route.actions) * (1 - death) * (here + onward) - LIFE * death

    def _tours(self, paycheck: Chances) -> Chances:
        """For each likely place, the worth of starting there and going on to the one that pays best."""
        here, patience = self.knowledge.cell, self.patience
        stops = nlargest(STOPS, paycheck, key=lambda cell: paycheck[cell] * patience ** manhattan(here, cell))
        tours = {}
        for first in stops:
            left, stop, moves, worth = set(stops) - {first}, first, 0, paycheck[first]
            while left:
                following = max((paycheck[cell] / manhattan(stop, cell), cell) for cell in left)[1]
                left.remove(following)
                stop, moves = following, moves + manhattan(stop, following)
                worth += paycheck[stop] * patience**moves
            tours[first] = worth
        return tours


def promise(own_moves: int, rivals_moves: int, *, wild: bool) -> float:
    """The odds that the paycheck is there to be had, in a cell this far from the two doors."""
    if wild:
        return rivals_moves  # it can be anywhere, but the rival has first pick of its own side
    detours = max(0, (abs(own_moves - rivals_moves) - FAIR_GAP + 1) // 2)
    return max(DETOUR_ODDS**detours, UNFAIR)
