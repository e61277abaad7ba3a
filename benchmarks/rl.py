"""The learning environments beside Gymnasium's own and Jumanji's, and the example's agent.

Jumanji is run from a virtual environment `rl-venv` in the peers' folder, holding jumanji and dm-tree.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

import gymnasium
import numpy as np
import psutil

import fogwalk.rl  # noqa: F401
from benchmarks.harness import Figure, Setup, seconds

HERE = Path(__file__).parent
BATCH, LARGE_BATCH = 4096, 2**19
WUMPUS, ROBOT, MAZE = (f"fogwalk/{name}-v0" for name in ("Wumpus", "Robot", "Maze"))


def measure(setup: Setup) -> Iterator[Figure]:
    yield from one_core(setup)
    yield from two_cores(setup)
    yield from one_environment(setup)
    yield from example(setup)


def batch_rate(
    name: str,
    steps: int,
    count: int = BATCH,
    clock: Callable[[], float] = time.process_time,
    **options: object,
) -> float:
    """Steps a second, with the drawing of random actions and the resets."""
    envs, random = gymnasium.make_vec(name, count, **options), np.random.default_rng(0)
    envs.reset(seed=0)
    envs.step(random.integers(choices := envs.single_action_space.n, size=count))
    start = clock()
    for _ in range(steps):
        envs.step(random.integers(choices, size=count))
    return count * steps / (clock() - start)


def millions(rate: float) -> str:
    return f"{rate / 1e6:.3g} million"


def one_core(setup: Setup) -> Iterator[Figure]:
    what = f"steps a second, {BATCH:,} environments on one core: "
    steps, long_run = setup.count(1000, 20), setup.count(8000, 20)  # a maze's battery lasts 1,600 steps
    pairs = [(batch_rate(WUMPUS, steps, threads=1), batch_rate("CartPole-v1", steps)) for _ in range(5)]
    ours, cart_pole = map(median, zip(*pairs, strict=True))
    yield Figure(
        f"{what}Wumpus", millions(ours), f"CartPole {millions(cart_pole)}: {ours / cart_pole:.1f} times"
    )
    ours = batch_rate(MAZE, long_run, threads=1)
    yield Figure(f"{what}Maze", millions(ours), jumanji(setup, ours))
    for label, name, length, options in [
        ("Wumpus under `uci`", WUMPUS, steps, {"rules": "uci"}),
        ("Robot", ROBOT, steps, {}),
        ("Maze under `amazebot-2012`", MAZE, long_run, {"rules": "amazebot-2012"}),
        ("Wumpus, map", WUMPUS, steps, {"observation": "map"}),
        ("Robot, map", ROBOT, steps, {"observation": "map"}),
        ("Maze, map", MAZE, long_run // 4, {"observation": "map"}),
    ]:
        yield Figure(what + label, millions(batch_rate(name, length, threads=1, **options)))


def jumanji(setup: Setup, ours: float) -> str:
    """Its process inherits a single core."""
    if (folder := setup.peer("rl-venv")) is None or not hasattr(process := psutil.Process(), "cpu_affinity"):
        return ""
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    command = [python, "-I", HERE / "_jumanji.py", str(BATCH), str(setup.count(110, 2))]
    cores = process.cpu_affinity()
    process.cpu_affinity(cores[:1])
    try:
        printed = subprocess.run(command, capture_output=True, check=True, text=True).stdout
    finally:
        process.cpu_affinity(cores)
    rates = zip(("with autoreset", "with no resets"), map(float, printed.split()), strict=True)
    return "Jumanji's Maze " + "; ".join(
        f"{how} {millions(rate)}: {ours / rate:,.1f} times" for how, rate in rates
    )


def two_cores(setup: Setup) -> Iterator[Figure]:
    """Actions are drawn beforehand, since numpy would draw them on one core."""
    for label, name, count in ("Wumpus", WUMPUS, LARGE_BATCH), ("Maze", MAZE, LARGE_BATCH // 8):
        count = setup.count(count, BATCH)
        one, two = (threaded_rate(name, count, threads) for threads in (1, 2))
        beside = f"one core {millions(one)}: {two / one:.2f} times"
        yield Figure(f"steps a second, {count:,} environments on two cores: {label}", millions(two), beside)


def threaded_rate(name: str, count: int, threads: int) -> float:
    envs = gymnasium.make_vec(name, count, threads=threads)
    envs.reset(seed=0)
    actions = np.random.default_rng(0).integers(envs.single_action_space.n, size=(25, count))
    return actions.size / seconds(lambda: [envs.step(row) and None for row in actions], repeats=5)


def single_rates(name: str, steps: int, **options: object) -> tuple[float, float]:
    """Steps a second through `gymnasium.make`: of `step` alone, and with the resets."""
    env, resetting = gymnasium.make(name, **options), 0.0
    env.reset(seed=0)
    actions, start = np.random.default_rng(0).integers(env.action_space.n, size=steps), time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            before = time.perf_counter()
            env.reset()
            resetting += time.perf_counter() - before
    spent = time.perf_counter() - start
    return steps / (spent - resetting), steps / spent


def one_environment(setup: Setup) -> Iterator[Figure]:
    def best(name: str) -> str:
        rates = np.max([single_rates(name, setup.count(30_000, 300)) for _ in range(5)], axis=0)
        return "{:,.0f} ({:,.0f})".format(*rates.round(-3))

    lake = f"FrozenLake {best('FrozenLake-v1')}"
    for label, name in ("Wumpus", WUMPUS), ("Robot", ROBOT), ("Maze", MAZE):
        yield Figure(f"steps a second (and with resets), one environment: {label}", best(name), lake)


def example(setup: Setup) -> Iterator[Figure]:
    command = [sys.executable, HERE.parent / "examples" / "train_agent.py"]
    command += ["--steps", "40000", "--games", "10"] if setup.quick else []
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        printed = subprocess.run(
            command, cwd=folder, capture_output=True, check=True, encoding="utf-8"
        ).stdout
        spent = time.perf_counter() - start
    yield Figure("`examples/train_agent.py`, from start to finish", f"{spent:.0f} s")
    for line in printed.splitlines()[2:-1]:
        name, score, regret = line.replace("+-", "±").split(maxsplit=2)
        yield Figure(f"the example's `{name}`", f"score {score}, regret {' '.join(regret.split())}")
