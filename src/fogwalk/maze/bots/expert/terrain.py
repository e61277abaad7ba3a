"""What each cell and each move is likely to cost, given the chance of a wall in every unknown cell.

Tiles here are cells in a flat array, column by column, inside a border of wall.
"""

from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.exits import Weights
from fogwalk.maze.bots.expert.network import FLOOR, UNKNOWN, Board, Floats
from fogwalk.maze.rules.amazebot_2012 import SPRINT

IMPOSSIBLE = 1e9
SPRINT_RISK = 0.3  # no sprint is planned over a cell more doubtful than this

Terrain = NDArray[np.void]  # a TILE for each tile
TILE = np.dtype(
    [
        ("risk", np.float32),  # the chance that it is a wall
        ("test", np.float32),  # the price of finding that out, by a look or a bump; 0 if it is known
        ("entry", np.float32),  # the penalty for entering it
        ("exit", np.float32),  # a further penalty for entering it from known floor
        ("gamble", np.float32),  # the penalty for a sprint over it, which has no other way to try
    ]
)


class Terms(NamedTuple):
    """The rules' `Prices`, then the family's `Penalties` in energy. Kernels get each as a 32-bit float."""

    step: float
    look: float
    bump: float
    turn: float
    sprint: float
    far_look: float
    unknown: float
    retry: float
    dead_end: float
    max_risk: float
    wall_odds: float
    unlikely_exit: float


@kernel(error_model="numpy")
def price_tiles(board: Board, guesses: Floats, exits: Weights, terms: Terms, terrain: Terrain) -> None:
    """Fill in `terrain`. If `exits` is empty, all ways off the known floor count as equally good."""
    width, height = board.shape
    for x in range(width):
        for y in range(height):
            tile = terrain[(x + 1) * (height + 2) + y + 1]
            risk = 0.0 if board[x, y] == FLOOR else 1.0
            tile["test"] = tile["entry"] = tile["exit"] = 0
            if board[x, y] == UNKNOWN:
                wall = min(max(guesses[x, y, 0], 1e-4), 0.999)
                risk = min(wall, terms.max_risk)
                tile["test"] = min(terms.look, wall * terms.bump)
                tile["entry"] = terms.unknown + terms.wall_odds * wall / (1 - wall)
                if len(exits):
                    chance = exits[x, y, 0] + exits[x, y, 1] + exits[x, y, 2] + exits[x, y, 3]
                    tile["exit"] = -terms.unlikely_exit * log(min(1.0, chance / (1 - wall) + 1e-4))
            tile["risk"] = risk
            tile["gamble"] = cost_with_retries(0.0, risk, terms) if risk < 1 else IMPOSSIBLE


@kernel(error_model="numpy", inline="always")
def cost_with_retries(spent: float, failure: float, terms: Terms) -> float:
    """The cost from a cell whose ways on take `spent` on average, and all fail with chance `failure`."""
    return (spent + failure * terms.retry) / (1 - failure) + failure * terms.dead_end


@kernel(inline="always")
def penalty(terrain: Terrain, tile: int, into: int) -> float:
    from_known_floor = terrain[tile]["test"] == 0
    return float(terrain[into]["entry"] + (terrain[into]["exit"] if from_known_floor else 0))


@kernel(inline="always")
def step_price(terrain: Terrain, terms: Terms, tile: int, into: int) -> float:
    """A penalty may be negative, but a search needs every price to be positive."""
    return max(terms.step + penalty(terrain, tile, into), 1.0)


@kernel(fastmath=True, _nrt=False)
def sprint_price(terrain: Terrain, terms: Terms, tile: int, offset: int) -> float:
    """With a far look first, unless every cell on the way is known."""
    price, look = terms.sprint, 0.0
    for _ in range(SPRINT):
        into = tile + offset
        if terrain[into]["risk"] > SPRINT_RISK:
            return IMPOSSIBLE
        price += penalty(terrain, tile, into) + terrain[into]["gamble"]
        look += terrain[into]["test"] * SPRINT
        tile = into
    return max(price, 1.0) + min(look, terms.far_look)
