"""The classic cave in bit masks: how the player can move, and what a new cell can reveal.

As in the solver, the cell (x, y) is bit 4 * y + x, and a pose is 4 * bit + heading.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.search.solver.problem import Problem
from fogwalk.wumpus.search.solver.state import State

CAVE = Problem.of(CLASSIC, Size(4, 4))
POINTS = CAVE.points
CELLS = range(CAVE.area)
ALL = (1 << CAVE.area) - 1


class Wumpus(NamedTuple):
    """What the player knows of the wumpus, and whether there is still an arrow that could hit it."""

    lairs: int
    arrows: int


@cache
def around(cells: int) -> int:
    found = 0
    for cell in CELLS:
        if cells >> cell & 1:
            found |= CAVE.neighbours[cell]
    return found


@cache
def moves(pose: int) -> tuple[int, ...]:
    """The poses after a turn either way and, unless a wall is ahead, after a step. Each costs one action."""
    cell, heading = CAVE.poses[pose]
    turns = CAVE.pose(cell, heading.left), CAVE.pose(cell, heading.right)
    return (*turns, CAVE.pose(ahead, heading)) if CAVE.size.holds(ahead := heading.ahead(cell)) else turns


def poses_in(cells: int) -> list[int]:
    return [pose for pose in range(4 * CAVE.area) if cells >> pose // 4 & 1]


@cache
def entries(seen: int) -> list[int]:
    """The poses in which a player can step from the seen cells into a new one."""
    if not seen:
        return [CAVE.pose(CAVE.start, CAVE.heading)]
    return sorted(after for pose in poses_in(seen) for after in moves(pose) if not seen >> after // 4 & 1)


def pit_outcomes(seen: int, pits: int, cell: int) -> list[tuple[float, int]]:
    """For no breeze and for a breeze in a new cell: the chance, and where pits may be then.

    The two chances add up to that of not falling into a pit.
    """
    here, near = 1 << cell, CAVE.neighbours[cell]
    breezy, before = seen & around(pits), _explained(seen & around(pits), pits)
    alive, calm = pits & ~here, pits & ~here & ~near
    no_pit = 1 - CAVE.pits
    calm_chance = no_pit ** (pits ^ calm).bit_count() * _explained(breezy, calm) / before
    breeze_chance = no_pit ** (pits ^ alive).bit_count() * _explained(breezy | here, alive) / before
    return [(calm_chance, calm), (breeze_chance, alive)]


def wumpus_outcomes(wumpus: Wumpus, cell: int) -> list[tuple[float, Wumpus]]:
    """The same for no stench and for a stench."""
    lairs, arrows = wumpus
    if not lairs:
        return [(1.0, wumpus), (0.0, wumpus)]
    near = CAVE.neighbours[cell]
    parts = lairs & ~near & ~(1 << cell), lairs & near
    return [(part.bit_count() / lairs.bit_count(), Wumpus(part, arrows)) for part in parts]


def shot_outcomes(wumpus: Wumpus, pose: int) -> list[tuple[float, Wumpus]]:
    """The same for a kill and for a miss."""
    left = wumpus.lairs & ~CAVE.flights[pose]
    miss = left.bit_count() / wumpus.lairs.bit_count()
    return [(1 - miss, Wumpus(0, 0)), (miss, Wumpus(left, 0))]


def sensing(state: State) -> Iterator[tuple[float, State]]:
    """Each way in which a new cell can turn out with the player alive, glitter aside, and its chance."""
    cell = state.pose // 4
    for pit_chance, pits in pit_outcomes(state.seen, state.pits, cell):
        for wumpus_chance, wumpus in wumpus_outcomes(Wumpus(state.lairs, state.arrows), cell):
            if chance := pit_chance * wumpus_chance:
                yield chance, state._replace(seen=state.seen | 1 << cell, pits=pits, lairs=wumpus.lairs)


def gold_chance(seen: int) -> float:
    """That gold which is still hidden lies in the next new cell. It is never on the start."""
    return 1 / (ALL & ~seen).bit_count() if seen else 0.0


@cache
def _explained(breezy: int, pits: int) -> float:
    """The chance that each breezy cell has a pit beside it, among the cells that may hold one."""
    if not breezy:
        return 1.0
    total, first_is_pit = 0.0, CAVE.pits
    suspects = CAVE.neighbours[breezy.bit_length() - 1] & pits
    for cell in CELLS:
        if suspects >> cell & 1:
            pits &= ~(1 << cell)
            rest = breezy & ~CAVE.neighbours[cell]
            total += first_is_pit * _explained(rest, pits & around(rest))
            first_is_pit *= 1 - CAVE.pits
    return total


@cache
def mirrored(cells: int) -> int:
    """With x and y swapped. A position is worth the same as its mirror image, so only one is stored."""
    return CAVE.mask([(y, x) for x, y in CAVE.size.cells() if cells & CAVE.mask([(x, y)])])


def mirrored_pose(pose: int) -> int:
    """North and east change places, as do south and west."""
    return 4 * (mirrored(1 << pose // 4).bit_length() - 1) + (pose % 4 ^ 1)
