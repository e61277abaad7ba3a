"""Where the way to the goal is likely to leave the known floor.

A route through unknown cells weighs the product of the weights that the network gives to its steps. Summing
over routes, rather than over cells one by one, is what tells a tree's trunk from its twigs.
"""

from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.network import FLOOR, STEPS, UNKNOWN, Board, Flags, Floats

Weights = NDArray[np.float64]
Ranks = NDArray[np.int32]


@kernel
def weigh_routes(board: Board, guesses: Floats, goal: Flags) -> tuple[Weights, Ranks]:
    """The total weight of the routes from each unknown cell to the goal, and the order of working them out.

    Cells are settled heaviest first, and a route may only go on to a cell that was settled earlier.
    """
    width, height = board.shape
    weights, ranks = np.zeros((width, height)), np.full((width, height), board.size, np.int32)
    heap = [(-1.0, x, y) for x in range(width) for y in range(height) if goal[x, y]]
    settled = 0
    while heap:
        weight, x, y = heappop(heap)
        if ranks[x, y] < board.size:
            continue
        weights[x, y], ranks[x, y] = -weight, settled
        settled += 1
        for way, (dx, dy) in enumerate(STEPS):
            from_x, from_y = x - dx, y - dy
            if not (0 <= from_x < width and 0 <= from_y < height):
                continue
            if board[from_x, from_y] == UNKNOWN and ranks[from_x, from_y] > settled:
                weights[from_x, from_y] -= weight * (1.0 if goal[x, y] else guesses[x, y, 1 + way])
                heappush(heap, (-weights[from_x, from_y], from_x, from_y))
    return weights, ranks


@kernel
def exit_chances(board: Board, guesses: Floats, goal: Flags, weights: Weights) -> Weights:
    """`[x, y, way]`: the chance that the route's last step off the known floor is this one into this cell."""
    width, height = board.shape
    chances, total = np.zeros((width, height, len(STEPS))), 1e-300
    for x in range(width):
        for y in range(height):
            if board[x, y] != FLOOR or goal[x, y]:
                continue
            for way, (dx, dy) in enumerate(STEPS):
                if 0 <= x + dx < width and 0 <= y + dy < height and board[x + dx, y + dy] == UNKNOWN:
                    chances[x + dx, y + dy, way] = weights[x + dx, y + dy] * guesses[x + dx, y + dy, 1 + way]
                    total += chances[x + dx, y + dy, way]
    for index in range(chances.size):
        chances.flat[index] /= total
    return chances
