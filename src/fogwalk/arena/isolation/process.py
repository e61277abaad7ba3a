"""A conversation, line by line, with a program under limits."""

import os
import re
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from fogwalk.arena.isolation.limits import Limits
from fogwalk.arena.isolation.pipe import Pipe
from fogwalk.arena.isolation.prints import Drain, Prints
from fogwalk.arena.isolation.process_tree import ProcessTree
from fogwalk.arena.isolation.sandbox import Program, environment, sandboxed
from fogwalk.arena.isolation.watch import TICK, Watch
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import MachineError

MAX_LINE_BYTES = 2**20  # a longer line is no answer: its beginning is taken for a print
LAST_LINES = 12  # of a crashed program's prints, to show with the fault

_NO_MEMORY = re.compile(r"MemoryError|bad_alloc|heap out of memory|Cannot allocate memory")
# Node and Java print an exception above its stack, whose outer frames would crowd it out.
_OUTER_FRAMES = re.compile(r"((?:^[ \t]+at .*\n){2})(?:^[ \t]+at .*\n)+", re.MULTILINE)
_CTRL_C = (-signal.SIGINT, 128 + signal.SIGINT, 0xC000013A)  # as Python, bubblewrap and Windows report it


class Ended(BotFault):
    """The program's output has ended. That is a crash, unless its protocol says otherwise."""

    status = 0


class Confined:
    """Any call may raise the BotFault that ended the program, or a MachineError."""

    def __init__(self, program: Program, limits: Limits, hidden: Iterable[Path], prints: Prints) -> None:
        command, overhead = sandboxed(program, limits, hidden)
        data_mb = limits.memory_mb * program.lean
        self._sandboxed = overhead > 0
        try:
            self._tree = ProcessTree(command, program.folder, environment(program), data_mb, self._sandboxed)
        except OSError as error:
            raise MachineError(f"this machine could not start a process: {error.strerror}") from None
        self._head = head = self._tree.head
        assert head.stdin and head.stdout and head.stderr
        self._pipes = head.stdin, head.stdout
        self._input, self._output = head.stdin.fileno(), head.stdout.fileno()
        self._input_room = Pipe(self._input, writing=True)
        self._answers = Pipe(self._output)
        self._lines: deque[str] = deque()
        self._partial = b""
        self._fault: BotFault | None = None
        self._over = threading.Event()
        self._prints, self._printed_before = prints, prints.size
        self.drain = Drain(head.stderr, prints)
        self.watch = Watch(self._tree, limits, overhead, self.drain)
        if sys.platform != "win32":
            os.set_blocking(self._input, False)
        self._guarding = threading.Thread(target=self._guard, daemon=True)
        self._guarding.start()

    def send(self, data: bytes) -> None:
        try:
            while data and not self._over.is_set():
                try:
                    data = data[os.write(self._input, data) :]
                except BlockingIOError:
                    self._wait_for(self._input_room)
        except OSError:
            pass  # it has stopped listening, but may have left something to read

    def receive(self) -> str:
        """The next line, without its end. Every protocol is in UTF-8."""
        while not self._lines:
            data = self._read()
            if self._fault or not (data or self._partial):
                raise self._ending()
            whole, end, self._partial = (self._partial + (data or b"\n")).rpartition(b"\n")
            if end:
                self._lines.extend(whole.decode("utf-8", "replace").split("\n"))
            if len(self._partial) > MAX_LINE_BYTES:
                self._prints.add(self._partial[:-1024])
                self._partial = self._partial[-1024:]
        return self._lines.popleft().rstrip("\r")

    def _read(self) -> bytes:
        # Windows cannot poll a pipe. From a sandbox no child escapes, so the pipe ends with the program.
        if sys.platform == "win32" or self._sandboxed:
            self.watch.awaited = (self._answers,)
        elif not self._wait_for(self._answers):
            return b""
        data = os.read(self._output, 16_384)
        self.watch.awaited = None
        return data

    def _wait_for(self, pipe: Pipe) -> bool:
        """Wait until the pipe is ready, or the program is over: a child that escaped may hold it open."""
        self.watch.awaited = (pipe,)
        while not (ready := pipe.wait(200)) and not self._over.is_set():
            pass
        self.watch.awaited = None
        return bool(ready)

    def end_input(self, seconds: float) -> None:
        """End its input, and give it a moment to finish. What it still says is taken for prints."""
        self._pipes[0].close()
        deadline = threading.Timer(seconds, self._stop)
        deadline.start()
        with suppress(BotFault, MachineError):
            while True:
                self._prints.add(f"{self.receive()}\n".encode())
        deadline.cancel()

    def close(self) -> None:
        self._stop()
        self._head.wait()
        self._guarding.join()  # it looks at the pipes
        self.drain.join(1)  # a process that escaped may still hold the other end
        for pipe in self._pipes:
            pipe.close()

    def _stop(self) -> None:
        self._tree.end()
        self._over.set()

    def _guard(self) -> None:
        try:
            while not self._over.wait(TICK) and self._head.poll() is None:
                if fault := self.watch.tick():
                    self._fault = fault
                    break
        finally:
            self._stop()

    def _ending(self) -> BotFault | MachineError:
        self.watch.awaited = (None,)
        while not self._over.is_set() and self._head.returncode is None:
            with suppress(subprocess.TimeoutExpired):
                self._head.wait(TICK)  # if it has only closed its output, the watch will end it
        self._stop()
        self.drain.join(1)
        if self._fault:
            return self._fault
        status = self._head.wait()
        if status in _CTRL_C or (status < 0 and self._sandboxed):  # a bot cannot signal its own sandbox
            return MachineError(f"a bot was stopped from outside ({_cause(status)})")
        printed = _OUTER_FRAMES.sub(r"\1", self._prints.since(self._printed_before)[0])
        last_lines = [line for line in printed.splitlines() if line.strip()][-LAST_LINES:]
        detail = "\n".join([_cause(status), *(line[:200] for line in last_lines)])
        ended = Ended("out of memory" if status and _NO_MEMORY.search(detail) else "crashed", detail)
        ended.status = status
        return ended


def _cause(status: int) -> str:
    number = -status if status < 0 else status - 128  # bubblewrap reports a signal as a shell does
    if 0 < number < 32 and number in signal.valid_signals():
        return f"it was ended by a signal: {signal.strsignal(number)}"
    return f"it exited with status {status}"
