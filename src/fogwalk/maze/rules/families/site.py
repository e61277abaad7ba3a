"""The ground a maze is built on."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from fogwalk.core.grid import Cell
from fogwalk.maze.rules.world import room


class Site(NamedTuple):
    """A grid seen from its start, which is (0, 0). `goal` is the bottom-left cell of the goal room."""

    width: int
    height: int
    goal: Cell
    goal_size: int

    def cells(self) -> Iterator[Cell]:
        return product(range(self.width), range(self.height))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def goal_room(self) -> frozenset[Cell]:
        return room(self.goal, self.goal_size)
