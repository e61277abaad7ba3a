"""What isolation costs: a UCI agent under fogwalk, beside the same agent in UCI's unprotected engine."""

import compileall
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

import fogwalk as library
from benchmarks.harness import Figure, Setup, fogwalk, seconds
from benchmarks.hosts import UCI_AGENTS, copies, present, source_folder, uci_worlds
from fogwalk.arena.isolation import containment

COPIES = 5  # of each world, to make a tournament's 10,000


def measure(setup: Setup) -> Iterator[Figure]:
    if not setup.corpus:
        return
    # An installed package comes with its bytecode. A clone may have none, and be unable to write it.
    compileall.compile_dir(Path(library.__file__).parent, quiet=2)
    worlds = uci_worlds(setup, setup.corpus)
    for name, agent in present(setup, UCI_AGENTS[:1]):
        with tempfile.TemporaryDirectory() as scratch:
            folder = copies(worlds, COPIES, Path(scratch, "worlds"))
            yield from beside_the_engine(setup, name, source_folder(agent), folder, COPIES * len(worlds))


def beside_the_engine(setup: Setup, name: str, source: Path, worlds: Path, count: int) -> Iterator[Figure]:
    engine = [sys.executable, "-B", source / "Main.py", "-f", worlds]
    run = "run", "--rules", "uci", "--bot", f"uci:{source / 'MyAI.py'}", "--jobs", 2
    works = (
        partial(subprocess.run, engine, capture_output=True, check=True),
        partial(fogwalk, *run, worlds),
        partial(fogwalk, *run, "--games", count),
    )
    rounds = [[*map(seconds, works)] for _ in range(setup.count(7, 1))]  # by turns, as machines drift
    theirs, *times = map(median, zip(*rounds, strict=True))
    how = "no sandbox" if containment() else "sandboxed"
    for what, ours in zip(("files", "generated"), times, strict=True):
        yield Figure(
            f"{name}'s agent through {count:,} UCI worlds ({what}), {how}, two jobs",
            f"{ours:.1f} s ({ours / theirs:.2f}×)",
            f"{theirs:.1f} s in UCI's unprotected engine, from files",
        )
