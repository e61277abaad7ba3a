"""The solver's time, memory and bounds, and how many games the luck-adjusted score saves."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import fmean, stdev, variance

import psutil

from benchmarks.harness import Figure, Setup, fogwalk


def solve(cache: str, *arguments: str) -> tuple[dict[str, float], str]:
    """The command's answer, with its wall time and its peak memory."""
    command = [sys.executable, "-m", "fogwalk", "solve", "--json", *arguments]
    began, peak = time.perf_counter(), 0
    environment = os.environ | {"FOGWALK_CACHE": cache}
    process = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment)
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.01)
    return json.loads(process.stdout.read()), f"{time.perf_counter() - began:.1f} s, {peak / 1e6:,.0f} MB"


def saving(rules: str, bot: str, games: int) -> Figure:
    output = fogwalk(
        "run", "--rules", rules, "--bot", bot, "--games", games, "--seed", 1, "--adjusted", "--json"
    )
    raw, adjusted = zip(
        *((line["score"], line["adjusted"]) for line in map(json.loads, output.splitlines())), strict=True
    )

    def interval(scores: tuple[float, ...]) -> str:
        return f"{fmean(scores):.1f} ± {1.96 * stdev(scores) / games**0.5:.1f}"

    ours = (
        f"{interval(adjusted)}: {variance(raw) / variance(adjusted):.1f} times fewer games for the same error"
    )
    return Figure(f"adjusted mean of {bot} under {rules}, {games:,} games", ours, f"raw mean {interval(raw)}")


def measure(setup: Setup) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as cache:
        for when in ("cold, compiling included", "cached"):
            answer, cost = solve(cache, "--size", "4x4")
            yield Figure(f"solve 4x4, {when}", f"{answer['value']:.6f} in {cost}")
        for size in ("5x4", "5x5"):
            answer, cost = solve(cache, "--size", size, "--memory", "0.03" if setup.quick else "1")
            low, high = answer["low"], answer["high"]
            yield Figure(f"solve {size}", f"{low:.2f} to {high:.2f} ({high - low:.2f} apart) in {cost}")
    yield saving("classic", "safe", setup.count(1_000_000, 2000))
    yield saving("uci", "safe", setup.count(10_000, 200))
    yield saving("robot", "safe", setup.count(10_000, 200))
