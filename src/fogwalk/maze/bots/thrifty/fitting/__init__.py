"""Fitting the expert's models on our own generators: `python -m fogwalk.maze.bots.thrifty.fitting`."""
