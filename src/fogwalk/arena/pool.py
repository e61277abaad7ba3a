"""Worker processes that leave Ctrl-C to their parent, can be killed at any moment, and never outlive it."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from typing import Any, TypeVar

from fogwalk.core.cores import cores

T = TypeVar("T")

_stop: Event | None = None  # in a worker, its pool's


def is_asked_to_stop() -> bool:
    return _stop is not None and _stop.is_set()


class Pool:
    def __init__(self, count: int) -> None:
        context = multiprocessing.get_context("spawn")  # the same on every platform
        self.stop = context.Event()  # set it to ask the workers for what they have so far
        taken = context.Value("i") if count == len(cores()) else None
        self._executor: Any = ProcessPoolExecutor(count, context, _start_worker, (self.stop, taken))

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        """This may start a worker, which must not hear Ctrl-C while it is still importing."""
        if sys.platform != "win32":
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            future: Future[T] = self._executor.submit(work, *arguments)
        finally:
            if sys.platform != "win32":
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        return future

    def kill(self) -> None:
        # The executor holds both ends of its pipes, so would wait for ever on a message that was cut short.
        self._executor._result_queue._writer.close()
        if sys.version_info < (3, 11, 5):  # later ones close this end themselves
            self._executor._call_queue._reader.close()
        for process in multiprocessing.active_children():
            process.kill()

    def close(self) -> None:
        self._executor.shutdown(cancel_futures=True)


def _start_worker(stop: Event, taken: Synchronized[int] | None) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    if taken:
        _take_a_core(taken)


def _take_a_core(taken: Synchronized[int]) -> None:
    """A worker and its bot's process take turns, which is quickest on one core with neither cutting in."""
    if sys.platform == "linux":
        with taken.get_lock(), suppress(OSError, IndexError):
            taken.value += 1
            os.sched_setaffinity(0, [cores()[taken.value - 1]])
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
