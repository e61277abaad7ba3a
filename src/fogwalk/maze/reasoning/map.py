"""What a bot has learnt of a maze, and where in it the bot stands."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy

from fogwalk.core.grid import Cell, Heading
from fogwalk.core.scene import Notes, Point
from fogwalk.maze.rules.seen import Seen
from fogwalk.maze.rules.tiles import TILES, UNKNOWN, WALL, Tile


class Map(Seen):
    """A map of UNKNOWN, OPEN and WALL, sized by the maze. Tell `update` of each action and its percept."""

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

    def assuming(self, tiles: bytes | bytearray) -> Map:
        """A map of the same game, with the bot in the same place, that holds other tiles."""
        other = copy(self)
        other.tiles, other.found, other._sketch = bytearray(tiles), [], None
        return other

    def charted(self) -> Map:
        """A copy in which all that is unknown is wall, for planning a route that cannot fail."""
        return self.assuming(self.tiles.replace(bytes([UNKNOWN]), bytes([WALL])))

    def notes(self, route: Sequence[Point] = (), text: str = "") -> Notes:
        """The map and a route, for a bot's `notes`."""
        return Notes(dict(self.sketch().marks), route=route, text=text)

    def __str__(self) -> str:
        """A picture of the tiles, north at the top: ? unknown, . open, # wall, @ the bot."""
        signs = ["?.#"[state] for state in self.tiles]
        signs[self.tile] = "@"
        stride = self.tiling.stride
        return "\n".join("".join(signs[i : i + stride]) for i in reversed(range(0, len(signs), stride)))
