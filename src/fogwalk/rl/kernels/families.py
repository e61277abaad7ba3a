"""`maze/rules/families`, draw for draw, with no allocation.

A pattern is drawn into `walls[x, y]`, which has two spare columns and rows, so that the cells just beyond
every edge, -1 among them, can be read as floor.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from fogwalk.core.grid import Size
from fogwalk.maze.rules.families import FAMILIES, growth, rooms
from fogwalk.maze.rules.families.layout import MAX_CELLS_DRAWN
from fogwalk.maze.rules.families.mondrian import HATCH_PITCH, NARROWEST
from fogwalk.rl.kernels.dice import Packed, below, chance, lean
from fogwalk.rl.kernels.games import DX, DY, Array

CIRCUIT_BOARD, GRID_OF_ROOMS, NESTED_SQUARES, RECURSIVE_GROWTH, PURE_RANDOM, FRILLY_MONDRIAN = range(6)
ANY_FAMILY = -1
STARTS_EAST = np.array([family.starts_east for family in FAMILIES.values()])
ROOM_PITCH, GROWTH_PITCH = rooms.PITCH, growth.PITCH
WALL, GOAL = 1, 2  # in a finished maze, where floor is 0
NOWHERE = -999  # the place of a recharger that is not there


class Workshop(NamedTuple):
    room: int  # the side of the goal
    goals: Array  # the places for it, family by family
    firsts: Array  # where each family's places begin
    walls: Array
    marks: Array  # these three are room to work in
    table: Array
    times: Array


def workshop(size: Size, room: int) -> Workshop:
    goals = [family.goals(*size, room) for family in FAMILIES.values()]
    firsts = np.cumsum([0, *map(len, goals)])
    walls, marks = np.zeros((2, size.width + 2, size.height + 2), np.uint8)
    table = np.zeros((2 * walls.size, 5), np.int64)
    return Workshop(room, np.concatenate(goals), firsts, walls, marks, table, np.zeros(len(table)))


@lean
def generate_mazes(games: Packed, mazes: Packed, grids: Array, wanted: int, shop: Workshop) -> None:
    room, goals, firsts, walls, marks, table, _ = shop
    width, height = _size(walls)
    for row in range(len(games)):
        game, maze = games[row], mazes[row]
        if not game.due:
            continue
        family = below(game, len(STARTS_EAST)) if wanted == ANY_FAMILY else wanted
        goal_x = goal_y = 0
        for _ in range(MAX_CELLS_DRAWN // (width * height) + 1):
            place = firsts[family] + below(game, firsts[family + 1] - firsts[family])
            goal_x, goal_y = goals[place, 0], goals[place, 1]
            _draw(game, family, goal_x, goal_y, shop)
            walls[0, 0] = walls[goal_x : goal_x + room, goal_y : goal_y + room] = 0
            _flood(walls, marks, table)
            if marks[goal_x, goal_y]:
                break
        if not marks[goal_x, goal_y]:
            _tunnel(goal_x, goal_y, walls, marks, table)
            _flood(walls, marks, table)
        walls[goal_x : goal_x + room, goal_y : goal_y + room] = GOAL
        _place_recharger(game, maze, goal_x + room // 2, goal_y + room // 2, walls, marks, table)
        maze.goal_x, maze.goal_y = goal_x + (room - 1) / 2, goal_y + (room - 1) / 2
        _mirror(game, maze, STARTS_EAST[family], walls, grids[row])


@lean
def _size(walls: Array) -> tuple[int, int]:
    return walls.shape[0] - 2, walls.shape[1] - 2


@lean
def _holds(walls: Array, x: int, y: int) -> bool:
    return bool(0 <= x < walls.shape[0] - 2 and 0 <= y < walls.shape[1] - 2)


@lean
def _draw(game: Packed, family: int, x: int, y: int, shop: Workshop) -> None:
    room, _, _, walls, marks, table, times = shop
    walls[:] = marks[:] = 0
    if family == CIRCUIT_BOARD:
        _circuit_board(game, walls, table)
    elif family == GRID_OF_ROOMS:
        _grid_of_rooms(game, x, y, room, walls, table)
    elif family == RECURSIVE_GROWTH:
        _recursive_growth(game, x, y, room, walls, table, times)
    elif family == FRILLY_MONDRIAN:
        _frilly_mondrian(game, walls, marks, table)
    else:
        _noise(game, family == NESTED_SQUARES, walls)


@lean
def _flood(walls: Array, reached: Array, stack: Array) -> None:
    reached[:] = 0
    reached[0, 0], stack[0, 0], stack[0, 1], pending = 1, 0, 0, 1
    while pending:
        pending -= 1
        from_x, from_y = stack[pending, 0], stack[pending, 1]
        for way in range(4):
            x, y = from_x + DX[way], from_y + DY[way]
            # No branch here, as a processor could foresee none.
            fresh = _holds(walls, x, y) & (walls[x, y] | reached[x, y] == 0)
            reached[x, y] |= fresh
            stack[pending, 0], stack[pending, 1] = x, y
            pending += fresh


@lean
def _tunnel(x: int, y: int, walls: Array, came_by: Array, queue: Array) -> None:
    """Dig from (x, y) back to the start. The queue grows both ways from the middle."""
    came_by[:] = 0
    head, tail = walls.size, walls.size + 1
    came_by[0, 0], queue[head, 0], queue[head, 1] = 1, 0, 0
    while not came_by[x, y]:
        from_x, from_y = queue[head, 0], queue[head, 1]
        head += 1
        for way in range(4):
            near_x, near_y = from_x + DX[way], from_y + DY[way]
            if _holds(walls, near_x, near_y) and not came_by[near_x, near_y]:
                came_by[near_x, near_y] = way + 1
                place, head, tail = (
                    (tail, head, tail + 1) if walls[near_x, near_y] else (head - 1, head - 1, tail)
                )
                queue[place, 0], queue[place, 1] = near_x, near_y
    while x or y:
        walls[x, y], way = 0, came_by[x, y] - 1
        x, y = x - DX[way], y - DY[way]


@lean
def _place_recharger(
    game: Packed, maze: Packed, middle_x: int, middle_y: int, walls: Array, reached: Array, places: Array
) -> None:
    width, height = _size(walls)
    maze.recharger_x = maze.recharger_y = NOWHERE
    for scale in (min(width, height, 44), 0):  # well away if that can be, or else anywhere
        count = 0
        for x in range(width):
            for y in range(x == 0, height):
                away = (7 * (x + y) >= scale) & (5 * (abs(x - middle_x) + abs(y - middle_y)) >= scale)
                places[count, 0], places[count, 1] = x, y
                count += away & (reached[x, y] == 1) & (walls[x, y] != GOAL)
        if count:
            place = below(game, count)
            maze.recharger_x, maze.recharger_y = places[place, 0], places[place, 1]
            return


@lean
def _mirror(game: Packed, maze: Packed, starts_east: float, walls: Array, grid: Array) -> None:
    width, height = _size(walls)
    east, north, across = chance(game) < starts_east, chance(game) < 0.5, chance(game) < starts_east
    maze.width, maze.height, maze.heading = width, height, 1 + 2 * east if across else 2 * north
    maze.start_x, maze.start_y = east * (width - 1), north * (height - 1)
    maze.goal_x, maze.goal_y = abs(maze.start_x - maze.goal_x), abs(maze.start_y - maze.goal_y)
    if maze.recharger_x != NOWHERE:
        maze.recharger_x = abs(maze.start_x - maze.recharger_x)
        maze.recharger_y = abs(maze.start_y - maze.recharger_y)
    grid[:] = WALL
    for y in range(height):
        for x in range(width):
            grid[y + 1, x + 1] = walls[abs(maze.start_x - x), abs(maze.start_y - y)]


@lean
def _circuit_board(game: Packed, walls: Array, links: Array) -> None:
    width, height = _size(walls)
    shift_x, shift_y, count = int(chance(game) * 2), int(chance(game) * 2), 0
    for x in range(width):
        for y in range(height):
            walls[x, y] = x % 2 == shift_x and y % 2 == shift_y
            links[count, 0], links[count, 1] = x, y
            count += (x % 2 == shift_x) != (y % 2 == shift_y)
    for _ in range(count * 31 // 60):
        link = below(game, count)
        walls[links[link, 0], links[link, 1]] = WALL


@lean
def _noise(game: Packed, squares: bool, walls: Array) -> None:
    """Nested Squares, or else Pure Random."""
    width, height = _size(walls)
    span = min(width, height)
    for x in range(width):
        for y in range(height):
            if squares:
                odds = 0.94 if min(x, y, width - 1 - x, height - 1 - y) % 2 else 0.03
            else:
                diameter = sqrt((2 * x + 1 - width) ** 2 + (2 * y + 1 - height) ** 2)
                odds = 0.8 if span / 2 <= diameter < span / 2 + 2 else 0.4
                odds = 0.0 if span - 1 <= diameter < span + 1.5 else odds
            walls[x, y] = chance(game) < odds


@lean
def _grid_of_rooms(
    game: Packed, goal_x: int, goal_y: int, goal_size: int, walls: Array, table: Array
) -> None:
    """Each row of the table is a partition: its axis, line, room and shift."""
    width, height = _size(walls)
    counts, count = (width // ROOM_PITCH + 1, height // ROOM_PITCH + 1), 0
    for axis in range(2):
        for line in range(counts[axis] - 1):
            for room in range(counts[1 - axis]):
                table[count, 0], table[count, 1], table[count, 2], table[count, 3] = axis, line, room, 0
                count += 1
    for drawn in range(count * 7 // 18):  # all are drawn before any is shifted
        table[drawn, 4] = below(game, count)
    for drawn in range(count * 7 // 18):
        wall = table[drawn, 4]
        axis, line, room = table[wall, 0], table[wall, 1], table[wall, 2]
        free = True
        for step in (-1, 1):
            x, y = _on_partition(table[wall], 1, step)
            free &= not (0 <= x - goal_x < goal_size and 0 <= y - goal_y < goal_size)
            free &= not _is_shifted(table, counts, axis, line + step, room)
        for corner in range(4):
            free &= not _is_shifted(table, counts, 1 - axis, room - corner // 2, line + corner % 2)
        if free:
            table[wall, 3] = 2 * int(chance(game) * 2) - 1
    for wall in range(count):
        others = counts[1 - table[wall, 0]]
        off_centre = abs(2 * table[wall, 2] + 1 - others) / max(others - 1, 1)
        door = 1 + int(chance(game) * 2) if chance(game) < 0.5 + 0.31 * off_centre else ROOM_PITCH
        for along in range(-1, ROOM_PITCH):
            x, y = _on_partition(table[wall], along, table[wall, 3])
            if _holds(walls, x, y):
                walls[x, y] = along != door


@lean
def _on_partition(partition: Array, along: int, shift: int) -> tuple[int, int]:
    x, y = ROOM_PITCH * partition[1] + ROOM_PITCH - 1 + shift, ROOM_PITCH * partition[2] + along
    return (y, x) if partition[0] else (x, y)


@lean
def _is_shifted(partitions: Array, counts: tuple[int, int], axis: int, line: int, room: int) -> bool:
    if not (0 <= line < counts[axis] - 1 and 0 <= room < counts[1 - axis]):
        return False
    return bool(partitions[axis * (counts[0] - 1) * counts[1] + line * counts[1 - axis] + room, 3])


@lean
def _recursive_growth(
    game: Packed, goal_x: int, goal_y: int, room: int, walls: Array, tips: Array, times: Array
) -> None:
    """A tip is a cell and a way. There are few at a time, so the next is found by looking at all."""
    width, height = _size(walls)
    upright, level = 2 * ((width - 1) // GROWTH_PITCH), 2 * ((height - 1) // GROWTH_PITCH)
    count = (upright + level) * 2 // 7
    for tip in range(count):
        root = below(game, upright + level)
        line, far = (root - upright * (root >= upright)) // 2 * GROWTH_PITCH + GROWTH_PITCH - 1, root % 2
        if root < upright:
            tips[tip, 0], tips[tip, 1], tips[tip, 2] = line, far * (height - 1), 2 * far
        else:
            tips[tip, 0], tips[tip, 1], tips[tip, 2] = far * (width - 1), line, 1 + 2 * far
    for tip in range(count):
        times[tip] = 3 * chance(game)
    while count:
        first, time = 0, times[0]
        for tip in range(count):
            if times[tip] < time:
                first, time = tip, times[tip]
        x, y, way = tips[first, 0], tips[first, 1], tips[first, 2]
        dx, dy, count = DX[way], DY[way], count - 1
        times[first] = times[count]
        tips[first, 0], tips[first, 1], tips[first, 2] = tips[count, 0], tips[count, 1], tips[count, 2]
        if not _holds(walls, x + dx, y + dy):
            continue
        in_the_way = 0
        for far in range(2):
            in_the_way += 0 <= x + far * dx - goal_x < room and 0 <= y + far * dy - goal_y < room
        for side in range(-1, 2):
            in_the_way += walls[x + side * dy, y + side * dx] + walls[x + dx + side * dy, y + dy + side * dx]
        if in_the_way:
            continue
        walls[x, y] = WALL
        for shoot in range(3 if x % GROWTH_PITCH == y % GROWTH_PITCH == GROWTH_PITCH - 1 else 1):
            towards = (way, way ^ 1, way ^ 3)[shoot]  # on, then along (dy, dx), then its opposite
            times[count] = time + 1.3 + 0.5 * chance(game) if shoot else time + 0.6 + 0.8 * chance(game)
            tips[count, 0], tips[count, 1], tips[count, 2] = x + DX[towards], y + DY[towards], towards
            count += 1


@lean
def _frilly_mondrian(game: Packed, walls: Array, doorsteps: Array, stack: Array) -> None:
    """A rectangle is its span along the axis to be cut, its span across that, and whether that axis is x."""
    stack[0, 0], stack[0, 2], stack[0, 4], pending = 0, 0, True, 1
    stack[0, 1], stack[0, 3] = _size(walls)
    while pending:
        pending -= 1
        start, stop, low, high = stack[pending, 0], stack[pending, 1], stack[pending, 2], stack[pending, 3]
        upright, free = stack[pending, 4], 0
        for at in range(start + NARROWEST, stop - NARROWEST):
            ends = doorsteps[_turned(at, low, upright)] + doorsteps[_turned(at, high - 1, upright)]
            stack[pending + free, 0] = at
            free += not ends and high - low > 2 * NARROWEST
        if not free:
            _hatch(game, _turned(start, low, upright), _turned(stop, high, upright), walls, doorsteps)
            continue
        at = stack[pending + below(game, free), 0]
        door = low + below(game, high - low)
        for along in range(low, high):
            walls[_turned(at, along, upright)] = along != door
        doorsteps[_turned(at - 1, door, upright)] = doorsteps[_turned(at + 1, door, upright)] = 1
        for side in range(2):
            stack[pending, 0], stack[pending, 1], stack[pending, 4] = low, high, not upright
            stack[pending, 2], stack[pending, 3] = at + 1 if side else start, stop if side else at
            pending += 1


@lean
def _turned(along: int, across: int, upright: int) -> tuple[int, int]:
    return (along, across) if upright else (across, along)


@lean
def _hatch(
    game: Packed, corner: tuple[int, int], beyond: tuple[int, int], walls: Array, doorsteps: Array
) -> None:
    (left, bottom), (right, top) = corner, beyond
    slope, phase = 2 * int(chance(game) * 2) - 1, int(chance(game) * HATCH_PITCH)
    for x in range(left, right):
        for y in range(bottom, top):
            begins_here = x == left or not bottom <= y + slope < top
            if begins_here and (x + slope * y) % HATCH_PITCH == phase:
                length, has_gap = min(right - x, y - bottom + 1 if slope > 0 else top - y), False
                for n in range(length):
                    walls[x + n, y - slope * n] = not doorsteps[x + n, y - slope * n]
                    has_gap |= doorsteps[x + n, y - slope * n] > 0
                if length > 1 and not has_gap:
                    gap = below(game, length)
                    walls[x + gap, y - slope * gap] = 0
