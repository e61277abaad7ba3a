"""Fitting the expert's models on our own generators: `python -m tools.fit_maze_expert`."""
