"""A rule set's motions, laid out as flat arrays for the search.

A *state* is a tile and a facing, numbered `tile * facings + facing`. A *ray* is one direction of travel, or
one turn. It has a move for each length, shortest first, so the search can stop at the first wall.
"""

from __future__ import annotations

from array import array
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from fogwalk.maze.rules.costs import Costs, Motion
from fogwalk.maze.rules.tiles import Tiling

NO_MOVE = Motion("", 0)  # stands in for a length that a ray lacks


class Graph(NamedTuple):
    facings: int  # 1, 4 or 8
    rays: int  # for each facing. Ray r at facing f is entry `f * rays + r` of the next two arrays
    offset: array[int]  # from one tile of the ray to the next; 0 for a turn
    facing_after: array[int]
    first_move: array[int]  # ray r has the moves from `first_move[r]` up to `first_move[r + 1]`
    price: array[int]  # of each move: 0 for NO_MOVE, and negative if the move must end in the goal


@lru_cache(maxsize=16)
def build_graphs(tiling: Tiling, costs: Costs) -> tuple[list[Motion], Graph, Graph]:
    """The motion of each move, the graph, and the same graph with every move reversed."""
    turns = [move.turn for move in costs.moves if move.turn]
    facings = 4 if turns else 1
    if any(turn % 2 for turn in turns):
        facings = 8
    motions: list[Motion] = []
    rays, first_move = [], array("i", [0])
    for ray, group in groupby(sorted(costs.moves, key=_way_and_turn), _way_and_turn):
        by_length = {move.length: move for move in group}
        motions += [by_length.get(length, NO_MOVE) for length in range(1, max(by_length) + 1)]
        rays.append(ray)
        first_move.append(len(motions))
    price = array("i", [-move.cost if move.only_to_goal else move.cost for move in motions])

    def graph(sign: int) -> Graph:
        offset, facing_after = array("i"), array("i")
        for facing in range(0, 8, 8 // facings):
            for way, turn in rays:
                offset.append(0 if turn else sign * tiling.compass[(facing + way) % 8])
                facing_after.append((facing + sign * turn) % 8 * facings // 8)
        return Graph(facings, len(rays), offset, facing_after, first_move, price)

    return motions, graph(1), graph(-1)


def _way_and_turn(move: Motion) -> tuple[int, int]:
    return move.way, move.turn
