"""Our own versions of the six maze families of the AMazeBot contest."""

from random import Random

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.grid import EAST, NORTH, SOUTH, WEST, Cell, Size
from fogwalk.maze.rules.families.layout import FAMILIES, START, lay_out, place_recharger
from fogwalk.maze.rules.world import Maze

__all__ = ["FAMILIES", "draw_maze"]


def draw_maze(random: Random, size: Size, room_side: int, family: str | None = None) -> Maze:
    """A solvable maze of the given family, or of any. It is laid out from (0, 0), then mirrored at random."""
    if family is not None and family not in FAMILIES:
        raise InputError(unknown("maze family", family, list(FAMILIES)))
    if min(size) <= room_side:
        least = room_side + 1
        raise InputError(
            f"a maze with a {room_side}x{room_side} goal is at least {least}x{least}, not {size}"
        )
    kind = FAMILIES[family or random.choice(list(FAMILIES))]
    site, walls = lay_out(random, kind, size.width, size.height, room_side)
    recharger = place_recharger(random, site, walls)
    east, north = random.random() < kind.starts_east, random.random() < 0.5
    faces_across = random.random() < kind.starts_east  # the families that start in the east also face west
    heading = (WEST if east else EAST) if faces_across else (SOUTH if north else NORTH)

    def mirror(cell: Cell) -> Cell:
        return size.width - 1 - cell[0] if east else cell[0], size.height - 1 - cell[1] if north else cell[1]

    rows = [[mirror(cell) in walls for cell in row] for row in reversed(size.rows())]
    goal = map(mirror, site.goal_room())
    return Maze.of_blocks(rows, mirror(START), goal, heading, recharger and mirror(recharger))
