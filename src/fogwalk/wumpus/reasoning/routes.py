"""The cheapest walks over visited ground, counting turns where the rules have them."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from fogwalk.core.grid import Cell, Heading
from fogwalk.wumpus.reasoning.knowledge import Knowledge

Pose = tuple[Cell, Heading | None]


class Route(NamedTuple):
    """Where a walk ends, and its actions."""

    cell: Cell
    heading: Heading | None  # None where moves are by compass
    actions: tuple[str, ...]

    def cells(self, knowledge: Knowledge) -> list[Cell]:
        return cells_along(knowledge, self.actions)


def cells_along(knowledge: Knowledge, actions: Iterable[str]) -> list[Cell]:
    """The cells that the actions pass through, from the player's own."""
    pose: Pose = knowledge.cell, knowledge.heading
    cells, moves = [knowledge.cell], tuple(knowledge.rules.movement.compass_moves.items())
    for action in actions:
        pose = dict(_choices(pose, moves)).get(action, pose)
        cells += [pose[0]] * (pose[0] != cells[-1])
    return cells


def routes(knowledge: Knowledge) -> Iterator[Route]:
    """A cheapest way to each pose on a visited cell, and into each cell of the frontier; cheapest first.

    Ties go to forward, left, right, or to north, east, south, west, from the first action on.
    """
    for (cell, heading), actions in _search(knowledge):
        yield Route(cell, heading, actions)


def nearest(knowledge: Knowledge, goals: Container[Cell]) -> Route | None:
    """The cheapest way to any of the goals."""
    if goals:
        for (cell, heading), actions in _search(knowledge):
            if cell in goals:
                return Route(cell, heading, actions)
    return None


def way_home(knowledge: Knowledge) -> Route:
    route = nearest(knowledge, [knowledge.start])
    assert route is not None, "visited ground is all of a piece"
    return route


def shot_at_wumpus(knowledge: Knowledge) -> Route | None:
    """The way to shoot a located wumpus from next door, if its cell would then be safe to enter."""
    lairs = knowledge.sure_wumpuses() & knowledge.frontier if knowledge.has_arrow else set()
    wumpus_in_pit = knowledge.rules.placement.wumpus_in_pit or knowledge.rules.movement.wumpus_moves_every
    return shot_into(knowledge, {cell for cell in lairs if not wumpus_in_pit or knowledge.is_pit_free(cell)})


def shot_into(knowledge: Knowledge, cells: Container[Cell]) -> Route | None:
    """The way to shoot into the nearest of these cells of the frontier, from next door."""
    route = nearest(knowledge, cells)
    if route is None:
        return None
    *walk, last = route.actions
    return route._replace(actions=(*walk, "shoot" if knowledge.heading else f"shoot {last}"))


def cost_of(knowledge: Knowledge, actions: Sequence[str]) -> float:
    """What walking and turning this way takes off the score, with any falls into known pits."""
    scoring = knowledge.rules.scoring
    falls = (
        sum(cell in knowledge.fallen for cell in cells_along(knowledge, actions)[1:])
        if knowledge.fallen
        else 0
    )
    return -sum(map(scoring.of_action, actions)) - falls * scoring.pit


def _search(knowledge: Knowledge) -> Iterator[tuple[Pose, tuple[str, ...]]]:
    scoring = knowledge.rules.scoring
    is_even = scoring.move == scoring.turn and not knowledge.fallen
    return _by_length(knowledge) if is_even else _by_cost(knowledge)


def _by_cost(knowledge: Knowledge) -> Iterator[tuple[Pose, tuple[str, ...]]]:
    """Dijkstra's search, for where actions differ in cost or a pit must be climbed out of."""
    scoring, visited, fallen = knowledge.rules.scoring, knowledge.visited, knowledge.fallen
    costs = {action: max(0, -scoring.of_action(action)) for action in ("forward", "left", "right", "climb")}
    start: Pose = knowledge.cell, knowledge.heading
    queue: list[tuple[float, int, int, Pose, tuple[str, ...]]] = [(0, 0, 0, start, ())]
    done: set[Pose] = set()
    arrivals = count(1)
    while queue:
        cost, _, _, pose, actions = heappop(queue)
        if pose in done:
            continue
        done.add(pose)
        yield pose, actions
        if pose[0] not in visited:
            continue
        climb: tuple[str, ...] = ()
        if pose[0] in fallen and (actions[-1] == "forward" if actions else knowledge.in_pit):
            climb, cost = ("climb",), cost + costs["climb"]
        for action, following in _choices(pose, ()):
            if following not in done and (following[0] in visited or following[0] in knowledge.frontier):
                fall = max(0, -scoring.pit) if action == "forward" and following[0] in fallen else 0
                longer = (*actions, *climb, action)
                heappush(queue, (cost + costs[action] + fall, len(longer), next(arrivals), following, longer))


def _by_length(knowledge: Knowledge) -> Iterator[tuple[Pose, tuple[str, ...]]]:
    visited, frontier, moves = (
        knowledge.visited,
        knowledge.frontier,
        tuple(knowledge.rules.movement.compass_moves.items()),
    )
    start: Pose = knowledge.cell, knowledge.heading
    found: dict[Pose, tuple[str, ...]] = {start: ()}
    queue = [start]
    yield start, ()
    for pose in queue:
        for action, following in _choices(pose, moves):
            if following not in found and (following[0] in visited or following[0] in frontier):
                found[following] = actions = (*found[pose], action)
                yield following, actions
                if following[0] in visited:
                    queue.append(following)


@lru_cache(maxsize=2**15)
def _choices(pose: Pose, moves: tuple[tuple[str, Heading], ...]) -> tuple[tuple[str, Pose], ...]:
    cell, heading = pose
    if heading is None:
        return tuple((action, (way.ahead(cell), None)) for action, way in moves)
    turns = ("left", (cell, heading.left)), ("right", (cell, heading.right))
    return ("forward", (heading.ahead(cell), heading)), *turns
