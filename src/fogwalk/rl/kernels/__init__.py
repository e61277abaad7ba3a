"""The rules and generators once more, compiled, for batches. Tests hold each equal to its readable twin."""
