"""From a family's pattern to a maze that can be solved: the goal, the recharger, and a way through."""

from collections import deque
from collections.abc import Callable
from random import Random
from typing import NamedTuple

from fogwalk.core.grid import Cell, distances, neighbours
from fogwalk.maze.rules.families.growth import recursive_growth
from fogwalk.maze.rules.families.mondrian import frilly_mondrian
from fogwalk.maze.rules.families.noise import circuit_board, nested_squares, pure_random
from fogwalk.maze.rules.families.rooms import PITCH, grid_of_rooms
from fogwalk.maze.rules.families.site import Site

START = (0, 0)
MAX_CELLS_DRAWN = 400_000  # cells drawn in search of a solvable maze, before one is dug through instead


class Family(NamedTuple):
    """`depth` bounds the goal's two coordinates, in fortieths of the way from the start to the far corner."""

    walls: Callable[[Random, Site], set[Cell]]
    depth: tuple[int, int]
    suits: Callable[[float, float], bool] = lambda across, up: True
    pitch: int = 1
    starts_east: float = 0.5

    def goals(self, width: int, height: int, goal_size: int) -> list[Cell]:
        """Every place for the goal room. On a grid too small for the family's habits, the far corner."""
        far_x, far_y = width - goal_size, height - goal_size
        low, high = self.depth
        columns = [x for x in range(0, far_x + 1, self.pitch) if low * far_x <= 40 * x <= high * far_x]
        rows = [y for y in range(0, far_y + 1, self.pitch) if low * far_y <= 40 * y <= high * far_y]
        places = [(x, y) for x in columns for y in rows if self.suits(40 * x / far_x, 40 * y / far_y)]
        return places or [(far_x, far_y)]


def near_the_rim(across: float, up: float) -> bool:
    return 19 * 19 <= (across - 20) * (across - 20) + (up - 20) * (up - 20) <= 26 * 26


FAMILIES = {
    "circuit-board": Family(circuit_board, (24, 38)),
    "grid-of-rooms": Family(grid_of_rooms, (23, 35), pitch=PITCH, starts_east=0.94),
    "nested-squares": Family(nested_squares, (19, 38), lambda across, up: across + up >= 42),
    "recursive-growth": Family(recursive_growth, (17, 40), near_the_rim, starts_east=1.0),
    "pure-random": Family(pure_random, (18, 26)),
    "frilly-mondrian": Family(frilly_mondrian, (40, 40)),
}


def lay_out(
    random: Random, family: Family, width: int, height: int, goal_size: int
) -> tuple[Site, set[Cell]]:
    """A site and its walls, with a way from the start to the goal."""
    goals = family.goals(width, height, goal_size)
    for _ in range(MAX_CELLS_DRAWN // (width * height) + 1):
        site = Site(width, height, random.choice(goals), goal_size)
        walls = family.walls(random, site) - site.goal_room() - {START}
        if site.goal in reachable(site, walls):
            return site, walls
    return site, walls - tunnel(site, walls)


def place_recharger(random: Random, site: Site, walls: set[Cell]) -> Cell | None:
    """Anywhere that can be reached, well away from both the start and the goal."""
    goal_room, scale = site.goal_room(), min(site.width, site.height, 44)
    floor = sorted(reachable(site, walls) - goal_room - {START})
    middle_x, middle_y = (corner + site.goal_size // 2 for corner in site.goal)
    away = [
        (x, y) for x, y in floor if x + y >= scale / 7 and abs(x - middle_x) + abs(y - middle_y) >= scale / 5
    ]
    return random.choice(away or floor) if floor else None


def reachable(site: Site, walls: set[Cell]) -> set[Cell]:
    return set(distances([START], lambda cell: cell not in walls and site.holds(cell)))


def tunnel(site: Site, walls: set[Cell]) -> set[Cell]:
    """The cells of a route from the start to the goal that crosses the fewest walls."""
    came_from, pending = {START: START}, deque([START])
    while site.goal not in came_from:
        cell = pending.popleft()
        for near in filter(site.holds, neighbours(cell)):
            if near not in came_from:
                came_from[near] = cell
                (pending.append if near in walls else pending.appendleft)(near)
    route = [site.goal]
    while route[-1] != START:
        route.append(came_from[route[-1]])
    return set(route)
