"""The sweeper beside `safe`, the firmware under MicroPython, the real tester and the serial link."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from operator import eq
from pathlib import Path
from random import Random

from benchmarks.belief import WINNABLE, robot_boards
from benchmarks.harness import Figure, Setup, fogwalk, seconds
from fogwalk import play
from fogwalk.core.files.text import Source
from fogwalk.core.record import Record
from fogwalk.robot.firmware import firmware
from fogwalk.robot.log import read_log, to_text
from fogwalk.wumpus.rules.robot import ROBOT
from tests.robot.rigs import Robot, by_hand, firmware_moves, wrong_runs


def measure(setup: Setup) -> Iterator[Figure]:
    yield from every_board(setup)
    if tester := setup.peer("tfdahlin+WumpusTester"):
        yield from under_the_tester(tester / "tester.py")
    if hasattr(os, "openpty"):
        yield noisy_link(setup.count(200, 5))
    yield resuming(setup.count(16, 6))


def fared(records: list[Record]) -> str:
    ends = Counter(record.outcome for record in records)
    return f"wins {ends['won']:,}, leaves {ends['left']:,}, dies {ends['died']:,}"


def every_board(setup: Setup) -> Iterator[Figure]:
    micropython = shutil.which("micropython")
    total = same = 0
    for pit_count in islice(WINNABLE, setup.count(4, 1)):
        boards = list(robot_boards(pit_count))
        swept = fared([play("robot", "sweeper", world=board) for board in boards])
        safe = [play("robot", "safe", world=board) for board in boards]
        what = f"sweeper on all {len(boards):,} boards with {pit_count} pit{'s' * (pit_count != 1)}"
        yield Figure(what, swept, f"safe: {fared(safe)}")
        if micropython:
            total += len(boards)
            same += sum(map(eq, firmware_moves(micropython, boards), (record.actions for record in safe)))
    if micropython:
        yield Figure(
            "firmware under MicroPython, 64 KB heap: same moves as safe", f"{same:,} of {total:,} boards"
        )
    yield Figure("the firmware's size", f"{len(firmware().encode()):,} bytes")


def under_the_tester(tester: Path) -> Iterator[Figure]:
    def verdicts(bot: str) -> dict[str, str]:
        with tempfile.TemporaryDirectory() as folder:
            fogwalk(
                "tester",
                "--bot",
                bot,
                "--out",
                agent := Path(folder, "agent.bat" if os.name == "nt" else "agent"),
            )
            command = [sys.executable, str(tester), str(agent), "all", "--enable_hardest"]
            report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return dict(
            re.findall(r"^(\w+ world ?\d?):\n(?:\w{4}\n){4}(?:Test failed. )?(.*)[.!]$", report, re.MULTILINE)
        )

    expert, sweeper = verdicts("expert"), verdicts("sweeper")
    for board, verdict in expert.items():
        yield Figure(f"expert under the WumpusTester, {board.lower()}", verdict, f"sweeper: {sweeper[board]}")


def noisy_link(count: int) -> Figure:
    robot = Robot(noise=0.1)
    wrong = wrong_runs(robot, [ROBOT.generate(Random(seed)) for seed in range(count)])
    what = f"{count} boards over a pseudo-terminal, {robot.spoiled:,} of {robot.lines:,} lines spoiled"
    return Figure(what, f"{len(wrong)} with a wrong move")


def resuming(side: int) -> Figure:
    """A page's every tap resumes the run, so this is also its slowest answer."""
    boards = [ROBOT.with_options(size=(side, side), pits=0.03).generate(Random(seed)) for seed in range(5)]
    advisor = max((by_hand(board)[0] for board in boards), key=lambda advisor: len(advisor.readings))
    log = Source(to_text(advisor))
    what = f"resuming a run of {len(advisor.readings)} readings on {side}x{side}"
    return Figure(what, f"{seconds(lambda: read_log(log), repeats=3):.2f} s")
