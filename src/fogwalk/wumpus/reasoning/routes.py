"""The cheapest walks over visited ground, counting turns where the rules have them."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from fogwalk.core.grid import Cell, Heading
from fogwalk.wumpus.reasoning.knowledge import Knowledge

Pose = tuple[Cell, Heading | None]


class Route(NamedTuple):
    """Where a walk ends, and its actions. Each action costs one point."""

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
    lair = knowledge.located("wumpus") if knowledge.has_arrow else None
    if lair not in knowledge.frontier or not (knowledge.exclusive or lair in knowledge.pit_free):
        return None
    route = nearest(knowledge, [lair])
    assert route is not None
    *walk, last = route.actions
    return route._replace(actions=(*walk, "shoot" if knowledge.heading else f"shoot {last}"))


def _search(knowledge: Knowledge) -> Iterator[tuple[Pose, tuple[str, ...]]]:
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
