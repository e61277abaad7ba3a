"""Where blocks of games are played: here, in a pool of processes, or on a Dask cluster."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Self

from fogwalk.arena.match import Block, Played, play_each
from fogwalk.arena.pool import Pool, is_asked_to_stop
from fogwalk.core.cores import cores
from fogwalk.core.world_source import Reading

Work = Callable[[Block], list[Played]]

FILES_AT_A_TIME = 250
GRACE_SECONDS = 2  # after Ctrl-C, for workers to hand in the games that they have finished


def play_block(block: Block) -> list[Played]:
    games = []
    for played in play_each(*block):
        games.append(played)
        if is_asked_to_stop():
            break
    return games


def _read_each(read: Callable[[str], Reading], files: list[str]) -> list[Reading]:
    return list(map(read, files))


class Workers:
    """Local processes, started only if there turns out to be enough work for them."""

    is_remote = False

    def __init__(self, jobs: int = 1) -> None:
        self.count = jobs or len(cores())
        self._pool: Pool | None = None
        self._starting = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        if self._pool:
            if error:
                self._pool.kill()
            self._pool.close()
        if error is BrokenProcessPool:
            raise OSError(
                "a worker process died; to contain a .py bot that can do that, name it py:PATH"
            ) from None

    def submit(self, work: Work, block: Block) -> Future[list[Played]]:
        return self._started().submit(work, block)

    def spread(self, read: Callable[[str], Reading], files: list[str]) -> Iterator[Reading]:
        """Read files, in the workers if there are enough to repay starting them."""
        if self.is_remote or self.count == 1 or len(files) < 8 * FILES_AT_A_TIME:
            yield from map(read, files)
            return
        shares = (files[first : first + FILES_AT_A_TIME] for first in range(0, len(files), FILES_AT_A_TIME))
        futures = [self._started().submit(_read_each, read, share) for share in shares]
        # Not Executor.map: it cancels its futures, and on Python 3.11 a killed pool trips over those.
        for future in futures:
            yield from future.result()

    def _started(self) -> Pool:
        with self._starting:
            self._pool = self._pool or Pool(self.count)
        return self._pool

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
            if self._pool:
                self._pool.stop.set()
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
