from random import Random

import numpy as np
import pytest

from fogwalk.maze.bots.expert.network import OUTPUTS, UNKNOWN, WALL, guess_cells
from fogwalk.maze.bots.replanner import Replanner
from tools.fit_maze_expert.episodes import episode, practice_maze
from tools.fit_maze_expert.examples import Batch, encode, true_steps
from tools.fit_maze_expert.training import backpropagate, blank_network, train

FAMILY = "recursive-growth"


@pytest.fixture(scope="module")
def episodes():
    return [episode(practice_maze(Random(seed), FAMILY), FAMILY, Replanner) for seed in range(12)]


def test_training_learns_the_pattern(episodes):
    dice = np.random.default_rng(0)
    network = blank_network(dice)
    train(dice, network, episodes[1:], steps=100, routes=True)
    unseen = episodes[0]
    board = unseen.board(30)
    cells, guesses = np.argwhere(board == UNKNOWN).copy(), np.zeros((*board.shape, OUTPUTS), np.float32)
    guess_cells(*network, board, unseen.places, cells, guesses)
    right = (guesses[..., 0] > 0.5) == (unseen.truth == WALL)
    assert right[board == UNKNOWN].mean() > 0.8

    # Training and play each have a forward pass; they must be the same function.
    walls, chances = (unseen.truth[tuple(cells.T)] == WALL), guesses[tuple(cells.T)][:, 0]
    batch = Batch(encode(board, unseen.places, cells), walls, np.zeros((len(cells), OUTPUTS)))
    loss = -np.log(np.where(walls, chances, 1 - chances)).mean()
    assert backpropagate(network, batch)[0] == pytest.approx(loss, rel=1e-3)


def test_the_true_steps_add_up_to_the_shortest_route(episodes):
    for game in episodes:
        assert true_steps(game.board(0), game.togo).sum() == pytest.approx(game.togo[0, 0] - 1)
