"""What a bot prints, kept up to a cap."""

import os
import sys
import threading
import time
from typing import IO

from fogwalk.arena.isolation.pipe import Pipe
from fogwalk.core.files.encoding import decode

KEPT_BYTES = 16_384  # of the beginning, and as much again of the end


class Prints:
    def __init__(self) -> None:
        self.size = 0
        self._head = self._tail = b""
        self._lock = threading.Lock()

    def add(self, data: bytes) -> None:
        with self._lock:
            room = KEPT_BYTES - len(self._head)
            self._head += data[:room]
            self._tail = (self._tail + data[room:])[-KEPT_BYTES:]
            self.size += len(data)

    def since(self, size: int) -> tuple[str, int]:
        """What is kept of all that was added after there had been `size` bytes, and the size now."""
        with self._lock:
            count = self.size - size
            return _text(self._head[size:] + self._tail[-count:]) if count else "", self.size

    def text_with(self, ending: bytes) -> str:
        """What would be kept if this were added."""
        room = KEPT_BYTES - len(self._head)
        head, tail = self._head + ending[:room], (self._tail + ending[room:])[-KEPT_BYTES:]
        dropped = self.size + len(ending) - len(head) - len(tail)
        gap = f"\n[{dropped:,} bytes left out]\n".encode() if dropped else b""
        return _text(head + gap + tail)

    def __str__(self) -> str:
        return self.text_with(b"")


class Drain(threading.Thread):
    """Reads a pipe to its end, so that printing never holds a bot up."""

    def __init__(self, pipe: IO[bytes], prints: Prints) -> None:
        super().__init__(daemon=True)
        self._file, self._pipe, self._prints = pipe, Pipe(pipe.fileno()), prints
        self._reading = threading.Lock()
        if sys.platform != "win32":
            os.set_blocking(pipe.fileno(), False)
        self.start()

    def run(self) -> None:
        while self._pipe.wait(-1) and (data := self._take()) != b"":
            if len(data or b"") < 4096:
                time.sleep(0.002)  # let lines gather: waking for each one slows the game
        # Only this thread may close the pipe. Otherwise it could wait on another file that took its number.
        with self._reading:
            self._file.close()

    def catch_up(self) -> None:
        """Take in what was printed before the bot's latest answer. On Windows it may come a step late."""
        if sys.platform != "win32":
            self._take()

    def is_behind(self) -> bool:
        """Whether so much is unread that the bot may be waiting for room."""
        if sys.platform == "win32":  # where the lock is held while waiting
            return False
        with self._reading:
            return not self._file.closed and self._pipe.unread_bytes() >= 8192

    def _take(self) -> bytes | None:
        """What there is to read: None for nothing yet, and no bytes at the end."""
        with self._reading:
            data: bytes | None = b"" if self._file.closed else self._file.read(65_536)
            if data:
                self._prints.add(data)
            return data


def _text(data: bytes) -> str:
    """Line by line, so that a letter cut by the cap spoils one line only."""
    return "".join(map(decode, data.splitlines(keepends=True)))
