"""Where the recharger may be, from the scans so far."""

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.grid import Cell
from fogwalk.maze.bots.expert.belief import WallBelief
from fogwalk.maze.bots.expert.network import UNKNOWN, WALL
from fogwalk.maze.rules.amazebot_2012 import SCAN_RANGE

FRESH_SHARE = 0.05  # of the places left, that a scan must cover to be worth its price
SPLIT = 0.3  # once in range: the chance that a scan says something other than the likeliest answer


class Scanner:
    """Its arrays are indexed like the belief's, by mirrored cells."""

    def __init__(self, belief: WallBelief) -> None:
        self.belief, self.map = belief, belief.map
        width, height = self.map.size
        spans = np.hypot(*np.mgrid[1 - width : width, 1 - height : height]).round().astype(np.int64)
        self.answers: NDArray[np.int64] = np.minimum(spans, SCAN_RANGE + 1)
        self.possible = np.ones(self.map.size, np.bool_)
        for cell in self.map.goal:
            self.possible[belief.mirror(cell)] = False
        self.in_range = False

    def answers_here(self) -> NDArray[np.int64]:
        """What a scan would say, for each place of the recharger."""
        (x, y), (width, height) = self.belief.mirror(self.map.cell), self.map.size
        return self.answers[width - 1 - x :, height - 1 - y :][:width, :height]

    def record_scan(self, distance: int) -> None:
        self.possible &= self.answers_here() == (distance if distance >= 0 else SCAN_RANGE + 1)
        self.in_range |= distance >= 0

    def odds(self) -> NDArray[np.float64]:
        board, walls = self.belief.board, self.belief.guesses[..., 0]
        return np.where(board == UNKNOWN, 1.001 - walls, board != WALL) * self.possible

    def worth_scanning(self) -> bool:
        if not self.in_range:
            fresh = np.count_nonzero(self.possible & (self.answers_here() <= SCAN_RANGE))
            return bool(fresh > FRESH_SHARE * np.count_nonzero(self.possible))
        shares = np.bincount(self.answers_here()[self.possible], self.odds()[self.possible], minlength=1)
        return bool(shares.max() < (1 - SPLIT) * shares.sum())

    def likely(self) -> list[Cell]:
        """The places that are not much less likely than the likeliest."""
        odds = self.odds()
        return [self.belief.mirror((x, y)) for x, y in np.argwhere(odds > odds.max() / 4).tolist()]

    def rule_out(self, cell: Cell) -> None:
        self.possible[self.belief.mirror(cell)] = False
