"""Recursive Growth: walls grow in from the edges like frost, and stop short of one another or the goal."""

from heapq import heappop, heappush
from random import Random

from fogwalk.core.grid import Cell
from fogwalk.maze.rules.families.site import Site

PITCH = 3


def recursive_growth(random: Random, site: Site) -> set[Cell]:
    """Each tip grows about a cell a tick, and puts out a shoot to either side at every third cell."""
    roots = edge_roots(site)
    tips = sorted((3 * random.random(), *root) for root in random.choices(roots, k=len(roots) * 2 // 7))
    walls: set[Cell] = set()
    goal = site.goal_room()
    while tips:
        time, x, y, dx, dy = heappop(tips)
        in_the_way = ((x + a * dx + b * dy, y + a * dy + b * dx) for a in (0, 1) for b in (-1, 0, 1))
        ahead = x + dx, y + dy
        if not site.holds(ahead) or ahead in goal or (x, y) in goal or not walls.isdisjoint(in_the_way):
            continue
        walls.add((x, y))
        heappush(tips, (time + 0.6 + 0.8 * random.random(), x + dx, y + dy, dx, dy))
        if x % PITCH == y % PITCH == PITCH - 1:
            for side_x, side_y in (dy, dx), (-dy, -dx):
                heappush(tips, (time + 1.3 + 0.5 * random.random(), x + side_x, y + side_y, side_x, side_y))
    return walls


def edge_roots(site: Site) -> list[tuple[int, int, int, int]]:
    """Where a wall line meets an edge, and the way in from there."""
    right, top = site.width - 1, site.height - 1
    columns, rows = range(PITCH - 1, right, PITCH), range(PITCH - 1, top, PITCH)
    upright = [root for x in columns for root in ((x, 0, 0, 1), (x, top, 0, -1))]
    return upright + [root for y in rows for root in ((0, y, 1, 0), (right, y, -1, 0))]
