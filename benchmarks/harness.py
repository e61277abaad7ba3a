"""What the benchmarks share. Each topic is a module with `measure(setup)`, which yields Figures."""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

Game = dict[str, Any]  # a line of `run --json`


class Figure(NamedTuple):
    what: str
    ours: str
    beside: str = ""  # the peer or baseline, measured in the same run


@dataclass(frozen=True)
class Setup:
    corpus: Path | None  # real files from outside
    peers: Path | None  # a folder of other people's programs, each in a folder named OWNER+REPOSITORY
    quick: bool  # small samples: a check that the benchmark works, not figures to quote

    def peer(self, name: str) -> Path | None:
        return self.peers / name if self.peers and (self.peers / name).exists() else None

    def count(self, full: int, quick: int) -> int:
        return quick if self.quick else full


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best wall time of some repeats."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def fogwalk(*arguments: object, env: dict[str, str] | None = None) -> str:
    """Run the real command; its standard output."""
    command = [sys.executable, "-m", "fogwalk", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8", env=env).stdout


def run_games(rules: str, bot: str, *arguments: object) -> list[Game]:
    output = fogwalk("run", "--rules", rules, "--bot", bot, "--json", *arguments)
    return list(map(json.loads, output.splitlines()))
