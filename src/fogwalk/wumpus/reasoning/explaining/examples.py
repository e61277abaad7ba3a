"""A whole world that fits all that a player has sensed, as an example or a counter-example."""

from collections.abc import Iterator, Sequence
from typing import Literal

from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.reasoning.facts import Clue, Sense
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.worlds import SPARE, PossibleWorlds, Scope
from fogwalk.wumpus.rules.variant import THINGS, Thing
from fogwalk.wumpus.rules.world import Board

Feature = Literal["pit", "wumpus", "live wumpus", "gold", "wall"]


def can_be(knowledge: Knowledge, cell: Cell, feature: Feature, present: bool) -> bool:
    """Whether the cell has (or lacks) this in some world that the rules can make and that fits the percepts.

    "wumpus" and "gold" count when killed or taken too. "wall" means that the board ends short of the cell.
    Where the percepts prove that the world came from a file, all worlds that the rules allow are counted.
    """
    return next(_fitting(knowledge, cell, feature, present), None) is not None


def example_world(knowledge: Knowledge, cell: Cell, feature: Feature, present: bool) -> Board | None:
    """Such a world, with no more things in it than it needs. None if there is none.

    Moving wumpuses are shown where they are now, so that world is a picture and cannot be replayed.
    """
    worlds, scope = next(_fitting(knowledge, cell, feature, present), (None, None))
    if worlds is None or scope is None:
        return None
    placed: dict[Thing, set[Cell]] = {thing: set() for thing in THINGS}
    for thing in THINGS:
        worlds = _decide(worlds, scope, thing, worlds.size.cells(), placed[thing])
    start = None if knowledge.rules.placement.start else knowledge.start
    pits, wumpuses, golds = (frozenset(placed[thing]) for thing in THINGS)
    return Board(worlds.size, pits, wumpuses, golds, start)


def _fitting(
    knowledge: Knowledge, cell: Cell, feature: Feature, present: bool
) -> Iterator[tuple[PossibleWorlds, Scope]]:
    knowledge = knowledge.settled()
    sizes = _sizes(knowledge, cell)
    is_generated = any(knowledge.worlds(size).weigh("generated") for size in sizes)
    scope: Scope = "generated" if is_generated else "logic"
    for size in sizes:
        supposed = _supposing(knowledge, size, cell, feature, present)
        if supposed is not None and (worlds := knowledge.worlds(size).given(supposed)).weigh(scope):
            yield worlds, scope


def _supposing(
    knowledge: Knowledge, size: Size, cell: Cell, feature: Feature, present: bool
) -> list[Clue] | None:
    """The clues that say so, or None if it cannot be so at this size."""
    if feature == "wall":
        return [] if size.holds(cell) != present else None
    if feature != "live wumpus":
        return [_suppose(feature, [cell], present)]
    if knowledge.is_simple and (knowledge.screamed or cell == knowledge.aim):
        return None if present else []
    return [_suppose("wumpus", [cell], present, "guess")]


def _sizes(knowledge: Knowledge, cell: Cell) -> list[Size]:
    """Those that hold the cell come first, and among them the usual ones and then the small ones."""
    if knowledge.size:
        return [knowledge.size]
    least = knowledge.least
    usual = [size for size, _ in knowledge.rules.placement.sizes]
    sides = [
        {*range(least[axis], least[axis] + SPARE + 1), cell[axis] + 1, *(size[axis] for size in usual)}
        for axis in (0, 1)
    ]
    sizes = [Size(width, height) for width in sides[0] for height in sides[1] if width * height > 1]
    fitting = (size for size in sizes if knowledge.fits(size))
    return sorted(
        fitting, key=lambda size: (not size.holds(cell), size not in usual, size.width * size.height, size)
    )


def _decide(
    worlds: PossibleWorlds, scope: Scope, thing: Thing, cells: Sequence[Cell], placed: set[Cell]
) -> PossibleWorlds:
    """Leave all these cells without the thing if that fits. If not, decide each half of them in turn."""
    without = worlds.given([_suppose(thing, cells, False)])
    if without.weigh(scope):
        return without
    if len(cells) == 1:
        placed.update(cells)
        return worlds.given([_suppose(thing, cells, True)])
    half = len(cells) // 2
    return _decide(_decide(worlds, scope, thing, cells[:half], placed), scope, thing, cells[half:], placed)


def _suppose(thing: Thing, cells: Sequence[Cell], present: bool, sense: Sense = "example") -> Clue:
    return Clue(sense, cells[0], present, thing, frozenset(cells))
