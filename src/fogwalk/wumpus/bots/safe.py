"""Bots that never enter a cell that could kill them. They go by logic alone."""

from dataclasses import replace

from fogwalk.core.bot import Bot
from fogwalk.core.game import Briefing
from fogwalk.core.scene import Notes
from fogwalk.wumpus.reasoning.knowledge import Knowledge, Sensed
from fogwalk.wumpus.reasoning.routes import cells_along, nearest, shot_at_wumpus, way_home
from fogwalk.wumpus.review.hints import notes_on


class Safe(Bot):
    """Visits the nearest safe cell, and shoots a located wumpus when nothing else opens new ground."""

    LEAVE: str

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.knowledge = Knowledge(briefing)
        self.errand = ""
        self.plan: tuple[str, ...] = ()  # from the latest action to the next discovery

    def act(self, percept: Sensed | None) -> str:
        self.knowledge.sense(percept)
        self.plan = self.plan[1:]
        if not self.plan:
            self.errand, self.plan = self.choose()
        self.knowledge.do(self.plan[0])
        return self.plan[0]

    def choose(self) -> tuple[str, tuple[str, ...]]:
        """What to do next: in words, and as actions."""
        knowledge = self.knowledge
        if knowledge.has_gold:
            return "Carrying the gold home", (*way_home(knowledge).actions, self.LEAVE)
        if towards_gold := self.towards_gold():
            return "Following the glitter", towards_gold
        if route := nearest(knowledge, knowledge.safe_frontier()):
            return "Going to the nearest safe cell", route.actions
        if route := shot_at_wumpus(knowledge):
            return "Shooting the wumpus, which is in the way", route.actions
        return "Leaving, as no safe cell is left", (*way_home(knowledge).actions, self.LEAVE)

    def towards_gold(self) -> tuple[str, ...]:
        raise NotImplementedError

    def notes(self) -> Notes:
        return replace(
            notes_on(self.knowledge), route=cells_along(self.knowledge, self.plan), text=self.errand
        )


class SafeCave(Safe):
    LEAVE = "climb"

    def towards_gold(self) -> tuple[str, ...]:
        return ("grab",) if self.knowledge.readings[self.knowledge.cell].glitter else ()


class SafeRobot(Safe):
    """It needs one reading a cell, and takes None where there is no other."""

    LEAVE = "stop"

    def towards_gold(self) -> tuple[str, ...]:
        """The way to the nearest safe cell that a glitter points to."""
        knowledge = self.knowledge
        if knowledge.gold.within is None:
            return ()
        route = nearest(knowledge, knowledge.safe_among(gold for _, gold in knowledge.placements() if gold))
        return route.actions if route else ()
