"""The exact odds in a situation, the rough worth of each step and shot, and worlds drawn from those odds."""

from typing import NamedTuple

import numpy as np

from fogwalk.core.compiled import kernel
from fogwalk.wumpus.search.bitboards import Array, beside, count, first_bit, flood, inlined, lean
from fogwalk.wumpus.search.pit_odds import Suspects, draw_pits, fill_pit_odds, find_suspects
from fogwalk.wumpus.search.playouts.situation import LARGEST, WINDOW, DrawnWorld, Setting, Situation, frontier

CELL_ODDS = np.dtype([(name, "f8") for name in ("pit", "death", "step_worth", "shot_worth")])


class OddsTable(NamedTuple):
    cells: Array  # by bit number
    shapes: Array  # the weight of each of the setting's shapes


@kernel
def blank_odds(setting: Setting) -> OddsTable:
    return OddsTable(np.empty(LARGEST.height * WINDOW.stride, CELL_ODDS), np.empty(len(setting.shapes)))


@inlined
def even_odds(setting: Setting) -> float:
    """The chance of death that not even certain gold pays for."""
    return setting.prize / (setting.prize + setting.death)


@inlined
def suspects_in(at: Situation, pitted: int) -> Suspects:
    return find_suspects(WINDOW, at.breezy, pitted & ~at.pitless, 0)


@lean
def cells_opened(cell: int, unknown: int, pitted: int, cells: Array) -> float:
    """About how many cells a step to this one opens up, itself included. Fitted by self-play."""
    region, near = flood(WINDOW, cell, unknown) & ~cell, beside(WINDOW, cell)
    quiet, rest = 1.0, near
    while rest:
        quiet *= 1 - cells[first_bit(rest)].pit
        rest &= rest - 1
    first, behind = count(region & pitted & near), count(region & pitted & ~near)
    opened = 1 + (0.2 + 0.7 * quiet) * first + (0.4 + 2 * quiet) * (1 - 0.75**behind)
    strip = region & ~pitted  # it has no pits, so whoever gets there can search all of it
    if strip:
        access, reached = 1.0 if cell & ~pitted else 0.6 + 0.3 * quiet, cell | near
        while not reached & ~pitted & unknown:
            access, reached = 0.7 * access, reached | beside(WINDOW, reached)
        opened += access * (count(strip) + 2)
    return opened


@lean
def weigh(at: Situation, setting: Setting, odds: OddsTable) -> float:
    """Fill in the odds of the shapes and of the frontier. Returns the chance of all that was sensed."""
    cells, p = odds.cells, setting.pits
    for here in cells:
        here.death = here.step_worth = here.shot_worth = 0.0
    total, likelihood, pitted, certain = 0.0, 0.0, -1, 0
    for index in range(len(setting.shapes)):
        shape, odds.shapes[index] = setting.shapes[index], 0.0
        if at.visited & ~shape.cells or at.walls & shape.cells:
            continue
        if shape.pitted != pitted:
            suspects = suspects_in(at, shape.pitted)
            pitted, certain = shape.pitted, suspects.certain
            settled = p ** count(certain) * (1 - p) ** count(pitted & at.pitless)
            likelihood = fill_pit_odds(WINDOW, suspects, p, settled, cells)
        golds, lairs = count(shape.cells & ~at.visited), count(shape.cells & at.lairs)
        weight = odds.shapes[index] = shape.prior * likelihood * golds * lairs / (count(shape.cells) - 1) ** 2
        total += weight
        rest = frontier(at) & shape.cells if weight else 0
        while rest:
            cell, here = rest & -rest, cells[first_bit(rest)]
            rest &= rest - 1
            survival = (1 - here.pit) * (1 - 1 / lairs if at.alive and cell & at.lairs else 1)
            gold = 0.0
            if here.pit < even_odds(setting):
                gold = min(
                    cells_opened(cell, shape.cells & ~at.visited & ~certain, pitted, cells) / golds, 1.0
                )
            here.death += weight * (1 - survival)
            here.step_worth += weight * (setting.prize * gold * survival - setting.death * (1 - survival))
            here.shot_worth += weight * (setting.prize * gold * (1 - here.pit) - setting.death * here.pit)
    if total:
        for here in cells:
            here.death /= total
            here.step_worth /= total
            here.shot_worth /= total
    return total


@lean
def draw_world(at: Situation, setting: Setting, weights: Array, quantile: float) -> DrawnWorld:
    """A world that fits the situation, with its true chance. `quantile` picks its shape by `weights`."""
    shape = setting.shapes[0]
    for index in range(len(weights)):
        if weights[index] > 0 and quantile >= 0:
            shape = setting.shapes[index]
        quantile -= weights[index]
    lairs = at.lairs & shape.cells
    for _ in range(int(np.random.random() * count(lairs))):
        lairs &= lairs - 1
    pits = draw_pits(WINDOW, suspects_in(at, shape.pitted), setting.pits)
    return DrawnWorld(shape.cells, pits, lairs & -lairs)
