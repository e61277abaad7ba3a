"""A board that gives the same readings as the real one, which the advisor never sees."""

from fogwalk.core.grid import Cell
from fogwalk.wumpus.reasoning.facts import Facts
from fogwalk.wumpus.rules.world import Board


def stand_in(facts: Facts) -> Board | None:
    """A board with the gold and little else beyond what was sensed; None if no board fits."""
    for wumpus, sensed_gold in facts.placements():
        hiding_places = filter(facts.gold.allows, reversed(facts.bounds.cells()))
        for gold in [sensed_gold] if sensed_gold else hiding_places:
            if gold != wumpus and (pits := _pits(facts, {wumpus, gold})) is not None:
                return Board(facts.bounds, pits, wumpus, gold)
    return None


def _pits(facts: Facts, taken: set[Cell | None]) -> frozenset[Cell] | None:
    pits: set[Cell] = set()
    for suspects in sorted((set(facts.suspects(breeze)) - taken for breeze in facts.breezes), key=len):
        if not suspects:
            return None
        if pits.isdisjoint(suspects):
            pits.add(max(suspects))
    return frozenset(pits)
