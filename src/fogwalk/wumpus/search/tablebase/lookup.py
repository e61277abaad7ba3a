"""The value of any state of the classic 4x4 cave, from the tablebase's files."""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from math import inf

from fogwalk.wumpus.search.solver.state import HELD, HIDDEN, State
from fogwalk.wumpus.search.tablebase import cave
from fogwalk.wumpus.search.tablebase.cave import CAVE, POINTS, Wumpus
from fogwalk.wumpus.search.tablebase.file_format import UNIT, Table, file_name

REMEMBERED = 1 << 15


class NotInTablebase(BaseException):
    """A file cannot be had, or the world breaks the rules. Not an Exception, as it is no bot's fault."""


class Tablebase:
    """It stands in for the solver's search. `read` gives a file's content by its name."""

    def __init__(self, read: Callable[[str], bytes]) -> None:
        self._table = lru_cache(256)(lambda seen: Table(seen, read(file_name(seen))))
        self._entries = lru_cache(REMEMBERED)(self._read_entries)
        self._remembered = lru_cache(REMEMBERED)(self._value)

    def exact(self, state: State) -> float:
        """If the player's cell is new, this is the value before anything is sensed there."""
        return self._remembered(state)

    def _value(self, state: State) -> float:
        if not state.lairs:
            state = state._replace(arrows=0)
        if state.gold not in (HIDDEN, HELD):
            return self._with_gold_in_sight(state)
        entries = self._entries(state._replace(pose=0))
        if not state.is_sensed:
            return entries[state.pose]
        walks = _walks(state.seen, state.pose)
        leaving = POINTS.leave + max(walks[pose] for pose in range(4))
        options = [leaving + (POINTS.carried if state.gold == HELD else 0)]
        options += [walks[entry] + worth for entry, worth in entries.items()]
        return max(*options, self._best_shot(state, walks))

    def _read_entries(self, state: State) -> dict[int, float]:
        is_stored = state.seen <= cave.mirrored(state.seen)
        seen, pits, lairs = state[:3] if is_stored else map(cave.mirrored, state[:3])
        try:
            worth = self._table(seen).worth(state.gold == HELD, pits, Wumpus(lairs, state.arrows))
        except KeyError:
            raise NotInTablebase from None
        return worth if is_stored else {cave.mirrored_pose(entry): value for entry, value in worth.items()}

    def _best_shot(self, state: State, walks: dict[int, float]) -> float:
        best = -inf
        for pose in cave.poses_in(state.seen) if state.arrows else ():
            if CAVE.flights[pose] & state.lairs:
                outcomes = cave.shot_outcomes(Wumpus(state.lairs, state.arrows), pose)
                after = state._replace(pose=pose, arrows=0)
                worth = sum(
                    chance * self.exact(after._replace(lairs=left.lairs))
                    for chance, left in outcomes
                    if chance
                )
                best = max(best, walks[pose] + POINTS.shot + worth)
        return best

    def _with_gold_in_sight(self, state: State) -> float:
        """The gold was found but is not picked up yet. The files leave this out, as it is a short search."""
        if not state.is_sensed:
            return self._enter(state)
        held, walks = state._replace(gold=HELD), _walks(state.seen, state.pose)
        at_gold = cave.poses_in(1 << state.gold)
        best = max(walks[pose] + POINTS.grab + self.exact(held._replace(pose=pose)) for pose in at_gold)
        # No way is better than holding the gold already, nor than a straight walk to it and home.
        if best >= self.exact(held) + POINTS.grab - 4 * UNIT:
            return best
        for entry in cave.entries(state.seen):
            most = min(self.exact(held._replace(pose=entry)) + POINTS.grab, _straight_way(entry, state.gold))
            if walks[entry] + most > best:
                best = max(best, walks[entry] + self.exact(state._replace(pose=entry)))
        if POINTS.shot + _straight_way(state.pose, state.gold) > best:
            best = max(best, self._best_shot(state, walks))
        return best

    def _enter(self, state: State) -> float:
        outcomes = list(cave.sensing(state))
        death = 1 - sum(chance for chance, _ in outcomes)
        return death * POINTS.death + sum(chance * self.exact(after) for chance, after in outcomes)


@lru_cache(4096)
def _walks(seen: int, start: int) -> dict[int, float]:
    """The points of the shortest walk to each pose in the seen cells, and to each entry."""
    walks, queue = {start: 0.0}, deque([start])
    while queue:
        pose = queue.popleft()
        for after in cave.moves(pose) if seen >> pose // 4 & 1 else ():
            if after not in walks:
                walks[after] = walks[pose] + POINTS.step
                queue.append(after)
    return walks


def _straight_way(pose: int, gold: int) -> float:
    """The points for fetching the gold and leaving, if nothing stood in the way."""
    walks = _walks(cave.ALL, pose)
    return POINTS.grab + max(walks[at] + CAVE.way_out(*CAVE.poses[at]) for at in cave.poses_in(1 << gold))
