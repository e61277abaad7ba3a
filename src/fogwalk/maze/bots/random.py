"""The baseline."""

from collections.abc import Iterator

from fogwalk.core.grid import HEADINGS
from fogwalk.maze.bots.explorer import Explorer


class RandomWalker(Explorer):
    """Tries any direction, without looking."""

    def explore(self) -> Iterator[str]:
        while not self.map.at_goal:
            yield from self.move(self.random.choice(HEADINGS))
