"""Compass actions in a wheeled robot's own terms, and routes that need few turns."""

from collections.abc import Container, Iterable, Iterator

from fogwalk.core.grid import HEADINGS, Cell, Heading
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import Actions, Pose, Way, cheapest_first
from fogwalk.wumpus.rules.robot import MOVES, SHOTS

TURN_COST = 2  # in moves: a turn is slow, and it is where a robot loses its line
CORNER_COST = 2**-10  # by compass, where it only breaks ties


def steer(actions: Iterable[str], facing: Heading | None) -> tuple[list[str], Heading | None]:
    """The commands for some actions, and the way it faces afterwards. With no facing they are the actions."""
    if facing is None:
        return list(actions), None
    commands = []
    for action in actions:
        way = MOVES.get(action) or SHOTS.get(action)
        if way is None:
            commands.append(action)
        elif action in MOVES and way == facing.back:
            commands.append("back")
        else:
            turns = {facing.left: ["turn left"], facing.right: ["turn right"], facing.back: ["turn left"] * 2}
            commands += [*turns.get(way, []), "forward" if action in MOVES else "shoot"]
            facing = way
    return commands, facing


def best_route(knowledge: Knowledge, goals: Container[Cell], facing: Heading | None) -> tuple[str, ...]:
    """The cheapest compass moves to any of the goals, over visited cells.

    With no facing, the shortest; and of those, the one with the fewest corners.
    """
    turn_cost = TURN_COST if facing else CORNER_COST

    def steps(pose: Pose, _: Actions) -> Iterator[Way]:
        cell, facing = pose
        for heading in HEADINGS:
            if (ahead := heading.ahead(cell)) in knowledge.visited or ahead in goals:
                then = steer([heading], facing or heading)[1]
                yield 1 + (0 if facing in (None, then) else turn_cost), (str(heading),), (ahead, then)

    return next(
        moves for (cell, _), moves in cheapest_first((knowledge.cell, facing), steps) if cell in goals
    )
