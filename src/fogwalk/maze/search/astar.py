"""The planner's two searches: a flood from the goal, and Path-Adaptive A* to repair a route.

They run as plain Python or compiled by numba, so they use only numbers, lists, arrays and named tuples.
`to_goal[state]` is never more than the state's true cost to the goal, and is exact along the route.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush
from typing import Any, NamedTuple

from fogwalk.core.compiled import allow_in_kernels, can_compile, kernel
from fogwalk.maze.rules.tiles import Tile
from fogwalk.maze.search.graph import Graph

WALL = int(Tile.WALL)
UNREACHABLE = 2**30


class Route(NamedTuple):
    """A route, stored backward so that its start can change: place 1 is in the goal. Place 0 means none."""

    state: array[int]  # at each place
    move: array[int]  # that leaves each place
    place: array[int]  # of each state
    crossed_at: array[int]  # for each tile, the lowest place whose move passes over it


class Visits(NamedTuple):
    """How one search reached each state. Between searches, every cost is UNREACHABLE."""

    cost: array[int]
    parent: array[int]
    move: array[int]


def flood(tiles: bytearray, backward: Graph, goals: array[int], to_goal: array[int]) -> int:
    """Make `to_goal` exact, by Dijkstra's search from the goal. Returns the number of states reached."""
    facings, rays, offset, facing_after, first_move, price = backward
    for state in range(len(to_goal)):
        to_goal[state] = UNREACHABLE
    for state in goals:
        to_goal[state] = 0
    queue = [_pack(0, state) for state in goals]
    # If all moves cost the same, states are found in order of cost, and a plain queue is faster than a heap.
    is_heap = min(price) != max(price)
    reached = head = 0
    while head < len(queue):
        if is_heap:
            cost, state = _unpack(heappop(queue))
        else:
            cost, state = _unpack(queue[head])
            head += 1
        if cost > to_goal[state]:
            continue  # a cheaper way to this state was found after this entry was queued
        reached += 1
        origin, row = state // facings, state % facings * rays
        for ray in range(rays):
            tile = origin
            for move in range(first_move[ray], first_move[ray + 1]):
                tile += offset[row + ray]
                if tiles[tile] == WALL:
                    break
                before, total = tile * facings + facing_after[row + ray], cost + abs(price[move])
                if total < to_goal[before] and (price[move] > 0 or (price[move] < 0 and cost == 0)):
                    to_goal[before] = total
                    if is_heap:
                        heappush(queue, _pack(total, before))
                    else:
                        queue.append(_pack(total, before))
    return reached


def _pack(cost: int, state: int) -> int:
    """One number that sorts by cost. A heap of numbers is faster than a heap of pairs."""
    return cost << 32 | state


def _unpack(entry: int) -> tuple[int, int]:
    return entry >> 32, entry & 0xFFFFFFFF


def repair(
    tiles: bytearray, graph: Graph, to_goal: array[int], visits: Visits, route: Route, start: int, intact: int
) -> tuple[int, int]:
    """Join `start` to the goal, or to the route's first `intact` places, at the least cost.

    Returns the place of `start` on the new route (0 if there is no way), and the number of states searched.
    """
    end, searched, touched = _search(tiles, graph, to_goal, visits, route, start, intact)
    place = 0
    if end >= 0:
        for state in searched:  # what this search has proved makes the next one shorter
            to_goal[state] = visits.cost[end] + to_goal[end] - visits.cost[state]
        _cut_route(graph, route, route.place[end] if route.place[end] <= intact else 0)
        place = _extend_route(graph, route, visits, end, start)
    for state in touched:
        visits.cost[state] = UNREACHABLE
    return place, len(searched)


def _search(
    tiles: bytearray, graph: Graph, to_goal: array[int], visits: Visits, route: Route, start: int, intact: int
) -> tuple[int, list[int], list[int]]:
    """A*. Returns the state where it ended (-1 for none), those searched, and all that it gave a cost."""
    facings, rays, offset, facing_after, first_move, price = graph
    costs, parents, moves = visits
    # An entry is an estimate of the whole cost, the part of it still to go (which breaks ties), and a state.
    queue = [(to_goal[start] + 0, to_goal[start], start)]  # `+ 0` gives 64 bits in numba, like later entries
    costs[start], touched, searched = 0, [start], [start][:0]  # numba cannot tell the type of a bare []
    while queue:
        estimate, _, state = heappop(queue)
        cost = costs[state]
        if estimate > cost + to_goal[state]:
            continue
        if to_goal[state] == 0 or 0 < route.place[state] <= intact:
            return state, searched, touched
        searched.append(state)
        origin, row = state // facings, state % facings * rays
        for ray in range(rays):
            tile = origin
            for move in range(first_move[ray], first_move[ray + 1]):
                tile += offset[row + ray]
                if tiles[tile] == WALL:
                    break
                after, total = tile * facings + facing_after[row + ray], cost + abs(price[move])
                rest = to_goal[after]
                if total >= costs[after] or rest == UNREACHABLE:
                    continue
                if price[move] > 0 or (price[move] < 0 and rest == 0):
                    touched.append(after)
                    costs[after], parents[after], moves[after] = total, state, move
                    heappush(queue, (total + rest, rest, after))
    return -1, searched, touched


def _cut_route(graph: Graph, route: Route, kept: int) -> None:
    """Forget every place after the first `kept`."""
    place = kept + 1
    while route.place[route.state[place]] == place:
        route.place[route.state[place]] = 0
        if place > 1:
            _mark_crossings(graph, route, place, old=place, new=0)
        place += 1


def _extend_route(graph: Graph, route: Route, visits: Visits, end: int, start: int) -> int:
    """Add the way that the search found, from `end` back to `start`. Returns the place of `start`."""
    state, place = end, max(route.place[end], 1)
    route.state[place], route.place[state] = state, place
    while state != start:
        place += 1
        route.move[place] = visits.move[state]
        state = visits.parent[state]
        route.state[place], route.place[state] = state, place
        _mark_crossings(graph, route, place, old=0, new=place)
    return place


def _mark_crossings(graph: Graph, route: Route, place: int, old: int, new: int) -> None:
    """Change `old` to `new` on the tiles that the move from this place passes over."""
    tile, facing = divmod(route.state[place], graph.facings)
    ray = 0
    while graph.first_move[ray + 1] <= route.move[place]:
        ray += 1
    for _ in range(graph.first_move[ray], route.move[place] + 1):
        tile += graph.offset[facing * graph.rays + ray]
        if route.crossed_at[tile] == old:
            route.crossed_at[tile] = new


class Searches(NamedTuple):
    flood: Callable[..., int]
    repair: Callable[..., tuple[int, int]]


PLAIN = Searches(flood, repair)


@cache
def compiled() -> Searches:
    """The same searches, faster. Without numba they are the plain ones."""
    if not can_compile():
        return PLAIN
    allow_in_kernels(_pack, _unpack, _search, _cut_route, _extend_route, _mark_crossings)
    return Searches(kernel(flood), _checking_types_once(kernel(repair)))


def _checking_types_once(function: Any) -> Callable[..., Any]:
    """numba takes longer to check these arguments' types than to do a small repair, and they never change."""
    machine_code = None

    def call(*arguments: object) -> Any:
        nonlocal machine_code
        if machine_code:
            return machine_code(*arguments)
        result = function(*arguments)
        machine_code = function.get_overload(function.signatures[0])
        return result

    return call if hasattr(function, "get_overload") else function  # NUMBA_DISABLE_JIT leaves it plain
