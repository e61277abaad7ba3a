"""Grid of Rooms: rooms five cells apart, whose walls may have a door and may stand a cell off line."""

from random import Random
from typing import NamedTuple

from fogwalk.core.grid import Cell
from fogwalk.maze.rules.families.site import Site

PITCH = 5


class Partition(NamedTuple):
    """The wall between two rooms. It is after room `line` along `axis`, and beside room `room` across it."""

    axis: int
    line: int
    room: int

    def cell(self, along: int, shift: int = 0) -> Cell:
        """`along` is 0 to 3 between the two posts, which are -1 and 4."""
        cell = PITCH * self.line + PITCH - 1 + shift, PITCH * self.room + along
        return cell if self.axis == 0 else (cell[1], cell[0])

    def rivals(self) -> list["Partition"]:
        """The other walls of its two rooms: of any room's walls, at most one is shifted."""
        axis, line, room = self
        facing = [Partition(axis, line + step, room) for step in (-1, 1)]
        return facing + [Partition(1 - axis, room - a, line + b) for a in (0, 1) for b in (0, 1)]


def grid_of_rooms(random: Random, site: Site) -> set[Cell]:
    rooms = site.width // PITCH + 1, site.height // PITCH + 1
    partitions = [
        Partition(axis, line, room)
        for axis in (0, 1)
        for line in range(rooms[axis] - 1)
        for room in range(rooms[1 - axis])
    ]
    shifts = choose_shifts(random, partitions, site)
    walls: set[Cell] = set()
    for wall in partitions:
        shift = shifts.get(wall, 0)
        walls.update(wall.cell(along, shift) for along in range(-1, PITCH))
        off_centre = abs(2 * wall.room + 1 - rooms[1 - wall.axis]) / max(rooms[1 - wall.axis] - 1, 1)
        if random.random() < 0.5 + 0.31 * off_centre:
            walls.remove(wall.cell(random.choice((1, 2)), shift))
    return set(filter(site.holds, walls))


def choose_shifts(random: Random, partitions: list[Partition], site: Site) -> dict[Partition, int]:
    shifts: dict[Partition, int] = {}
    goal_room = site.goal_room()
    for wall in random.choices(partitions, k=len(partitions) * 7 // 18):
        bounds_goal = wall.cell(1, -1) in goal_room or wall.cell(1, 1) in goal_room
        if not bounds_goal and not any(rival in shifts for rival in wall.rivals()):
            shifts[wall] = random.choice((-1, 1))
    return shifts
