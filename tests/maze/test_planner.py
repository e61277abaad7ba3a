import subprocess
import sys
from heapq import heappop, heappush
from random import Random

import pytest

import fogwalk
from fogwalk.catalog import find_rules
from fogwalk.core.grid import EAST, NORTH, SOUTH, WEST
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.tiles import OPEN, UNKNOWN, WALL
from fogwalk.maze.rules.world import Maze
from fogwalk.maze.search import astar
from fogwalk.maze.search import planner as planning
from fogwalk.maze.search.planner import Planner
from tests.maze.pictures import RULE_SETS, after, maze, start_game


def cheapest(map, costs):
    """Dijkstra's search from scratch, written as plainly as can be."""
    queue, done = [(0, map.tile, map.facing)], set()
    while queue:
        cost, tile, facing = heappop(queue)
        if tile in map.goal_tiles:
            return cost / costs.unit
        if (tile, facing) in done:
            continue
        done.add((tile, facing))
        for move in costs.moves:
            step = 0 if move.turn else map.tiling.compass[(facing + move.way) % 8]
            end = tile + step * move.length
            is_open = all(map.tiles[tile + step * n] != WALL for n in range(1, move.length + 1))
            if is_open and (end in map.goal_tiles or not move.only_to_goal):
                heappush(queue, (cost + move.cost, end, (facing + move.turn) % 8))
    return None


def noise(seed, width, height):
    random = Random(seed)
    walls = [[random.random() < 0.25 for _ in range(width)] for _ in range(height)]
    return Maze.of_blocks(walls, (0, 0), [(width - 1, height - 1), (width - 2, height - 1)])


def test_a_map_starts_with_the_start_and_goal_and_learns_from_percepts():
    game = after("amazebot", "S#.\n..G")
    map = Map(game.briefing())
    for action in ("look east", "south"):
        game.step(action)
        map.update(action, game.percept)
    assert str(map).split() == ["#####", "#.#?#", "#@?.#", "#####"]
    assert [map[cell] for cell in ((0, 1), (1, 1), (2, 1), (-1, 0), (9, 9))] == [
        OPEN,
        WALL,
        UNKNOWN,
        WALL,
        WALL,
    ]
    assert [map.toward(way) for way in (NORTH, EAST, SOUTH)] == [OPEN, UNKNOWN, WALL]
    assert map.toward(WEST, (2, 1)) is WALL


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("name", RULE_SETS)
def test_a_repaired_route_is_as_cheap_as_one_planned_from_scratch(name, compiled, monkeypatch):
    """Walls turn up anywhere, not only ahead of the bot, and the bot strays from the route."""
    monkeypatch.setattr(planning, "COMPILER_LOAD_TIME", 0 if compiled else float("inf"))
    rules, repairs = find_rules(name), 0
    for seed in range(6):
        random, game = Random(seed), rules.start(noise(seed, *((5, 4) if rules.THIN else (13, 8))))
        map = game.known()
        planner = Planner(map, rules.costs)
        while game.outcome is None and not map.at_goal and (cost := cheapest(map, rules.costs)) is not None:
            assert planner.cost() == cost == sum(move.cost for move in planner.moves()) / rules.costs.unit
            assert WALL not in [map.tiles[tile] for tile in planner.tiles()]
            action = next(planner.moves()).action
            for tile in (random.choice(planner.tiles()), random.randrange(len(map.tiles))):
                map.learn(tile, game.tiles[tile])
            game.step(action if random.random() < 0.8 else random.choice(rules.plain_costs.moves).action)
            game.known()
            repairs += 1
        assert (planner.cost() is None) == (not game.maze.solvable())
    assert repairs > 30
    assert (planner.searches is not astar.PLAIN) == compiled


@pytest.mark.parametrize(
    ("name", "picture", "actions"),
    [
        ("amazebot", "S#G\n...", "south, east, east, north"),
        ("amazebot-2012", "facing east\nS.......G", "sprint, sprint"),
        ("amazebot-2012", "facing east\nGS", "backward"),
        ("amazebot-2012", "facing east\nS.....\n####.#\n####.#\n####G#", "sprint, backward, right, sprint"),
        ("micromouse", "#.G\n..#\nS##", "half, right 45, half 3"),
    ],
)
def test_the_costs_decide_the_route(name, picture, actions):
    rules = find_rules(name)
    planner = Planner(rules.full_map(maze(name, picture)), rules.costs)
    assert ", ".join(move.action for move in planner.moves()) == actions


def test_a_charted_map_allows_only_what_is_known():
    game = after("amazebot", "S.G")
    map = Map(game.briefing())
    assert Planner(map, game.rules.costs).route() == [(0, 0), (1, 0), (2, 0)]
    assert Planner(map.charted(), game.rules.costs).route() == []


def test_searching_keeps_in_step_with_exploring(monkeypatch):
    counts = []

    def flood(*arguments):
        counts.append(len(arguments[-1]))
        return astar.flood(*arguments)

    def repair(*arguments):
        place, searched = astar.repair(*arguments)
        counts.append(searched)
        return place, searched

    monkeypatch.setattr(astar, "compiled", lambda: astar.Searches(flood, repair))
    game = start_game("amazebot", "replanner", noise(3, 120, 120), battery=10**6)
    record = game.play()
    assert record.outcome == "won"
    assert sum(counts) - len(game.world.tiles) < 20 * record.steps


def test_bots_play_the_same_games_without_numba():
    games = [(name, bot, 33) for name in RULE_SETS for bot in ("replanner", "mapper")]
    games.append(("micromouse", "expert", 9))
    program = (
        "import sys; sys.modules['numba'] = None; import fogwalk\n"
        f"for name, bot, size in {games}: print(*fogwalk.play(name, bot, seed=1, size=size).actions)"
    )
    without = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    played = [fogwalk.play(name, bot, seed=1, size=size) for name, bot, size in games]
    assert without.stdout.splitlines() == [" ".join(game.actions) for game in played]
    assert not any(game.faults for game in played)
