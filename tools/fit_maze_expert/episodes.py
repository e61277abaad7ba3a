"""Games to learn from: the true maze, and the order in which a bot came to know it."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from fogwalk.core.bot import Entrant
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Size, distances
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from fogwalk.maze.bots.expert.belief import Mirror
from fogwalk.maze.bots.expert.models import NO_FAMILY
from fogwalk.maze.bots.expert.network import FLOOR, WALL, Board, Flags, Indices
from fogwalk.maze.bots.expert.places import placings
from fogwalk.maze.bots.explorer import Explorer
from fogwalk.maze.rules.amazebot import AMAZEBOT
from fogwalk.maze.rules.families import draw_maze
from fogwalk.maze.rules.world import Maze

NEVER = np.iinfo(np.int16).max


class Episode(NamedTuple):
    """Arrays are indexed by mirrored cells."""

    truth: Board
    learnt_at: Indices  # the cell's place in `order`, from 1; 0 for the start and the goal
    order: Indices  # cells
    places: Indices
    togo: Indices  # moves from the goal
    goal: Flags

    def board(self, time: int) -> Board:
        return self.truth * (self.learnt_at <= time)


def practice_maze(random: Random, name: str) -> Maze:
    """Mostly of the 2012 contest's size. For NO_FAMILY, any family, often enlarged to have thick walls."""
    if name != NO_FAMILY:
        return draw_maze(random, *random.choice([(Size(44, 44), 4)] * 4 + [(Size(29, 29), 3)]), name)
    if random.random() < 0.6:
        return draw_maze(random, Size(44, 44), 4)
    small = draw_maze(random, Size(22, 22), 2)
    walls = [[not small.is_floor((x // 2, y // 2)) for x in range(44)] for y in range(44)]
    goal = [(x, y) for x, y in Size(44, 44).cells() if (x // 2, y // 2) in small.goal]
    return Maze.of_blocks(walls, (2 * small.start[0], 2 * small.start[1]), goal)


def play(maze: Maze, make: Callable[[Briefing], Explorer]) -> tuple[Explorer, float]:
    """The bot after its game, and the energy that it used."""
    loop = PlayLoop(AMAZEBOT, WorldSource(world=maze), [Entrant("learner", make)])
    record, bot = loop.play(), loop.bots.get(0)
    assert isinstance(bot, Explorer) and not record.faults, record.faults
    return bot, record.result.extras["energy"]


def mirrored_truth(maze: Maze) -> tuple[Board, Indices]:
    """The maze's cells, and their moves from the goal."""
    mirror = Mirror(maze.size, maze.start, maze.goal)
    tiles = np.frombuffer(maze.tiles, np.int8).reshape(maze.tiling.rows, -1)[1:-1, 1:-1].T
    togo, moves = np.full(maze.size, NEVER, np.int16), distances(maze.goal, maze.is_floor)
    togo[tuple(zip(*map(mirror, moves), strict=True))] = list(moves.values())
    return tiles[:: -1 if mirror.flips_x else 1, :: -1 if mirror.flips_y else 1].copy(), togo


def episode(maze: Maze, name: str, make: Callable[[Briefing], Explorer]) -> Episode:
    mirror, known = Mirror(maze.size, maze.start, maze.goal), play(maze, make)[0].map
    truth, togo = mirrored_truth(maze)
    order = np.array([mirror(known.tiling.cell(tile)) for tile in known.found], np.int16)
    told = 1 + len(maze.goal)
    learnt_at = np.full(maze.size, NEVER, np.int16)
    learnt_at[tuple(order.T)] = np.maximum(np.arange(len(order)) - told + 1, 0)
    # Of the ways to lay the pattern, the right one has its first kind of cell on the most walls.
    places = max(placings(name, mirror.site), key=lambda laid: np.sum(truth[laid[..., 0] == 0] == WALL))
    assert truth[tuple(order[0])] == FLOOR
    return Episode(truth, learnt_at, order[told:], places, togo, togo == 0)
