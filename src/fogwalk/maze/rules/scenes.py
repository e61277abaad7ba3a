"""Mazes as scenes."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from fogwalk.core.grid import EAST, NORTH, SOUTH, WEST, Cell, Heading
from fogwalk.core.scene import Scene
from fogwalk.maze.rules.seen import Seen, Sketch
from fogwalk.maze.rules.tiles import Tiling

if TYPE_CHECKING:
    from fogwalk.maze.rules.world import Maze

Edges = frozenset[tuple[Cell, Heading]]


@lru_cache(maxsize=2)
def whole_scene(maze: Maze, *, recharger: bool = True) -> Scene:
    sketch = Sketch(maze.tiling)
    sketch.add(maze.tiles, maze.inner_walls())
    edges = _border(maze.tiling) | sketch.edges if maze.thin else None
    return Scene(maze.size, sketch.solid | _places(maze, recharger), walls=edges)


def fogged_scene(maze: Maze, known: Seen, *, recharger: bool) -> Scene:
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
def _border(tiling: Tiling) -> Edges:
    width, height = tiling.size
    rows = {edge for x in range(width) for edge in (((x, 0), SOUTH), ((x, height - 1), NORTH))}
    columns = {edge for y in range(height) for edge in (((0, y), WEST), ((width - 1, y), EAST))}
    return frozenset(rows | columns)
