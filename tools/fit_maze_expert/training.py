"""Gradient descent on a network, in plain numpy."""

import numpy as np
from numpy.random import Generator

from fogwalk.maze.bots.expert.network import OUTPUTS, Floats, Network
from tools.fit_maze_expert.episodes import Episode
from tools.fit_maze_expert.examples import INPUTS, Batch, route_batch, wall_batch

WIDE, NARROW = 64, 32
RATE, DECAY = 0.005, 0.03
WALL_BATCHES, ROUTE_BATCHES = 24, 5  # to a step


def blank_network(dice: Generator) -> Network:
    shapes = ((INPUTS, WIDE), 0.08), ((WIDE + 1, NARROW), WIDE**-0.5), ((NARROW + 1, OUTPUTS), NARROW**-0.5)
    return Network(*(dice.normal(0, spread, shape).astype(np.float32) for shape, spread in shapes))


def train(dice: Generator, network: Network, episodes: list[Episode], steps: int, routes: bool) -> float:
    """Improve the network in place, by AdamW. Returns its late loss on walls, in nats a cell."""
    means, squares = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    losses = []
    for step in range(steps):
        picks = [episodes[pick] for pick in dice.integers(len(episodes), size=WALL_BATCHES)]
        batches = [wall_batch(dice, episode) for episode in picks]
        batches += [route_batch(dice, episode, network) for episode in picks[: ROUTE_BATCHES * routes]]
        loss, slopes = backpropagate(network, Batch(*map(np.concatenate, zip(*batches, strict=True))))
        losses.append(loss)
        rate = RATE * min(1, (step + 1) / 50) * (1 - step / steps)
        for weights, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights -= rate * (mean / (np.sqrt(square) + 1e-3) + DECAY * weights)
    return float(np.mean(losses[-200:]))


def backpropagate(network: Network, batch: Batch) -> tuple[float, list[Floats]]:
    """The mean loss on walls, and the whole loss's slope at each layer's weights."""
    first, second, third = network
    wide = np.maximum(batch.inputs @ first, 0)
    narrow = np.maximum(wide @ second[:-1] + second[-1], 0)
    logits = np.clip(narrow @ third[:-1, 0] + third[-1, 0], -30, 30)
    taught, at_logits = batch.walls >= 0, batch.slopes.copy()
    at_logits[:, 0] = (1 / (1 + np.exp(-logits)) - batch.walls) * taught
    at_narrow = at_logits @ third[:-1].T * (narrow > 0)
    at_wide = at_narrow @ second[:-1].T * (wide > 0)
    return float(np.mean((np.logaddexp(0, logits) - batch.walls * logits)[taught])), [
        batch.inputs.T @ at_wide,
        np.vstack([wide.T @ at_narrow, at_narrow.sum(axis=0)]),
        np.vstack([narrow.T @ at_logits, at_logits.sum(axis=0)]),
    ]
