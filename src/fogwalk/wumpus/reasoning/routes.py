"""The cheapest walks over visited ground, counting turns where the rules have them."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from fogwalk.core.grid import HEADINGS, Cell, Heading
from fogwalk.wumpus.reasoning.knowledge import Knowledge

Pose = tuple[Cell, Heading | None]
Actions = tuple[str, ...]
Way = tuple[float, Actions, Pose]  # a cost, some actions, and where they lead

HASTE = 2**-20  # added to the cost of each action, so that the shorter of two equally cheap ways wins


class Route(NamedTuple):
    """Where a walk ends, and its actions."""

    cell: Cell
    heading: Heading | None  # None where moves are by compass
    actions: tuple[str, ...]

    def with_shot(self) -> "Route":
        """The route with a shot in place of its last step."""
        *walk, last = self.actions
        return self._replace(actions=(*walk, "shoot" if self.heading else f"shoot {last}"))

    def cells(self, knowledge: Knowledge) -> list[Cell]:
        return cells_along(knowledge, self.actions)


def cells_along(knowledge: Knowledge, actions: Iterable[str]) -> list[Cell]:
    """The cells that the actions pass through, from the player's own."""
    pose: Pose = knowledge.cell, knowledge.heading
    cells, choices = [knowledge.cell], _choices(knowledge.rules.movement.compass)
    for action in actions:
        for (taken,), following, _ in choices[pose]:
            if taken == action:
                pose = following
                break
        if pose[0] != cells[-1]:
            cells.append(pose[0])
    return cells


def routes(knowledge: Knowledge, goals: Container[Cell] | None = None) -> Iterator[Route]:
    """A cheapest way to each pose on a visited cell, and into each cell of the frontier; cheapest first.

    Ties go to forward, left, right, or to north, east, south, west, from the first action on.
    With goals, only the ways that end in them are given.
    """
    for (cell, heading), actions in _search(knowledge, goals):
        yield Route(cell, heading, actions)


def nearest(knowledge: Knowledge, goals: Container[Cell]) -> Route | None:
    """The cheapest way to any of the goals."""
    if goals:
        for pose, actions in _search(knowledge, goals):
            return Route(*pose, actions)
    return None


def way_home(knowledge: Knowledge) -> Route:
    route = nearest(knowledge, [knowledge.start])
    assert route is not None, "visited ground is all of a piece"
    return route


def shot_at_wumpus(knowledge: Knowledge) -> Route | None:
    """The way to shoot a located wumpus from next door, if its cell would then be safe to enter."""
    if not knowledge.has_arrow or not (lairs := knowledge.sure_wumpuses() & knowledge.frontier):
        return None
    wumpus_in_pit = knowledge.rules.placement.wumpus_in_pit or knowledge.rules.movement.wumpus_moves_every
    return shot_into(knowledge, {cell for cell in lairs if not wumpus_in_pit or knowledge.is_pit_free(cell)})


def shot_into(knowledge: Knowledge, cells: Container[Cell]) -> Route | None:
    """The way to shoot into the nearest of these cells of the frontier, from next door."""
    route = nearest(knowledge, cells)
    return route and route.with_shot()


def cost_of(knowledge: Knowledge, actions: Sequence[str]) -> float:
    """What walking and turning this way takes off the score, with any falls into known pits."""
    scoring = knowledge.rules.scoring
    cells = cells_along(knowledge, actions)[1:] if knowledge.fallen else []
    falls = sum(cell in knowledge.fallen for cell in cells)
    return (
        -sum(scoring.of_action(each) * actions.count(each) for each in sorted(set(actions)))
        - falls * scoring.pit
    )


def _search(knowledge: Knowledge, goals: Container[Cell] | None = None) -> Iterator[tuple[Pose, Actions]]:
    """Only the poses in the goals, if any are given."""
    scoring = knowledge.rules.scoring
    if scoring.move == scoring.turn and not knowledge.fallen:
        return _by_length(knowledge, goals)
    return (way for way in _by_cost(knowledge) if goals is None or way[0][0] in goals)


def _by_length(knowledge: Knowledge, goals: Container[Cell] | None) -> Iterator[tuple[Pose, Actions]]:
    visited, frontier = knowledge.visited, knowledge.frontier
    choices = _choices(knowledge.rules.movement.compass)
    start: Pose = knowledge.cell, knowledge.heading
    found: dict[Pose, Actions] = {start: ()}
    queue = [start]
    if goals is None or knowledge.cell in goals:
        yield start, ()
    for pose in queue:
        before = found[pose]
        for action, following, cell in choices[pose]:
            if cell in visited:
                if following in found:
                    continue
                queue.append(following)
            elif cell not in frontier or following in found:
                continue
            found[following] = actions = before + action
            if goals is None or cell in goals:
                yield following, actions


def cheapest_first(
    start: Pose, steps: Callable[[Pose, Actions], Iterable[Way]]
) -> Iterator[tuple[Pose, Actions]]:
    """Dijkstra's search. `steps` gives the ways on from a pose. Ties go by the alphabet."""
    queue: list[tuple[float, Actions, Pose]] = [(0, (), start)]
    done: set[Pose] = set()
    while queue:
        cost, actions, pose = heappop(queue)
        if pose not in done:
            done.add(pose)
            yield pose, actions
            for more_cost, more_actions, following in steps(pose, actions):
                if following not in done:
                    heappush(queue, (cost + more_cost, actions + more_actions, following))


def _by_cost(knowledge: Knowledge) -> Iterator[tuple[Pose, Actions]]:
    """For where actions differ in cost, or a pit must be climbed out of."""
    scoring, visited, fallen = knowledge.rules.scoring, knowledge.visited, knowledge.fallen
    costs = {
        action: max(0, -scoring.of_action(action)) + HASTE for action in ("forward", "left", "right", "climb")
    }
    choices = _choices(())

    def steps(pose: Pose, before: Actions) -> Iterator[Way]:
        must_climb = pose[0] in fallen and (before[-1] == "forward" if before else knowledge.in_pit)
        for action, following, cell in choices[pose] if pose[0] in visited else ():
            if cell in visited or cell in knowledge.frontier:
                cost = costs[action[0]]
                if cell in fallen and cell != pose[0]:
                    cost += max(0, -scoring.pit)
                if must_climb:
                    cost, action = cost + costs["climb"], ("climb", *action)
                yield cost, action, following

    return cheapest_first((knowledge.cell, knowledge.heading), steps)


class _Choices(dict[Pose, list[tuple[Actions, Pose, Cell]]]):
    """For each pose: each action that walks or turns, with the pose and the cell that it leads to."""

    def __init__(self, compass: tuple[str, ...]) -> None:
        self.compass = compass

    def __missing__(self, pose: Pose) -> list[tuple[Actions, Pose, Cell]]:
        cell, heading = pose
        ways: list[tuple[str, Pose]]
        if heading is None:
            ways = [
                (action, (way.ahead(cell), None)) for action, way in zip(self.compass, HEADINGS, strict=True)
            ]
        else:
            ways = [("forward", (heading.ahead(cell), heading))]
            ways += [("left", (cell, heading.left)), ("right", (cell, heading.right))]
        self[pose] = [((action,), following, following[0]) for action, following in ways]
        return self[pose]


_choices = cache(_Choices)
