"""The frontier: the doubtful cells that the bot can walk up to, and the tree of shortest walks to them."""

from typing import NamedTuple

import numpy as np

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.exits import Weights
from fogwalk.maze.bots.expert.expected_cost import Numbers
from fogwalk.maze.bots.expert.network import FLOOR, STEPS, UNKNOWN, WALL, Board, Flags, Floats

SURE = 0.08  # an unknown cell that is less likely than this to be a wall is taken for floor
X, Y, PARENT, WAY, MOVES = range(5)  # the columns of a tree: `WAY` is the step from the parent


class Frontier(NamedTuple):
    tree: Numbers  # a row for each cell, nearest first; the first is the bot's
    ends: Numbers  # the rows of the doubtful cells, or only that of the goal if it is in reach
    board: Board  # with the tree's other cells as floor


@kernel
def find_frontier(
    board: Board, guesses: Floats, goal: Flags, x: int, y: int
) -> tuple[Numbers, Numbers, Board]:
    """The fields of a Frontier."""
    width, height = board.shape
    tree, ends = np.empty((board.size, 5), np.int32), np.empty(board.size, np.int32)
    assumed, seen = board.copy(), board == WALL
    tree[0], seen[x, y] = (x, y, 0, 0, 0), True
    row, rows, found = 0, 1, 0
    while row < rows:
        x, y = tree[row, X], tree[row, Y]
        if goal[x, y]:
            return tree[:rows], np.full(1, row, np.int32), assumed
        if board[x, y] == UNKNOWN and guesses[x, y, 0] >= SURE:
            ends[found] = row
            found += 1
        else:
            assumed[x, y] = FLOOR
            for way, (dx, dy) in enumerate(STEPS):
                if 0 <= x + dx < width and 0 <= y + dy < height and not seen[x + dx, y + dy]:
                    tree[rows], seen[x + dx, y + dy] = (x + dx, y + dy, row, way, tree[row, MOVES] + 1), True
                    rows += 1
        row += 1
    return tree[:rows], ends[:found], assumed


@kernel
def branch_sums(tree: Numbers, chances: Weights, fade: float) -> Weights:
    """For each row, the chances on its branch, each times `fade` for every move to it."""
    sums = chances.copy()
    for row in range(len(tree) - 1, 0, -1):
        sums[tree[row, PARENT]] += fade * sums[row]
    return sums


@kernel
def nearby_sums(tree: Numbers, chances: Weights, fade: float) -> Weights:
    """The same, over the whole tree."""
    sums = branch_sums(tree, chances, fade)
    for row in range(1, len(tree)):
        sums[row] += fade * (sums[tree[row, PARENT]] - fade * sums[row])
    return sums


@kernel
def wasted_moves(tree: Numbers, chances: Weights) -> Weights:
    """For each row, how many moves of the walk to it lead away from an exit drawn by these chances."""
    behind, wasted = branch_sums(tree, chances, 1.0), np.zeros(len(tree))
    for row in range(1, len(tree)):
        wasted[row] = wasted[tree[row, PARENT]] + max(1 - behind[row], 0)
    return wasted
