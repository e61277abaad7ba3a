"""Where the way to the goal is likely to leave the known floor.

A route through unknown cells weighs the product of the weights that the network gives to its steps. Summing
over routes, rather than over cells one by one, is what tells a tree's trunk from its twigs.
"""

from math import log

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.bucket_queue import BUCKET_WIDTH, Queue, new_queue, pop, push
from fogwalk.maze.bots.expert.network import FLOOR, STEPS, UNKNOWN, Board, Flags, Floats

Weights = NDArray[np.float64]
Ranks = NDArray[np.int32]
COST_OF_A_NAT = 4 * BUCKET_WIDTH  # so weights within about a quarter of each other share a bucket


@kernel
def weigh_routes(board: Board, guesses: Floats, goal: Flags) -> tuple[Weights, Ranks]:
    """The total weight of the routes from each unknown cell to the goal, and the order of working them out.

    Cells are settled heaviest first, and a route may only go on to a cell that was settled earlier.
    """
    weights, ranks = np.zeros(board.shape), np.full(board.shape, board.size, np.int32)
    _settle(board, guesses, goal, weights, ranks, new_queue(5 * board.size))
    return weights, ranks


@kernel(fastmath=True, _nrt=False)
def _settle(board: Board, guesses: Floats, goal: Flags, weights: Weights, ranks: Ranks, queue: Queue) -> None:
    width, height = board.shape
    pushed = popped = settled = bucket = 0
    for x in range(width):
        for y in range(height):
            if goal[x, y]:
                weights[x, y] = 1
                push(queue, pushed, x << 16 | y, 0.0, bucket)
                pushed += 1
    while popped < pushed:
        cell, bucket = pop(queue, bucket)
        popped += 1
        x, y = cell >> 16, cell & 0xFFFF
        if ranks[x, y] < board.size:
            continue
        ranks[x, y] = settled
        settled += 1
        for way, (dx, dy) in enumerate(STEPS):
            from_x, from_y = x - dx, y - dy
            if not (0 <= from_x < width and 0 <= from_y < height):
                continue
            if board[from_x, from_y] == UNKNOWN and ranks[from_x, from_y] > settled:
                weights[from_x, from_y] += weights[x, y] * (1.0 if goal[x, y] else guesses[x, y, 1 + way])
                cost = -COST_OF_A_NAT * log(weights[from_x, from_y] + 1e-300)
                push(queue, pushed, from_x << 16 | from_y, cost, bucket)
                pushed += 1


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
    chances *= 1 / total
    return chances


@kernel(fastmath=True)
def step_chances(board: Board, guesses: Floats, goal: Flags) -> Weights:
    """The same for every step of the route, from that one on."""
    width, height = board.shape
    weights, ranks = weigh_routes(board, guesses, goal)
    steps = exit_chances(board, guesses, goal, weights)
    settled = np.full(board.size + 1, -1)
    settled[ranks.ravel()] = np.arange(board.size)
    for cell in settled[-2::-1]:
        x, y = divmod(cell, height)
        flow = steps[x, y, 0] + steps[x, y, 1] + steps[x, y, 2] + steps[x, y, 3]
        if cell < 0 or flow < 1e-6:
            continue
        for way, (dx, dy) in enumerate(STEPS):
            a, b = x + dx, y + dy
            if 0 <= a < width and 0 <= b < height and board[a, b] == UNKNOWN and ranks[a, b] < ranks[x, y]:
                steps[a, b, way] += flow * weights[a, b] * guesses[a, b, 1 + way] / weights[x, y]
    return steps
