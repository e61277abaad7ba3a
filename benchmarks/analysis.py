"""What a review costs beside the game itself, and what a refusal costs, in CPU seconds of the command."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.harness import Figure, Setup, fogwalk
from fogwalk import review
from fogwalk.catalog import open_rules
from fogwalk.core.files.record_file import read_records

OPEN_CAVE = ("--rules", "classic", "--bot", "safe", "--pits", 0)


def measure(setup: Setup) -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield from long_game(folder, setup.count(64, 24))
        for width, height in ((100, 100), (100, 16), (20, 20))[: setup.count(3, 1)]:
            yield refusing(folder, width, height)
    for side in (8, 16, 32)[: setup.count(3, 1)]:
        yield comparing(side)


def long_game(folder: Path, side: int) -> Iterator[Figure]:
    """The gold of seed 1 is found late, so the game covers most of the board."""
    record, short = folder / "long.jsonl", folder / "short.jsonl"
    playing = cpu_seconds("run", *OPEN_CAVE, "--size", side, "--games", 1, "--seed", 1, "--record", record)
    game = json.loads(record.read_text("utf-8"))
    steps = len(game["actions"])
    beside = f"playing it: {playing:.2f} s"
    for what, arguments in {"review": (), "replay": ("--html", folder / "long.html")}.items():
        taken = cpu_seconds(what, record, *arguments)
        name = "replay --html" if arguments else what
        yield Figure(f"`{name}` of a game of {steps:,} actions", times(taken, playing), beside)
    short.write_text(json.dumps(game | {"actions": game["actions"][: steps // 10]}), "utf-8")
    tenth, whole = map(reviewing_seconds, (short, record))
    what = f"`fogwalk.review` of {steps:,} actions"
    yield Figure(what, times(whole, tenth), f"of their first tenth: {tenth:.2f} s")


def refusing(folder: Path, width: int, height: int) -> Figure:
    """A square of 100 is hopeless at a glance. The others are refused only at the limit on cases."""
    path = folder / "tangle.txt"
    rows = ("".join("B?"[(x + y) % 2] for x in range(width)) for y in range(height))
    path.write_text("\n".join(rows), "utf-8")
    command, before, peak = [sys.executable, "-m", "fogwalk", "explain", path], children_seconds(), 0
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, process.memory_info().rss)
            time.sleep(0.01)
        assert "too tangled" in process.stderr.read(), "this figure needs a position that is refused"
    cost = f"{children_seconds() - before:.2f} s, {peak / 1e6:.0f} MB"
    return Figure(f"`explain` refusing a {width}x{height} chequerboard of breezes", cost)


def comparing(side: int) -> Figure:
    games = ("--rules", "classic", "--pits", 0.02, "--size", side, "--games", 10, "--jobs", 1)
    fogwalk("run", *games, "--bot", "expert")  # compiling is not what is measured
    playing = sum(cpu_seconds("run", *games, "--bot", bot) for bot in ("safe", "expert"))
    taken = cpu_seconds("compare", *games, "--bot", "safe", "--bot", "expert")
    what = f"luck-adjusted `compare` of safe and expert, 10 games of {side}x{side}"
    return Figure(what, times(taken, playing), f"playing them: {playing:.2f} s")


def reviewing_seconds(path: Path) -> float:
    record = next(read_records(path, open_rules))
    start = time.process_time()
    review(record)
    return time.process_time() - start


def cpu_seconds(*arguments: object) -> float:
    before = children_seconds()
    fogwalk(*arguments)
    return children_seconds() - before


def children_seconds() -> float:
    spent = os.times()
    return spent.children_user + spent.children_system


def times(taken: float, baseline: float) -> str:
    return f"{taken:.2f} s, {taken / baseline:.1f} times as long"
