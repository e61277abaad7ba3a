"""How much work goes into each family, and in what order."""

from functools import partial
from itertools import islice
from random import Random
from statistics import mean
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fogwalk.maze.bots.expert.bot import MazeExpert
from fogwalk.maze.bots.expert.models import NO_FAMILY, PENALTIES, Model
from fogwalk.maze.bots.expert.network import OUTPUTS, Network
from fogwalk.maze.bots.expert.options import OPTION_INPUTS
from fogwalk.maze.bots.replanner import Replanner
from tools.fit_maze_expert.chooser import train_chooser
from tools.fit_maze_expert.descent import blank_network
from tools.fit_maze_expert.episodes import episode, practice_maze
from tools.fit_maze_expert.examples import INPUTS
from tools.fit_maze_expert.walls import train_walls

REPORT_EVERY = 100  # rounds


class Recipe(NamedTuple):
    games: int  # to learn the walls from
    steps: int  # of descent
    wide: int = 48  # units in the first layer
    narrow: int = 32  # and in the second
    routes: int = 0  # moments to learn the route from, in each step
    rounds: int = 0  # of practice for a chooser; without any, the family has none


# The longest come first, since they are fitted side by side. Independent cells have little to teach.
RECIPES = {
    "frilly-mondrian": Recipe(3600, 32000, wide=128, narrow=48, routes=2, rounds=600),
    "recursive-growth": Recipe(3600, 16000, wide=64, routes=5, rounds=1200),
    "grid-of-rooms": Recipe(4800, 48000, wide=128, narrow=48),
    NO_FAMILY: Recipe(1200, 6000, wide=64),
    "circuit-board": Recipe(600, 2000),
    "nested-squares": Recipe(600, 2000),
    "pure-random": Recipe(600, 2000),
}


def fit(name: str, recipe: Recipe) -> dict[str, Network]:
    """A family's networks, by the names under which they are stored."""
    random, dice = Random(name), np.random.default_rng(0)
    network = fit_walls(dice, random, name, recipe)
    if not recipe.rounds:
        return {name: network}
    chooser = blank_network(dice, OPTION_INPUTS + recipe.narrow, 64, 32, 1)
    rounds = train_chooser(dice, random, name, Model(network, PENALTIES[name], chooser), recipe.rounds)
    while energies := list(islice(rounds, REPORT_EVERY)):
        print(f"{name}: {mean(energies):,.0f} energy a maze in practice", flush=True)
    return {name: network, f"{name} chooser": chooser}


def fit_walls(dice: Generator, random: Random, name: str, recipe: Recipe) -> Network:
    """First from the replanner's games, then from those and the half-taught expert's own."""
    network = blank_network(dice, INPUTS, recipe.wide, recipe.narrow, OUTPUTS)
    episodes = [episode(practice_maze(random, name), name, Replanner) for _ in range(recipe.games * 2 // 3)]
    train_walls(dice, network, episodes, recipe.steps // 4, recipe.routes)
    learner = partial(MazeExpert, models={name: Model(network, PENALTIES[name])})
    episodes += 2 * [episode(practice_maze(random, name), name, learner) for _ in range(recipe.games // 3)]
    loss = train_walls(dice, network, episodes, recipe.steps * 3 // 4, recipe.routes)
    print(f"{name}: {loss:.3f} nats a cell", flush=True)
    return network
