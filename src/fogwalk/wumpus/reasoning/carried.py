"""What a belief carries forward from step to step, so that it reads each clue only once.

These values never change. `given` returns another, so copies of some facts can share them.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.reasoning.masks import mask_of
from fogwalk.wumpus.reasoning.tangles import Need, essential

if TYPE_CHECKING:
    from fogwalk.wumpus.reasoning.facts import Clue


class Places(NamedTuple):
    """For each thing, a mask of the cells that no clue keeps it out of."""

    pit: int = -1  # which has every bit set
    wumpus: int = -1
    gold: int = -1
    clue_count: int = 0

    def given(self, clues: Sequence[Clue], size: Size, is_simple: bool) -> Places:
        """With `is_simple` there is one wumpus and one gold, so each is near wherever it was sensed."""
        masks = {"pit": self.pit, "wumpus": self.wumpus, "gold": self.gold}
        for clue in clues:
            if not clue.present and clue.sense != "shot":
                masks[clue.thing] &= ~mask_of(size, clue.area)
            elif clue.present and clue.thing != "pit" and is_simple:
                masks[clue.thing] &= mask_of(size, clue.area)
        return Places(**masks, clue_count=self.clue_count + len(clues))


class PitNeeds(NamedTuple):
    """What the breezes still ask for. A pit that is certain is one need, however many breezes it causes."""

    bounds: Size
    needs: frozenset[Need] = frozenset()
    suspects: frozenset[Cell] = frozenset()  # the cells of all the needs
    breeze_count: int = 0

    def given(self, breezes: Sequence[Clue], pit_free: set[Cell], bounds: Size) -> PitNeeds:
        """`breezes` are the new ones, and `pit_free` is every cell that is known to have no pit."""
        if not breezes and bounds == self.bounds and pit_free.isdisjoint(self.suspects):
            return self
        areas = [*self.needs, *(breeze.area for breeze in breezes)]
        suspects = frozenset(filter(bounds.holds, frozenset().union(*areas) - pit_free))
        needs = frozenset(essential([area & suspects for area in areas]))
        return PitNeeds(bounds, needs, frozenset().union(*needs), self.breeze_count + len(breezes))
