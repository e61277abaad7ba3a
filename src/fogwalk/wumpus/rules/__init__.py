"""The board, the generators, and each variant of the game."""
