"""A process and all that it starts: they end together, and no later than fogwalk does."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import psutil

_MARK = "FOGWALK_FAMILY"  # in the environment, where it is inherited even by a daemon

# The shell leaves a watcher behind and becomes the program. The watcher reads a pipe whose other end is
# ours alone, so it wakes, and kills the group, however we end.
_LIFELINE = """
(read _ </dev/fd/$1; kill -KILL 0) </dev/null >/dev/null 2>&1 &
ulimit -c 0; [ "$2" = 0 ] || ulimit -d "$2" 2>/dev/null
shift 2; exec "$@"
"""


class Family:
    def __init__(
        self, command: Sequence[str], folder: Path, environment: Mapping[str, str], data_mb: int, boxed: bool
    ) -> None:
        """`data_mb`, unless 0, is where allocations start to fail. A `boxed` family cannot be left."""
        self._mark = None if boxed else os.urandom(8).hex()
        self._ending = threading.Lock()
        self._ended = False
        inherited: tuple[int, ...] = ()
        if sys.platform != "win32":
            watched, held = os.pipe()
            self._let_go: Callable[[], object] = os.fdopen(held, "wb").close
            inherited = (watched,)
            command = ["/bin/sh", "-c", _LIFELINE, "sh", str(watched), str(data_mb * 1024), *command]
        pipe = subprocess.PIPE
        try:
            self.head = subprocess.Popen(
                command,
                bufsize=0,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                cwd=folder,
                env={**environment, _MARK: self._mark or ""},
                pass_fds=inherited,
                start_new_session=True,
            )
        finally:
            for descriptor in inherited:
                os.close(descriptor)
        if sys.platform == "win32":
            self._let_go = _job(self.head.pid)

    def members(self) -> list[psutil.Process]:
        import psutil  # slow to import, and a bot that answers promptly may never be looked at

        found = {}
        with suppress(psutil.Error):
            head = psutil.Process(self.head.pid)
            found = {process.pid: process for process in (head, *head.children(recursive=True))}
        for pid in psutil.pids() if self._mark and sys.platform != "win32" else ():
            with suppress(psutil.Error, OSError):
                if pid not in found and self._is_stray(process := psutil.Process(pid)):
                    found[pid] = process
        return list(found.values())

    def _is_stray(self, process: psutil.Process) -> bool:
        return os.getsid(process.pid) == self.head.pid or process.environ().get(_MARK) == self._mark

    def end(self) -> None:
        with self._ending:
            if self._ended:
                return
            self._ended = True
            if sys.platform != "win32":
                self._signal(signal.SIGSTOP)  # so that none is born while the strays are sought
                for process in self.members() if self._mark else ():
                    with suppress(Exception):
                        process.kill()
                self._signal(signal.SIGKILL)
            self._let_go()
            self.head.kill()

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.head.pid, number)


if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    def _job(pid: int) -> Callable[[], object]:
        """Put the process in a job object; return how to close that, which kills all in it."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        extended_limits = (ctypes.c_uint32 * 36)()
        extended_limits[4] = 0x2000  # LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(job, 9, extended_limits, ctypes.sizeof(extended_limits))
        process = wintypes.HANDLE(kernel.OpenProcess(0x0101, False, pid))  # to set quotas and terminate
        kernel.AssignProcessToJobObject(job, process)
        kernel.CloseHandle(process)
        return lambda: kernel.CloseHandle(job)
