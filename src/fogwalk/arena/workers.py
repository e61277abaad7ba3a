"""Where blocks of games are played: here, in a pool of processes, or on a Dask cluster."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from typing import Self

from fogwalk.arena.match import Block, Played, play_each
from fogwalk.core.deal import Reading

Work = Callable[[Block], list[Played]]

FILES_AT_A_TIME = 250
GRACE_SECONDS = 2  # after Ctrl-C, for workers to hand in the games that they have finished

_stop: Event | None = None  # in a worker process: set when the run is interrupted


def play_block(block: Block) -> list[Played]:
    games = []
    for played in play_each(*block):
        games.append(played)
        if _stop and _stop.is_set():
            break
    return games


class Workers:
    """Local processes, started only if there turns out to be enough work for them."""

    is_remote = False

    def __init__(self, jobs: int = 1) -> None:
        self.count = jobs or len(_cores())
        self._executor: Executor | None = None
        self._stop: Event | None = None
        self._starting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        if self._executor:
            if error:
                for process in multiprocessing.active_children():
                    process.kill()
            self._executor.shutdown(cancel_futures=True)
        if error is BrokenProcessPool:
            raise OSError(
                "a worker process died; to contain a .py bot that can do that, name it py:PATH"
            ) from None

    def submit(self, work: Work, block: Block) -> Future[list[Played]]:
        return self._pool().submit(work, block)

    def spread(self, read: Callable[[str], Reading], files: list[str]) -> Iterator[Reading]:
        """Read files, in the workers if there are enough to repay starting them."""
        if self.is_remote or self.count == 1 or len(files) < 8 * FILES_AT_A_TIME:
            return map(read, files)
        return self._pool().map(read, files, chunksize=FILES_AT_A_TIME)

    def _pool(self) -> Executor:
        with self._starting:
            if self._executor is None:
                context = multiprocessing.get_context("spawn")  # the same on every platform
                self._stop = context.Event()
                taken = context.Value("i") if self.count == len(_cores()) else None
                shared = self._stop, taken
                self._executor = ProcessPoolExecutor(self.count, context, _start_worker, shared)
        return self._executor

    def play(self, blocks: Iterable[Block]) -> Iterator[list[Played]]:
        """Results in order, with few blocks out at a time. After Ctrl-C, what was finished still comes."""
        pending: deque[Future[list[Played]]] = deque()
        try:
            for block in blocks:
                pending.append(self.submit(play_block, block))
                if len(pending) > 2 * self.count:
                    wait([pending[0]])
                    yield pending.popleft().result()
            while pending:
                wait([pending[0]])
                yield pending.popleft().result()
        except KeyboardInterrupt:
            if self._stop:
                self._stop.set()
            finished, _ = wait(pending, GRACE_SECONDS)
            yield from (
                future.result() for future in pending if future in finished and not future.exception()
            )
            raise


def open_workers(jobs: int, scheduler: str | None) -> Workers:
    if scheduler is None:
        return Workers(jobs)
    from fogwalk.arena.cluster import Cluster

    return Cluster(scheduler)


def _cores() -> list[int]:
    return sorted(os.sched_getaffinity(0) if sys.platform == "linux" else range(os.cpu_count() or 1))


def _start_worker(stop: Event, taken: Synchronized[int] | None) -> None:
    global _stop
    _stop = stop
    if taken:
        _take_a_core(taken)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()


def _take_a_core(taken: Synchronized[int]) -> None:
    """A worker and its bot's process take turns, which is quickest on one core with neither cutting in."""
    if sys.platform == "linux":
        with taken.get_lock(), suppress(OSError, IndexError):
            taken.value += 1
            os.sched_setaffinity(0, [_cores()[taken.value - 1]])
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


def _follow_parent() -> None:
    """A worker must not outlive a run that was killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
