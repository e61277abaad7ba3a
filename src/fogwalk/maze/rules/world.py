"""The hidden truth of a maze game."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import sha256

from fogwalk.core.grid import EAST, HEADINGS, NORTH, Cell, Heading, Size, neighbours
from fogwalk.maze.rules.scenes import whole_scene
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling


@dataclass(frozen=True)
class Maze:
    tiling: Tiling
    tiles: bytes = field(repr=False)  # each OPEN or WALL
    start: Cell
    goal: frozenset[Cell]
    heading: Heading = NORTH
    recharger: Cell | None = None

    @classmethod
    def of_blocks(
        cls,
        walls: Sequence[Sequence[object]],
        start: Cell,
        goal: Iterable[Cell],
        heading: Heading = NORTH,
        recharger: Cell | None = None,
    ) -> Maze:
        """A maze from `walls[y][x]`, bottom row first. Start, goal and recharger are always floor."""
        tiling, goal = Tiling(Size(len(walls[0]), len(walls))), frozenset(goal)
        tiles = tiling.blank()
        for y, row in enumerate(walls):
            first = tiling.index((0, y))
            tiles[first : first + len(row)] = [WALL if wall else OPEN for wall in row]
        for cell in (start, *goal, recharger or start):
            tiles[tiling.index(cell)] = OPEN
        return cls(tiling, bytes(tiles), start, goal, heading, recharger)

    @property
    def size(self) -> Size:
        return self.tiling.size

    @property
    def thin(self) -> bool:
        """Whether walls stand between cells, as for a micromouse, rather than fill them."""
        return self.tiling.thin

    def is_floor(self, cell: Cell) -> bool:
        return self.size.holds(cell) and self.tiles[self.tiling.index(cell)] == OPEN

    def is_open(self, cell: Cell, heading: Heading) -> bool:
        """Whether a move from this cell is possible."""
        return self.tiles[self.tiling.gate(cell, heading)] == OPEN

    def clear(self, tile: int, way: int) -> int:
        """How many open tiles lie in a line from this one; `way` is in eighths of a turn from north."""
        tiles, offset = self.tiles, self.tiling.compass[way]
        end = tile + offset
        while tiles[end] == OPEN:
            end += offset
        return (end - tile) // offset - 1

    def solvable(self) -> bool:
        region, index = regions(self.tiles, self.tiling.stride), self.tiling.index
        return any(region[index(cell)] == region[index(self.start)] for cell in self.goal)

    def as_blocks(self) -> Maze:
        """Thin walls thickened into cells, so that 16x16 becomes 31x31 and a 2x2 goal a 3x3 room."""
        if not self.thin:
            return self
        tiling = Tiling(Size(2 * self.size.width - 1, 2 * self.size.height - 1))
        tiles = bytearray(self.tiles)  # the two tilings agree, tile for tile
        cells = {(2 * x, 2 * y) for x, y in self.goal}
        beside = {way.ahead(cell) for cell in cells for way in HEADINGS if way.ahead(cell, 2) in cells}
        edges = {edge for edge in beside if tiles[tiling.index(edge)] == OPEN}
        posts = {(x + 1, y + 1) for x, y in cells if edges.issuperset(neighbours((x + 1, y + 1)))}
        for post in posts:
            tiles[tiling.index(post)] = OPEN
        start = 2 * self.start[0], 2 * self.start[1]
        return Maze(tiling, bytes(tiles), start, frozenset(cells | edges | posts), self.heading)

    def as_thin(self) -> Maze:
        """Each wall cell as a cell closed on all sides. A recharger is left out."""
        if self.thin:
            return self
        tiles = _boxed(self.tiling, self.tiles)
        return Maze(Tiling(self.size, thin=True), tiles, self.start, self.goal, self.heading)

    def inner_walls(self) -> list[int]:
        """The wall tiles, less those that every maze of this size has."""
        return [tile for tile, state in enumerate(self.tiling.blank(OPEN)) if state != self.tiles[tile]]

    def _repr_svg_(self) -> str:
        from fogwalk.core.drawing.svg import draw_svg

        return draw_svg(whole_scene(self), "mouse" if self.thin else "maze")


def room(corner: Cell, side: int) -> frozenset[Cell]:
    """A square of cells, from its bottom-left one."""
    return frozenset((corner[0] + x, corner[1] + y) for x in range(side) for y in range(side))


def centre(size: Size) -> frozenset[Cell]:
    """A micromouse's usual goal: the one, two or four cells in the middle."""
    xs, ys = (((side - 1) // 2, side // 2) for side in size)
    return frozenset((x, y) for x in xs for y in ys)


# Those below are cached because the thousands of worlds in a scenario file share one map.


@lru_cache(maxsize=2)
def digest(tiles: bytes) -> str:
    return sha256(tiles).hexdigest()[:32]


@lru_cache(maxsize=2)
def regions(tiles: bytes, stride: int) -> array[int]:
    """For each open tile, the first tile that can be walked to from it; 0 for a wall."""
    region = array("i", bytes(4 * len(tiles)))
    unseen = bytearray(tiles).replace(bytes([WALL]), b"\0")
    first = 0
    while (first := unseen.find(OPEN, first)) >= 0:
        unseen[first] = 0
        stack = [first]
        while stack:
            tile = stack.pop()
            region[tile] = first
            for near in (tile + 1, tile - 1, tile + stride, tile - stride):
                if unseen[near]:
                    unseen[near] = 0
                    stack.append(near)
    return region


@lru_cache(maxsize=2)
def _boxed(blocks: Tiling, tiles: bytes) -> bytes:
    thin = Tiling(blocks.size, thin=True)
    edges = thin.blank(WALL)
    for cell in blocks.size.cells():
        if tiles[blocks.index(cell)] == OPEN:
            for heading in (NORTH, EAST):
                edges[thin.gate(cell, heading)] = tiles[blocks.gate(cell, heading)]
    return bytes(edges)
