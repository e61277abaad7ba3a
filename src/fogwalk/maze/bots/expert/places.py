"""A network's inputs for where a cell lies: in its family's pattern, on the grid, and from the goal."""

from functools import lru_cache

import numpy as np

from fogwalk.maze.bots.expert.network import Indices
from fogwalk.maze.rules.families import FAMILIES, growth, noise, rooms
from fogwalk.maze.rules.families.site import Site

PITCHES = {"circuit-board": 2, "grid-of-rooms": rooms.PITCH, "recursive-growth": growth.PITCH}
SIDE, RIM = 44, 6  # any grid is stretched to this side, but for its rim
GOAL_BANDS = np.array([1, 2, 3, 4, 5, 6, 8, 11, 15, 20, 26, 33])
SPANS = np.array([rooms.PITCH**2, SIDE, SIDE, 2 * len(GOAL_BANDS) + 1, 2 * len(GOAL_BANDS) + 1])
PLACE_INPUTS = int(SPANS.sum())


def placings(name: str, site: Site) -> list[Indices]:
    """`places[x, y]` for each way in which a model's pattern may lie on the site."""
    common = np.zeros((site.width, site.height, len(SPANS)), np.int16) + (SPANS.cumsum() - SPANS)
    if name in FAMILIES:
        common[..., 1] += stretched(site.width)[:, None]
        common[..., 2] += stretched(site.height)
        common[..., 3] += bands(site.width, site.goal[0] + 1)[:, None]
        common[..., 4] += bands(site.height, site.goal[1] + 1)
    first_only = np.arange(len(SPANS)) == 0
    options = patterns(name, site.width, site.height)
    return [(common + pattern[..., None] * first_only).astype(np.int16) for pattern in options]


@lru_cache(maxsize=32)
def patterns(name: str, width: int, height: int) -> list[Indices]:
    site = Site(width, height, (0, 0), 0)
    x, y = np.mgrid[:width, :height]
    if name == "nested-squares":
        rings = np.reshape([noise.ring(cell, site) for cell in site.cells()], x.shape)
        return [rings % 2 + 2 * (np.minimum(x, width - 1 - x) == rings)]
    if name == "pure-random":
        return [np.reshape([noise.circle(cell, site) for cell in site.cells()], x.shape)]
    pitch, shifts = PITCHES.get(name, 1), range(2 if name == "circuit-board" else 1)
    return [(x + dx) % pitch * pitch + (y + dy) % pitch for dx in shifts for dy in shifts]


def stretched(length: int) -> Indices:
    if length <= 2 * RIM + 1:
        return np.linspace(0, SIDE - 1, length).round().astype(np.int16)
    knots = [0, RIM, length - 1 - RIM, length - 1], [0, RIM, SIDE - 1 - RIM, SIDE - 1]
    return np.interp(np.arange(length), *knots).round().astype(np.int16)


def bands(length: int, middle: int) -> Indices:
    offsets = np.arange(length) - middle
    signed = np.sign(offsets) * np.searchsorted(GOAL_BANDS, np.abs(offsets), "right")
    return np.asarray(signed + len(GOAL_BANDS), np.int16)
