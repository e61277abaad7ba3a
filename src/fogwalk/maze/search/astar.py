"""The planner's inner loops. They run as they stand on small jobs, and compiled on large ones.

A state is a tile and a facing: `tile * facings + facing`. A ray is a direction of travel, or a turn, with a
price for each length. `rays` holds, for each facing in turn, rows of four: the offset from tile to tile, the
facing afterwards, and the ray's range of entries in `prices`. A price of 0 means that no move has that
length, and a negative one that the move must end in the goal.
"""

from collections.abc import MutableSequence, Sequence
from heapq import heappop, heappush
from math import inf

WALL = 2  # Tile.WALL, as a number that the compiler can see
FAR = 2**30
PATIENCE = 100_000  # states; searching these takes about as long as loading the compiler
Numbers = MutableSequence[int]


def flood(
    tiles: bytearray, facings: int, rays: Sequence[int], prices: Sequence[int], goals: Numbers, togo: Numbers
) -> int:
    """Set `togo` to each state's exact cost to the goal, by Dijkstra's search along reversed rays."""
    for state in range(len(togo)):
        togo[state] = FAR
    queue = [0][:0]  # empty, but of a type that the compiler can tell
    for state in goals:
        togo[state] = 0
        heappush(queue, state + 0)
    row = len(rays) // facings
    in_order = True  # where all moves cost the same, states join the heap by cost: read it as it lies
    for move in range(len(prices)):
        in_order &= prices[move] == prices[0]
    settled = read = 0
    while read < len(queue):
        entry = queue[read] if in_order else heappop(queue)
        read += in_order
        cost, state = entry >> 32, entry & 0xFFFFFFFF
        if cost > togo[state]:
            continue
        settled += 1
        for ray in range(state % facings * row, (state % facings + 1) * row, 4):
            tile = state // facings
            for move in range(rays[ray + 2], rays[ray + 3]):
                tile += rays[ray]
                if tiles[tile] == WALL:
                    break
                price, before = prices[move], tile * facings + rays[ray + 1]
                if (price > 0 or (price < 0 and cost == 0)) and cost + abs(price) < togo[before]:
                    togo[before] = cost + abs(price)
                    heappush(queue, (cost + abs(price)) << 32 | before)
    return settled


def repair(
    tiles: bytearray,
    facings: int,
    rays: Sequence[int],
    prices: Sequence[int],
    togo: Numbers,
    trace: Numbers,
    route: Numbers,
    places: Numbers,
    crossings: Numbers,
    start: int,
    sound: int,
    length: int,
) -> tuple[int, int]:
    """Join `start` to the goal, or to the first `sound` of the route's `length` entries, at the least cost.

    This is Path-Adaptive A*: `togo` guides the search, and is raised to what the search has proved.
    `trace` is scratch space: each state's cost from the start, the state before it and the move between.
    Returns the route's new length, 0 if there is no way, and the number of states searched.
    """
    row = len(rays) // facings
    queue = [(togo[start] + 0, togo[start] << 32 | start)]  # of equal totals, the nearer the goal goes first
    touched, searched = [start], [start][:0]
    trace[3 * start] = 1  # costs count from 1, so that 0 means untouched
    end = -1
    while queue:
        total, entry = heappop(queue)
        state = entry & 0xFFFFFFFF
        cost = trace[3 * state]
        if total >= cost + togo[state]:
            continue
        if togo[state] == 0 or 0 < places[state] <= sound:
            end = state
            break
        searched.append(state)
        for ray in range(state % facings * row, (state % facings + 1) * row, 4):
            tile = state // facings
            for move in range(rays[ray + 2], rays[ray + 3]):
                tile += rays[ray]
                if tiles[tile] == WALL:
                    break
                price, after = prices[move], tile * facings + rays[ray + 1]
                if price == 0 or togo[after] == FAR or (price < 0 and togo[after] > 0):
                    continue
                if trace[3 * after] == 0:
                    touched.append(after)
                elif trace[3 * after] <= cost + abs(price):
                    continue
                trace[3 * after], trace[3 * after + 1], trace[3 * after + 2] = cost + abs(price), state, move
                heappush(queue, (cost - 1 + abs(price) + togo[after], togo[after] << 32 | after))
    if end >= 0:
        for state in searched:
            togo[state] = trace[3 * end] + togo[end] - trace[3 * state]
        kept = places[end] if 0 < places[end] <= sound else 0
        length = splice(facings, rays, trace, route, places, crossings, start, end, kept, length)
    for state in touched:
        trace[3 * state] = 0
    return length if end >= 0 else 0, len(searched)


def splice(
    facings: int,
    rays: Sequence[int],
    trace: Numbers,
    route: Numbers,
    places: Numbers,
    crossings: Numbers,
    start: int,
    end: int,
    kept: int,
    length: int,
) -> int:
    """Keep the route's first entries, and continue it with the traced way from `end` back to `start`.

    The route runs backwards, from the goal at place 1. Each entry is a state and the move that leaves it.
    `places` gives each state's place, and `crossings` the first place whose move passes over each tile.
    """
    for place in range(length, kept, -1):
        places[route[2 * place]] = 0
        cross(facings, rays, route, crossings, place, place, 0)
    if kept == 0:
        kept = 1
        route[2], places[end] = end, 1
    while end != start:
        kept += 1
        end, route[2 * kept + 1] = trace[3 * end + 1], trace[3 * end + 2]
        route[2 * kept], places[end] = end, kept
        cross(facings, rays, route, crossings, kept, 0, kept)
    return kept


def cross(
    facings: int, rays: Sequence[int], route: Numbers, crossings: Numbers, place: int, old: int, new: int
) -> None:
    """Change `old` to `new` on the tiles that one of the route's moves passes over."""
    if place > 1:
        state, move = route[2 * place], route[2 * place + 1]
        ray = state % facings * (len(rays) // facings)
        while rays[ray + 3] <= move:
            ray += 4
        tile = state // facings
        for _ in range(rays[ray + 2], move + 1):
            tile += rays[ray]
            if crossings[tile] == old:
                crossings[tile] = new


class Loops:
    """`flood` and `repair`, as plain Python until there is work enough to pay for loading the compiler."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self.flood, self.repair = flood, repair
        self.patience = patience

    def count(self, states: int) -> None:
        self.patience -= states
        if self.patience < 0:
            self.compile()

    def compile(self) -> None:
        if self.flood is flood:
            from numba.extending import register_jitable

            from fogwalk.core.compiled import kernel

            register_jitable(splice)
            register_jitable(cross)
            self.flood, self.repair, self.patience = kernel(flood), kernel(repair), inf


LOOPS = Loops()
