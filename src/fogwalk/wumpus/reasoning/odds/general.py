"""The cases of a belief under any rules: one for each size that the board can have."""

from collections.abc import Iterator
from math import log
from typing import NamedTuple

from fogwalk.core.grid import Cell, Size, manhattan
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.odds.cases import Case
from fogwalk.wumpus.reasoning.worlds import SPARE, Scope, Weighing


class FullOdds(NamedTuple):
    """`Odds`, and two more that differ from `death` only under some rules."""

    pit: float
    wumpus: float
    gold: float
    death: float
    wall: float
    live_wumpus: float
    danger: float


class GeneralPrior(NamedTuple):
    sizes: tuple[tuple[Size, float], ...]
    scope: Scope


def general_priors(knowledge: Knowledge) -> Iterator[GeneralPrior]:
    """The generator's own, and then ones that allow for more and more that it would not make."""
    usual = ((knowledge.size, 1.0),) if knowledge.size else knowledge.rules.placement.sizes
    yield GeneralPrior(usual, "generated")
    if knowledge.size is None:
        least = knowledge.least
        widths, heights = (range(side, max(side, 4) + SPARE + 1) for side in least)
        sizes = (Size(width, height) for width in widths for height in heights)
        usual = tuple((size, 0.5 ** manhattan(size, usual[0][0])) for size in sizes)
        yield GeneralPrior(usual, "generated")
    yield GeneralPrior(usual, "lenient")


def general_cases(knowledge: Knowledge, prior: GeneralPrior) -> list[Case]:
    found = []
    for size, weight in prior.sizes:
        if knowledge.fits(size) and (
            weighing := knowledge.worlds(size).weigh(prior.scope, knowledge.move_is_due)
        ):
            starts = 1 if knowledge.rules.placement.start else size.width * size.height
            found.append(_case(knowledge, size, log(weight / starts), weighing))
    return found


def _case(knowledge: Knowledge, size: Size, log_prior: float, weighing: Weighing) -> Case:
    pit_kills = knowledge.rules.movement.pit_kills

    def odds(cell: Cell) -> FullOdds:
        if not size.holds(cell):
            return FullOdds(0, 0, 0, 0, 1, 0, 0)
        pit, wumpus, gold, live, attack, danger = weighing.chances(cell)
        return FullOdds(pit, wumpus, gold, danger if pit_kills else attack, 0, live, danger)

    return Case(log_prior + weighing.log_weight, odds, [(size, 1)], weighing.is_estimate)
