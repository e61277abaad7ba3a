"""The exact value of every position and action on a solved board."""

from __future__ import annotations

from functools import lru_cache
from threading import Lock

from fogwalk.core.grid import Size
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.world import START, Percept
from fogwalk.wumpus.search import store
from fogwalk.wumpus.search.bounds import slots_to_solve
from fogwalk.wumpus.search.position import HELD, Position

PRIZE = CLASSIC.scoring.gold

TIE = 1e-9
REMEMBERED = 1 << 17


class Solver:
    """Values are the points still to come under best play, with no limit on the number of actions."""

    def __init__(self, size: Size, pits: float) -> None:
        from fogwalk.wumpus.search.search import Search

        self._search = Search(size, pits, slots_to_solve(size))
        self._lock = Lock()  # the search has one scratch space, and a server has many threads
        self.value = lru_cache(REMEMBERED)(self._value)
        self.action_value = lru_cache(REMEMBERED)(self._action_value)
        self.best_action = lru_cache(REMEMBERED)(self._best_action)
        if saved := store.load(size, pits, "table"):
            self._search.restore(saved)
        self.optimum = self.value(Position.start(size))
        if not saved:
            store.save(size, pits, "table", self._search.dump())

    def action_values(self, position: Position) -> dict[str, float]:
        return {action: self.action_value(position, action) for action in CLASSIC.actions}

    def _value(self, position: Position) -> float:
        """If the player's cell is new, this is the value before anything is sensed there."""
        with self._lock:
            return self._search.exact(position)

    def _action_value(self, position: Position, action: str) -> float:
        if action == "climb" and position.cell == START:
            return PRIZE * (position.gold == HELD) - 1
        if action == "shoot" and position.arrow:
            lairs = position.lairs.bit_count()
            hit, miss = (position.after(action, Percept(scream=scream)) for scream in (True, False))
            missed = miss.lairs.bit_count() / lairs if lairs else 1
            return missed * self.value(miss) + (1 - missed) * self.value(hit) - 1 + CLASSIC.scoring.shot
        return self.value(position.ahead if action == "forward" else position.after(action, Percept())) - 1

    def _best_action(self, position: Position) -> str:
        """The first of the best, whatever rounding has done to equal values."""
        enough = self.value(position) - TIE
        return next(action for action in CLASSIC.actions if self.action_value(position, action) >= enough)


@lru_cache(4)
def solver_for(size: Size, pits: float) -> Solver:
    return Solver(size, pits)
