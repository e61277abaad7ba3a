"""How long a lesson's check takes, as the whole command, with our solution and with the starter."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from benchmarks.harness import Figure, Setup
from fogwalk.lessons.lesson import Lesson, all_lessons
from fogwalk.lessons.starting import start


def measure(setup: Setup) -> Iterator[Figure]:
    for track, lessons in groupby(all_lessons().values(), lambda lesson: lesson.track):
        chosen = list(lessons)[: setup.count(8, 1)]
        times = [timed(lesson, solved) for lesson in chosen for solved in (True, False)]
        wall, processor, name = max(times)
        yield Figure(f"slowest check of {track.name}", f"{wall:.1f} s ({processor:.1f} s of CPU), {name}")


def timed(lesson: Lesson, solved: bool) -> tuple[float, float, str]:
    """The cache is new, so Java is compiled. The CPU time leaves out what ran in a sandbox."""
    with tempfile.TemporaryDirectory() as folder:
        source = start(replace(lesson, starter=lesson.solution) if solved else lesson).source
        Path(folder, lesson.track.file).write_text(source, "utf-8")
        command = [
            sys.executable,
            "-m",
            "fogwalk",
            "learn",
            lesson.name,
            "--check",
            lesson.track.file,
            "--json",
        ]
        began, before = time.perf_counter(), sum(os.times()[2:4])
        output = subprocess.check_output(command, cwd=folder, env=os.environ | {"FOGWALK_CACHE": folder})
        assert json.loads(output)["passed"] == solved
        return time.perf_counter() - began, sum(os.times()[2:4]) - before, lesson.name
