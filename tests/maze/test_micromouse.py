from random import Random

import pytest

from fogwalk.catalog import find_rules
from fogwalk.core.errors import IllegalAction, InputError
from fogwalk.core.grid import HEADINGS
from fogwalk.maze.rules.tiles import WALL
from tests.maze.pictures import after, start_game

HOOK = """
    +---+---+---+---+---+---+
    |                     G |
    +   +---+---+---+---+---+
    | S |                   |
    +---+---+---+---+---+---+
"""
STAIRS = """
    +---+---+---+
    |   |     G |
    +---+   +---+
    |       |   |
    +   +---+   +
    | S |       |
    +---+---+---+
"""
RUN = "forward, right, forward 5"
HOME = "left, left, forward 5, left, forward"


def test_a_mouse_senses_how_far_it_could_go_in_eight_directions():
    percept = after("micromouse", HOOK, "forward").percept
    assert percept.clear == (0, 0, 10, 0, 2, 0, 0, 0)
    assert (percept.front, percept.right, percept.back, percept.left) == (True, False, False, True)


def test_the_score_is_the_best_run_and_a_tenth_of_everything():
    game = after("micromouse", HOOK, RUN)
    assert (game.percept.stats.best, game.score, game.outcome) == ((6, 1, 4.5), 6.05, None)
    game.step("stop")
    assert game.result() == ("won", 6.05, 4, {"energy": 5.5})


def test_half_steps_are_counted_on_request():
    assert after("micromouse", HOOK, RUN, half_steps=True).percept.stats.best == (12, 1, 8)


def test_only_a_cheaper_run_replaces_the_best_and_turns_at_the_start_are_not_in_it():
    slow = "forward, right" + ", forward" * 5
    assert after("micromouse", HOOK, f"{slow}, {HOME}, left, left, {RUN}").percept.stats.best == (6, 1, 4.5)
    stats = after("micromouse", HOOK, f"{RUN}, {HOME}, left, left, {slow}").percept.stats
    assert (stats.best, stats.current, stats.total) == ((6, 1, 4.5), (6, 1, 6), (18, 7, 15))


@pytest.mark.parametrize("action", ["right, forward", "right 45, half", "forward 0", "half -3"])
def test_a_move_that_never_starts_crashes_for_nothing(action):
    game = after("micromouse", HOOK, action)
    assert (game.percept.crashed, game.cell, game.percept.stats.total.distance) == (True, (0, 0), 0)


@pytest.mark.parametrize(("half_steps", "distance"), [(False, 1), (True, 8)])
def test_a_move_blocked_later_goes_as_far_as_it_can(half_steps, distance):
    game = after("micromouse", HOOK, "forward 4", half_steps=half_steps)
    assert (game.percept.crashed, game.cell, game.known().cell) == (True, (0, 1), (0, 1))
    assert game.percept.stats.total.distance == distance


def test_diagonals_run_from_edge_to_edge_and_an_edge_belongs_to_the_cell_north_or_east():
    game = after("micromouse", STAIRS, "half, right 45, half 3")
    assert (game.scene().pieces[0][:2], game.cell) == (((1.5, 2), 45), (2, 2))
    assert game.percept.stats.best == (2, 1, 2)


def test_passing_through_the_goal_does_not_count():
    game = after("micromouse", "facing east\nSG.", "forward 2, stop")
    assert (game.outcome, game.score) == ("exhausted", 2000)


def test_a_reset_costs_the_next_run_fifteen_once():
    game = after("micromouse", HOOK, f"forward, right, reset, reset, {RUN}")
    assert (game.percept.stats.best, game.percept.stats.total) == ((6, 1, 19.5), (7, 2, 20.5))
    assert game.known().cell == (5, 1)


def test_a_fault_scores_as_never_reaching_the_goal():
    game = after("micromouse", HOOK, RUN)
    game.forfeit()
    assert game.result()[:2] == ("fault", 2000)


def test_a_mouse_that_never_stops_keeps_its_run():
    game = after("micromouse", HOOK, RUN)
    while game.outcome is None:
        game.step("forward")
    assert game.result()[:3] == ("won", 6.05, 1480)


@pytest.mark.parametrize("action", ["forward x", "left 30", "half 1 2"])
def test_a_malformed_action_is_illegal(action):
    with pytest.raises(IllegalAction):
        after("micromouse", HOOK, action)


def test_the_fog_hides_unsensed_walls():
    game = after("micromouse", HOOK)
    assert ((1, 0), "west") in game.scene(0).walls
    assert ((3, 1), "south") in game.scene().walls - game.scene(0).walls


@pytest.mark.parametrize("size", ["5x5", "6x9", "16x16", "21x21"])
@pytest.mark.parametrize("seed", range(4))
def test_generated_mazes_keep_the_contest_rules(size, seed):
    maze = find_rules("micromouse").with_options(size=size).generate(Random(seed))
    tiling, cells = maze.tiling, maze.size.cells()
    ways_out = [(c, way) for c in maze.goal for way in HEADINGS if way.ahead(c) not in maze.goal]
    posts = [tiling.index((x, y)) + tiling.compass[5] for x, y in cells if x and y]
    bare = [p for p in posts if all(maze.tiles[p + side] != WALL for side in tiling.offsets.values())]
    openings = sum(maze.is_open(cell, way) for cell in cells for way in HEADINGS) // 2
    assert [way for way in HEADINGS if maze.is_open((0, 0), way)] == ["north"]
    assert sum(maze.is_open(*side) for side in ways_out) == 1
    assert len(bare) == (len(maze.goal) == 4)
    assert maze.solvable() and openings > len(cells) - 1 + len(bare)
    assert start_game("micromouse", "wall-follower", maze).play().outcome == "exhausted"


def test_a_contest_maze_needs_room():
    with pytest.raises(InputError, match="at least 5x5"):
        find_rules("micromouse").with_options(size="4x9").generate(Random(0))


@pytest.mark.parametrize(("sight", "ahead"), [(1, 1), (4, 4), (50, 8), (None, 8)])
def test_a_mouse_sees_no_further_than_its_sight(sight, ahead):
    game = after("micromouse", "facing east\nS...G", sight=sight)
    assert game.percept.clear == (ahead, 0, 0, 0, 0, 0, 0, 0)
    game.step("forward 4")
    assert (game.percept.crashed, game.cell, game.known().cell) == (False, (4, 0), (4, 0))


@pytest.mark.parametrize("half_steps", [False, True])
@pytest.mark.parametrize("sight", [1, 2, 3, None])
def test_the_map_stays_true_through_crashes(sight, half_steps):
    rules, random = (
        find_rules("micromouse").with_options(sight=sight, half_steps=half_steps, size=6),
        Random(1),
    )
    game, crashes = rules.start(rules.generate(random)), 0
    for _ in range(600):
        game.step(random.choice(["left", "right 45", "half", "half 0", "half -2", "half 3", "forward 4"]))
        seen = game.known()
        assert seen.tile == game.tile
        crashes += game.percept.crashed
    assert crashes > 50 and all(seen.tiles[tile] == game.tiles[tile] for tile in seen.found)


@pytest.mark.parametrize("sight", [0, -1, 1.5, True, "1"])
def test_a_bad_sight_is_refused(sight):
    with pytest.raises(InputError, match="sight is a whole number"):
        find_rules("micromouse").with_options(sight=sight)
