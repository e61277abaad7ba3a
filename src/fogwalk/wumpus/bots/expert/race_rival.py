"""What the briefing tells of the rival in a race: where it starts, and so how soon it finds a paycheck.

The numbers are fitted to Nick, Ki and Fooker together, as a player is not told whom it races.
"""

from typing import NamedTuple

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.race import RaceRules

CELLS_TO_PASS = 0.66  # for each move of distance, the cells that must hold no hazard for the rival to get by
CLEAR_START = 2  # moves of that distance which a fair board is taken to keep clear
WANDERING = 0.3  # times the distance squared: the usual delay of a rival that does not know where to go


class Rival(NamedTuple):
    """How the rival does if the paycheck is in one particular cell, and that cell is safe."""

    ever: float  # the chance that it gets there, given time
    earliest: int  # the most moves that the player can make and still be sure to come first
    delay: float  # further moves, by which it has had half of its chance

    @classmethod
    def of(cls, rules: RaceRules, size: Size, distance: int, *, moves_first: bool) -> "Rival":
        clear = (1 - rules.pits) * (1 - 1 / (size.width * size.height))
        exposed = distance if rules.wild else max(0, distance - CLEAR_START)
        ever = round(clear ** (CELLS_TO_PASS * exposed), 9)  # so that every machine has the same number
        return cls(ever, distance - 1 if moves_first else distance, WANDERING * distance**2)

    def gain(self, moves: int) -> float:
        """What the player adds to its score by getting there after this many moves, and not never.

        Coming first turns a draw into a win, which is 1 point, or a loss into a win, which is 2.
        """
        if moves <= self.earliest:
            return 1 + self.ever
        late = moves - self.earliest
        taken = self.ever * late / (late + self.delay)
        return 1 + self.ever - 2 * taken
