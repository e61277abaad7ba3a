"""Maze mapping: AMazeBot and micromouse. The public names are for those who write bots."""

from fogwalk.maze.bots.explorer import Explorer
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.tiles import OPEN, UNKNOWN, WALL
from fogwalk.maze.search.planner import Planner

__all__ = ["OPEN", "UNKNOWN", "WALL", "Explorer", "Map", "Planner"]
