"""Asking whether a pipe is ready, without reading from it."""

import select
import sys
from collections.abc import Callable

if sys.platform != "win32":
    import fcntl
    import termios


class Pipe:
    def __init__(self, descriptor: int, writing: bool = False) -> None:
        self._descriptor = descriptor
        # Waits for up to so many milliseconds. True means that it is ready, or closed at the other end.
        self.wait: Callable[[int], object] = lambda milliseconds: True
        if sys.platform != "win32":
            # A poll object serves one thread at a time, and two threads ask.
            for_waiting, self._for_asking = select.poll(), select.poll()
            for poll in (for_waiting, self._for_asking):
                poll.register(descriptor, select.POLLOUT if writing else select.POLLIN)
            self.wait = for_waiting.poll

    def is_ready(self) -> bool:
        """Whether there is something to read, or room to write. Windows cannot tell."""
        if sys.platform == "win32":
            return False
        return any(events & (select.POLLIN | select.POLLOUT) for _, events in self._for_asking.poll(0))

    def unread_bytes(self) -> int:
        count = bytes(4)
        if sys.platform != "win32":
            count = fcntl.ioctl(self._descriptor, termios.FIONREAD, count)
        return int.from_bytes(count, sys.byteorder)
