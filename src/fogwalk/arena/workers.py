"""Where blocks of games are played: in a pool of processes here, or (see cluster.py) on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from functools import partial
from typing import NamedTuple, Self

from fogwalk.arena.interrupts import raise_if_interrupted
from fogwalk.arena.match import Block, Played, play_each
from fogwalk.arena.pool import Pool
from fogwalk.core.cores import cores
from fogwalk.core.errors import MachineError
from fogwalk.core.world_source import FileWorlds

Work = Callable[[Block], Iterable[Played]]

FILES_AT_A_TIME = 250
GRACE_SECONDS = 2  # when a run stops early, for workers to hand in the games that they have finished


def play_block(block: Block) -> Iterator[Played]:
    return play_each(*block)


class _Started(NamedTuple):
    future: Future[list[Played]]
    games: list[Played]  # those finished so far


class Workers:
    """Local processes, started only if there turns out to be work for them."""

    is_remote = False

    def __init__(self, jobs: int = 1, may_fork: bool = False) -> None:
        """`may_fork` is for a command whose bots are all isolated: no bot's code then runs in a worker."""
        self.count = jobs or len(cores())
        self._may_fork = may_fork
        self._pool = Pool(self.count)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: object, *details: object) -> None:
        self._pool.close(kill=error is not None)

    def submit(self, work: Work, block: Block, games: list[Played] | None = None) -> Future[list[Played]]:
        """Start a block. Should it fail midway, `games` holds those that were finished."""
        return self._pool.submit(work, block, games, flush=block.match.has_file_bot)

    def read_files(self, read: Callable[[str], FileWorlds], files: list[str]) -> Iterator[FileWorlds]:
        """Read files, in the workers if there are enough to repay starting them."""
        if self.is_remote or self.count == 1 or len(files) < 8 * FILES_AT_A_TIME:
            yield from map(read, files)
            return
        shares = [files[first : first + FILES_AT_A_TIME] for first in range(0, len(files), FILES_AT_A_TIME)]
        if self._may_fork:
            self._pool.fork(min(self.count, len(shares)))
        for future in [self._pool.submit(partial(map, read), share) for share in shares]:
            yield from future.result()

    def play(self, blocks: Iterable[Block]) -> Iterator[list[Played]]:
        """Each block's games, in order, with few blocks out at a time."""
        return self._play(blocks, deque())

    def play_games(self, blocks: Iterable[Block]) -> Iterator[Played]:
        """The games, in order. Before Ctrl-C or a failure is raised, all that were finished still come."""
        pending: deque[_Started] = deque()
        games: Iterator[Played] = iter(())
        try:
            for games in map(iter, self._play(blocks, pending)):
                yield from games
        except (KeyboardInterrupt, MachineError) as error:
            self._pool.stop(error)
            wait([started.future for started in pending], GRACE_SECONDS)
            yield from games
            for started in pending:
                yield from started.games[:]
            raise

    def _play(self, blocks: Iterable[Block], pending: deque[_Started]) -> Iterator[list[Played]]:
        def oldest() -> list[Played]:
            raise_if_interrupted()
            while not wait([pending[0].future], timeout=1).done:
                pass  # on Windows, Ctrl-C cannot end a wait that has no timeout
            games = pending[0].future.result()
            pending.popleft()
            return games

        for block in blocks:
            games: list[Played] = []
            pending.append(_Started(self.submit(play_block, block, games), games))
            if len(pending) > 2 * self.count:
                yield oldest()
        while pending:
            yield oldest()
