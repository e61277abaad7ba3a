"""The most promising cells of the frontier, and the network that chooses among them."""

from math import asinh, log, sqrt

import numpy as np

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.exits import Weights
from fogwalk.maze.bots.expert.expected_cost import Numbers
from fogwalk.maze.bots.expert.frontier import MOVES, WAY, X, Y, nearby_sums, wasted_moves
from fogwalk.maze.bots.expert.network import Floats, layer
from fogwalk.maze.bots.expert.terrain import IMPOSSIBLE

MOST_OPTIONS = 12
OPTION_INPUTS = 40  # and then the second layer of the network that guessed the cell
FADES = 0.5, 0.8, 0.93
TINY = 1e-5
WALL_CHANCE, ONWARD, EXIT, CHEAP_EXIT = range(4)  # what is known of each row of the tree


@kernel(fastmath=True)
def weigh_ends(tree: Numbers, ends: Numbers, guesses: Floats, costs: Floats, steps: Weights) -> Weights:
    """Each end's chance of a wall, its expected cost to the goal, and two guesses that it is the way out.

    The first guess comes from the sum over routes, and the second from the costs.
    """
    known = np.zeros((4, len(tree)))
    least = IMPOSSIBLE
    for row in ends:
        x, y = tree[row, X], tree[row, Y]
        known[WALL_CHANCE, row] = min(guesses[x, y, 0], 1 - TINY)
        known[ONWARD, row] = costs[x, y]
        known[EXIT, row] = steps[x, y].sum() + 1e-12
        least = min(least, known[ONWARD, row])
    for row in ends:
        known[CHEAP_EXIT, row] = (1 - known[WALL_CHANCE, row]) * np.exp((least - known[ONWARD, row]) / 40)
    for chances in known[EXIT:]:
        chances /= chances.sum()
    return known


@kernel(fastmath=True)
def rough_costs(tree: Numbers, ends: Numbers, known: Weights, unlikely_exit: float) -> Weights:
    """A first estimate for each end. It only has to be good enough to pick out the options."""
    wasted, costs = wasted_moves(tree, known[EXIT]), np.empty(len(ends))
    for index, row in enumerate(ends):
        walk = 4.5 * tree[row, MOVES] + 18 * log(wasted[row] + 0.5)
        costs[index] = walk + 0.6 * known[ONWARD, row] - (10 + unlikely_exit) * log(known[EXIT, row] + TINY)
    return costs


@kernel(fastmath=True)
def describe_options(
    tree: Numbers, rows: Numbers, rough: Weights, known: Weights, units: Floats, goal_x: int, goal_y: int
) -> Floats:
    """The inputs for these rows, which come in order of rough cost. Each is scaled to vary by about one."""
    width, height = units.shape[:2]
    wasted = [wasted_moves(tree, chances) for chances in known[EXIT:]]
    nearby = [nearby_sums(tree, chances, fade) for chances in known[EXIT:] for fade in FADES]
    top, cheapest = rows[0], known[CHEAP_EXIT].argmax()
    inputs = np.zeros((len(rows), OPTION_INPUTS + units.shape[2]), np.float32)
    for option, row in enumerate(rows):
        x, y, moves = tree[row, X], tree[row, Y], tree[row, MOVES]
        wall, onward = known[WALL_CHANCE, row], known[ONWARD, row]
        values = [
            -2 * asinh((rough[option] - rough[0]) / 12),
            1.0,
            log(1 + option) - 1,
            log(moves) - 1,
            min(moves / 20, 3),
            2 / moves - 1,
            asinh((moves - tree[top, MOVES]) / 2) / 2,
            2 * wall - 1,
            log(1 - wall) / 2,
            asinh((onward - known[ONWARD, cheapest]) / 20) / 2,
            asinh((onward - known[ONWARD, top]) / 8) / 2,
            min(known[ONWARD, cheapest] / 500, 3) - 1,
            4 * x / width - 2,
            4 * y / height - 2,
            asinh((goal_x - x) / 4) / 2,
            asinh((goal_y - y) / 4) / 2,
            asinh((x - tree[0, X]) / 2) / 2,
            asinh((y - tree[0, Y]) / 2) / 2,
            log(nearby[1][0] + TINY) / 2 + 1,
            log(nearby[2][0] + TINY) / 2 + 1,
        ]
        for kind, chances in enumerate(known[EXIT:]):
            values.append(log(chances[row] + TINY) / 2 + 2)
            values.append(log(chances[top] + TINY) / 2 + 2)
            values.append(3 * sqrt(chances[row]))
            values.append(log(wasted[kind][row] + 0.5) - 1)
            values.append(2 * wasted[kind][row] / moves - 1)
        for sums in nearby:
            values.append(log(sums[row] + TINY) / 2 + 1)
        for column, value in enumerate(values):
            inputs[option, column] = value
        inputs[option, len(values) + tree[row, WAY]] = 1
        for unit in range(units.shape[2]):
            inputs[option, OPTION_INPUTS + unit] = sqrt(max(units[x, y, unit], 0)) / 2
    return inputs


@kernel(fastmath=True)
def score_options(first: Floats, second: Floats, third: Floats, inputs: Floats) -> Floats:
    """The network's output corrects the first input, which stands for the rough cost."""
    scores = np.empty(len(inputs), np.float32)
    wide, narrow = np.empty(first.shape[1], np.float32), np.empty(len(second), np.float32)
    for option in range(len(inputs)):
        wide.fill(0)
        for index in range(len(first)):
            value = inputs[option, index]
            for unit in range(len(wide)):
                wide[unit] += value * first[index, unit]
        layer(wide, second, narrow)
        layer(narrow, third, scores[option : option + 1])
        scores[option] += inputs[option, 0]
    return scores
