"""Players of the Wumpus games."""
