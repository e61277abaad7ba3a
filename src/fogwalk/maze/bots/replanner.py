"""The optimist: it takes every unknown cell to be floor until it sees otherwise."""

from collections.abc import Iterator

from fogwalk.core.game import Briefing
from fogwalk.core.scene import Notes
from fogwalk.maze.bots.explorer import Explorer
from fogwalk.maze.search.planner import Planner


class Replanner(Explorer):
    """Follows the cheapest route that its map allows, a cell at a time, and looks before each new cell."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.planner = Planner(self.map, self.rules.plain_costs)

    def explore(self) -> Iterator[str]:
        while heading := self.planner.heading():
            if (yield from self.look(heading)):
                yield from self.move(heading)

    def notes(self) -> Notes:
        return self.map.notes(self.planner.route())
