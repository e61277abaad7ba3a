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

_MARK = "FOGWALK_TREE"  # in the environment, where it is inherited even by a daemon

# Ctrl-C is for fogwalk alone, which then ends the bot without scoring the game.
_LIMITED = 'trap "" INT; ulimit -c 0; [ "$0" = 0 ] || ulimit -d "$0" 2>/dev/null; exec "$@"'

# The cleaner reads a pipe whose other end is ours alone, so it wakes, and kills the tree, however we end.
_CLEANER = """
trap "" INT; read head || exit; read nothing
kill -s KILL -- "-$head"
[ -z "$0" ] || kill -s KILL $(grep -ls "$0" /proc/[0-9]*/environ | cut -d/ -f3)
"""


class ProcessTree:
    def __init__(
        self,
        command: Sequence[str],
        folder: Path,
        environment: Mapping[str, str],
        data_mb: int,
        sandboxed: bool,
    ) -> None:
        """`data_mb`, unless 0, is where allocations start to fail. A `sandboxed` tree cannot be left."""
        self._mark = "" if sandboxed else os.urandom(8).hex()
        self._ending = threading.Lock()
        self._ended = False
        if sys.platform != "win32":
            command = ["/bin/sh", "-c", _LIMITED, str(data_mb * 1024), *command]
            self._cleaner = _start(["/bin/sh", "-c", _CLEANER, self._mark], subprocess.DEVNULL)
        self.head = _start(command, subprocess.PIPE, folder, {**environment, _MARK: self._mark})
        if sys.platform == "win32":
            self._close_job = _job(self.head.pid)
        elif self._cleaner.stdin:
            self._cleaner.stdin.write(b"%d\n" % self.head.pid)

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
        in_session = sys.platform != "win32" and os.getsid(process.pid) == self.head.pid
        return in_session or process.environ().get(_MARK) == self._mark

    def end(self) -> None:
        with self._ending:
            if self._ended:
                return
            self._ended = True
            if sys.platform == "win32":
                self._close_job()
            else:
                self._signal(signal.SIGSTOP)  # so that none is born while the strays are sought
                for process in self.members() if self._mark else ():
                    with suppress(Exception):
                        process.kill()
                self._signal(signal.SIGKILL)
                with self._cleaner:
                    self._cleaner.kill()
            self.head.kill()

    def _signal(self, number: int) -> None:
        if sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.head.pid, number)


def _start(
    command: Sequence[str], output: int, folder: Path | None = None, env: Mapping[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """In a session (on Windows, a group) of its own, where neither Ctrl-C nor the terminal reaches it."""
    return subprocess.Popen(
        command,
        0,
        stdin=subprocess.PIPE,
        stdout=output,
        stderr=output,
        cwd=folder,
        env=env,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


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
