"""Maze mapping: AMazeBot and micromouse. The public names are for those who write bots."""

from fogwalk.maze.explorer import Explorer
from fogwalk.maze.map import Map
from fogwalk.maze.planner import Planner
from fogwalk.maze.tiles import OPEN, UNKNOWN, WALL

__all__ = ["OPEN", "UNKNOWN", "WALL", "Explorer", "Map", "Planner"]
