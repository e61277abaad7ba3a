"""Gradient descent on a network, in plain numpy."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fogwalk.maze.bots.expert.network import Floats, Network


class Pass(NamedTuple):
    """Each layer's values, with a row for each example."""

    inputs: Floats
    wide: Floats
    narrow: Floats
    outputs: Floats


def blank_network(dice: Generator, inputs: int, wide: int, narrow: int, outputs: int) -> Network:
    """Its outputs start near zero."""
    shapes = ((inputs, wide), inputs**-0.5), ((narrow, wide + 1), wide**-0.5), ((outputs, narrow + 1), 0.02)
    return Network(*(dice.normal(0, spread, shape).astype(np.float32) for shape, spread in shapes))


def forward(network: Network, inputs: Floats) -> Pass:
    first, second, third = network
    wide = np.maximum(inputs @ first, 0)
    narrow = np.maximum(wide @ second[:, :-1].T + second[:, -1], 0)
    return Pass(inputs, wide, narrow, narrow @ third[:, :-1].T + third[:, -1])


def backward(network: Network, values: Pass, at_outputs: Floats) -> list[Floats]:
    """From the loss's slope at the outputs, its slope at each layer's weights."""
    at_narrow = np.dot(at_outputs, network.third[:, :-1]) * (values.narrow > 0)
    at_wide = at_narrow @ network.second[:, :-1] * (values.wide > 0)
    return [
        values.inputs.T @ at_wide,
        np.column_stack([at_narrow.T @ values.wide, at_narrow.sum(axis=0)]),
        np.column_stack([at_outputs.T @ values.narrow, at_outputs.sum(axis=0)]),
    ]


class AdamW:
    """Improves a network in place."""

    def __init__(self, network: Network, decay: float) -> None:
        self.network, self.decay, self.steps = network, decay, 0
        self.means, self.squares = ([np.zeros_like(weights) for weights in network] for _ in range(2))

    def step(self, values: Pass, at_outputs: Floats, rate: float) -> None:
        self.steps += 1
        rate *= min(1, self.steps / 50)
        slopes = backward(self.network, values, at_outputs.astype(np.float32))
        for weights, slope, mean, square in zip(self.network, slopes, self.means, self.squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope + 1e-12 - square)  # never so small that arithmetic slows down
            weights -= rate * (mean / (np.sqrt(square) + 1e-3) + self.decay * weights)
