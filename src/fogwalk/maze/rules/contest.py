"""Micromouse mazes that keep the contest's rules.

The start is in a corner with walls on three sides, the goal is a hollow room in the middle with one door,
every post outside it holds a wall, there are several routes, and no wall follower can get there.
"""

from collections.abc import Iterator
from random import Random

from fogwalk.core.errors import InputError
from fogwalk.core.grid import EAST, HEADINGS, NORTH, Cell, Heading, Size, distances
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling
from fogwalk.maze.rules.world import Maze, centre

START: Cell = (0, 0)
MIN_SIDE = 5  # room for the start's corner and a way round the goal
STRAIGHTNESS = 0.4  # the chance that a corridor carries straight on where it can
LOOPS = 0.03  # extra openings per cell

Edge = tuple[Cell, Heading]


def contest_maze(random: Random, size: Size) -> Maze:
    if min(size) < MIN_SIDE:
        raise InputError(f"a contest maze is at least {MIN_SIDE}x{MIN_SIDE}, not {size}")
    tiling, goal = Tiling(size, thin=True), centre(size)
    sides = [(cell, way) for cell in sorted(goal) for way in HEADINGS]
    while True:
        tiles = tiling.blank(WALL)
        for edge in (
            *(side for side in sides if side[1].ahead(side[0]) in goal),
            *_corridors(random, size, goal),
        ):
            tiles[tiling.gate(*edge)] = OPEN
        if _add_loops(random, tiling, tiles, goal):
            break
    closed = Maze(tiling, bytes(tiles), START, goal).as_blocks()
    far = distances([START], closed.is_floor)
    _, door = max((far.get(way.ahead((2 * x, 2 * y), 2), 0), ((x, y), way)) for (x, y), way in sides)
    tiles[tiling.gate(*door)] = OPEN  # as far from the start as can be, since contests are meant to be hard
    return Maze(tiling, bytes(tiles), START, goal)


def _corridors(random: Random, size: Size, goal: frozenset[Cell]) -> Iterator[Edge]:
    """A tree through every cell outside the goal, dug depth first."""
    yield START, NORTH
    dug, stack = {*goal, START, NORTH.ahead(START)}, [(NORTH.ahead(START), NORTH)]
    while stack:
        cell, heading = stack[-1]
        ways = [way for way in HEADINGS if size.holds(way.ahead(cell)) and way.ahead(cell) not in dug]
        if not ways:
            stack.pop()
            continue
        way = heading if heading in ways and random.random() < STRAIGHTNESS else random.choice(ways)
        yield cell, way
        dug.add(way.ahead(cell))
        stack.append((way.ahead(cell), way))


def _add_loops(random: Random, tiling: Tiling, tiles: bytearray, goal: frozenset[Cell]) -> bool:
    """Take out some walls, and cut the goal's walls off from the border; whether that could be done."""
    size, sides = tiling.size, list(tiling.offsets.values())
    fixed = {tiling.gate(cell, way) for cell in (START, *goal) for way in HEADINGS}
    edges = [(cell, way) for cell in size.cells() for way in (NORTH, EAST) if size.holds(way.ahead(cell))]
    posts = {tiling.gate(cell, way): tiling.offsets[way.left] for cell, way in edges}

    def take_out(wall: int) -> bool:
        """Open a wall, unless it is fixed or the last at either of its posts."""
        if wall in fixed or tiles[wall] == OPEN:
            return False
        ends = wall + posts[wall], wall - posts[wall]
        if any(
            sum(post + side not in posts or tiles[post + side] == WALL for side in sides) < 2 for post in ends
        ):
            return False
        tiles[wall] = OPEN
        return True

    walls = list(posts)
    random.shuffle(walls)
    wanted = max(1, round(LOOPS * size.width * size.height))
    for wall in walls:
        if wanted > 0 and take_out(wall):
            wanted -= 1
    corner = tiling.index(min(goal)) - tiling.stride - 1
    while tie := _tie_to_border(tiling, tiles, corner):
        ties = [wall for wall in tie if wall in posts]
        random.shuffle(ties)
        if not any(map(take_out, ties)):
            return False
    return True


def _tie_to_border(tiling: Tiling, tiles: bytearray, post: int) -> list[int]:
    """An unbroken line of wall tiles from a post to the border, if there is one."""
    came_from, stack = {post: post}, [post]
    while stack:
        tile = stack.pop()
        row, column = divmod(tile, tiling.stride)
        if row in (0, tiling.rows - 1) or column in (0, tiling.stride - 1):
            line = [tile]
            while line[-1] != post:
                line.append(came_from[line[-1]])
            return line
        for near in (tile + side for side in tiling.offsets.values()):
            if tiles[near] == WALL and near not in came_from:
                came_from[near] = tile
                stack.append(near)
    return []
