"""What a moment of a game teaches: which cells were walls, and which way the shortest route ran."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.exits import Weights, step_chances
from fogwalk.maze.bots.expert.network import (
    FLOOR,
    OUTPUTS,
    STEPS,
    UNKNOWN,
    WALL,
    Board,
    Floats,
    Guesser,
    Indices,
    Network,
)
from fogwalk.maze.bots.expert.places import PLACE_INPUTS
from fogwalk.maze.bots.expert.sight import OFFSETS, SIGHT, SIGHT_INPUTS
from tools.fit_maze_expert.episodes import Episode

Cells = NDArray[np.int64]  # rows of x and y
INPUTS = SIGHT_INPUTS + PLACE_INPUTS
FIRST_PAIRS = np.searchsorted(SIGHT[:, 0], np.arange(len(OFFSETS) + 1))  # where each offset starts in SIGHT
WALL_CELLS, ROUTE_CELLS = 16, 80  # to a batch


class Batch(NamedTuple):
    """Rows of cells. The loss's slope at a cell's logits is `slopes`, plus the error in `walls` if not -1."""

    inputs: Floats
    walls: Floats
    slopes: Floats


def wall_batch(dice: Generator, episode: Episode) -> Batch:
    time = int(dice.integers(len(episode.order)))
    board = episode.board(time)
    cells = cells_of_interest(board, episode.order, time, dice.random((8 * WALL_CELLS, 3)))
    walls = (episode.truth[cells[:, 0], cells[:, 1]] == WALL).astype(np.float32)
    return Batch(encode(board, episode.places, cells), walls, np.zeros((len(cells), OUTPUTS), np.float32))


def route_batch(dice: Generator, episode: Episode, network: Network) -> Batch:
    """Raise the weights of the true route's steps and lower the expected route's, as in a random field."""
    board = episode.board(int(dice.integers(len(episode.order))))
    guesses = guess_board(network, episode.places, board)
    steps = step_chances(board, guesses, episode.goal)
    slopes = np.zeros(guesses.shape, np.float32)
    slopes[..., 1:] = (steps - true_steps(board, episode.togo)) * (1 - guesses[..., 1:])
    # Only a sample of the cells is kept, by the size of their slopes, and scaled up to stand for the rest.
    sizes = np.abs(slopes).sum(axis=2)
    kept = np.minimum(ROUTE_CELLS * sizes / (sizes.sum() + 1e-9), 1)
    cells = np.argwhere(dice.random(board.shape) < kept).astype(np.int64, "C")
    sample = slopes[tuple(cells.T)] / kept[tuple(cells.T)][:, None]
    return Batch(encode(board, episode.places, cells), np.full(len(cells), -1, np.float32), sample)


def guess_board(network: Network, places: Indices, board: Board) -> Floats:
    guesser = Guesser(network, places)
    guesser.board[:] = board  # so that no time goes on the sums of known cells
    for x, y in np.argwhere(board).tolist():
        guesser.learn((x, y), board.item(x, y))
    guesser.refresh()
    guesser.guesses[board != UNKNOWN] = 1
    return guesser.guesses


@kernel
def cells_of_interest(board: Board, order: Indices, time: int, rolls: Weights) -> Cells:
    """Unknown cells: most of them near the bot or its trail, where guesses decide things; some anywhere."""
    cells, count = np.empty((WALL_CELLS, 2), np.int64), 0
    for attempt, (when, across, up) in enumerate(rolls):
        radius = (1, 1, 1, 2, 4, 4, 8, 30)[attempt % 8]
        x, y = order[time if attempt % 3 == 0 else int(when * (time + 1))]
        x, y = x + int(across * (2 * radius + 1)) - radius, y + int(up * (2 * radius + 1)) - radius
        if 0 <= x < board.shape[0] and 0 <= y < board.shape[1] and board[x, y] == UNKNOWN:
            cells[count, 0], cells[count, 1], count = x, y, count + 1
            if count == WALL_CELLS:
                break
    return cells[:count]


@kernel
def encode(board: Board, places: Indices, cells: Cells) -> Floats:
    inputs = np.zeros((len(cells), INPUTS), np.float32)
    for row in range(len(cells)):
        x, y = cells[row, 0], cells[row, 1]
        for place in places[x, y]:
            inputs[row, SIGHT_INPUTS + place] = 1
        for offset in range(len(OFFSETS)):
            a, b = x + OFFSETS[offset, 0], y + OFFSETS[offset, 1]
            if 0 <= a < board.shape[0] and 0 <= b < board.shape[1] and board[a, b] != UNKNOWN:
                for pair in range(FIRST_PAIRS[offset], FIRST_PAIRS[offset + 1]):
                    inputs[row, SIGHT[pair, 1] + board[a, b] - FLOOR] += 1
    return inputs


@kernel
def true_steps(board: Board, togo: Indices) -> Weights:
    """The same chances for the shortest routes from the known floor nearest the goal."""
    width, height = board.shape
    known = [(x, y) for x in range(width) for y in range(height) if board[x, y] == FLOOR and togo[x, y]]
    nearest = min([togo[cell] for cell in known])
    queue = [cell for cell in known if togo[cell] == nearest]
    steps, first_share = np.zeros((width, height, len(STEPS))), 1 / len(queue)
    for x, y in queue:
        flow = first_share if togo[x, y] == nearest else steps[x, y].sum()
        onward = [
            (x + dx, y + dy, way)
            for way, (dx, dy) in enumerate(STEPS)
            if 0 <= x + dx < width and 0 <= y + dy < height and 0 < togo[x + dx, y + dy] < togo[x, y]
        ]
        for a, b, way in onward:
            if not steps[a, b].any():
                queue.append((a, b))
            steps[a, b, way] += flow / len(onward)
    return steps
