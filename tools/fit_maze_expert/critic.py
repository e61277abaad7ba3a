"""What the critics are told of the true maze, to judge choices while fitting. The expert never sees it."""

from math import asinh, log, sqrt

import numpy as np

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.exits import Weights
from fogwalk.maze.bots.expert.expected_cost import Numbers
from fogwalk.maze.bots.expert.frontier import MOVES, PARENT, X, Y, wasted_moves
from fogwalk.maze.bots.expert.network import STEPS, Floats, Indices
from fogwalk.maze.bots.expert.options import TINY
from tools.fit_maze_expert.episodes import NEVER

TOGO, BEHIND, DISTRACTION = range(3)
CRITIC_INPUTS = 40  # and then the chooser's own
ASTRAY = 3  # a cell this many moves further from the goal than the best end is the wrong way


@kernel
def survey(togo: Indices) -> Weights:
    """For each cell: its moves to the goal (-1 for a wall), the cells behind it, and the side ways ahead."""
    width, height = togo.shape
    facts = np.zeros((width, height, 3))
    links = []
    for cell in np.argsort(togo.ravel(), kind="mergesort"):
        x, y = divmod(cell, height)
        facts[x, y, TOGO] = togo[x, y] if togo[x, y] < NEVER else -1
        for dx, dy in STEPS:
            if 0 <= x + dx < width and 0 <= y + dy < height and togo[x + dx, y + dy] == togo[x, y] - 1:
                links.append((x, y, x + dx, y + dy))
                break
    for x, y, next_x, next_y in links[::-1]:
        facts[x, y, BEHIND] += 1
        facts[next_x, next_y, BEHIND] += facts[x, y, BEHIND]
    for x, y, next_x, next_y in links:
        aside = max(facts[next_x, next_y, BEHIND] - facts[x, y, BEHIND], 0)
        facts[x, y, DISTRACTION] = facts[next_x, next_y, DISTRACTION] + sqrt(aside)
    return facts


@kernel
def critic_inputs(
    facts: Weights, tree: Numbers, ends: Numbers, exits: Weights, rows: Numbers, inputs: Floats
) -> Floats:
    """A row for each option. `best` is the end that is truly nearest the goal."""
    truth = np.empty((len(tree), 3))
    for row in range(len(tree)):
        for fact in range(3):
            truth[row, fact] = facts[tree[row, X], tree[row, Y], fact]
    best, nearest = 0, 1e9
    for row in ends:
        if 0 <= truth[row, TOGO] < nearest:
            best, nearest = row, truth[row, TOGO]
    certain = np.zeros(len(tree))
    certain[best] = 1
    wasted = wasted_moves(tree, certain)
    shared = describe_position(truth, tree, ends, exits, best, wasted)
    result = np.zeros((len(rows), CRITIC_INPUTS + inputs.shape[1]), np.float32)
    for option, row in enumerate(rows):
        for column, value in enumerate(shared + describe_outcome(truth, tree, row, exits, best, wasted)):
            result[option, column] = value
        for column, value in enumerate(inputs[option]):
            result[option, CRITIC_INPUTS + column] = value / 2
    return result


@kernel
def describe_position(
    truth: Weights, tree: Numbers, ends: Numbers, exits: Weights, best: int, wasted: Weights
) -> list[float]:
    """How far the goal is, and how badly the belief is misled."""
    belief, moves = log(exits[best] + TINY), tree[best, MOVES]
    values = [1.0, moves / 20, log(1 + moves) - 1, belief / 2 + 2, len(ends) / 50 - 1, len(tree) / 200 - 1]
    values.extend((sqrt(truth[0, BEHIND]) / 15, log(1 + truth[0, BEHIND]) / 2 - 1))
    for row in (0, best):
        values.extend((truth[row, TOGO] / 50 - 1, truth[row, DISTRACTION] / 200 - 1))
    for reach in (4.0, 15.0):
        count = size = walk = 0.0  # of the ends that are likely to be tried before the best
        for row in ends:
            lead = log(exits[row] + TINY) - belief + (moves - tree[row, MOVES]) / reach
            share = (row != best) / (1 + np.exp(-2 * lead))
            count += share
            size += share * truth[row, BEHIND] * (truth[row, TOGO] > truth[best, TOGO] + ASTRAY)
            walk = max(walk, share * wasted[row])
        values.extend((sqrt(count) / 2, log(1 + count) - 1))
        values.extend((sqrt(size) / 10, log(1 + size) / 2 - 1))
        values.extend((walk / 10, sqrt(walk) / 2))
    return values


@kernel
def describe_outcome(
    truth: Weights, tree: Numbers, row: int, exits: Weights, best: int, wasted: Weights
) -> list[float]:
    """Where one option really leads."""
    togo, behind, before = truth[row, TOGO], truth[row, BEHIND], tree[row, PARENT]
    detour = max(tree[before, MOVES] + truth[before, TOGO] - truth[0, TOGO], 0)
    wall, astray = togo < 0, togo > truth[best, TOGO] + ASTRAY
    return [
        1.0 * wall,
        1.0 * astray,
        1.0 * (row == best),
        1.0 * (wasted[row] < 2),
        1.0 * (0 <= togo < truth[0, TOGO]),
        astray * sqrt(behind) / 5,
        astray * log(1 + behind) / 2,
        log(1 + behind) / 2,
        min(detour / 10, 10),
        sqrt(detour) / 2,
        wasted[row] / 8,
        sqrt(wasted[row]) / 2,
        0.0 if wall else log(1 + togo - truth[best, TOGO]) / 2,
        0.0 if wall else max(-1.0, min(togo - truth[before, TOGO], 1.0)),
        asinh(log(exits[row] + TINY) - log(exits[best] + TINY)),
        min(tree[row, MOVES] / 10, 8),
    ]
