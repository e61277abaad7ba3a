"""Thousands of games as one Gymnasium environment, shared out among the cores.

The kernels release the GIL and run on plain threads, each over arrays of its own. numba's own parallel
loops would abort a process that forks, or one that steps two environments at once.
"""

import os
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import pairwise
from math import prod
from typing import Any

import numpy as np
import psutil
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from fogwalk.core.cores import cores
from fogwalk.core.errors import IllegalAction, InputError, quote
from fogwalk.core.seeds import derive
from fogwalk.rl.episodes import MAX_SEED
from fogwalk.rl.kernels.games import WAIT, Array, Batch, Step
from fogwalk.rl.task import Task, plain, whole_number

Seeds = int | list[int | None] | None

# Waking a thread pays once it has this much to do. A game counts as 100, and a byte observed as 1.
WORTH_A_THREAD = 800_000


class BatchEnv(VectorEnv[Array, Array, Array]):
    def __init__(
        self, task: Task, kind: type[Batch], count: int, limit: int, mode: AutoresetMode, threads: int | None
    ) -> None:
        self.num_envs = count
        self.metadata = {"autoreset_mode": mode, "render_modes": []}
        self.action_names = task.actions
        self.single_action_space = spaces.Discrete(len(self.action_names))
        self.single_observation_space = single = task.space
        self._shape = (count, *single.shape)
        _check_memory(count, 4 * prod(self._shape) + count * kind.bytes_each(task))
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(single, count)

        threads = threads or min(len(cores()), max(1, (100 * count + prod(self._shape)) // WORTH_A_THREAD))
        edges = sorted({count * part // threads for part in range(threads + 1)})
        given = kind.pack(task.given, task.largest) if task.given else None
        self._shares = [(slice(a, b), kind(task, given, b - a, limit)) for a, b in pairwise(edges)]
        self._mode, self._started = mode, False
        self._seeded_by = self._np_random  # a seed or an assignment makes `np_random` another one
        self._waiting = np.full(count, WAIT, np.int64)

    def reset(
        self, *, seed: Seeds = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        chosen = self._chosen(options or {})
        seed = self._checked_seed(plain(seed))
        if isinstance(seed, int):
            super().reset(seed=seed)
        if not self._started or self._np_random is not self._seeded_by:
            # So a game's worlds depend on the seed and its own place, not on the batch's size or its threads.
            self._set_dice(self.np_random.bit_generator.random_raw(self.num_envs), chosen)
        if isinstance(seed, list):  # a game whose seed is None goes on with the dice that it has
            dice = np.array([derive(one) for one in seed], np.uint64)
            self._set_dice(dice, chosen & [one is not None for one in seed])
        for share, games in self._shares:
            games.restart(chosen[share], None)
        self._started, self._seeded_by = True, self._np_random
        return self._advance(self._waiting).observations, {}

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, dict[str, Any]]:
        if not self._started:
            raise ResetNeeded("there are no games yet; call reset() first")
        actions = self._checked(actions)
        if self._mode is AutoresetMode.DISABLED and any(games.any_over() for _, games in self._shares):
            raise ResetNeeded(
                'some games are over; call reset(options={"reset_mask": terminated | truncated})'
            )
        step = self._advance(actions)
        if self._mode is AutoresetMode.SAME_STEP and (over := step.terminated | step.truncated).any():
            info = {"final_obs": step.observations, "_final_obs": over, "final_info": {}}
            for share, games in self._shares:
                games.restart(over[share], None)
            fresh = self._advance(self._waiting).observations
            return fresh, step.rewards, step.terminated, step.truncated, info | {"_final_info": over.copy()}
        return *step, {}

    def render(self) -> None:
        """Nothing: for a `render_mode`, `make_vec` gives a loop over single environments."""

    def _advance(self, actions: Array) -> Step:
        count = self.num_envs
        observations = np.empty(self._shape, self.single_observation_space.dtype)
        step = Step(observations, np.empty(count), np.empty(count, np.bool_), np.empty(count, np.bool_))
        (own, own_games), *others = self._shares
        if not others:
            own_games.advance(actions, step)
            return step
        pool = _pool(os.getpid())
        jobs = [pool.submit(games.advance, actions[share], step.part(share)) for share, games in others]
        try:
            own_games.advance(actions[own], step.part(own))
        finally:
            wait(jobs)
        for job in jobs:
            job.result()
        return step

    def _checked(self, actions: Any) -> Array:
        array, choices = _as_array(actions), len(self.action_names)
        if array.shape != (self.num_envs,):
            raise IllegalAction(f"the actions must have the shape ({self.num_envs},), not {array.shape}")
        if array.dtype.kind not in "iu":
            raise IllegalAction(f"the actions must be whole numbers, not {array.dtype}")
        numbers = np.require(array, np.int64, ["C", "A", "W"])  # one type, so each kernel is compiled once
        unsigned = numbers.view(np.uint64)  # makes a negative number a huge one
        if unsigned.max() >= choices:
            place = int(np.argmax(unsigned >= choices))
            raise IllegalAction(
                f"an action is from 0 to {choices - 1}, but actions[{place}] is {array[place]}"
            )
        return numbers

    def _chosen(self, options: dict[str, Any]) -> Array:
        """Which games a reset is for."""
        if not isinstance(options, dict) or set(options) - {"reset_mask"}:
            raise InputError(f"the only option of reset is reset_mask, but it was given {quote(options)}")
        mask = _as_array(options.get("reset_mask", np.ones(self.num_envs, np.bool_)))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise InputError(f"reset_mask must be {self.num_envs} booleans, not {mask.shape} of {mask.dtype}")
        if not self._started and not mask.all():
            raise ResetNeeded("the first reset must be of all games")
        return mask

    def _checked_seed(self, seed: Any) -> Seeds:
        def checked(one: Any) -> int | None:
            return None if one is None else whole_number("a seed", one, 0, MAX_SEED)

        if not isinstance(seed, list | tuple):
            return checked(seed)
        if len(seed) != self.num_envs:
            raise InputError(f"give one seed, or one for each of {self.num_envs} games, not {len(seed)}")
        return list(map(checked, seed))

    def _set_dice(self, dice: Array, chosen: Array) -> None:
        for share, games in self._shares:
            games.restart(chosen[share], dice[share])


def _as_array(values: Any) -> Array:
    try:
        return np.asarray(values)
    except ValueError:
        raise InputError(f"expected one value for each game, not {quote(values)}") from None


def _check_memory(count: int, needed: int) -> None:
    if needed > (memory := psutil.virtual_memory().total):
        raise InputError(
            f"{count:,} of these environments need about {needed >> 30} GB, and there are {memory >> 30} GB"
        )


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, as threads do not survive a fork."""
    return ThreadPoolExecutor(os.cpu_count(), "fogwalk")
