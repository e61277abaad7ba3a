"""The cheapest ways to one cell from all visited ground, kept up to date as that ground grows."""

from collections import defaultdict
from collections.abc import Callable
from heapq import heappop, heappush

from fogwalk.core.grid import HEADINGS, Cell
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import HASTE, Pose, Route

# How a way begins: the cost of the whole way, the rank of its first action among equally cheap ones,
# that action, and where it leads.
Step = tuple[float, int, str, Pose]


class WaysBack:
    """It finds the ways that `routes.nearest` finds, but searches only where new ground makes a change.

    It serves one player in one game, and must be asked in the order of that game.
    """

    def __init__(self, goal: Cell) -> None:
        self.goal = goal
        self._steps: dict[Pose, Step] = {}
        self._stopped: dict[Cell, set[Pose]] = defaultdict(set)  # unvisited cells, and where they lead
        self._cell_count = 0

    def route(self, knowledge: Knowledge) -> Route:
        self._extend(knowledge)
        pose: Pose = knowledge.cell, knowledge.heading
        actions, must_climb = [], knowledge.in_pit
        while pose[0] != self.goal:
            if must_climb:
                actions.append("climb")
            _, _, action, pose = self._steps[pose]
            actions.append(action)
            must_climb = action == "forward" and pose[0] in knowledge.fallen
        return Route(*pose, tuple(actions))

    def _extend(self, knowledge: Knowledge) -> None:
        """Dijkstra's search, backwards from the goal. It goes on from the poses beside the new ground."""
        steps, visited = self._steps, knowledge.visited
        poses = [pose for cell in self._new_ground(knowledge) for pose in self._stopped.pop(cell)]
        if not steps:
            for heading in HEADINGS if knowledge.heading else (None,):
                steps[self.goal, heading] = 0, 0, "", (self.goal, heading)
            poses += steps
        queue = sorted((steps[pose][0], pose) for pose in poses)
        steps_into = _steps_into(knowledge)
        while queue:
            cost, pose = heappop(queue)
            if cost > steps[pose][0]:
                continue
            for earlier, step in steps_into(pose, cost):
                known = steps.get(earlier)
                if earlier[0] not in visited:
                    self._stopped[earlier[0]].add(pose)
                elif known is None or step < known:
                    steps[earlier] = step
                    if known is None or step[0] < known[0]:
                        heappush(queue, (step[0], earlier))

    def _new_ground(self, knowledge: Knowledge) -> set[Cell]:
        """The visited cells at which the search had stopped. Mostly it is the player's own, or none."""
        added, self._cell_count = len(knowledge.visited) - self._cell_count, len(knowledge.visited)
        if added == 1 and knowledge.cell in self._stopped:
            return {knowledge.cell}
        return knowledge.visited.intersection(self._stopped) if added else set()


def _steps_into(knowledge: Knowledge) -> Callable[[Pose, float], list[tuple[Pose, Step]]]:
    """Given a pose and the cost of the way on from it: each pose from which one action leads there."""
    scoring, compass = knowledge.rules.scoring, knowledge.rules.movement.compass
    move, turn, climb = (max(0, -scoring.of_action(each)) + HASTE for each in ("forward", "left", "climb"))
    fall = max(0, -scoring.pit) + climb

    def steps_into(pose: Pose, onward: float) -> list[tuple[Pose, Step]]:
        cell, heading = pose
        if heading is None:
            ways = enumerate(zip(compass, HEADINGS, strict=True))
            return [
                ((way.back.ahead(cell), None), (onward + 1, rank, name, pose)) for rank, (name, way) in ways
            ]
        walk = move + fall if cell in knowledge.fallen else move
        return [
            ((heading.back.ahead(cell), heading), (onward + walk, 0, "forward", pose)),
            ((cell, heading.right), (onward + turn, 1, "left", pose)),
            ((cell, heading.left), (onward + turn, 2, "right", pose)),
        ]

    return steps_into
