"""The expert under `robot`. It takes no risk at all, and wins more than `safe` by shooting on suspicion."""

from itertools import takewhile

from fogwalk.wumpus.bots.expert.choices import shooting, shortcut_home, stepping
from fogwalk.wumpus.bots.expert.robot_shot import best_target
from fogwalk.wumpus.bots.safe import Errand, SafeRobot
from fogwalk.wumpus.reasoning.routes import Route, nearest, routes

DETOUR = 2  # moves beyond the nearest safe cell that a better view can be worth


class RobotExpert(SafeRobot):
    """It needs one reading a cell, and takes None where there is no other."""

    def choose(self) -> Errand:
        if self.knowledge.has_gold:
            return "Carrying the gold home", shortcut_home(self.knowledge)
        if towards_gold := self.towards_gold():
            return "Following the glitter", towards_gold
        return self._explore() or self._shoot() or super().choose()

    def _explore(self) -> Errand | None:
        """Gold is sensed from next door, so go where the most cells are searched for each move."""
        knowledge = self.knowledge
        safe = knowledge.safe_frontier()
        first = nearest(knowledge, safe)
        if first is None:
            return None

        def searched_per_move(route: Route) -> float:
            around = knowledge.bounds.around(route.cell)
            return (0.5 + sum(map(knowledge.gold.allows, around))) / len(route.actions)

        near = takewhile(lambda route: len(route.actions) <= len(first.actions) + DETOUR, routes(knowledge))
        best = max((route for route in near if route.cell in safe), key=searched_per_move)
        return stepping(knowledge, best)

    def _shoot(self) -> Errand | None:
        """Hit or miss, the cell that is shot at holds no live wumpus afterwards."""
        knowledge = self.knowledge
        lairs = sorted({wumpus for wumpus, _ in knowledge.placements() if wumpus})
        if not knowledge.has_arrow or not lairs:
            return None
        target = best_target(knowledge, lairs) if len(lairs) > 1 else lairs[0]
        route = nearest(knowledge, [target])
        return route and shooting(knowledge, route)
