"""A network's inputs for what is known around a cell. Each counts the floor, or walls, at some offsets."""

from itertools import product

import numpy as np

NEAR = 5  # each cell this near has inputs of its own
AROUND = 8  # cells this near also count toward their row, their column and their two diagonals
BANDS = range(9, 13), range(13, 19), range(19, 31)  # further along the lines through the cell itself
LINES = (0, 1), (1, 0), (1, 1), (1, -1)


def counted_offsets() -> list[list[tuple[int, int]]]:
    """Walls run in lines, so a count along one says more than its cells do one by one."""
    groups = [[(x, y)] for x, y in product(range(-NEAR, NEAR + 1), repeat=2)]
    for dx, dy in LINES:
        halves: dict[tuple[int, bool], list[tuple[int, int]]] = {}
        for x, y in product(range(-AROUND, AROUND + 1), repeat=2):
            halves.setdefault((x * dy - y * dx, x * dx + y * dy > 0), []).append((x, y))
        groups += [half for (aside, _), half in halves.items() if abs(aside) <= AROUND + 2]
        groups += [[(side * far * dx, side * far * dy) for far in band] for side in (1, -1) for band in BANDS]
    return groups


_COUNTS = sorted((at, 2 * index) for index, group in enumerate(counted_offsets()) for at in group)
_ROWS = {at: row for row, at in enumerate(dict(_COUNTS))}
OFFSETS = np.array(list(_ROWS), np.int16)  # rows of dx and dy
# Pairs of a row of OFFSETS and an input that counts floor there. The next input is the one for a wall.
SIGHT = np.array([(_ROWS[at], index) for at, index in _COUNTS], np.int16)
SIGHT_INPUTS = int(SIGHT[:, 1].max()) + 2
