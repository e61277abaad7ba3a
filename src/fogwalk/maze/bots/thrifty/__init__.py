"""The expert of both AMazeBot rule sets."""

from fogwalk.maze.bots.thrifty.bot import Thrifty

__all__ = ["Thrifty"]
