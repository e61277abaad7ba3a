"""Asking whether a pipe is ready, without reading from it."""

import select
import sys

if sys.platform != "win32":
    import fcntl
    import termios


class Pipe:
    def __init__(self, descriptor: int, writing: bool = False) -> None:
        self._descriptor = descriptor
        if sys.platform != "win32":
            # A poll object serves one thread at a time, and two threads ask.
            self._for_waiting, self._for_asking = select.poll(), select.poll()
            for poll in (self._for_waiting, self._for_asking):
                poll.register(descriptor, select.POLLOUT if writing else select.POLLIN)

    def wait(self, milliseconds: int) -> bool:
        """Whether it became ready, or was closed at the other end, within that time."""
        return sys.platform == "win32" or bool(self._for_waiting.poll(milliseconds))

    def is_ready(self) -> bool:
        """Whether there is something to read, or room to write. Windows cannot tell."""
        if sys.platform == "win32":
            return False
        return any(events & (select.POLLIN | select.POLLOUT) for _, events in self._for_asking.poll(0))

    def is_filling_up(self) -> bool:
        """Whether so much is unread that the writer may be waiting for room."""
        if sys.platform == "win32":
            return False
        unread = fcntl.ioctl(self._descriptor, termios.FIONREAD, bytes(4))
        return int.from_bytes(unread, sys.byteorder) >= 8192
