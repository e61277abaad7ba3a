from collections import Counter
from math import dist

from fogwalk import Heading
from fogwalk.maze import Explorer


class Breadcrumbs(Explorer):
    """Steps to the neighbour that it has visited least, and among those to the one nearest the goal."""

    def explore(self):
        visits, target = Counter(), min(self.map.goal)
        while not self.map.at_goal:
            here = self.map.cell
            visits[here] += 1
            cells = {way: way.ahead(here) for way in Heading}
            for way in sorted(Heading, key=lambda way: (visits[cells[way]], dist(cells[way], target))):
                if (yield from self.look(way)):  # free where the map already knows
                    yield from self.move(way)
                    break
            else:
                return
