"""Mazes as scenes."""

from functools import lru_cache

from fogwalk.core.grid import NORTH, Cell, Heading
from fogwalk.core.scene import Marks, Scene
from fogwalk.maze.map import Map, Sketch
from fogwalk.maze.tiles import WALL, Tiling
from fogwalk.maze.world import Maze

Edges = frozenset[tuple[Cell, Heading]]


def whole_scene(maze: Maze, *, recharger: bool = True) -> Scene:
    solid, edges = _walls(maze.tiling, maze.tiles)
    return Scene(maze.size, {**solid, **_places(maze, recharger)}, walls=edges if maze.thin else None)


def fogged_scene(maze: Maze, known: Map, *, recharger: bool) -> Scene:
    sketch = known.sketch()
    places = _places(maze, recharger)
    edges = _border(maze.tiling) | sketch.edges if maze.thin else None
    return Scene(maze.size, sketch.solid | places, seen=frozenset(sketch.marks).union(places), walls=edges)


def _places(maze: Maze, recharger: bool) -> dict[Cell, tuple[str, ...]]:
    marks: dict[Cell, tuple[str, ...]] = dict.fromkeys(maze.goal, ("goal",))
    marks[maze.start] = (*marks.get(maze.start, ()), "start")
    if recharger and maze.recharger:
        marks[maze.recharger] = (*marks.get(maze.recharger, ()), "recharger")
    return marks


@lru_cache(maxsize=2)
def _walls(tiling: Tiling, tiles: bytes) -> tuple[Marks, Edges]:
    sketch = Sketch(tiling)
    sketch.add(
        bytearray(tiles), [i for i, state in enumerate(tiling.blank()) if not state and tiles[i] == WALL]
    )
    return sketch.solid, _border(tiling) | sketch.edges


@lru_cache(maxsize=2)
def _border(tiling: Tiling) -> Edges:
    width, height = tiling.size
    rows = {edge for x in range(width) for edge in (((x, 0), NORTH.back), ((x, height - 1), NORTH))}
    columns = {edge for y in range(height) for edge in (((0, y), NORTH.left), ((width - 1, y), NORTH.right))}
    return frozenset(rows | columns)
