"""The expert under `race`. Whoever finds the paycheck first keeps it, so every move of delay has a price."""

from heapq import nlargest

from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, manhattan
from fogwalk.wumpus.bots.expert.ground import Choice, belief_in, shortcut_home
from fogwalk.wumpus.bots.safe import Safe
from fogwalk.wumpus.generate import FAIR_GAP
from fogwalk.wumpus.race import GIVE_UP, RaceRules
from fogwalk.wumpus.routes import Route, routes

RIVAL_PACE = 1.5  # cells of the board that a rival is taken to search in a move
LIFE = 0.15  # what staying alive is worth beside the paycheck: a draw, if the rival fails too
DETOUR_ODDS = 0.15  # a fair board has its paycheck off the midline only if hazards make a detour
UNFAIR = 0.01  # boards from files promise nothing
TARGETS = 12  # the nearest cells of the frontier, which are all that is weighed
STOPS = 8  # the likeliest places for the paycheck, of which a tour is made


class RaceExpert(Safe):
    """Enters the cell from which a tour of the likely places promises the paycheck soonest."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        assert isinstance(briefing.rules, RaceRules) and briefing.size is not None
        cells, doors = briefing.size.cells(), briefing.rules.doors(briefing.size)
        self.patience = 1 - min(RIVAL_PACE / len(cells), 0.25)  # that the rival does not find it in a move
        gaps = {cell: abs(manhattan(cell, doors[0]) - manhattan(cell, doors[1])) for cell in cells}
        wild = briefing.rules.wild
        self.hiding_places = {
            cell: 1 if wild else fairness(gaps[cell]) for cell in cells if cell not in doors
        }

    def choose(self) -> Choice:
        knowledge = self.knowledge
        if knowledge.has_gold:
            return "Carrying the paycheck home", shortcut_home(knowledge)
        death = self._dangers()
        weights = {
            cell: weight * (1 - death.get(cell, 0))
            for cell, weight in self.hiding_places.items()
            if cell not in knowledge.visited
        }
        total = sum(weights.values())
        paycheck = {cell: weight / total for cell, weight in weights.items() if weight}
        worths: dict[Route, float] = {}
        for route in routes(knowledge):
            if death.get(route.cell, 1) < 1:
                worths[route] = self._worth(route, death[route.cell], paycheck)
            if len(worths) >= TARGETS and max(worths.values()) > 0:
                break
        best = max(worths, key=worths.__getitem__, default=None)
        if best is None or worths[best] <= 0:
            return "Giving up, as no risk is worth taking", (GIVE_UP,)
        target, risk = knowledge.rules.name_of(best.cell), death[best.cell]
        if risk:
            return f"Risking {target}: the paycheck is worth a {risk:.0%} chance of death", best.actions
        return f"Going to {target}, which is safe", best.actions

    def _dangers(self) -> dict[Cell, float]:
        """The chance of death in each cell of the frontier. Without odds, what is not safe is deadly."""
        knowledge = self.knowledge
        safe = knowledge.safe_frontier()
        belief = belief_in(knowledge) if knowledge.frontier - safe else None
        doubtful = {cell: belief.odds(cell).death if belief else 1 for cell in knowledge.frontier - safe}
        return dict.fromkeys(safe, 0.0) | doubtful

    def _worth(self, route: Route, death: float, paycheck: dict[Cell, float]) -> float:
        """Each chance of the paycheck counts for as much as the rival is likely to have left it there."""
        here, patience = route.cell, self.patience
        stops = nlargest(STOPS, paycheck, key=lambda cell: paycheck[cell] * patience ** manhattan(here, cell))
        tour = max((self._tour(here, first, stops, paycheck) for first in stops), default=0)
        return patience ** len(route.actions) * (1 - death) * tour - LIFE * death

    def _tour(self, here: Cell, first: Cell, stops: list[Cell], paycheck: dict[Cell, float]) -> float:
        """The worth of going to the first stop, and then always to the one that pays best for its walk."""
        left, worth, moves, stop = list(stops), 0.0, 0, first
        while True:
            moves, here = moves + manhattan(here, stop), stop
            worth += paycheck[stop] * self.patience**moves
            left.remove(stop)
            if not left:
                return worth
            stop = max((paycheck[cell] / manhattan(here, cell), cell) for cell in left)[1]


def fairness(gap: int) -> float:
    """The odds of the paycheck in a cell that lies this many moves nearer one door than the other."""
    return max(DETOUR_ODDS ** max(0, (gap - FAIR_GAP + 1) // 2), UNFAIR)
