"""A conversation, line by line, with a program under limits."""

from __future__ import annotations

import os
import re
import select
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from fogwalk.arena.isolation.family import Family
from fogwalk.arena.isolation.limits import Limits
from fogwalk.arena.isolation.prints import Prints
from fogwalk.arena.isolation.sandbox import Program, environment, sandboxed
from fogwalk.arena.isolation.watch import TICK, Watch
from fogwalk.core.bot import BotFault

MAX_LINE_BYTES = 65_536  # a longer line is no answer: its beginning is taken for a print
LAST_LINES = 8  # of a crashed program's prints, to show with the fault

_NO_MEMORY = re.compile(r"MemoryError|bad_alloc|heap out of memory|Cannot allocate memory")


class Ended(BotFault):
    """The program's output has ended. That is a crash, unless its protocol says otherwise."""

    status = 0


class Confined:
    """Any call may raise the BotFault that ended the program."""

    def __init__(self, program: Program, limits: Limits, hidden: Iterable[Path], prints: Prints) -> None:
        command, overhead = sandboxed(program, limits, hidden)
        data_mb = limits.memory_mb * program.lean
        self._family = Family(command, program.folder, environment(program), data_mb, boxed=overhead > 0)
        self._head = head = self._family.head
        assert head.stdin and head.stdout
        self._pipes = head.stdin, head.stdout
        self._input, self._output = head.stdin.fileno(), head.stdout.fileno()
        self._lines: deque[bytes] = deque()
        self._partial = b""
        self._fault: BotFault | None = None
        self._over = threading.Event()
        self._prints, self._printed_before = prints, prints.size
        self.watch = Watch(self._family, limits, overhead)
        self._poll = None
        if sys.platform != "win32" and not overhead:  # a process may leave its family and keep the pipes open
            os.set_blocking(self._input, False)
            self._poll = select.poll()
            self._poll.register(self._output, select.POLLIN)
        self._drain = threading.Thread(target=prints.drain, args=(head.stderr,), daemon=True)
        self._drain.start()
        threading.Thread(target=self._guard, daemon=True).start()

    def send(self, data: bytes) -> None:
        try:
            while data and not self._over.is_set():
                try:
                    data = data[os.write(self._input, data) :]
                except BlockingIOError:
                    time.sleep(TICK)
        except OSError:
            pass  # it has stopped listening, but may have left something to read

    def receive(self) -> bytes:
        """The next line, without its line feed."""
        while not self._lines:
            data = self._read()
            if self._fault or not (data or self._partial):
                raise self._ending()
            *lines, self._partial = (self._partial + (data or b"\n")).split(b"\n")
            self._lines.extend(lines)
            if len(self._partial) > MAX_LINE_BYTES:
                self._prints.add(self._partial[:-1024])
                self._partial = self._partial[-1024:]
        return self._lines.popleft()

    def _read(self) -> bytes:
        while self._poll and not self._poll.poll(200):
            if self._over.is_set():
                return b""
        return os.read(self._output, 16_384)

    def hang_up(self, seconds: float) -> None:
        """End its input, and give it a moment to finish. What it still says is taken for prints."""
        self._pipes[0].close()
        deadline = threading.Timer(seconds, self._stop)
        deadline.start()
        with suppress(BotFault):
            while True:
                self._prints.add(self.receive() + b"\n")
        deadline.cancel()

    def close(self) -> None:
        self._stop()
        self._head.wait()
        self._drain.join(1)
        for pipe in self._pipes:
            pipe.close()

    def _stop(self) -> None:
        self._family.end()
        self._over.set()

    def _guard(self) -> None:
        try:
            while not self._over.wait(TICK) and self._head.poll() is None:
                if fault := self.watch.tick():
                    self._fault = fault
                    break
        finally:
            self._stop()

    def _ending(self) -> BotFault:
        while not self._over.is_set() and self._head.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                self._head.wait(TICK)  # if it has only closed its output, the watch will end it
        self._stop()
        self._drain.join(1)
        if self._fault:
            return self._fault
        status = self._head.wait()
        last_words = self._prints.since(self._printed_before).strip().splitlines()[-LAST_LINES:]
        detail = "\n".join([_cause(status), *(line[:200] for line in last_words)])
        ended = Ended("out of memory" if status and _NO_MEMORY.search(detail) else "crashed", detail)
        ended.status = status
        return ended


def _cause(status: int) -> str:
    number = -status if status < 0 else status - 128  # bubblewrap reports a signal as a shell does
    if 0 < number < 32 and number in signal.valid_signals():
        return f"it was ended by a signal: {signal.strsignal(number)}"
    return f"it exited with status {status}"
