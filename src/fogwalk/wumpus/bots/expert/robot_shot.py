"""Where the robot should shoot, when the wumpus may be in more than one cell.

After the shot no choice is left that matters: the robot enters safe cells until it finds the gold or has none
left. So the worth of a shot is found by following every reading that can come after it.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import islice
from math import exp, fsum
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size, spread
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.odds.pits import pit_odds

HORIZON = 15  # the nearest unvisited cells, which are all that is searched: the whole of a 4x4 board

Cells = frozenset[Cell]
Placement = tuple[Cell, Cell]  # of the wumpus and the gold


class Position(NamedTuple):
    """What the robot would know of the cells within the horizon."""

    unvisited: Cells
    frontier: Cells
    pit_free: Cells
    breezes: frozenset[Cells]  # for each, the cells that it could come from
    placements: tuple[Placement, ...]


def best_target(knowledge: Knowledge, lairs: list[Cell]) -> Cell:
    """The lair whose shot wins most often. Among equals it is the first."""
    size = knowledge.bounds
    nearest_first = spread(lairs, lambda cell: size.holds(cell) and cell not in knowledge.visited)
    near = frozenset(cell for cell, _ in islice(nearest_first, HORIZON))
    in_view = near.union(*map(size.around, near))
    golds = [cell for cell in sorted(near) if knowledge.gold.allows(cell)]
    suspects = (frozenset(knowledge.suspects(breeze)) for breeze in knowledge.breezes)
    position = Position(
        unvisited=near,
        frontier=near & knowledge.frontier,
        pit_free=frozenset(knowledge.pit_free & in_view),
        breezes=frozenset(cells for cells in suspects if cells & in_view),
        placements=tuple((wumpus, gold) for wumpus in lairs for gold in golds if wumpus != gold),
    )
    return max(lairs, key=lambda lair: _worth(Shot(size, knowledge.rules.pits, lair), position))


@lru_cache(maxsize=2**8)  # most of these choices come on the start cell, and so are the same in many games
def _worth(shot: "Shot", position: Position) -> float:
    """In proportion to the chance of winning. It is rounded, so that equal shots are equal on any machine."""
    hits = tuple(placement for placement in position.placements if placement[0] == shot.target)
    misses = tuple(placement for placement in position.placements if placement[0] != shot.target)
    worth = fsum(shot.wins(position._replace(placements=placements)) for placements in (hits, misses))
    return float(f"{worth:.10g}")


class Shot(NamedTuple):
    size: Size
    pits: float
    target: Cell

    def wins(self, position: Position) -> float:
        """The weight of the boards that fit the position and on which the robot reaches the gold."""
        placements = [
            placement
            for placement in position.placements
            if all(suspects.difference(placement) for suspects in position.breezes)
        ]
        if not placements:
            return 0
        for cell in sorted(position.frontier):
            if all(self._is_safe(cell, position, *placement) for placement in placements):
                return self._wins_by_entering(cell, position, placements)
        return 0

    def _is_safe(self, cell: Cell, position: Position, wumpus: Cell, gold: Cell) -> bool:
        if cell == wumpus:
            return cell == self.target
        return cell == gold or cell in position.pit_free

    def _wins_by_entering(self, cell: Cell, position: Position, placements: list[Placement]) -> float:
        around = frozenset(self.size.around(cell))
        wins = []
        by_reading = defaultdict(list)
        for wumpus, gold in placements:
            if gold == cell:
                wins.append(self._weight(position, {wumpus, gold}))
            else:
                stench, glitter = wumpus in around and wumpus != self.target, gold in around
                by_reading[stench, glitter].append((wumpus, gold))
        unvisited = position.unvisited - {cell}
        frontier = (position.frontier | around) & unvisited
        pit_free, breezes = position.pit_free, position.breezes
        still = pit_free | around, frozenset(suspects - around for suspects in breezes)
        breezy = pit_free, breezes | {around - pit_free}
        for alike in by_reading.values():
            wins += [self.wins(Position(unvisited, frontier, *air, tuple(alike))) for air in (still, breezy)]
        return fsum(wins)

    def _weight(self, position: Position, filled: set[Cell]) -> float:
        """The chance of the breezes and of the cells with no pit, given where the wumpus and the gold are."""
        breezes = pit_odds((suspects - filled for suspects in position.breezes), self.pits)
        return exp(breezes.log_chance) * (1 - self.pits) ** len(position.pit_free - filled)
