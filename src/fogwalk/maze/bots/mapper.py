"""The bot of Mohawk College's tutorial on maze mapping."""

from collections.abc import Iterator

from fogwalk.core.game import Briefing
from fogwalk.core.grid import HEADINGS, heading_to, manhattan
from fogwalk.core.scene import Notes
from fogwalk.maze.bots.explorer import Explorer


class Mapper(Explorer):
    """Enters a new cell if it can, trying the goal's direction first, and backs out of dead ends."""

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        self.path = [briefing.start]  # the way here, less the dead ends

    def explore(self) -> Iterator[str]:
        visited = set(self.path)
        target = min(sorted(self.map.goal), key=lambda cell: manhattan(cell, self.map.start))
        while not self.map.at_goal:
            here = self.path[-1]
            for heading in sorted(HEADINGS, key=lambda way: manhattan(way.ahead(here), target)):
                if heading.ahead(here) not in visited and (yield from self.look(heading)):
                    self.path.append(heading.ahead(here))
                    visited.add(self.path[-1])
                    break
            else:
                if len(self.path) == 1:
                    return
                self.path.pop()
            yield from self.move(heading_to(here, self.path[-1]))

    def notes(self) -> Notes:
        return self.map.notes(self.path[::-1], "The line is my way back out of a dead end.")
