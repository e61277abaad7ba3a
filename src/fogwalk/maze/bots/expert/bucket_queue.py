"""A priority queue for kernels that is faster than a heap, since it sorts only roughly (Dial's buckets).

States of about the same cost share a bucket, which is a linked list. The buckets form a ring.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.compiled import kernel

BUCKETS, BUCKET_WIDTH = 2048, 4
MAX_RISE = (BUCKETS - 2) * BUCKET_WIDTH  # how far above the cheapest state a new one may be


class Queue(NamedTuple):
    first: NDArray[np.int32]  # each bucket's first entry, or -1
    following: NDArray[np.int32]  # each entry's next one in its bucket, or -1
    state: NDArray[np.int32]  # each entry's state


@kernel(inline="always")
def new_queue(entries: int) -> Queue:
    return Queue(np.full(BUCKETS, -1, np.int32), np.empty(entries, np.int32), np.empty(entries, np.int32))


@kernel(inline="always")
def push(queue: Queue, entry: int, state: int, cost: float, current: int) -> None:
    """Add a state as entry number `entry`. It goes in no bucket before the current one."""
    bucket = max(int(cost / BUCKET_WIDTH), current) % BUCKETS
    queue.following[entry], queue.state[entry] = queue.first[bucket], state
    queue.first[bucket] = entry


@kernel(inline="always")
def pop(queue: Queue, current: int) -> tuple[int, int]:
    """Take a state from the first bucket that has one, from `current` on. Returns both."""
    while queue.first[current % BUCKETS] < 0:
        current += 1
    entry = queue.first[current % BUCKETS]
    queue.first[current % BUCKETS] = queue.following[entry]
    return queue.state[entry], current
