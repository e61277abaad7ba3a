"""Cheapest walks, on bitboards. All poses that are equally far away are moved at once."""

from math import inf

import numpy as np

from fogwalk.wumpus.search.bitboards import EAST, NO_CELLS, NORTH, SOUTH, WEST, Array, Row, inlined, lean
from fogwalk.wumpus.search.masks import Layout

Poses = tuple[int, int, int, int]  # a set of cells for each heading

ANY_HEADING = 0b1111

# The poses whose cheapest walk has the same points, and which of them it can end with a turn or a step.
WAVE = np.dtype([("points", "f8"), ("poses", "i8", 4), ("by_turn", "i8", 4), ("by_step", "i8", 4)])


@inlined
def facing(cell: int, heading: int) -> Poses:
    north, east = cell if heading == NORTH else 0, cell if heading == EAST else 0
    return north, east, cell if heading == SOUTH else 0, cell if heading == WEST else 0


@inlined
def turned(poses: Poses) -> Poses:
    upright, level = poses[NORTH] | poses[SOUTH], poses[EAST] | poses[WEST]
    return level, upright, level, upright


@inlined
def stepped(layout: Layout, poses: Poses, start: int, end: int) -> Poses:
    """After a step forward from one of the cells `start` to one of the cells `end`."""
    return (
        (poses[NORTH] & start) << layout.stride & end,
        (poses[EAST] & start) << 1 & layout.east_steps & end,
        (poses[SOUTH] & start) >> layout.stride & end,
        (poses[WEST] & start) >> 1 & layout.west_steps & end,
    )


@inlined
def union(some: Poses, others: Poses) -> Poses:
    return some[0] | others[0], some[1] | others[1], some[2] | others[2], some[3] | others[3]


@inlined
def nearest_entry(
    layout: Layout, poses: Poses, ground: int, targets: int, headings: int
) -> tuple[int, int, int]:
    """The target that takes the fewest actions to enter, the heading of that last step, and the actions.

    The walk stays on `ground`, which must lead to a target. `headings` has a bit for each that is allowed.
    """
    actions = 1
    while True:
        entered = stepped(layout, poses, layout.cells, targets)
        for heading in (WEST, SOUTH, EAST, NORTH):
            if entered[heading] and headings >> heading & 1:
                return entered[heading] & -entered[heading], heading, actions
        poses = union(union(poses, turned(poses)), stepped(layout, poses, layout.cells, ground))
        actions += 1


@inlined
def _poses_in(wave: Row) -> Poses:
    return wave.poses[0], wave.poses[1], wave.poses[2], wave.poses[3]


@lean
def spread(layout: Layout, points: Row, start: Poses, ground: int, pits: int, goal: int, waves: Array) -> int:
    """Fill `waves`, cheapest first, with all poses on the ground or one step off it. Returns their number.

    This is Dijkstra's algorithm for actions with any points. It stops early at a wave that holds the goal.
    `pits` are the cells of the ground that the walker falls into and climbs out of.
    """
    nowhere = (NO_CELLS, NO_CELLS, NO_CELLS, NO_CELLS)
    reached, by_turn, by_step, total, filled = nowhere, start, nowhere, 0.0, 0
    turning = stepping = falling = 0  # for each kind of action, the first wave that has not yet tried it
    while True:
        wave, cells = waves[filled], 0
        for heading in range(4):
            wave.by_turn[heading], wave.by_step[heading] = by_turn[heading], by_step[heading]
            wave.poses[heading] = (by_turn[heading] | by_step[heading]) & ~reached[heading]
            cells |= wave.poses[heading]
        if cells:
            wave.points, reached, filled = total, union(reached, _poses_in(wave)), filled + 1
        waves[filled].points = -inf
        after_turn = waves[turning].points + points.turn
        after_step = waves[stepping].points + points.step
        after_fall = waves[falling].points + points.step + points.fall + points.climb if pits else -inf
        total = max(after_turn, after_step, after_fall)
        if cells & goal or total == -inf:
            return filled
        by_turn = by_step = nowhere
        if after_turn == total:
            by_turn = turned(_poses_in(waves[turning]))
            turning += 1
        if after_step == total:
            by_step = stepped(layout, _poses_in(waves[stepping]), ground, layout.cells & ~pits)
            stepping += 1
        if after_fall == total:
            by_step = union(by_step, stepped(layout, _poses_in(waves[falling]), ground, pits))
            falling += 1
