"""The compiled search, as seen from Python: its memory, and bounds on the value of a position."""

from collections.abc import Callable
from math import inf

import numpy as np

from fogwalk.core.grid import Size
from fogwalk.wumpus.search import kernel
from fogwalk.wumpus.search.position import Position, beside, mask_of, rays

FULL = 0.85  # of a table; beyond this, probing gets slow
LARGE = 8_000_000  # slots; a bot that plays at random comes to this many positions on 4x4
RAREST_PIT = 1e-18  # in place of none, so that a breeze in a world from a file still has a meaning


class Search:
    """One board's table of states. Once it is full, answers are only bounds."""

    def __init__(self, size: Size, pits: float, slots: int) -> None:
        cells = size.cells()
        self.moves = np.zeros(8 * len(cells) * (len(cells) + 8), kernel.MOVE)
        self.cave = cave = np.zeros(1, kernel.CAVE)[0]
        cave["width"], cave["pit"] = size.width, max(pits, RAREST_PIT)
        cave["cells"] = mask_of(size, cells)
        cave["not_west"] = mask_of(size, [(x, y) for x, y in cells if x > 0])
        cave["not_east"] = mask_of(size, [(x, y) for x, y in cells if x < size.width - 1])
        cave["black"] = mask_of(size, [(x, y) for x, y in cells if (x + y) % 2])
        cave["beside"][: len(cells)] = beside(size)
        for pose, ray in enumerate(rays(size)):
            cave["ray"][pose], cave["home"][pose] = ray, kernel.walk_home(cave, pose, cave["cells"])
        self._clear(slots)

    @property
    def states(self) -> int:
        return int(self.cave["used"])

    @property
    def is_full(self) -> bool:
        return self.states >= int(self.cave["room"])

    def skip_below(self, real: float, easy: float) -> None:
        """Leave states less likely than this at their bounds, in the real game and in the easier ones."""
        self.cave["real_cutoff"], self.cave["easy_cutoff"] = real, easy

    def stop(self) -> None:
        """Make a search that is under way in another thread finish at once."""
        self.skip_below(inf, inf)

    def upper(self, position: Position) -> float:
        def bound(state: kernel.State, reach: float) -> float:
            return float(kernel.search(self.cave, self.table, self.moves, 0, state, reach, kernel.NO_FLOOR))

        return self._averaged(position, bound)

    def lower(self, position: Position) -> float:
        def bound(state: kernel.State, reach: float) -> float:
            return float(kernel.secure(self.cave, self.table, self.moves, 0, state, reach))

        return self._averaged(position, bound)

    def exact(self, position: Position) -> float:
        """A table that fills up makes way for a larger one or, once it is large, for an empty one."""
        while True:
            was_empty, value = not self.states, self.upper(position)
            if not self.is_full:
                return value
            self._clear(len(self.table) * (2 if was_empty or len(self.table) < LARGE else 1))

    def dump(self) -> bytes:
        """The number of slots, which of them are in use, and those."""
        used = self.table["seen"] != 0
        return b"".join([len(used).to_bytes(8), np.packbits(used).tobytes(), self.table[used].tobytes()])

    def restore(self, dump: bytes) -> None:
        slots = int.from_bytes(dump[:8])
        flags = np.frombuffer(dump, np.uint8, (slots + 7) // 8, offset=8)
        entries = np.frombuffer(dump, f"V{kernel.ENTRY.itemsize}", offset=8 + len(flags))
        self._clear(slots)
        self.table.view(entries.dtype)[np.unpackbits(flags, count=slots).view(bool)] = entries
        self.cave["used"] = len(entries)

    def _clear(self, slots: int) -> None:
        self.table = np.zeros(slots, kernel.ENTRY)
        self.cave["used"], self.cave["room"] = 0, int(FULL * slots)

    def _averaged(self, position: Position, bound: Callable[[kernel.State, float], float]) -> float:
        """A bound on a position or, where its cell is still to be sensed, on all that may come of that."""
        state, move = kernel.State(*position[1:]), self.moves[0]
        if not position.is_new:
            return bound(state, 1.0)
        kernel.plan(self.cave, state, move, kernel.ENTER, position.pose, 0)
        outcomes = [kernel.outcome(self.cave, state, move, index) for index in range(kernel.OUTCOMES)]
        return float(move["toll"]) + sum(
            chance * bound(after, chance) for chance, after in outcomes if chance > 0
        )
