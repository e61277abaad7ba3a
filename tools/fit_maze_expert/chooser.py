"""Fitting the network that chooses among frontier cells, by practice: an actor and two critics.

The critics see the true maze. One learns what the rest of a game will cost. From its errors the other learns
what each option saves, so that a choice teaches the chooser about the options that it did not take too.
"""

from collections.abc import Iterator
from random import Random

import numpy as np
from numpy.random import Generator

from fogwalk.maze.bots.expert.exits import Weights
from fogwalk.maze.bots.expert.models import Model
from fogwalk.maze.bots.expert.network import Floats
from tools.fit_maze_expert.critic import CRITIC_INPUTS
from tools.fit_maze_expert.descent import AdamW, blank_network, forward
from tools.fit_maze_expert.episodes import practice_maze
from tools.fit_maze_expert.practice import Choice, practise

GAMES = 16  # to a round
BATCH = 128  # choices
RATE = 0.001
SAVING_TRACE, COST_TRACE = 0.8, 0.9  # the lambdas of generalised advantage estimation
TEMPERATURE = 4  # at first, an option that costs this much more is to be tried e times less often
COST_UNIT, SAVING_UNIT = 500, 50  # of energy, in the critics' outputs
WARM_UP = 25  # rounds in which only the critics learn


class Options:
    """Some choices, with a row for each option of each."""

    def __init__(self, choices: list[Choice]) -> None:
        self.counts = np.array([len(choice.inputs) for choice in choices])
        self.starts = self.counts.cumsum() - self.counts
        self.chosen = self.starts + [choice.chosen for choice in choices]
        self.inputs = np.concatenate([choice.inputs for choice in choices])
        self.critic_inputs = np.concatenate([choice.critic_inputs for choice in choices])
        self.chances = np.concatenate([choice.chances for choice in choices])

    def totals(self, values: Floats) -> Floats:
        """For each row, the sum over its choice."""
        return np.add.reduceat(values, self.starts).repeat(self.counts)


def train_chooser(dice: Generator, random: Random, name: str, model: Model, rounds: int) -> Iterator[float]:
    """Improve the model's chooser in place. Yields each round's mean energy."""
    assert model.chooser
    inputs = CRITIC_INPUTS + len(model.chooser.first)
    actor = AdamW(model.chooser, 0.01)
    cost_critic = AdamW(blank_network(dice, inputs, 128, 64, 1), 0.01)
    saving_critic = AdamW(blank_network(dice, inputs, 64, 32, 1), 0.05)
    for done in range(rounds):
        games = [practise(dice, name, model, practice_maze(random, name)) for _ in range(GAMES)]
        choices = [choice for made, _ in games for choice in made]
        positions = np.array([choice.chances @ choice.critic_inputs for choice in choices])
        expected = COST_UNIT * forward(cost_critic.network, positions).outputs[:, 0]
        spending = [spent for _, spent in games]
        saved = savings(spending, expected, SAVING_TRACE) / SAVING_UNIT
        costs = (expected - savings(spending, expected, 1 if done < WARM_UP / 2 else COST_TRACE)) / COST_UNIT
        left = 1 - done / rounds
        critic_rate, temperature = RATE * (0.1 + 0.9 * left), TEMPERATURE * (0.3 + 0.7 * left)
        for batch in np.array_split(dice.permutation(len(choices)), len(choices) // BATCH + 1):
            values = forward(cost_critic.network, positions[batch])
            cost_critic.step(values, values.outputs - costs[batch, None], critic_rate)
            options = Options([choices[index] for index in batch])
            gains = judge_options(saving_critic, options, saved[batch], critic_rate)
            if done >= WARM_UP:
                favour_options(actor, options, gains, temperature / SAVING_UNIT, RATE * left)
        yield float(np.mean([spent.sum() for spent in spending]))


def savings(spending: list[Weights], expected: Floats, trace: float) -> Weights:
    """For each choice of some games, how much less was spent after it than the critic expected."""
    saved = expected - np.concatenate(spending)
    end = 0
    for spent in spending:
        start, end = end, end + len(spent)
        for index in reversed(range(start, end - 1)):
            saved[index] += trace * saved[index + 1] - expected[index + 1]
    return saved


def judge_options(critic: AdamW, options: Options, saved: Weights, rate: float) -> Floats:
    """What the critic thinks each option saves on the average one. It learns from those that were taken."""
    values = forward(critic.network, options.critic_inputs)
    gains = values.outputs[:, 0] - options.totals(options.chances * values.outputs[:, 0])
    errors = (gains[options.chosen] - saved).repeat(options.counts)
    shares = -options.chances
    shares[options.chosen] += 1
    critic.step(values, (shares * errors)[:, None], rate)
    return gains


def favour_options(actor: AdamW, options: Options, gains: Floats, temperature: float, rate: float) -> None:
    """One step toward a higher expected gain, with a bonus for keeping the choice open."""
    values = forward(actor.network, options.inputs)
    scores = values.outputs[:, 0] + options.inputs[:, 0]
    scores = np.maximum(scores - np.maximum.reduceat(scores, options.starts).repeat(options.counts), -20)
    chances = np.exp(scores) / options.totals(np.exp(scores))
    gains = gains - temperature * scores
    actor.step(values, (chances * (options.totals(chances * gains) - gains))[:, None], rate)
