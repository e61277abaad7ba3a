"""What a player has sensed of a maze, and where it stands. The rules fill it in, and fog hides the rest."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, cast

from fogwalk.core.game import Briefing
from fogwalk.core.grid import HEADINGS, NORTH, Cell, Heading
from fogwalk.maze.rules.tiles import OPEN, WALL, Tile, Tiling


class Seen:
    def __init__(self, briefing: Briefing) -> None:
        assert briefing.size is not None
        self.rules = cast(Any, briefing.rules)  # a MazeRules, which is built on this class
        self.size, self.start, self.goal = briefing.size, briefing.start, briefing.goal
        self.tiling = Tiling(self.size, self.rules.THIN)
        self.tiles = self.tiling.blank()
        self.found: list[int] = []  # the tiles learnt so far, in order
        self.goal_tiles = frozenset(tile for cell in self.goal for tile in self.tiling.tiles_of(cell))
        self.home = self.tiling.index(self.start), 2 * HEADINGS.index(briefing.heading or NORTH)
        self.tile, self.facing = self.home  # facing is in eighths of a turn, clockwise from north
        self.distance = 0.0  # that a mouse has travelled, as its last percept gave it
        self._sketch: Sketch | None = None
        for cell in (self.start, *self.goal):
            self.learn(self.tiling.index(cell), OPEN)

    def update(self, action: str | None, percept: Any) -> None:
        """Take in an action and the percept that followed it. The first percept follows None."""
        self.rules.observe(self, action, percept)

    @property
    def cell(self) -> Cell:
        return self.tiling.cell(self.tile)

    @property
    def heading(self) -> Heading:
        return HEADINGS[self.facing // 2]

    @property
    def at_goal(self) -> bool:
        return self.tile in self.goal_tiles

    def learn(self, tile: int, state: Tile) -> None:
        """Fill in a tile. What is known stays as it is, since a maze never changes."""
        if not self.tiles[tile] and state:
            self.tiles[tile] = state
            self.found.append(tile)

    def learn_ray(self, offset: int, clear: int, *, then_wall: bool = True) -> None:
        """So many tiles in a line from the bot are open."""
        end = self.tile + (clear + 1) * offset
        for tile in range(self.tile + offset, end, offset):
            self.learn(tile, OPEN)
        if then_wall:
            self.learn(end, WALL)

    def sketch(self) -> Sketch:
        self._sketch = self._sketch or Sketch(self.tiling)
        self._sketch.add(self.tiles, self.found)
        return self._sketch


class Sketch:
    """A map in the terms of a picture. It takes in only what is new, so a frame of a big maze stays cheap."""

    def __init__(self, tiling: Tiling) -> None:
        self.tiling, self.drawn = tiling, 0
        self.marks: dict[Cell, tuple[str, ...]] = {}
        self.solid: dict[Cell, tuple[str, ...]] = {}  # the marks that are walls
        self.edges: set[tuple[Cell, Heading]] = set()  # thin walls

    def add(self, tiles: bytes | bytearray, found: Sequence[int]) -> None:
        tiling = self.tiling
        for tile in found[self.drawn :]:
            cell = tiling.cell(tile)
            if not tiling.thin and tiles[tile] == WALL:
                self.marks[cell] = self.solid[cell] = ("wall",)
            elif not tiling.thin:
                self.marks[cell] = ("safe",)
            elif tiles[tile] == WALL:
                self.edges.add(tiling.edge(tile))
            else:
                self.marks[cell] = self.marks[tiling.edge(tile)[1].ahead(cell)] = ("safe",)
        self.drawn = len(found)
