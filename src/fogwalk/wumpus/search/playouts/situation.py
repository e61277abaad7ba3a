"""What a playout knows, and what a trip does to that. Tests hold it equal to the real game."""

from typing import NamedTuple

import numpy as np

from fogwalk.core.grid import Size
from fogwalk.wumpus.search.bitboards import SOUTH, Array, ahead, beside, inlined, lean, line
from fogwalk.wumpus.search.masks import Layout
from fogwalk.wumpus.search.walking import ANY_HEADING, facing, nearest_entry

LARGEST = Size(7, 7)
WINDOW = Layout.of(LARGEST, stride=8)
HOME = 1
STEP, SHOOT, LEAVE = range(3)

SHAPE = np.dtype([("prior", "f8"), ("cells", "i8"), ("pitted", "i8")])  # pitted: the cells where pits can be


class Setting(NamedTuple):
    """How caves are made, and what is at stake. All four amounts are positive."""

    shapes: Array  # those with the same `pitted` stand together, as they share their pit odds
    pits: float
    prize: float
    death: float
    action: float
    arrow: float  # on top of the action


class Situation(NamedTuple):
    """What is known while the gold is still to be found."""

    cell: int
    heading: int
    visited: int
    breezy: int
    pitless: int
    lairs: int  # where the wumpus may be, dead or alive
    walls: int
    alive: bool  # the wumpus
    armed: bool


class Trip(NamedTuple):
    """Walk over visited cells until facing the target, then step or shoot; or walk home and leave."""

    kind: int
    target: int
    heading: int
    actions: int


class DrawnWorld(NamedTuple):
    """A guess at the truth. It has no gold: a playout earns its share of it in each new cell."""

    cells: int
    pits: int
    wumpus: int


@inlined
def frontier(at: Situation) -> int:
    return beside(WINDOW, at.visited) & ~at.visited & ~at.walls


@inlined
def safe_cells(at: Situation) -> int:
    return frontier(at) & at.pitless & ~(at.lairs if at.alive else 0)


@inlined
def approach(at: Situation, targets: int, headings: int) -> Trip:
    """The shortest trip that ends with a step into one of the targets."""
    return Trip(STEP, *nearest_entry(WINDOW, facing(at.cell, at.heading), at.visited, targets, headings))


@lean
def leave(at: Situation) -> Trip:
    walk = 0 if at.cell == HOME else approach(at, HOME, ANY_HEADING).actions
    return Trip(LEAVE, HOME, SOUTH, walk + 1)


@inlined
def follow(at: Situation, trip: Trip, world: DrawnWorld) -> Situation:
    """The situation after a shot, a bump, or a step that was survived."""
    _, _, visited, breezy, pitless, lairs, walls, alive, armed = at
    heading = trip.heading
    cell = ahead(WINDOW, trip.target, (heading + 2) % 4)
    if trip.kind == SHOOT:
        flight = line(WINDOW, trip.target, heading)
        alive, armed = not flight & world.wumpus, False
        lairs &= ~flight if alive else flight
    elif trip.target & world.cells:
        cell = trip.target
        near = cell | beside(WINDOW, cell)
        visited |= cell
        breezy |= cell if near & world.pits else 0
        pitless |= cell if near & world.pits else near
        lairs &= (near if near & world.wumpus else ~near) & ~(cell if alive else 0)
    else:
        walls |= line(WINDOW, trip.target, (heading + 1) % 4) | line(WINDOW, trip.target, (heading + 3) % 4)
    return Situation(cell, heading, visited, breezy, pitless, lairs, walls, alive, armed)


@lean
def narrow(at: Situation, setting: Setting) -> Situation:
    """With the walls, and the cells without pits, on which all the shapes that still fit agree."""
    cells = pitted = 0
    for shape in setting.shapes:
        if not (at.visited & ~shape.cells or at.walls & shape.cells):
            cells, pitted = cells | shape.cells, pitted | shape.pitted
    pitless, walls = at.pitless | WINDOW.cells & ~pitted, WINDOW.cells & ~cells
    return Situation(at.cell, at.heading, at.visited, at.breezy, pitless, at.lairs, walls, at.alive, at.armed)
