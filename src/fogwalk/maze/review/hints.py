"""A hint for a person in a maze, from what they have sensed and nothing else."""

from fogwalk.core.record import Record
from fogwalk.core.scene import Notes
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.base import STOP, MazeGame
from fogwalk.maze.rules.tiles import UNKNOWN
from fogwalk.maze.search.planner import Planner


def hint(record: Record) -> Notes:
    """The cheapest route that the player's map allows, and the next action along it."""
    game = record.final()
    assert isinstance(game, MazeGame)
    rules, seen = game.rules, game.known()
    map = Map(game.briefing()).assuming(seen.tiles)
    map.tile, map.facing = seen.tile, seen.facing
    if game.outcome is not None:
        return Notes(text="The game is over.")
    if map.at_goal:
        return Notes(text=f"You are in the goal: {STOP} to keep this score, or go back for a faster run.")
    on_the_grid = map.tile == map.tiling.index(map.cell) and map.facing % 2 == 0
    planner = Planner(map, rules.plain_costs if on_the_grid else rules.costs)
    cost = planner.cost()
    if cost is None:
        return Notes(text=f"The walls that you have found shut off the goal, so all you can do is {STOP}.")
    heading = planner.heading() if on_the_grid else None
    if heading and map.toward(heading) is UNKNOWN:
        action = rules.look(map.heading, heading)[0]
        why = f"the route goes {heading}, which you have not seen"
    else:
        action, why = next(planner.moves()).action, "you know that the way is open"
    outlook = f"If all that is unknown is open, the moves to the goal cost {cost:,.9g}."
    return Notes(route=planner.route(), text=f'Try "{action}": {why}. {outlook}')
