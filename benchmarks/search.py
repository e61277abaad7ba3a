"""The solver's time, memory and bounds, and the speed of the Wumpus expert's search."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import psutil

from benchmarks.harness import Figure, Setup, fogwalk, seconds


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


def measure(setup: Setup) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as cache:
        for when in ("cold, compiling included", "cached"):
            answer, cost = solve(cache, "--size", "4x4")
            yield Figure(f"solve 4x4, {when}", f"{answer['value']:.6f} in {cost}")
        for size in ("5x4", "5x5"):
            answer, cost = solve(cache, "--size", size, "--memory", "0.03" if setup.quick else "1")
            low, high = answer["low"], answer["high"]
            yield Figure(f"solve {size}", f"{low:.2f} to {high:.2f} ({high - low:.2f} apart) in {cost}")
    run, games = ("run", "--rules", "uci", "--bot", "expert", "--jobs", 2), setup.count(10_000, 200)
    fogwalk(*run)  # compile first
    spent = seconds(lambda: fogwalk(*run, "--games", games))
    yield Figure(f"`expert` plays {games:,} `uci` worlds on two cores", f"{spent:.1f} s")
