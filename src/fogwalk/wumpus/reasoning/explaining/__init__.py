"""Showing why something follows from the percepts: proofs, example worlds, and reasons in plain words."""
