"""Holding a bot to its limits, from a thread of its own.

A bot is charged for the time that it computes or sleeps, not for the time that it waits for a free core
or for fogwalk. So a busy machine makes a run slower, but does not time anybody out.
"""

from __future__ import annotations

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from fogwalk.arena.isolation.limits import Limits
from fogwalk.arena.isolation.pipe import Pipe
from fogwalk.arena.isolation.prints import Drain
from fogwalk.arena.isolation.process_tree import ProcessTree
from fogwalk.core.bot import BotFault

if TYPE_CHECKING:
    import psutil

TICK = 0.05
TICKS_PER_SEARCH = 10  # finding a bot's processes is dear, so it is rare while the bot answers promptly
DOUBTFUL_SHARE = 0.05  # is charged of a wait that may be the machine's fault, so that every wait ends


class Silence(BotFault):
    """A move or the game took too long."""


class Usage(NamedTuple):
    cpu_seconds: float
    memory_mb: float
    processes: int


class Watch:
    def __init__(self, tree: ProcessTree, limits: Limits, overhead: int, drain: Drain) -> None:
        self.tree, self.limits, self._drain = tree, limits, drain
        self.overhead = overhead  # processes that are not the bot's
        # The playing thread only counts; all timing is done here, at no cost to a move.
        self.game = self.move = 0
        self.waiting = False
        # The pipe that fogwalk is blocked on. Each wait has a new tuple, so that two waits can be told apart.
        self.awaited: tuple[Pipe | None] | None = None
        self.may_pause = False  # if so, sleeping counts against the game's time but not the move's
        self.grace = 0.0  # seconds that are not charged, for starting up
        self._members: list[psutil.Process] = []
        self._cpu: dict[int, float] = {}
        self._seen = (-1, -1)  # the game and move at the last tick
        self._ticks = 0
        self._then = time.monotonic()
        self._measured = False  # at the last tick
        self._game_time = self._move_time = 0.0

    def tick(self) -> BotFault | None:
        """The limit that the bot has broken, if any."""
        now = time.monotonic()
        elapsed = min(now - self._then, 10 * TICK)  # a longer gap means that we were suspended
        game, move = self.game, self.move
        same_game, stalled = game == self._seen[0], move == self._seen[1] and self.waiting
        self._then, self._seen, self._ticks = now, (game, move), self._ticks + 1
        if not same_game:
            self._game_time = 0
        if not stalled:
            self._move_time = 0
        is_search_due = self._ticks % TICKS_PER_SEARCH == 0
        needs_a_look = stalled or (same_game and not self._members)
        if is_search_due or (needs_a_look and self._ticks > 2):
            self._members = self.tree.members()
        elif not same_game:
            self._measured = False
            return None
        usage = self._usage()
        if same_game and self._measured:
            slept = elapsed * self._sleeping_share(usage)
            computed = min(usage.cpu_seconds, elapsed)
            paused = self.may_pause and slept > 0 and not any(map(_reads_input, self._members))
            self._charge(max(slept, computed), computed if paused else max(slept, computed), stalled)
        self._measured = bool(self._members)
        return self._verdict(usage)

    def _charge(self, game_seconds: float, move_seconds: float, stalled: bool) -> None:
        if self.grace > 0:
            self.grace -= game_seconds
            return
        self._game_time += game_seconds
        if stalled:
            self._move_time += move_seconds

    def _verdict(self, usage: Usage) -> BotFault | None:
        limits = self.limits
        if usage.processes > limits.processes:
            return BotFault("crashed", f"it ran more than {limits.processes} processes at once")
        if usage.memory_mb > limits.memory_mb:
            return BotFault("out of memory", f"it used more than {limits.memory_mb} MB")
        if self._move_time > limits.move_seconds:
            if any(map(_reads_input, self._members)):
                return Silence("waited for the keyboard", "it read more input when its answer was due")
            return Silence("timed out", f"one move took more than {limits.move_seconds:g} s")
        if self._game_time > limits.game_seconds:
            return Silence("timed out", f"the game took more than {limits.game_seconds:g} s")
        return None

    def _usage(self) -> Usage:
        """The CPU time is that used since the last call."""
        before, self._cpu, memory = self._cpu, {}, 0
        for process in self._members:
            with suppress(Exception), process.oneshot():  # it may have ended
                self._cpu[process.pid] = sum(process.cpu_times()[:4])
                memory += process.memory_info().rss
        used = sum(seconds - before.get(pid, 0) for pid, seconds in self._cpu.items())
        return Usage(used, memory / 2**20, len(self._cpu) - self.overhead)

    def _sleeping_share(self, usage: Usage) -> float:
        """1 if the bot sleeps by its own choice, and 0 if it runs or waits for a core or for fogwalk."""
        awaited = self.awaited
        if not (self.waiting and awaited):
            return 0
        share = _idle_share(self._members, usage)
        # The pipes are asked after the threads, so an answer that was given meanwhile is seen.
        (pipe,) = awaited
        is_our_turn = (pipe is not None and pipe.is_ready()) or self._drain.is_behind()
        return 0 if is_our_turn or self.awaited is not awaited else share


def _idle_share(processes: list[psutil.Process], usage: Usage) -> float:
    """Only Linux tells whether a thread wants a core. Elsewhere we ask whether a core was free for it."""
    if sys.platform != "linux":
        import psutil

        if usage.cpu_seconds > 0:
            return 0
        return DOUBTFUL_SHARE if psutil.cpu_percent() > 90 else 1
    states = {stat.rpartition(")")[2][1:2] for process in processes for stat in _of_threads(process, "stat")}
    if "R" in states:
        return 0
    return DOUBTFUL_SHARE if "D" in states else 1  # "D" waits for the disk


def _reads_input(process: psutil.Process) -> bool:
    """Whether a thread is blocked on descriptor 0, as far as Linux will say."""
    calls = zip(_of_threads(process, "wchan"), _of_threads(process, "syscall"), strict=False)
    return any("pipe" in place and call.split()[1:2] == ["0x0"] for place, call in calls)


def _of_threads(process: psutil.Process, name: str) -> list[str]:
    try:
        return [(task / name).read_text("latin-1") for task in Path(f"/proc/{process.pid}/task").iterdir()]
    except OSError:
        return []
