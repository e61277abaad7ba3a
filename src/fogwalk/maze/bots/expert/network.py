"""Small networks, and the one that guesses the unknown cells from what is known around them.

Its inputs are counts, so a newly known cell only adds to the first layer's sums, as in chess engines' NNUE.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel
from fogwalk.core.grid import Cell
from fogwalk.maze.bots.expert.sight import OFFSETS, SIGHT, SIGHT_INPUTS

Board = NDArray[np.int8]  # [x, y]: UNKNOWN, FLOOR or WALL
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]
Indices = NDArray[np.int16]
UNKNOWN, FLOOR, WALL = range(3)
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)
OUTPUTS = 5  # the chance of a wall, then the weight of a route that enters the cell by each of STEPS


class Network(NamedTuple):
    """Three layers, with a rectifier after the first two."""

    first: Floats  # [input, unit]; some input is always on, and serves as a bias
    second: Floats  # [unit, unit before], then a column of biases
    third: Floats  # [output, unit before], then a column of biases


class Guesser:
    """One network's view of a board. It works out again only the guesses that a new cell can change."""

    def __init__(self, network: Network, places: Indices) -> None:
        size = places.shape[:2]
        self.network = network
        self.board = np.full(size, UNKNOWN, np.int8)
        self.effects = cell_effects(network.first)
        self.sums = place_sums(network.first, places)
        self.stale = np.ones(size, np.bool_)
        self.guesses = np.zeros((*size, OUTPUTS), np.float32)
        self.units = np.zeros((*size, len(network.second)), np.float32)  # the second layer behind each guess

    def learn(self, cell: Cell, state: int) -> None:
        add_cell(self.effects, self.board, self.sums, self.stale, *cell, state)

    def wall_chance(self, cell: Cell) -> float:
        """Of an unknown cell. It is up to date without a refresh."""
        return guess_cell(*self.network[1:], self.sums, self.units, self.guesses, *cell)

    def refresh(self) -> None:
        """Bring `guesses` and `units` up to date."""
        guess_stale(*self.network[1:], self.board, self.sums, self.units, self.guesses, self.stale)


@kernel(fastmath=True)
def place_sums(first: Floats, places: Indices) -> Floats:
    sums = np.zeros((places.shape[0], places.shape[1], first.shape[1]), np.float32)
    for x, y, index in np.ndindex(places.shape):
        add_row(first[SIGHT_INPUTS + places[x, y, index]], sums[x, y])
    return sums


@kernel(fastmath=True)
def cell_effects(first: Floats) -> Floats:
    """`[state - FLOOR, offset]`: what a known cell adds to the sums of a cell that sees it at that offset."""
    effects = np.zeros((2, len(OFFSETS), first.shape[1]), np.float32)
    for offset, index in SIGHT:
        for kind in range(2):
            add_row(first[index + kind], effects[kind, offset])
    return effects


@kernel(fastmath=True, _nrt=False)
def add_cell(effects: Floats, board: Board, sums: Floats, stale: Flags, x: int, y: int, state: int) -> None:
    board[x, y] = state
    for offset in range(len(OFFSETS)):
        from_x, from_y = x - OFFSETS[offset, 0], y - OFFSETS[offset, 1]
        if 0 <= from_x < board.shape[0] and 0 <= from_y < board.shape[1] and board[from_x, from_y] == UNKNOWN:
            add_row(effects[state - FLOOR, offset], sums[from_x, from_y])
            stale[from_x, from_y] = True


@kernel(inline="always")
def add_row(row: Floats, total: Floats) -> None:
    for unit in range(len(total)):
        total[unit] += row[unit]


@kernel(fastmath=True, _nrt=False)
def guess_stale(
    second: Floats, third: Floats, board: Board, sums: Floats, units: Floats, guesses: Floats, stale: Flags
) -> None:
    for x in range(board.shape[0]):
        for y in range(board.shape[1]):
            if stale[x, y] and board[x, y] == UNKNOWN:
                guess_cell(second, third, sums, units, guesses, x, y)
            stale[x, y] = False


@kernel(fastmath=True, _nrt=False)
def guess_cell(
    second: Floats, third: Floats, sums: Floats, units: Floats, guesses: Floats, x: int, y: int
) -> float:
    layer(sums[x, y], second, units[x, y])
    layer(units[x, y], third, guesses[x, y])
    for output in range(OUTPUTS):
        guesses[x, y, output] = 1 / (1 + np.exp(-max(guesses[x, y, output], np.float32(-20))))
    return float(guesses[x, y, 0])


@kernel(fastmath=True, _nrt=False)
def layer(inputs: Floats, weights: Floats, outputs: Floats) -> None:
    """It rectifies its inputs."""
    for unit in range(len(outputs)):
        total = weights[unit, len(inputs)]
        for index in range(len(inputs)):
            total += max(inputs[index], np.float32(0)) * weights[unit, index]
        outputs[unit] = total
