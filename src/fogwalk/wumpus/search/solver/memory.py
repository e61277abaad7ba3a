"""The compiled search as Python sees it: the arrays that it works in, and bounds on the value of a state."""

from math import inf

import numpy as np

from fogwalk.wumpus.search.solver.cave import cave_of
from fogwalk.wumpus.search.solver.expectimax import lower_bound, upper_bound
from fogwalk.wumpus.search.solver.outcomes import MOVE
from fogwalk.wumpus.search.solver.problem import Problem
from fogwalk.wumpus.search.solver.state import State
from fogwalk.wumpus.search.solver.table import ENTRY
from fogwalk.wumpus.search.walking import WAVE

FULL = 0.85  # of a table; beyond this, probing gets slow
LARGE = 8_000_000  # slots; a bot that plays at random comes to this many states on 4x4


class Search:
    """One problem's table of states. Once it is full, answers are only bounds."""

    def __init__(self, problem: Problem, slots: int) -> None:
        poses, deepest = 4 * problem.area, 2 * problem.area + 4  # each move finds a cell, a lair or the gold
        self.moves, self.waves = np.zeros(deepest * (poses + 5), MOVE), np.zeros(poses + 1, WAVE)
        self.caves = cave_of(problem)
        self.cave = self.caves[0]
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

    def upper(self, state: State) -> float:
        return float(upper_bound(self.caves, self.table, self.moves, self.waves, tuple(state)))

    def lower(self, state: State) -> float:
        return float(lower_bound(self.caves, self.table, self.moves, self.waves, tuple(state)))

    def exact(self, state: State) -> float:
        """A table that fills up makes way for a larger one or, once it is large, for an empty one."""
        while True:
            was_empty, value = not self.states, self.upper(state)
            if not self.is_full:
                return value
            self._clear(len(self.table) * (2 if was_empty or len(self.table) < LARGE else 1))

    def dump(self) -> bytes:
        """The number of slots, which of them are in use, and those."""
        used = self.table["first"] != 0
        return b"".join([len(used).to_bytes(8), np.packbits(used).tobytes(), self.table[used].tobytes()])

    def restore(self, dump: bytes) -> None:
        slots = int.from_bytes(dump[:8])
        flags = np.frombuffer(dump, np.uint8, (slots + 7) // 8, offset=8)
        entries = np.frombuffer(dump, f"V{ENTRY.itemsize}", offset=8 + len(flags))
        self._clear(slots)
        self.table.view(entries.dtype)[np.unpackbits(flags, count=slots).view(bool)] = entries
        self.cave["used"] = len(entries)

    def _clear(self, slots: int) -> None:
        self.table = np.zeros(slots, ENTRY)
        self.cave["used"], self.cave["room"] = 0, int(FULL * slots)
