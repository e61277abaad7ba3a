"""What a bot prints, kept up to a cap."""

import threading
import time
from typing import IO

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

    def drain(self, pipe: IO[bytes]) -> None:
        """Read a pipe to its end, so that printing never holds the bot up."""
        with pipe:
            while data := pipe.read(65_536):
                self.add(data)
                if len(data) < 4096:
                    time.sleep(0.002)  # let lines gather: waking for each one slows the game

    def since(self, size: int) -> str:
        """What is kept of all that was added after there had been `size` bytes."""
        count = self.size - size
        return _text(self._head[size:] + self._tail[-count:]) if count else ""

    def __str__(self) -> str:
        dropped = self.size - len(self._head) - len(self._tail)
        gap = f"\n[{dropped:,} bytes left out]\n".encode() if dropped else b""
        return _text(self._head + gap + self._tail)


def _text(data: bytes) -> str:
    return "".join(
        map(decode, data.splitlines(keepends=True))
    )  # a letter cut by the cap spoils one line only
