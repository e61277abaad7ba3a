"""The expected cost of reaching a target from each cell, when any unknown cell may turn out to be a wall.

It is Dijkstra's search, but for one thing: a cell with several ways on is worth more than its best way alone,
since the bot can try them in turn (Bar-Noy and Schieber's stochastic Canadian traveller).

Tiles are cells in a flat array, column by column, inside a border. Where turning costs energy, a state is a
tile and the axis that the bot faces along, since it can go backward as cheaply as forward.
"""

from math import log

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.exits import Weights
from fogwalk.maze.bots.expert.network import FLOOR, UNKNOWN, Board, Floats

Tiles = NDArray[np.int32]

# A row of `terrain`: the tile's chance of being a wall, and the prices of finding out, of entering it, of
# entering it from known floor, and of staking all on it.
RISK, TEST, EXTRA, TOLL, STAKE = range(5)
# `terms`: the rules' prices, then a Penalties's.
STEP, LOOK, BUMP, TURN, SPRINT, FAR_LOOK, NOVELTY, RETRY, SETBACK, CEILING, DREAD, DOUBT = range(12)

SPRINT_CELLS = 5
SPRINT_RISK = 0.3  # no sprint is planned over a cell more doubtful than this
FAR = 1e9
BUCKETS, BUCKET_WIDTH = 2048, 4
STEEPEST = (BUCKETS - 2) * BUCKET_WIDTH


@kernel(error_model="numpy")
def appraise(board: Board, guesses: Floats, exits: Weights, terms: Floats, terrain: Floats) -> None:
    """Fill in `terrain`. With no `exits`, there are no tolls."""
    width, height = board.shape
    for x in range(width):
        for y in range(height):
            tile = (x + 1) * (height + 2) + y + 1
            risk, test, extra, toll = 0.0 if board[x, y] == FLOOR else 1.0, 0.0, 0.0, 0.0
            if board[x, y] == UNKNOWN:
                wall = min(max(guesses[x, y, 0], 1e-4), 0.999)
                risk, test = min(wall, terms[CEILING]), min(terms[LOOK], wall * terms[BUMP])
                extra = terms[NOVELTY] + terms[DREAD] * wall / (1 - wall)
                if len(exits):
                    chance = exits[x, y, 0] + exits[x, y, 1] + exits[x, y, 2] + exits[x, y, 3]
                    toll = -terms[DOUBT] * log(min(1.0, chance / (1 - wall) + 1e-4))
            terrain[tile, RISK], terrain[tile, TEST] = risk, test
            terrain[tile, EXTRA], terrain[tile, TOLL] = extra, toll
            terrain[tile, STAKE] = worth(0.0, risk, terms) if risk < 1 else FAR


@kernel(error_model="numpy", inline="always")
def worth(spent: float, failure: float, terms: Floats) -> float:
    """The cost from a cell whose ways on take `spent` on average, and all fail with chance `failure`."""
    return float((spent + failure * terms[RETRY]) / (1 - failure) + failure * terms[SETBACK])


@kernel(inline="always")
def surcharge(terrain: Floats, tile: int, into: int) -> float:
    return float(terrain[into, EXTRA] + (terrain[into, TOLL] if terrain[tile, TEST] == 0 else 0))


@kernel
def sprint_price(terrain: Floats, terms: Floats, tile: int, offset: int) -> float:
    """With a far look first, unless the whole run is known."""
    price, look = terms[SPRINT], 0.0
    for _ in range(SPRINT_CELLS):
        if terrain[tile + offset, RISK] > SPRINT_RISK:
            return FAR
        price += surcharge(terrain, tile, tile + offset) + terrain[tile + offset, STAKE]
        tile += offset
        look += terrain[tile, TEST] * SPRINT_CELLS
    return float(max(price, 1.0) + min(look, terms[FAR_LOOK]))


@kernel(error_model="numpy", fastmath=True)
def survey(terrain: Floats, terms: Floats, stride: int, targets: Tiles, stop: int, values: Floats) -> None:
    """Fill in `values[tile, axis]`, cheapest first, as far as the state `stop` (2 * tile + axis)."""
    axes = 2 if terms[TURN] else 1
    values.fill(FAR)
    spent, failure = np.zeros(values.shape, np.float32), np.ones(values.shape, np.float32)
    settled = np.zeros(values.shape, np.bool_)
    # The queue is a ring of buckets, each a linked list of entries: the next entry, and a state.
    heads, entries = np.full(BUCKETS, -1, np.int32), np.empty((5 * values.size, 2), np.int32)
    count = bucket = taken = 0
    for target in targets:
        for axis in range(axes):
            values[target, axis] = 0
            entries[count, 0], entries[count, 1], heads[0] = heads[0], 2 * target + axis, count
            count += 1
    while taken < count:
        while heads[bucket % BUCKETS] < 0:
            bucket += 1
        entry = heads[bucket % BUCKETS]
        heads[bucket % BUCKETS], state = entries[entry, 0], entries[entry, 1]
        tile, axis, taken = state >> 1, state & 1, taken + 1
        if state == stop:
            return
        if settled[tile, axis]:
            continue
        settled[tile, axis] = True
        value, risk = values[tile, axis], terrain[tile, RISK]
        for move in range(axis, 4 * axes, axes):  # a step each way, then a sprint each way
            offset = (1, stride, -1, -stride)[move & 3]
            source = tile - offset * (1 if move < 4 else SPRINT_CELLS)
            if not 0 <= source < len(terrain) or terrain[source, RISK] == 1:
                continue
            if move < 4:
                price = max(terms[STEP] + surcharge(terrain, source, tile), 1.0)
            else:
                price = sprint_price(terrain, terms, source, offset)
            for facing in range(axes):
                if settled[source, facing] or price == FAR:
                    continue
                total = offer = value + price + terms[TURN] * (facing != axis)
                fails = 0.0
                if move < 4:
                    total, fails = terrain[tile, TEST] + (1 - risk) * total, risk
                    offer = worth(total, fails, terms)
                    earlier = failure[source, facing]
                    if 0 < earlier < 1:  # perhaps better as the fallback of the ways found so far
                        both = worth(spent[source, facing] + earlier * total, earlier * fails, terms)
                        if both < offer:
                            offer, total, fails = (
                                both,
                                spent[source, facing] + earlier * total,
                                earlier * fails,
                            )
                offer = min(max(offer, value + 1), value + STEEPEST)
                if offer < values[source, facing]:
                    values[source, facing], spent[source, facing], failure[source, facing] = (
                        offer,
                        total,
                        fails,
                    )
                    slot = max(int(offer / BUCKET_WIDTH), bucket) % BUCKETS
                    entries[count, 0], entries[count, 1], heads[slot] = (
                        heads[slot],
                        2 * source + facing,
                        count,
                    )
                    count += 1


@kernel(error_model="numpy")
def descend(terrain: Floats, terms: Floats, stride: int, values: Floats, state: int, ways: Tiles) -> int:
    """Write to `ways` the steps to try first from a state, supposing that each succeeds, and count them."""
    axes = 2 if terms[TURN] else 1
    tile, facing, count = state >> 1, state & 1, 0
    while count + SPRINT_CELLS <= len(ways):
        best, choice = FAR, -1
        for move in range(4 * axes):
            offset, axis = (1, stride, -1, -stride)[move & 3], move % axes
            into = tile + offset * (1 if move < 4 else SPRINT_CELLS)
            if not 0 <= into < len(terrain) or terrain[into, RISK] == 1:
                continue
            if move < 4:
                price = max(terms[STEP] + surcharge(terrain, tile, into), 1.0)
                price += terrain[into, TEST] / (1 - terrain[into, RISK])
            else:
                price = sprint_price(terrain, terms, tile, offset)
            index = values[into, axis] + price + terms[TURN] * (axis != facing)
            if values[into, axis] < values[tile, facing] and index < best:
                best, choice = index, move
        if choice < 0:
            break
        for _ in range(1 if choice < 4 else SPRINT_CELLS):
            ways[count], count = choice, count + 1
            tile += (1, stride, -1, -stride)[choice & 3]
        facing = choice % axes
    return count
