from collections import Counter

from fogwalk.core.grid import HEADINGS, manhattan
from fogwalk.maze.explorer import Explorer


class Breadcrumbs(Explorer):
    """Steps to the neighbour that it has visited least, and among those to the one nearest the goal."""

    def explore(self):
        visits, target = Counter(), min(self.map.goal)
        while not self.map.at_goal:
            here = self.map.cell
            visits[here] += 1
            cells = {way: way.ahead(here) for way in HEADINGS}
            for way in sorted(HEADINGS, key=lambda way: (visits[cells[way]], manhattan(cells[way], target))):
                if (yield from self.look(way)):  # free where the map already knows
                    yield from self.move(way)
                    break
            else:
                return
