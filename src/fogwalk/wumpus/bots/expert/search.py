"""The compiled search, as seen from Python: knowledge in, actions out."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np

from fogwalk.core.grid import EAST, HEADINGS, Cell, Size
from fogwalk.wumpus.bots.expert import kernel
from fogwalk.wumpus.bots.expert.ground import Choice, leaving, shooting, stepping
from fogwalk.wumpus.bots.expert.kernel import SIDE, STRIDE, WINDOW, Model, Plan, Position
from fogwalk.wumpus.reasoning.belief.prior import RARE, USUAL
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import routes
from fogwalk.wumpus.rules.cave import CaveRules
from fogwalk.wumpus.rules.generate import TOURNAMENT_MIX

BITS = {(x, y): 1 << STRIDE * y + x for x, y in Size(SIDE, SIDE).cells()}
CELLS = {bit: cell for cell, bit in BITS.items()}
REMEMBERED = 1 << 17  # positions


def search(rules: CaveRules, knowledge: Knowledge) -> Choice | None:
    """The best plan, unless the cave is unlike any that the rules make."""
    plan, death, chance = best_plan(position_of(knowledge), rules, knowledge.size)
    if not chance:
        return None
    if plan.kind == kernel.LEAVE:
        return leaving(knowledge)
    pose = CELLS[plan.target], HEADINGS[plan.heading]
    if not knowledge.steps and knowledge.least.width == knowledge.least.height:
        pose = (1, 0), EAST  # north is its mirror image and costs a turn, which playouts are too rough to see
    route = next(route for route in routes(knowledge) if route[:2] == pose)
    return shooting(knowledge, route) if plan.kind == kernel.SHOOT else stepping(knowledge, route, death)


@lru_cache(REMEMBERED)
def best_plan(position: Position, rules: CaveRules, size: Size | None) -> tuple[Plan, float, float]:
    """The search depends on the position alone, so remembering it changes no game."""
    return kernel.best_plan(position, model_of(rules, size))


def position_of(knowledge: Knowledge) -> Position:
    assert knowledge.heading is not None
    wumpus = knowledge.wumpus
    return Position(
        cell=BITS[knowledge.cell],
        heading=HEADINGS.index(knowledge.heading),
        visited=bits(knowledge.visited),
        breezy=bits(breeze.cell for breeze in knowledge.breezes),
        pitless=bits(knowledge.pit_free),
        lairs=(WINDOW if wumpus.within is None else bits(wumpus.within)) & ~bits(wumpus.ruled_out),
        walls=WINDOW & ~box(knowledge.bounds),
        alive=not knowledge.screamed,
        armed=knowledge.has_arrow,
    )


@lru_cache(32)
def model_of(rules: CaveRules, size: Size | None) -> Model:
    """The belief's prior, less the caves that the rules' generator never makes."""
    if size:
        sizes = {size: 1.0}
    elif len(rules.placement.sizes) > 1:
        sizes = TOURNAMENT_MIX
    else:
        sizes = {Size(side, side): RARE / 4 ** abs(side - USUAL.width) for side in range(2, SIDE + 1)}
        sizes[USUAL] = 1.0
    caves = [
        (prior, box(size), box(Size(min(size), min(size)) if rules.placement.pits_in_square else size))
        for size, prior in sorted(sizes.items(), key=lambda entry: min(entry[0]))
    ]
    return Model(np.array(caves, kernel.CAVE), float(rules.pits), float(-rules.scoring.shot))


def bits(cells: Iterable[Cell]) -> int:
    return sum({BITS.get(cell, 0) for cell in cells})


@cache
def box(size: Size) -> int:
    return bits(filter(size.holds, BITS))
