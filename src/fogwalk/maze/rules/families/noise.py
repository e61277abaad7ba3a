"""The three families whose cells are drawn one by one: Circuit Board, Nested Squares and Pure Random."""

from math import sqrt
from random import Random

from fogwalk.core.grid import Cell
from fogwalk.maze.rules.families.site import Site


def circuit_board(random: Random, site: Site) -> set[Cell]:
    """A lattice of posts two cells apart, with about two in five of the links between them filled in."""
    shift_x, shift_y = random.randrange(2), random.randrange(2)
    posts = {(x, y) for x, y in site.cells() if x % 2 == shift_x and y % 2 == shift_y}
    links = [(x, y) for x, y in site.cells() if (x % 2 == shift_x) != (y % 2 == shift_y)]
    return posts.union(random.choices(links, k=len(links) * 31 // 60))


def nested_squares(random: Random, site: Site) -> set[Cell]:
    """Rings of corridor with a few plugs, between rings of wall with a few gaps."""
    return {cell for cell in site.cells() if random.random() < (0.03, 0.94)[ring(cell, site) % 2]}


def pure_random(random: Random, site: Site) -> set[Cell]:
    """Noise, but for a clear circle that touches the edges and a dense one half as wide."""
    return {cell for cell in site.cells() if random.random() < (0.4, 0.0, 0.8)[circle(cell, site)]}


def ring(cell: Cell, site: Site) -> int:
    """How many cells lie between this one and the nearest edge."""
    x, y = cell
    return min(x, y, site.width - 1 - x, site.height - 1 - y)


def circle(cell: Cell, site: Site) -> int:
    """1 on Pure Random's clear circle, 2 on its dense one, 0 elsewhere."""
    across, up = 2 * cell[0] + 1 - site.width, 2 * cell[1] + 1 - site.height
    diameter, span = sqrt(across * across + up * up), min(site.width, site.height)
    if span - 1 <= diameter < span + 1.5:
        return 1
    return 2 if span / 2 <= diameter < span / 2 + 2 else 0
