"""Games in which the expert draws each choice by its scores, and notes it down."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fogwalk.core.game import Briefing
from fogwalk.maze.bots.expert.bot import MazeExpert
from fogwalk.maze.bots.expert.exits import Weights
from fogwalk.maze.bots.expert.expected_cost import Numbers
from fogwalk.maze.bots.expert.frontier import Frontier
from fogwalk.maze.bots.expert.frontier_route import FrontierRoute
from fogwalk.maze.bots.expert.models import Model
from fogwalk.maze.bots.expert.network import Floats
from fogwalk.maze.bots.expert.options import EXIT
from fogwalk.maze.rules.world import Maze
from tools.fit_maze_expert.critic import critic_inputs, survey
from tools.fit_maze_expert.episodes import mirrored_truth, play


class Choice(NamedTuple):
    """Arrays have a row for each option."""

    inputs: Floats
    critic_inputs: Floats
    chances: Floats
    chosen: int
    energy: float  # what the bot had left


class PracticeRoute(FrontierRoute):
    def __init__(self, bot: MazeExpert, dice: Generator, facts: Weights, choices: list[Choice]) -> None:
        self.bot, self.dice, self.facts, self.choices = bot, dice, facts, choices
        super().__init__(bot.belief, bot.prices)

    def choose(
        self, scores: Floats, frontier: Frontier, known: Weights, rows: Numbers, inputs: Floats
    ) -> int:
        chances = np.exp(np.maximum(scores - scores.max(), -20))
        chosen = int((scores + self.dice.gumbel(size=len(rows))).argmax())
        told = critic_inputs(self.facts, frontier.tree, frontier.ends, known[EXIT], rows, inputs)
        # The first choice may come before the first percept.
        energy = self.bot.percept.energy if self.choices else self.bot.rules.battery
        self.choices.append(Choice(inputs, told, chances / chances.sum(), chosen, energy))
        return chosen


def practise(dice: Generator, name: str, model: Model, maze: Maze) -> tuple[list[Choice], Weights]:
    """The choices of one game, and the energy spent from each until the next."""
    choices: list[Choice] = []

    def learner(briefing: Briefing) -> MazeExpert:
        bot = MazeExpert(briefing, {name: model})
        bot.plan = PracticeRoute(bot, dice, survey(mirrored_truth(maze)[1]), choices)
        return bot

    _, used = play(maze, learner)
    left = [choice.energy for choice in choices]
    return choices, -np.diff([*left, left[0] - used])
