"""Worker processes. One that dies takes no other's work with it, nor what it has already sent back.

The usual pools (concurrent.futures, loky) fail every task when one worker dies, and hold at most 61 workers
on Windows. Here each worker is a plain child process, with a thread that waits for its answers.
"""

import io
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Any, cast

from fogwalk.arena import forked_worker
from fogwalk.core.cores import cores
from fogwalk.core.errors import MachineError
from fogwalk.core.seeds import HASH_SEED

_PROGRAM = "import sys; sys.path[:] = sys.argv[1:]; from fogwalk.arena.worker_main import main; main()"


class Pool:
    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._workers: list[_Worker] = []
        self._by_thread: dict[int, _Worker] = {}  # that waits for each
        self._free_cores = cores() if count == len(cores()) else []
        self._lock = threading.Lock()
        self._stopped_by: BaseException | None = None

    def fork(self, count: int) -> None:
        """Where that is safe, start the first workers now, as copies of this process. They start sooner."""
        if sys.platform != "win32" and forked_worker.can_fork():
            while len(self._workers) < count:
                pipes = [pipe for worker in self._workers for pipe in (worker.tasks, worker.answers)]
                self._add(forked_worker.ForkedWorker(pipes))

    def submit(
        self,
        work: Callable[[Any], Any],
        argument: object,
        items: list[Any] | None = None,
        flush: bool = False,
    ) -> Future[list[Any]]:
        """A list of what `work(argument)` yields in a worker.

        If the work fails, `items` holds what came before. With `flush`, each item is sent at once, so that it
        outlives even the death of its worker.
        """
        task = pickle.dumps((work, argument, flush))
        return self._threads.submit(self._run, task, [] if items is None else items)

    def stop(self, cause: BaseException) -> None:
        """Ask the workers for what they have so far. Every unfinished task then fails with `cause`."""
        with self._lock:
            self._stopped_by = self._stopped_by or cause
        for worker in self._workers:
            with suppress(OSError):
                worker.tasks.close()

    def close(self, kill: bool = False) -> None:
        self.stop(MachineError("the workers were stopped"))
        if kill:
            for worker in self._workers:
                worker.process.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.process.wait()
            worker.answers.close()

    def _run(self, task: bytes, items: list[Any]) -> list[Any]:
        try:
            return self._own_worker().run(task, items)
        except (KeyboardInterrupt, MachineError) as error:
            if self._stopped_by is None:
                raise
            if hasattr(error, "__notes__"):  # they say where a looping bot was
                self._stopped_by.__notes__ = error.__notes__
            raise self._stopped_by from None

    def _own_worker(self) -> "_Worker":
        thread = threading.get_ident()
        with self._lock:
            if self._stopped_by:
                raise self._stopped_by
            if thread not in self._by_thread:
                if len(self._by_thread) == len(self._workers):
                    self._add(_new_python())
                self._by_thread[thread] = self._workers[len(self._by_thread)]
            return self._by_thread[thread]

    def _add(self, process: Any) -> None:
        self._workers.append(_Worker(process, self._free_cores.pop() if self._free_cores else None))


def _new_python() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-c", _PROGRAM, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | HASH_SEED,
        # Ctrl-C is for the parent alone: the first setting is for POSIX, and the second for Windows.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


class _Gathering(io.FileIO):
    """A pipe that lets small messages gather, since waking for each costs more than a quick game does."""

    is_trickling = False

    def readinto(self, buffer: Any) -> int:
        if self.is_trickling:
            time.sleep(0.005)
        count = super().readinto(buffer) or 0
        self.is_trickling = count < len(buffer)
        return count


class _Worker:
    """The parent's end of one worker. The other end is worker_main.py."""

    def __init__(self, process: subprocess.Popen[bytes], core: int | None) -> None:
        self.process = process
        self.tasks, self.answers = cast(IO[bytes], self.process.stdin), cast(IO[bytes], self.process.stdout)
        self._gathered = io.BufferedReader(_Gathering(self.answers.fileno(), closefd=False))
        if core is not None and sys.platform == "linux":
            # A worker and its bot's process take turns. That is quickest on one core, with no cutting in.
            with suppress(OSError):
                os.sched_setaffinity(self.process.pid, [core])
                os.sched_setscheduler(self.process.pid, os.SCHED_BATCH, os.sched_param(0))

    def run(self, task: bytes, items: list[Any]) -> list[Any]:
        try:
            pickle.dump(task, self.tasks)
            self.tasks.flush()
            unpickler = pickle.Unpickler(self._gathered)
            is_over = False
            while not is_over:
                more, is_over, error = unpickler.load()
                items += more
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            raise MachineError(
                "a worker process died. If a .py bot did that, name it py:PATH, and it loses one game only"
            ) from None
        if error:
            raise error
        return items
