"""What is believed before any percept: the odds by which the rules' generator makes its boards."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from fogwalk.core.grid import Size, manhattan
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.odds.pits import TINY

USUAL = Size(4, 4)
RARE = 1e-5  # where the size is hidden, the weight of any board at all; it halves with each step from 4x4
HORIZON = 10  # longer sides than this are weighed once the player is within SIGHT of them
SIGHT = 4


class SizeGroup(NamedTuple):
    """Sizes that are alike as far as the player can see."""

    board: Size  # the part in view
    pitted: Size  # the part of that where pits are dug
    sizes: tuple[tuple[Size, float], ...]


class Prior(NamedTuple):
    pits: float
    wumpus: float = 1  # the chance that there is one
    gold: float = 1
    doors: int = 0  # how many cells the generator leaves empty
    sizes: tuple[tuple[Size, float], ...] = ()  # those that the generator makes, with their weights
    pits_in_square: bool = False
    horizon: int = 0  # the longest side that is weighed; 0 where the size is told

    def lenient(self) -> "Prior":
        """The same, with the least weight on what only a board made by hand can be."""
        return self._replace(
            pits=min(max(self.pits, TINY), 1 - TINY),
            wumpus=min(self.wumpus, 1 - TINY),
            gold=min(self.gold, 1 - TINY),
            pits_in_square=self.pits_in_square and self.horizon > 0,  # hidden sizes allow for any pits
        )

    def layouts(self, least: Size, bounds: Size) -> list[SizeGroup]:
        if not self.horizon:
            pitted = Size(min(bounds), min(bounds)) if self.pits_in_square else bounds
            return [SizeGroup(bounds, pitted, ((bounds, 1),))]
        return _hidden_layouts(least, bounds, self.sizes, self.pits_in_square, self.horizon)


def prior_of(knowledge: Knowledge) -> Prior:
    rules = knowledge.rules
    longest = max(max(size) for size, _ in rules.placement.sizes)
    return Prior(
        rules.pits,
        gold=1 - TINY if rules.MAX_PLAYERS > 1 else 1,  # the rival may have been there first
        doors=len(rules.doors(knowledge.bounds)),
        sizes=rules.placement.sizes,
        pits_in_square=rules.placement.pits_in_square,
        horizon=0 if knowledge.size else max(HORIZON, max(knowledge.least) + SIGHT, longest),
    )


def view_of(least: Size, bounds: Size) -> Size:
    """As far as the player has been and one cell more, and no less than the usual board."""
    return _overlap(bounds, Size(max(least.width + 1, USUAL.width), max(least.height + 1, USUAL.height)))


@lru_cache(maxsize=2**10)
def _hidden_layouts(
    least: Size, bounds: Size, sizes: tuple[tuple[Size, float], ...], pits_in_square: bool, horizon: int
) -> list[SizeGroup]:
    view, largest = view_of(least, bounds), _overlap(bounds, Size(horizon, horizon))
    usual = dict(sizes)
    groups = defaultdict(list)
    for width in range(least.width, largest.width + 1):
        for height in range(least.height, largest.height + 1):
            size = Size(width, height)
            board = _overlap(size, view)
            if size in usual:
                pitted = Size(min(size), min(size)) if pits_in_square else size
                groups[board, _overlap(pitted, view)].append((size, usual[size]))
            groups[board, board].append((size, RARE / 2 ** manhattan(size, USUAL)))
    return [SizeGroup(*parts, tuple(sizes)) for parts, sizes in groups.items()]


def _overlap(a: Size, b: Size) -> Size:
    return Size(min(a.width, b.width), min(a.height, b.height))
