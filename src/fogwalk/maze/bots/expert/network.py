"""A small network that guesses an unknown cell from what is known around it.

Its inputs are few and all ones, so the first layer is a sum of rows, as in a chess engine's NNUE.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel

Board = NDArray[np.int8]  # [x, y]: UNKNOWN, FLOOR or WALL
Flags = NDArray[np.bool_]
Floats = NDArray[np.float32]
Indices = NDArray[np.int16]
Cells = NDArray[np.int64]  # rows of x and y
UNKNOWN, FLOOR, WALL = range(3)
STEPS = (0, 1), (1, 0), (0, -1), (-1, 0)

REACH = 5  # each cell this near has inputs of its own
ARM = 24  # along the cell's row and column, cells up to this far share inputs, in three bands
WINDOW_INPUTS = 2 * (2 * REACH + 1) ** 2
SIGHT_INPUTS = WINDOW_INPUTS + 2 * 3 * len(STEPS)
MOST_ACTIVE = 256
OUTPUTS = 5  # the chance of a wall, then the weight of a route that enters the cell by each of STEPS


class Network(NamedTuple):
    first: Floats  # [input, unit]; the inputs for a cell's place serve as biases
    second: Floats  # [unit, unit], then a row of biases
    third: Floats  # [unit, output], then a row of biases


@kernel
def active_inputs(board: Board, places: Indices, x: int, y: int, active: Indices) -> int:
    """List in `active` the inputs that are on for a cell, and count them."""
    width, height = board.shape
    count: int = places.shape[2]
    for index in range(count):
        active[index] = SIGHT_INPUTS + places[x, y, index]
    for near_x in range(max(x - REACH, 0), min(x + REACH + 1, width)):
        for near_y in range(max(y - REACH, 0), min(y + REACH + 1, height)):
            spot = (near_x - x + REACH) * (2 * REACH + 1) + near_y - y + REACH
            active[count] = 2 * spot + board[near_x, near_y] - FLOOR
            count += board[near_x, near_y] != UNKNOWN  # no branch: this is the hottest loop
    for way, (dx, dy) in enumerate(STEPS):
        to_edge = (height - 1 - y, width - 1 - x, y, x)[way]
        for far in range(REACH + 1, min(ARM, to_edge) + 1):
            band = 3 * way + (far > 8) + (far > 13)
            active[count] = WINDOW_INPUTS + 2 * band + board[x + far * dx, y + far * dy] - FLOOR
            count += board[x + far * dx, y + far * dy] != UNKNOWN
    return count


@kernel(fastmath=True)
def layer(inputs: Floats, weights: Floats, outputs: Floats) -> None:
    for unit in range(len(outputs)):
        outputs[unit] = weights[-1, unit]
    for row in range(len(inputs)):
        signal = inputs[row]
        if signal > 0:
            for unit in range(len(outputs)):
                outputs[unit] += signal * weights[row, unit]


@kernel(fastmath=True)
def guess_cells(
    first: Floats,
    second: Floats,
    third: Floats,
    board: Board,
    places: Indices,
    cells: Cells,
    guesses: Floats,
) -> None:
    """Write the network's outputs to `guesses[x, y]` for each of `cells`."""
    active = np.empty(MOST_ACTIVE, np.int16)
    wide, narrow = np.empty(first.shape[1], np.float32), np.empty(second.shape[1], np.float32)
    logits = np.empty(OUTPUTS, np.float32)
    for cell in range(len(cells)):
        x, y = cells[cell, 0], cells[cell, 1]
        wide.fill(0)
        for index in range(active_inputs(board, places, x, y, active)):
            row = active[index]
            for unit in range(len(wide)):
                wide[unit] += first[row, unit]
        layer(wide, second, narrow)
        layer(narrow, third, logits)
        for output in range(OUTPUTS):
            guesses[x, y, output] = 1 / (1 + np.exp(-max(logits[output], np.float32(-20))))


@kernel
def take_stale(board: Board, stale: Flags) -> Cells:
    """The unknown cells that are marked as stale; the marks are cleared."""
    cells, count = np.empty((board.size, 2), np.int64), 0
    for x in range(board.shape[0]):
        for y in range(board.shape[1]):
            cells[count, 0], cells[count, 1] = x, y
            count += stale[x, y] and board[x, y] == UNKNOWN
            stale[x, y] = False
    return cells[:count]


def mark_stale(stale: Flags, x: int, y: int) -> None:
    """Mark the cells whose guesses depend on this one."""
    stale[max(x - REACH, 0) : x + REACH + 1, max(y - REACH, 0) : y + REACH + 1] = True
    stale[max(x - ARM, 0) : x + ARM + 1, y] = True
    stale[x, max(y - ARM, 0) : y + ARM + 1] = True
