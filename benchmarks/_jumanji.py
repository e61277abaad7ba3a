"""Steps a second of Jumanji's Maze, with autoreset and without. rl.py runs this in the peer's Python."""

import sys
import time

import jax
import jumanji
import numpy as np
from jumanji.wrappers import VmapAutoResetWrapper, VmapWrapper


def rate(env, count: int, steps: int) -> float:
    step, random = jax.jit(env.step), np.random.default_rng(0)
    state, _ = jax.jit(env.reset)(jax.random.split(jax.random.PRNGKey(0), count))
    for done in range(-2, steps):  # the first two compile
        if done == 0:
            start = time.process_time()
        state, _ = jax.block_until_ready(step(state, random.integers(4, size=count, dtype=np.int32)))
    return count * steps / (time.process_time() - start)


if __name__ == "__main__":
    maze, (count, steps) = jumanji.make("Maze-v0"), map(int, sys.argv[1:])
    print(rate(VmapAutoResetWrapper(maze), count, steps), rate(VmapWrapper(maze), count, steps))
