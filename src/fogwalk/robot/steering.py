"""Compass actions in a wheeled robot's own terms, and routes that need few turns."""

from collections.abc import Container, Iterable
from heapq import heappop, heappush

from fogwalk.core.grid import HEADINGS, Cell, Heading
from fogwalk.wumpus.reasoning.knowledge import Knowledge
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
    queue: list[tuple[float, tuple[str, ...], Cell, Heading | None]] = [(0, (), knowledge.cell, facing)]
    done = set()
    while True:
        cost, moves, cell, facing = heappop(queue)
        if cell in goals:
            return moves
        if (cell, facing) in done:
            continue
        done.add((cell, facing))
        for heading in HEADINGS:
            if (ahead := heading.ahead(cell)) in knowledge.visited or ahead in goals:
                then = steer([heading], facing or heading)[1]
                step = 1 + turn_cost * (facing not in (None, then))
                heappush(queue, (cost + step, (*moves, str(heading)), ahead, then))
