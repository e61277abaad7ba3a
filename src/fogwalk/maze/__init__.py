"""Maze mapping: AMazeBot and micromouse."""
