"""Grading a class, and whether the intervals mean what they say."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from random import Random
from shutil import copytree
from statistics import fmean

import psutil

import fogwalk as library
from benchmarks.harness import Figure, Setup
from fogwalk.arena.foreign import detect
from fogwalk.arena.stats import Mean
from fogwalk.catalog import find_rules


def measure(setup: Setup) -> Iterator[Figure]:
    if peer := setup.peer("ssmasood+worldai"):
        agent = Path(detect(peer, find_rules("uci"))[1])
        for students, games in [(100, 1000), (2, 1000), (2, 20_000)] if not setup.quick else [(2, 100)]:
            spent, memory = grade(agent, students, games)
            what = f"grading {students} real Python agents on {games:,} UCI worlds"
            yield Figure(what, f"{spent:.0f} s; {memory >> 20} MB in all processes at most")
    scores = [library.play("uci", "safe", seed=seed).score for seed in range(setup.count(20_000, 500))]
    for games in (30, 100, 1000):
        yield Figure(
            f"95% intervals of {games:,} games that hold the true mean", f"{coverage(scores, games):.1%}"
        )


def grade(agent: Path, students: int, games: int) -> tuple[float, int]:
    with tempfile.TemporaryDirectory() as name:
        for student in range(students):
            folder = copytree(agent.parent, Path(name, "class", f"student{student}"))
            (folder / "name.txt").write_text(str(student))  # identical submissions would be played only once
        command = [
            sys.executable,
            "-m",
            "fogwalk",
            *f"grade class --rules uci --games {games} --out out".split(),
        ]
        began, peak = time.perf_counter(), 0
        with psutil.Popen(command, cwd=name, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
            while run.poll() is None:
                with suppress(psutil.Error):
                    peak = max(
                        peak, sum(part.memory_info().rss for part in [run, *run.children(recursive=True)])
                    )
                time.sleep(0.25)
        assert run.returncode == 0
        return time.perf_counter() - began, peak


def coverage(population: list[float], games: int, runs: int = 4000) -> float:
    random, truth, covered = Random(0), fmean(population), 0
    for _ in range(runs):
        mean = Mean()
        for score in random.choices(population, k=games):
            mean.add(score)
        covered += abs(mean.value - truth) <= mean.margin
    return covered / runs
