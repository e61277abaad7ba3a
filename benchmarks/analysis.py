"""How long a review takes beside the game itself, in CPU seconds of the whole command."""

import json
import os
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Figure, Setup, fogwalk
from fogwalk import review
from fogwalk.catalog import open_rules
from fogwalk.core.files.record_file import read_records

OPEN_CAVE = ("--rules", "classic", "--bot", "safe", "--pits", 0)


def measure(setup: Setup) -> Iterator[Figure]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        yield from long_game(folder, setup.count(64, 24))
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
    before = os.times()
    fogwalk(*arguments)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def times(taken: float, baseline: float) -> str:
    return f"{taken:.2f} s, {taken / baseline:.1f} times as long"
