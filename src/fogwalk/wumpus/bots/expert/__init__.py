"""The strongest Wumpus players. numba is loaded only once the cave's expert has to search."""
