"""Frilly Mondrian: rectangles cut by walls with one door each, hatched by diagonals with one gap each."""

from collections import defaultdict
from itertools import product
from random import Random

from fogwalk.core.grid import Cell
from fogwalk.maze.rules.families.site import Site

NARROWEST = 4
HATCH_PITCH = 5


def frilly_mondrian(random: Random, site: Site) -> set[Cell]:
    walls: set[Cell] = set()
    doorsteps: set[Cell] = set()
    rectangles = [(range(site.width), range(site.height), True)]
    while rectangles:
        columns, rows, upright = rectangles.pop()
        span = columns if upright else rows
        place = span[NARROWEST:-NARROWEST] if min(len(columns), len(rows)) > 2 * NARROWEST else ()
        cuts = {at: [(at, y) for y in rows] if upright else [(x, at) for x in columns] for at in place}
        free = [at for at, cut in cuts.items() if doorsteps.isdisjoint((cut[0], cut[-1]))]
        if not free:
            walls |= hatching(random, columns, rows, doorsteps)
            continue
        at = random.choice(free)
        x, y = random.choice(cuts[at])
        walls |= set(cuts[at]) - {(x, y)}
        doorsteps |= {(x - 1, y), (x + 1, y)} if upright else {(x, y - 1), (x, y + 1)}
        for part in range(span.start, at), range(at + 1, span.stop):
            rectangles.append((part, rows, False) if upright else (columns, part, True))
    return walls


def hatching(random: Random, columns: range, rows: range, doorsteps: set[Cell]) -> set[Cell]:
    """A diagonal that crosses a doorstep has its gap there, and one of a single cell needs none."""
    slope, phase = random.choice((-1, 1)), random.randrange(HATCH_PITCH)
    diagonals = defaultdict(list)
    for x, y in product(columns, rows):
        if (x + slope * y) % HATCH_PITCH == phase:
            diagonals[x + slope * y].append((x, y))
    walls: set[Cell] = set()
    for cells in diagonals.values():
        needs_gap = len(cells) > 1 and doorsteps.isdisjoint(cells)
        walls |= set(cells) - ({random.choice(cells)} if needs_gap else doorsteps.intersection(cells))
    return walls
