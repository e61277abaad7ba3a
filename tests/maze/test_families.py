from random import Random
from statistics import mean

import pytest

from fogwalk.core.errors import InputError
from fogwalk.core.grid import Size, distances, manhattan, neighbours
from fogwalk.maze.rules.families import FAMILIES, draw_maze
from fogwalk.maze.rules.families.layout import reachable, tunnel
from fogwalk.maze.rules.families.site import Site

CONTEST = Size(44, 44)

# Means over 100 mazes of each of the contest's own generators: per cent of wall, moves to the goal, and the
# same if there were no walls.
PUBLISHED = {
    "circuit-board": (45.2, 70, 62),
    "grid-of-rooms": (28.1, 70, 60),
    "nested-squares": (46.5, 88, 58),
    "recursive-growth": (41.2, 82, 69),
    "pure-random": (37.7, 72, 45),
    "frilly-mondrian": (28.7, 125, 80),
}


def mazes(family, count, size=CONTEST, room_side=4):
    return [draw_maze(Random(seed), size, room_side, family) for seed in range(count)]


def walls(maze):
    return {cell for cell in maze.size.cells() if not maze.is_floor(cell)}


@pytest.mark.parametrize("family", FAMILIES)
def test_a_family_has_the_statistics_of_the_contest(family):
    sample, (wall_share, route, straight) = mazes(family, 40), PUBLISHED[family]
    routes = [distances(maze.goal, maze.is_floor)[maze.start] for maze in sample]
    straights = [min(manhattan(maze.start, cell) for cell in maze.goal) for maze in sample]
    assert mean(100 * len(walls(maze)) / 44**2 for maze in sample) == pytest.approx(wall_share, abs=0.8)
    assert mean(routes) == pytest.approx(route, rel=0.12)
    assert mean(straights) == pytest.approx(straight, abs=3)


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("size", [(5, 5), (6, 9), (12, 7), (29, 29), (5, 70), (61, 18)])
def test_any_size_can_be_solved_from_a_corner_and_holds_a_recharger(family, size):
    for maze in mazes(family, 4, Size(*size)):
        walkable = distances([maze.start], maze.is_floor)
        assert maze.size == size
        assert len(maze.goal) == 16 and maze.goal <= walkable.keys()
        assert maze.recharger in walkable.keys() - maze.goal - {maze.start}
        assert len(maze.size.around(maze.start)) == 2
        assert maze.size.holds(maze.heading.ahead(maze.start))


@pytest.mark.parametrize("family", ["grid-of-rooms", "recursive-growth"])
def test_rooms_have_no_dead_ends(family):
    for maze in mazes(family, 3):
        floor = set(maze.size.cells()) - walls(maze)
        assert all(len(floor.intersection(neighbours(cell))) > 1 for cell in floor)


@pytest.mark.parametrize("family", ["recursive-growth", "frilly-mondrian"])
def test_trees_reach_every_floor_cell(family):
    for maze in mazes(family, 3):
        assert len(distances([maze.start], maze.is_floor)) + len(walls(maze)) == 44**2


def test_every_grown_wall_is_rooted_in_an_edge():
    for maze in mazes("recursive-growth", 5):
        solid = walls(maze)
        roots = [cell for cell in solid if len(maze.size.around(cell)) < 4]
        assert distances(roots, solid.__contains__).keys() == solid


def test_a_seed_gives_one_maze_and_seeds_differ():
    assert mazes(None, 8) == mazes(None, 8)
    assert len(set(mazes(None, 8))) == 8


def test_a_tunnel_takes_the_thinnest_way_through():
    site = Site(7, 5, goal=(6, 0), goal_size=1)
    barrier = {(x, y) for x in (2, 3, 4) for y in range(5)} - {(2, 4), (4, 4)}
    assert barrier & tunnel(site, barrier) == {(3, 4)}
    assert site.goal in reachable(site, barrier - {(3, 4)})


def test_what_cannot_be_drawn_is_refused():
    with pytest.raises(InputError, match="at least 5x5, not 4x9"):
        draw_maze(Random(0), Size(4, 9), 4)
    with pytest.raises(InputError, match="pure-random"):
        draw_maze(Random(0), CONTEST, 4, "pure-randon")
