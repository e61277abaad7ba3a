"""Random boards. A change to the order of the draws changes every seed's world."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from fogwalk.core.errors import InputError
from fogwalk.core.grid import Cell, Size, distances
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.conflicts import check_room
from fogwalk.wumpus.rules.variant import START, Placement, Thing
from fogwalk.wumpus.rules.world import Board

FAIR_GAP = 1  # the most by which the two players' shortest ways to the paycheck differ on a fair board
FAIR_ATTEMPTS = 2000


def cave_board(random: Random, rules: WumpusRules) -> Board:
    placement = rules.placement
    size = rules.size or _draw_size(random, placement.sizes)
    start = placement.start or random.choice(size.cells())
    placed: dict[Thing, frozenset[Cell]] = {}
    for thing, count, cells in _open_cells(placement, size, start):
        if not placement.shares_freely:
            filled = {
                cell for other in placed if not placement.may_share(thing, other) for cell in placed[other]
            }
            cells = [cell for cell in cells if cell not in filled]
        if count is None:
            chance = rules.chance(thing, size)
            placed[thing] = frozenset([cell for cell in cells if random.random() < chance])
        else:
            placed[thing] = frozenset([random.choice(cells)] if count == 1 else random.sample(cells, count))
    seed = random.getrandbits(32) if rules.movement.wumpus_moves_every else 0
    return Board(
        size, placed["pit"], placed["wumpus"], placed["gold"], None if placement.start else start, seed
    )


def _draw_size(random: Random, sizes: Sequence[tuple[Size, float]]) -> Size:
    if len(sizes) == 1:
        return sizes[0][0]
    return random.choices([size for size, _ in sizes], [weight for _, weight in sizes])[0]


@lru_cache(128)
def _open_cells(placement: Placement, size: Size, start: Cell) -> list[tuple[Thing, int | None, list[Cell]]]:
    """Each thing in the order of placing, with its count and the cells that have room for it."""
    check_room(placement, size)
    cells = size.cells()
    return [
        (thing, placement.count(thing), [c for c in cells if placement.has_room(thing, c, size, start)])
        for thing in placement.order
    ]


def robot_board(random: Random, size: Size, pits: float) -> Board:
    cells = _cells_but(size, START, at_least=2)
    wumpus, gold = random.sample(cells, 2)
    dug = frozenset([cell for cell in cells if wumpus != cell != gold and random.random() < pits])
    return Board(size, dug, wumpus, gold)


def wild_board(random: Random, size: Size, pits: float, doors: Sequence[Cell]) -> Board:
    cells = _cells_but(size, *doors, at_least=1)
    dug = frozenset(cell for cell in cells if random.random() < pits)
    return Board(size, dug, wumpuses=random.choice(cells), golds=random.choice(cells))


def fair_board(random: Random, size: Size, pits: float, doors: Sequence[Cell]) -> Board:
    """The first wild board that is fair."""
    for _ in range(FAIR_ATTEMPTS):
        if is_fair(board := wild_board(random, size, pits, doors), doors):
            return board
    raise InputError(
        f"no fair {size} board turns up with pits at {pits}; try a larger one, fewer pits or --wild"
    )


def is_fair(board: Board, doors: Sequence[Cell]) -> bool:
    """Both starts are quiet, and both players can reach the paycheck in about as many moves."""
    if board.gold is None or board.deadly(board.gold):
        return False
    if any(board.breezy(door) or board.smelly(door) for door in doors):
        return False
    moves = distances([board.gold], lambda cell: board.size.holds(cell) and not board.deadly(cell))
    return all(door in moves for door in doors) and abs(moves[doors[0]] - moves[doors[1]]) <= FAIR_GAP


@lru_cache(32)
def _cells_but(size: Size, *starts: Cell, at_least: int) -> tuple[Cell, ...]:
    cells = tuple(cell for cell in size.cells() if cell not in starts)
    if len(cells) < at_least:
        raise InputError(f"a {size} board has no room for the wumpus and the gold")
    return cells
