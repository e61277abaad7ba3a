"""What every game shares: the grid, the Game and Bot protocols, the play loop, records and files."""
