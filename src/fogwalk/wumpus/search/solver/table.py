"""The hash table of states whose value, or a bound on it, is known."""

from typing import NamedTuple

import numpy as np

from fogwalk.wumpus.search.bitboards import Array, Row, inlined, lean, merged
from fogwalk.wumpus.search.solver.state import MAX_CELLS, State

# The first word is 0 in an empty slot.
ENTRY = np.dtype([("first", "i8"), ("second", "i8"), ("third", "i8"), ("value", "f8")])
SETTLED = 1 << 62  # in the third word: the entry holds the value itself, and not just a bound above it


class Key(NamedTuple):
    first: int
    second: int
    third: int


@inlined
def key_of(state: State) -> Key:
    arrows = state.arrows if state.lairs else 0  # with nothing to shoot at, they make no difference
    return Key(
        state.seen | state.pose + 1 << MAX_CELLS,
        state.pits | state.gold << MAX_CELLS,
        state.lairs | arrows << MAX_CELLS,
    )


@lean
def slot_of(table: Array, key: Key) -> int:
    """Where a key is in the table, or would go."""
    mixed = 0
    for word in key:
        mixed = (mixed ^ word) * 0x2545F4914F6CDD1D
        mixed ^= (mixed >> 32) & 0xFFFFFFFF
    slot = (mixed & 0xFFFFFFFF) * len(table) >> 32
    while table[slot].first:
        entry = table[slot]
        if entry.first == key.first and entry.second == key.second and entry.third & ~SETTLED == key.third:
            break
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@merged
def remember(cave: Row, table: Array, state: State, value: float, is_settled: bool) -> None:
    """Keep a value, unless the table is full."""
    key = key_of(state)
    entry = table[slot_of(table, key)]
    if not entry.first:
        if cave.used >= cave.room:
            return
        cave.used += 1
    entry.first, entry.second, entry.value = key.first, key.second, value
    entry.third = key.third | SETTLED if is_settled else key.third
