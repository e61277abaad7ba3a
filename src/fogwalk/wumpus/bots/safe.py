"""Bots that never enter a cell that could kill them. They go by logic alone."""

from dataclasses import replace

from fogwalk.core.bot import Bot
from fogwalk.core.game import Briefing
from fogwalk.core.scene import Notes
from fogwalk.wumpus.knowledge import Knowledge, Sensed
from fogwalk.wumpus.routes import nearest, way_home


class Safe(Bot):
    """Makes a plan that ends in the next discovery, follows it, and plans again."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.knowledge = Knowledge(briefing)
        self.plan: list[str] = []
        self.errand = ""

    def act(self, percept: Sensed | None) -> str:
        self.knowledge.sense(percept)
        if not self.plan:
            self.errand, actions = self.choose()
            self.plan = list(actions)
        action = self.plan.pop(0)
        self.knowledge.do(action)
        return action

    def choose(self) -> tuple[str, tuple[str, ...]]:
        """What to do next: in words, and as actions."""
        raise NotImplementedError

    def notes(self) -> Notes:
        from fogwalk.wumpus.hints import notes_on

        return replace(notes_on(self.knowledge), text=self.errand)


class SafeCave(Safe):
    """Visits the nearest safe cell, and shoots a located wumpus when nothing else opens new ground."""

    def choose(self) -> tuple[str, tuple[str, ...]]:
        knowledge = self.knowledge
        if knowledge.has_gold:
            return "Carrying the gold home", (*way_home(knowledge).actions, "climb")
        if knowledge.readings[knowledge.cell].glitter:
            return "Grabbing the gold", ("grab",)
        if route := nearest(knowledge, knowledge.safe_frontier()):
            return "Going to the nearest safe cell", route.actions
        lair = knowledge.located("wumpus")
        if knowledge.has_arrow and lair in knowledge.pit_free and (route := nearest(knowledge, [lair])):
            return "Shooting the wumpus, which is in the way", (*route.actions[:-1], "shoot")
        return "Leaving, as no safe cell is left", (*way_home(knowledge).actions, "climb")


class SafeRobot(Safe):
    """The same on the robot's board, where it tries first the safe cells that a glitter points to."""

    def choose(self) -> tuple[str, tuple[str, ...]]:
        knowledge = self.knowledge
        if knowledge.has_gold:
            return "Carrying the gold home", way_home(knowledge).actions
        safe = knowledge.safe_frontier()
        if route := nearest(knowledge, safe & {gold for _, gold in knowledge.placements()}):
            return "Going to a safe cell that may hold the gold", route.actions
        if route := nearest(knowledge, safe):
            return "Going to the nearest safe cell", route.actions
        if knowledge.has_arrow and (route := nearest(knowledge, [knowledge.located("wumpus")])):
            *walk, last = route.actions
            return "Shooting the wumpus, which is in the way", (*walk, f"shoot {last}")
        return "Leaving, as no safe cell is left", (*way_home(knowledge).actions, "stop")
