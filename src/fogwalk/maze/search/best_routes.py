"""The best that can be done with a given map: the yardsticks for a game, and a mouse's speed run."""

from collections.abc import Iterator

from fogwalk.core.grid import HEADINGS, Cell
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.amazebot_2012 import RECHARGE
from fogwalk.maze.rules.base import MazeRules
from fogwalk.maze.rules.costs import Costs
from fogwalk.maze.rules.tiles import WALL
from fogwalk.maze.rules.world import Maze
from fogwalk.maze.search.planner import Planner


def full_map(rules: MazeRules, maze: Maze) -> Map:
    game = rules.start(maze)
    return Map(game.briefing()).assuming(game.tiles)


def least_energy(rules: MazeRules, maze: Maze) -> float | None:
    """What reaching the goal costs a bot that has the whole map; None if it cannot be reached."""
    map = full_map(rules, maze)
    if rules.SCORES_BEST_RUN:
        return best_run(map).cost()
    direct, recharger = Planner(map, rules.costs).cost(), rules.fit(maze).recharger
    if direct and recharger and rules.HAS_RECHARGER:
        return min([direct, *_costs_by_recharger(map, recharger)])
    return direct


def best_run(map: Map) -> Planner:
    """The cheapest run from where the map has the mouse, which is turned to face the best way for it.

    Turns before a run's first move are not part of the run.
    """
    planner, costs = Planner(map, map.rules.costs), {}
    for facing, offset in enumerate(map.tiling.compass):
        if map.tiles[map.tile + offset] != WALL:
            map.facing = facing
            costs[facing] = planner.cost() or 0
    map.facing = min(costs, key=costs.__getitem__, default=0)
    return planner


def _costs_by_recharger(map: Map, recharger: Cell) -> Iterator[float]:
    """The net cost of fetching the recharger on the way, for each heading that the bot can have there."""
    rules, without_goal = map.rules, map.assuming(map.tiles)
    for tile in map.goal_tiles:
        without_goal.tiles[tile] = WALL  # entering the goal would end the game
    whole_moves = Costs(tuple(move for move in rules.costs.moves if not move.only_to_goal))
    to_goal, pick_up = Planner(map, rules.costs), rules.PRICES["pick up"]
    for turns, heading in enumerate(HEADINGS):
        map.tile, map.facing = map.tiling.index(recharger), 2 * turns
        there, onward = Planner(without_goal, whole_moves, [recharger], heading).cost(), to_goal.cost()
        if there is not None and onward is not None and there + pick_up <= rules.battery:
            yield there + pick_up - RECHARGE + onward
