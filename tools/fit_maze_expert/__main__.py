"""Fit the named networks, or all of them, and write them where the expert reads them."""

import sys
from functools import partial
from random import Random

import numpy as np

from fogwalk.core.files.writing import write_whole
from fogwalk.maze.bots.expert.bot import MazeExpert
from fogwalk.maze.bots.expert.models import FILE, NO_FAMILY, PENALTIES, Model, load, pack
from fogwalk.maze.bots.expert.network import Network
from fogwalk.maze.bots.replanner import Replanner
from tools.fit_maze_expert.episodes import episode, practice_maze
from tools.fit_maze_expert.training import blank_network, train

# Games to learn from, and steps of descent. Families of independent cells have little to teach.
EFFORT = {
    "circuit-board": (300, 1500),
    "nested-squares": (300, 1500),
    "pure-random": (400, 1500),
    "grid-of-rooms": (800, 6000),
    NO_FAMILY: (800, 4000),
    "recursive-growth": (1800, 8000),
    "frilly-mondrian": (2400, 24000),
}


def fit(name: str, games: int, steps: int) -> Network:
    """First from the replanner's games, then from those and the half-taught expert's own."""
    random, dice, penalties = Random(name), np.random.default_rng(0), PENALTIES[name]
    network = blank_network(dice)
    episodes = [episode(practice_maze(random, name), name, Replanner) for _ in range(games * 2 // 3)]
    train(dice, network, episodes, steps // 4, routes=penalties.unlikely_exit > 0)
    learner = partial(MazeExpert, models={name: Model(network, penalties)})
    episodes += 2 * [episode(practice_maze(random, name), name, learner) for _ in range(games // 3)]
    loss = train(dice, network, episodes, steps * 3 // 4, routes=penalties.unlikely_exit > 0)
    print(f"{name}: {loss:.3f} nats a cell", flush=True)
    return network


def main(names: list[str]) -> None:
    if not set(names) <= set(EFFORT):
        sys.exit(f"the networks are: {', '.join(EFFORT)}")
    for name in names or EFFORT:
        network = fit(name, *EFFORT[name])
        write_whole(FILE, pack((load(FILE) if FILE.exists() else {}) | {name: network}))


if __name__ == "__main__":
    main(sys.argv[1:])
