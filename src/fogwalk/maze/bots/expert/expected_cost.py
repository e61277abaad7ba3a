"""The expected cost of reaching a target from each cell, when any unknown cell may turn out to be a wall.

It is Dijkstra's search, but for one thing: a cell with several ways on is worth more than its best way alone,
since the bot can try them in turn (Bar-Noy and Schieber's stochastic Canadian traveller).

A *state* is `2 * tile + axis`. The axis is 0 when the bot faces north or south, and 1 for east or west: it
can go backward as cheaply as forward. Where turning is free, the axis is always 0.
*Moves* 0 to 3 are a step north, east, south and west, and moves 4 to 7 are the sprints.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel
from fogwalk.maze.bots.expert.bucket_queue import MAX_RISE, Queue, new_queue, pop, push
from fogwalk.maze.bots.expert.network import Flags, Floats
from fogwalk.maze.bots.expert.terrain import (
    IMPOSSIBLE,
    Terms,
    Terrain,
    cost_with_retries,
    sprint_price,
    step_price,
)
from fogwalk.maze.rules.amazebot_2012 import SPRINT

Numbers = NDArray[np.int32]
FIRST_SPRINT = 4


class Estimates(NamedTuple):
    """What the search has found so far, for each state."""

    cost: Floats
    spent: Floats  # what trying its ways on takes, on average
    failure: Floats  # the chance that they are all blocked
    settled: Flags


@kernel
def fill_costs(
    terrain: Terrain, terms: Terms, stride: int, targets: Numbers, stop: int, costs: Floats
) -> None:
    """Fill in `costs[state]`, cheapest first, as far as the state `stop`."""
    states = len(costs)
    costs.fill(IMPOSSIBLE)
    spent, failure = np.zeros(states, np.float32), np.ones(states, np.float32)
    found = Estimates(costs, spent, failure, np.zeros(states, np.bool_))
    _search(terrain, terms, stride, targets, stop, found, new_queue(5 * states))


@kernel(error_model="numpy", fastmath=True, _nrt=False)  # it makes no arrays, so it need not count references
def _search(
    terrain: Terrain, terms: Terms, stride: int, targets: Numbers, stop: int, found: Estimates, queue: Queue
) -> None:
    axes = 2 if terms.turn else 1
    pushed = popped = bucket = 0
    for target in targets:
        for state in range(2 * target, 2 * target + axes):
            found.cost[state] = 0
            push(queue, pushed, state, 0.0, bucket)
            pushed += 1
    while popped < pushed:
        state, bucket = pop(queue, bucket)
        popped += 1
        if state == stop:
            return
        if found.settled[state]:
            continue
        found.settled[state] = True
        tile, axis, cost = state >> 1, state & 1, found.cost[state]
        for move in range(axis, 4 * axes, axes):  # every move that ends in this state
            source = tile - _reach(move, stride)
            if _is_wall(terrain, source):
                continue
            price = _price(terrain, terms, source, move, stride)
            for facing in range(axes):
                before = 2 * source + facing
                if found.settled[before] or price == IMPOSSIBLE:
                    continue
                onward = cost + price + (terms.turn if facing != axis else 0)
                offer, spent, failure = onward, onward, 0.0
                if move < FIRST_SPRINT:
                    offer, spent, failure = _weigh_step(terrain, terms, found, before, tile, onward)
                offer = min(max(offer, cost + 1), cost + MAX_RISE)
                if offer < found.cost[before]:
                    found.cost[before], found.spent[before], found.failure[before] = offer, spent, failure
                    push(queue, pushed, before, offer, bucket)
                    pushed += 1


@kernel(inline="always")
def _weigh_step(
    terrain: Terrain, terms: Terms, found: Estimates, state: int, into: int, onward: float
) -> tuple[float, float, float]:
    """A state's cost, spending and chance of failure, if it may try a step that costs `onward` when it works.

    The step is either its only way on, or the one to try when the ways found earlier are blocked.
    """
    risk, earlier = terrain[into]["risk"], found.failure[state]
    spent = terrain[into]["test"] + (1 - risk) * onward
    alone = cost_with_retries(spent, risk, terms)
    if 0 < earlier < 1:
        spent_on_all = found.spent[state] + earlier * spent
        as_fallback = cost_with_retries(spent_on_all, earlier * risk, terms)
        if as_fallback < alone:
            return as_fallback, spent_on_all, earlier * risk
    return alone, spent, risk


@kernel(error_model="numpy", _nrt=False)
def best_moves(terrain: Terrain, terms: Terms, stride: int, costs: Floats, state: int, moves: Numbers) -> int:
    """Write to `moves` what to try first from a state, if all goes well: one entry a cell. Counts them."""
    axes, count = 2 if terms.turn else 1, 0
    while count + SPRINT <= len(moves):
        move = _best_move(terrain, terms, stride, costs, state)
        if move < 0:
            break
        for _ in range(1 if move < FIRST_SPRINT else SPRINT):
            moves[count] = move
            count += 1
        state = 2 * ((state >> 1) + _reach(move, stride)) + move % axes
    return count


@kernel(inline="always")
def _best_move(terrain: Terrain, terms: Terms, stride: int, costs: Floats, state: int) -> int:
    """Of the moves that lead to a cheaper state, the one to try first; -1 if there is none."""
    axes, tile, facing = 2 if terms.turn else 1, state >> 1, state & 1
    least, best = IMPOSSIBLE, -1
    for move in range(4 * axes):
        into, axis = tile + _reach(move, stride), move % axes
        if _is_wall(terrain, into):
            continue
        price = _price(terrain, terms, tile, move, stride)
        if move < FIRST_SPRINT:
            price += terrain[into]["test"] / (1 - terrain[into]["risk"])
        rest = costs[2 * into + axis]
        total = rest + price + (terms.turn if axis != facing else 0)
        if rest < costs[state] and total < least:
            least, best = total, move
    return best


@kernel(inline="always")
def _price(terrain: Terrain, terms: Terms, tile: int, move: int, stride: int) -> float:
    offset = _reach(move & 3, stride)
    if move < FIRST_SPRINT:
        return step_price(terrain, terms, tile, tile + offset)
    return sprint_price(terrain, terms, tile, offset)


@kernel(inline="always")
def _reach(move: int, stride: int) -> int:
    """What a move adds to the number of the bot's tile."""
    return (1, stride, -1, -stride)[move & 3] * (1 if move < FIRST_SPRINT else SPRINT)


@kernel(inline="always")
def _is_wall(terrain: Terrain, tile: int) -> bool:
    return not 0 <= tile < len(terrain) or terrain[tile]["risk"] == 1
