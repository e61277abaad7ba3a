"""The expert under `robot`. It takes no risk at all, and wins more than `safe` by shooting on suspicion."""

from itertools import takewhile

from fogwalk.wumpus.bots.expert.choices import prospect, shooting, shortcut_home, stepping
from fogwalk.wumpus.bots.safe import Errand, SafeRobot
from fogwalk.wumpus.reasoning.belief import Belief, belief_if_any
from fogwalk.wumpus.reasoning.routes import Route, nearest, routes
from fogwalk.wumpus.rules.world import Sensed

DETOUR = 2  # moves beyond the nearest safe cell that a better view can be worth


class RobotExpert(SafeRobot):
    """It needs one reading a cell, and takes None where there is no other."""

    rereads = True  # whether a reading follows a shot, to tell a hit from a miss

    def act(self, percept: Sensed | None) -> str:
        self.rereads &= percept is not None
        return super().act(percept)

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
        belief = belief_if_any(knowledge) if knowledge.has_arrow else None
        if belief is None:
            return None
        lairs = sorted({wumpus for wumpus, _ in knowledge.placements() if wumpus})
        shots = [route for lair in lairs if (route := nearest(knowledge, [lair]))]
        worths = {shot: self._worth(shot, belief) for shot in shots}
        best = max(shots, key=worths.__getitem__, default=None)
        return shooting(knowledge, best) if best and worths[best] else None

    def _worth(self, shot: Route, belief: Belief) -> float:
        """A rough chance of the gold, from the cells that a hit or a miss would show to be safe."""
        knowledge = self.knowledge
        *walk, fire = shot.with_shot().actions
        aiming = knowledge.copy()
        for move in walk:
            aiming.do(move)
            aiming.sense(None)
        before, hit = knowledge.readings.get(aiming.cell), belief.wumpus[shot.cell]
        worth = 0.0
        for stench, chance in ((False, hit), (True, 1 - hit)):
            reading = before._replace(stench=stench) if before and self.rereads else None
            opened = aiming.after(fire, reading).safe_frontier()
            if opened:
                worth += chance * (prospect(knowledge, belief, opened) + 1e-9)  # any way on beats none
        return worth
