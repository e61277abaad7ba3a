"""What a bot has learnt of a maze, and where in it the bot stands."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, cast

from fogwalk.core.game import Briefing
from fogwalk.core.grid import HEADINGS, NORTH, Cell, Heading
from fogwalk.core.scene import Notes, Point
from fogwalk.maze.rules.tiles import OPEN, TILES, UNKNOWN, WALL, Tile, Tiling

if TYPE_CHECKING:
    from fogwalk.maze.rules.base import MazeRules

__all__ = ["OPEN", "UNKNOWN", "WALL", "Map"]


class Map:
    """A map of UNKNOWN, OPEN and WALL, sized by the maze. Tell `update` of each action and its percept."""

    def __init__(self, briefing: Briefing) -> None:
        assert briefing.size is not None
        self.rules = cast("MazeRules", briefing.rules)
        self.size, self.start, self.goal = briefing.size, briefing.start, briefing.goal
        self.tiling = Tiling(self.size, self.rules.THIN)
        self.tiles = self.tiling.blank()
        self.found: list[int] = []  # the tiles learnt so far, in order
        self.goal_tiles = frozenset(tile for cell in self.goal for tile in self.tiling.tiles_of(cell))
        self.home = self.tiling.index(self.start), 2 * HEADINGS.index(briefing.heading or NORTH)
        self.tile, self.facing = self.home  # facing is in eighths of a turn, clockwise from north
        self._sketch: Sketch | None = None
        for cell in (self.start, *self.goal):
            self[cell] = OPEN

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

    def __getitem__(self, cell: Cell) -> Tile:
        return TILES[self.tiles[self.tiling.index(cell)]] if self.size.holds(cell) else WALL

    def __setitem__(self, cell: Cell, state: Tile) -> None:
        if self.size.holds(cell):
            self.learn(self.tiling.index(cell), state)

    def toward(self, heading: Heading, cell: Cell | None = None) -> Tile:
        """What a move would meet, from this cell or else from where the bot stands."""
        if cell is None:
            return TILES[self.tiles[self.tile + self.tiling.offsets[heading]]]
        return TILES[self.tiles[self.tiling.gate(cell, heading)]] if self.size.holds(cell) else WALL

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

    def assuming(self, tiles: bytes | bytearray) -> Map:
        """A map of the same game, with the bot in the same place, that holds other tiles."""
        other = copy(self)
        other.tiles, other.found, other._sketch = bytearray(tiles), [], None
        return other

    def charted(self) -> Map:
        """A copy in which all that is unknown is wall, for planning a route that cannot fail."""
        return self.assuming(self.tiles.replace(bytes([UNKNOWN]), bytes([WALL])))

    def sketch(self) -> Sketch:
        self._sketch = self._sketch or Sketch(self.tiling)
        self._sketch.add(self.tiles, self.found)
        return self._sketch

    def notes(self, route: Sequence[Point] = (), text: str = "") -> Notes:
        """The map and a route, for a bot's `notes`."""
        return Notes(dict(self.sketch().marks), route=route, text=text)

    def __str__(self) -> str:
        """A picture of the tiles, north at the top: ? unknown, . open, # wall, @ the bot."""
        signs = ["?.#"[state] for state in self.tiles]
        signs[self.tile] = "@"
        stride = self.tiling.stride
        return "\n".join("".join(signs[i : i + stride]) for i in reversed(range(0, len(signs), stride)))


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
