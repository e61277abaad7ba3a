"""Random numbers for kernels: SplitMix64, with eight bytes of state in each game.

A change here would change the worlds of every seed.
"""

from typing import Any

import numpy as np

from fogwalk.core.compiled import kernel

Packed = Any  # a record of a structured array, or such an array


# For kernels that allocate nothing, and never divide by zero: no counting of references, and no calls.
lean = kernel(_nrt=False, error_model="numpy", forceinline=True)


@lean
def chance(game: Packed) -> float:
    """Evenly spread from 0 up to 1."""
    game.dice += np.uint64(0x9E3779B97F4A7C15)
    bits = game.dice
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(11))) * 2.0**-53


@lean
def below(game: Packed, count: int) -> int:
    return int(chance(game) * count)
