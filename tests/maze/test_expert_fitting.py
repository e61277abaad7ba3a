from random import Random

import numpy as np
import pytest

from fogwalk.maze.bots.expert.models import pack, shipped
from fogwalk.maze.bots.expert.network import OUTPUTS, UNKNOWN, WALL
from fogwalk.maze.bots.expert.options import score_options
from fogwalk.maze.bots.replanner import Replanner
from tools.fit_maze_expert import chooser
from tools.fit_maze_expert.descent import AdamW, backward, blank_network, forward
from tools.fit_maze_expert.episodes import episode, practice_maze
from tools.fit_maze_expert.examples import INPUTS, encode, guess_board, true_steps
from tools.fit_maze_expert.practice import Choice, practise
from tools.fit_maze_expert.recipes import Recipe, fit
from tools.fit_maze_expert.walls import train_walls

FAMILY = "recursive-growth"


@pytest.fixture(scope="module")
def episodes():
    return [episode(practice_maze(Random(seed), FAMILY), FAMILY, Replanner) for seed in range(12)]


def test_training_learns_the_pattern(episodes):
    dice = np.random.default_rng(0)
    network = blank_network(dice, INPUTS, 48, 32, OUTPUTS)
    train_walls(dice, network, episodes[1:], steps=150, routes=1)
    unseen = episodes[0]
    board = unseen.board(30)
    right = (guess_board(network, unseen.places, board)[..., 0] > 0.5) == (unseen.truth == WALL)
    assert right[board == UNKNOWN].mean() > 0.8


def test_play_and_training_make_the_same_guesses(episodes):
    network, game = shipped()[FAMILY].network, episodes[0]
    board = game.board(len(game.order) // 2)
    cells = np.argwhere(board == UNKNOWN).copy()
    logits = forward(network, encode(board, game.places, cells)).outputs
    in_play = guess_board(network, game.places, board)[board == UNKNOWN]
    assert in_play == pytest.approx((1 + np.tanh(logits / 2)) / 2, abs=1e-3)


def test_play_and_training_give_options_the_same_scores():
    model = shipped()[FAMILY]
    choices, _ = practise(np.random.default_rng(0), FAMILY, model, practice_maze(Random(0), FAMILY))
    inputs = chooser.Options(choices).inputs
    in_training = forward(model.chooser, inputs).outputs[:, 0] + inputs[:, 0]
    assert score_options(*model.chooser, inputs) == pytest.approx(in_training, abs=1e-3)


def test_the_true_steps_add_up_to_the_shortest_route(episodes):
    for game in episodes:
        assert true_steps(game.board(0), game.togo).sum() == pytest.approx(game.togo[0, 0] - 1)


def test_slopes_are_those_of_small_changes():
    dice = np.random.default_rng(0)
    blank = blank_network(dice, 3, 4, 4, 2)
    network, inputs = blank._make(weights.astype(float) for weights in blank), dice.normal(size=(5, 3))
    before = forward(network, inputs)
    for weights, slopes in zip(network, backward(network, before, np.ones((5, 2))), strict=True):
        for index in np.ndindex(weights.shape):
            weights[index] += 1e-7
            change = forward(network, inputs).outputs.sum() - before.outputs.sum()
            weights[index] -= 1e-7
            assert change / 1e-7 == pytest.approx(slopes[index], abs=1e-5)


def test_a_saving_looks_ahead_by_the_trace_but_not_into_the_next_game():
    spending, expected = [np.array([10.0, 30.0]), np.array([5.0])], np.array([100.0, 50.0, 7.0])
    assert chooser.savings(spending, expected, 1).tolist() == [60, 20, 2]
    assert chooser.savings(spending, expected, 0).tolist() == [40, 20, 2]


def test_the_chooser_comes_to_favour_the_option_that_saves():
    dice, inputs = np.random.default_rng(0), np.array([[0, 1, 0], [0, 0, 1]], np.float32)
    actor, critic = (AdamW(blank_network(dice, 3, 8, 8, 1), 0) for _ in range(2))
    even = np.array([0.5, 0.5])
    options = chooser.Options([Choice(inputs, inputs, even, chosen, 0) for chosen in (0, 1)])
    for _ in range(300):
        gains = chooser.judge_options(critic, options, np.array([-1.0, 1.0]), 0.01)
        chooser.favour_options(actor, options, gains, 0.1, 0.01)
    worse, better = score_options(*actor.network, inputs)
    assert better > worse + 3


def test_a_fit_repeats(monkeypatch):
    monkeypatch.setattr(chooser, "WARM_UP", 1)
    monkeypatch.setattr(chooser, "GAMES", 2)
    first, second = (fit(FAMILY, Recipe(games=3, steps=20, routes=1, rounds=3)) for _ in range(2))
    assert list(first) == [FAMILY, f"{FAMILY} chooser"]
    assert pack(first) == pack(second)


def test_the_file_does_not_depend_on_which_fit_ends_first():
    dice = np.random.default_rng(0)
    one, other = ({name: blank_network(dice, 3, 4, 4, 2)} for name in ("one", "other"))
    assert pack(one, pack(other)) == pack(other, pack(one)) == pack(one | other)
