from functools import partial
from random import Random

import numpy as np
import pytest

from fogwalk.core.grid import Size
from fogwalk.maze.bots.expert.bot import MazeExpert
from fogwalk.maze.bots.expert.frontier import MOVES, X, Y, find_frontier, nearby_sums, wasted_moves
from fogwalk.maze.bots.expert.models import shipped
from fogwalk.maze.bots.expert.network import FLOOR, OUTPUTS, UNKNOWN, WALL
from fogwalk.maze.rules.families import draw_maze
from fogwalk.maze.rules.world import Maze
from tools.fit_maze_expert.episodes import play

TREES = pytest.mark.parametrize("family", ["recursive-growth", "frilly-mondrian"])


def frontier_of(row):
    """In one row of cells, `?` is doubtful and `~` is unknown but surely floor."""
    states = {"#": WALL, "?": UNKNOWN, "~": UNKNOWN}
    board = np.array([[states.get(sign, FLOOR)] for sign in row], np.int8)
    guesses = np.array([[[0.5 if sign == "?" else 0.01] * OUTPUTS] for sign in row], np.float32)
    goal = np.array([[sign == "G"] for sign in row])
    return find_frontier(board, guesses, goal, row.index("S"), 0)[:2]


@pytest.mark.parametrize(
    ("row", "expected"),
    [("??.S.~?G", [(1, 0, 2), (6, 0, 3)]), ("?#S.?G", [(4, 0, 2)]), ("?S.~G", [(4, 0, 3)]), (".S#?G", [])],
)
def test_the_frontier_is_the_doubtful_cells_in_reach_or_else_the_goal(row, expected):
    tree, ends = frontier_of(row)
    assert list(map(tuple, tree[ends][:, [X, Y, MOVES]])) == expected


def test_sums_over_the_tree_follow_the_walks():
    tree, (west, east) = frontier_of("?.S..?G")
    chances = np.zeros(len(tree))
    chances[[west, east]] = 0.25, 0.75
    assert wasted_moves(tree, chances)[[west, east]] == pytest.approx([2 * 0.75, 3 * 0.25])
    assert nearby_sums(tree, chances, 0.5)[west] == pytest.approx(0.25 + 0.75 * 0.5**5)


def test_the_chooser_saves_energy():
    """In `frilly-mondrian`, luck is so large that it takes hundreds of mazes to show the saving."""
    family = "recursive-growth"
    mazes = [draw_maze(Random(seed), Size(44, 44), 4, family) for seed in range(60)]

    def energy(model):
        return sum(play(maze, partial(MazeExpert, models={family: model}))[1] for maze in mazes)

    model = shipped()[family]
    assert energy(model) < 0.97 * energy(model._replace(chooser=None))


@TREES
@pytest.mark.parametrize("gap", [None, 0, 8])
def test_the_chooser_finds_any_gap_in_a_wall_and_stops_if_there_is_none(family, gap):
    walls = [[x == 4 and y != gap for x in range(9)] for y in range(9)]
    maze = Maze.of_blocks(walls, (0, 4), [(8, 4)])
    bot, energy = play(maze, partial(MazeExpert, models={family: shipped()[family]}))
    assert all(bot.map[4, y] == WALL for y in range(9)) if gap is None else energy < 1000
