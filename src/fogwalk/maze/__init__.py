"""Maze mapping: AMazeBot and micromouse. The public names are for those who write bots."""

from typing import TYPE_CHECKING

from fogwalk.core.lazy import found_in

if TYPE_CHECKING:
    from fogwalk.maze.bots.explorer import Explorer
    from fogwalk.maze.reasoning.map import Map
    from fogwalk.maze.rules.tiles import OPEN, UNKNOWN, WALL
    from fogwalk.maze.search.planner import Planner

__all__ = ["OPEN", "UNKNOWN", "WALL", "Explorer", "Map", "Planner"]
__getattr__ = found_in(__name__, __all__, "rules.tiles", "reasoning.map", "search.planner", "bots.explorer")
