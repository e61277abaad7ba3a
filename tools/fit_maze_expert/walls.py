"""Fitting the network that guesses walls and routes, on moments of finished games."""

import numpy as np
from numpy.random import Generator

from fogwalk.maze.bots.expert.network import Network
from tools.fit_maze_expert.descent import AdamW, forward
from tools.fit_maze_expert.episodes import Episode
from tools.fit_maze_expert.examples import Batch, route_batch, wall_batch

RATE, DECAY = 0.004, 0.05
WALL_BATCHES = 24  # to a step


def train_walls(dice: Generator, network: Network, episodes: list[Episode], steps: int, routes: int) -> float:
    """Improve the network in place. Returns its late loss on walls, in nats a cell."""
    descent, losses = AdamW(network, DECAY), []
    for step in range(steps):
        picks = [episodes[pick] for pick in dice.integers(len(episodes), size=WALL_BATCHES)]
        batches = [wall_batch(dice, episode) for episode in picks]
        batches += [route_batch(dice, episode, network) for episode in picks[:routes]]
        inputs, walls, slopes = Batch(*map(np.concatenate, zip(*batches, strict=True)))
        values = forward(network, inputs)
        logits, taught = np.clip(values.outputs[:, 0], -30, 30), walls >= 0
        slopes[:, 0] = (1 / (1 + np.exp(-logits)) - walls) * taught
        losses.append(np.mean((np.logaddexp(0, logits) - walls * logits)[taught]))
        descent.step(values, slopes, RATE * (1 - step / steps))
    return float(np.mean(losses[-200:]))
