"""What the clues say of one kind of thing that stays where it is.

A shot makes later clues depend on which wumpus it killed. So each shot splits the evidence about wumpuses
into alternatives, one for each place where the arrow may have stopped. No world fits two of them.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fogwalk.core.grid import Cell
from fogwalk.wumpus.reasoning.tangles import Need


class Evidence(NamedTuple):
    empty: frozenset[Cell] = frozenset()  # never held the thing
    needs: frozenset[Need] = frozenset()  # each holds the thing somewhere
    cleared: frozenset[Cell] = frozenset()  # a wumpus here, if there is one, is dead
    kills: int = 0  # that are certain
    blurred: frozenset[Cell] = frozenset()  # a wumpus here may be dead or alive; see `merged`

    def enough(self) -> int:
        """A number of things that can meet every need. It is found quickly, and may not be the least."""
        chosen: set[Cell] = set()
        for need in sorted(self.needs, key=len):
            if chosen.isdisjoint(need):
                chosen.add(min(need))
        return len(chosen)

    def sensing(self, area: frozenset[Cell], present: bool, only_live: bool) -> Evidence | None:
        """With the news that the area does or does not hold the thing. None if that cannot be."""
        known = self
        if only_live and (self.cleared or self.blurred):
            area -= self.cleared
            if not present:
                known = self._replace(cleared=self.cleared | (area & self.blurred))
                area -= self.blurred
        if area <= self.empty:
            return None if present else known
        if present:
            return known._replace(needs=self.needs | {area - self.empty})
        needs = frozenset(need - area if need & area else need for need in self.needs)
        return known._replace(empty=self.empty | area, needs=needs) if all(needs) else None

    def shooting(self, flight: Sequence[Cell], hit: bool | None, most: int | None) -> Iterator[Evidence]:
        """The alternatives after a shot. `hit` is None where no scream tells, and `most` counts wumpuses."""
        targets = [cell for cell in flight if cell not in self.empty and cell not in self.cleared]
        if hit is False or self.kills == most:
            if not hit and (missed := self.sensing(frozenset(targets), False, only_live=True)):
                yield missed
        elif self.blurred:
            yield self._replace(cleared=self.cleared.union(targets[:1]), blurred=self.blurred.union(targets))
        else:
            yield from self._stopping(targets, hit, most)

    def _stopping(self, targets: list[Cell], hit: bool | None, most: int | None) -> Iterator[Evidence]:
        # With one target or one live wumpus left, no wumpus can hide behind another.
        while len(targets) > 1 and self.kills + 1 != most:
            first, targets = frozenset(targets[:1]), targets[1:]
            yield self._killing(first)
            passed = self.sensing(first, False, only_live=True)
            if passed is None:
                return
            self = passed
        if not hit:
            yield self._replace(cleared=self.cleared.union(targets))
        elif targets:
            yield self._killing(frozenset(targets))

    def _killing(self, area: frozenset[Cell]) -> Evidence:
        return self._replace(needs=self.needs | {area}, cleared=self.cleared | area, kills=self.kills + 1)


def merged(alternatives: Sequence[Evidence]) -> Evidence:
    """What holds in all of them, for when they are too many. It proves less, but nothing false."""
    return Evidence(
        frozenset.intersection(*(each.empty for each in alternatives)),
        frozenset.intersection(*(each.needs for each in alternatives)),
        frozenset.intersection(*(each.cleared | each.empty for each in alternatives)),
        min(each.kills for each in alternatives),
        frozenset().union(*(each.cleared | each.blurred for each in alternatives)),
    )
