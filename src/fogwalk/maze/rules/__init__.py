"""The maze, its generators, and each variant of the game."""
