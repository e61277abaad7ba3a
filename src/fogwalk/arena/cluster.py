"""Playing blocks on a Dask cluster. Bots' files travel with each block, so no disk is shared."""

import copyreg
import logging
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import lru_cache, partial
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from fogwalk.arena.bot_files import BotFiles
from fogwalk.arena.bots import kind_of
from fogwalk.arena.foreign import adapter_for
from fogwalk.arena.match import Block, Played
from fogwalk.arena.pool import Pool
from fogwalk.arena.workers import Work, Workers
from fogwalk.core.errors import InputError, MachineError

CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 60
_UNPACKED = "FOGWALK_BOT_FOLDER"  # stands for the folder on the worker, which is not known yet

# Paths are sent in a form that every system can read: Linux cannot unpickle a WindowsPath.
copyreg.pickle(type(Path()), lambda path: (Path, (path.as_posix(),)))


class PackedBot(NamedTuple):
    spec: str  # as the user wrote it
    moved: str  # the same bot under _UNPACKED
    origin: str = ""
    bot_files: BotFiles | None = None


class Cluster(Workers):
    is_remote = True

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError(
                '--scheduler needs Dask. In the fogwalk folder, run: pip install ".[cluster]"'
            ) from None
        logging.disable(logging.ERROR)  # Dask logs pages about a failure that we report in one line
        try:
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
            self._client.wait_for_workers(1, timeout=WORKER_WAIT_SECONDS)
        except (OSError, ValueError):
            raise InputError(f"no Dask scheduler answers at {address}, or it has no workers") from None
        super().__init__(sum(self._client.nthreads().values()))
        self._address = address
        self._waiting_threads = ThreadPoolExecutor(2 * self.count + 1)
        self._pack = lru_cache(2 * self.count + 32)(_pack)

    def __exit__(self, error: object, *details: object) -> None:
        self._waiting_threads.shutdown(wait=False, cancel_futures=True)
        self._client.close()

    def submit(self, work: Work, block: Block, games: list[Played] | None = None) -> Future[list[Played]]:
        # One callable with no arguments, as Dask would look inside any that are tuples.
        job = partial(_play_packed, work, block, list(map(self._pack, block.match.bots)), version("fogwalk"))
        return self._waiting_threads.submit(self._run, job, [] if games is None else games)

    def _run(self, job: Callable[[], list[Played]], games: list[Played]) -> list[Played]:
        from distributed import KilledWorker

        try:
            games += self._client.submit(job, pure=False).result()
        except KilledWorker:
            raise MachineError(f"the Dask workers of {self._address} keep dying on the same games") from None
        except Exception:
            if self._client.status != "running":
                raise MachineError(f"lost the connection to the Dask scheduler at {self._address}") from None
            raise
        return games


def _pack(spec: str) -> PackedBot:
    kind, what = kind_of(spec)
    adapter = None if kind == "built-in" else adapter_for("py" if kind == "file" else kind)
    if not adapter or not (files := adapter.own_files(what)):
        return PackedBot(spec, spec)
    origin, bot_files = Path(os.path.commonpath([file.parent for file in files])), BotFiles()
    try:
        for file in files:
            with file.open("rb") as content:
                bot_files.add(file.relative_to(origin).as_posix(), content)
    except InputError as error:
        raise InputError(
            f"{origin} is too much to send ({error}); give the bot a folder of its own"
        ) from None

    def on_the_worker(path: Path) -> Any:
        return PurePosixPath(_UNPACKED, Path(os.path.relpath(path, origin)).as_posix())

    moved = adapter.rerooted(what, on_the_worker)
    return PackedBot(spec, moved if kind == "file" else f"{kind}:{moved}", str(origin), bot_files)


def _play_packed(work: Work, block: Block, bots: list[PackedBot], release: str) -> list[Played]:
    """What a Dask worker does with a block."""
    if version("fogwalk") != release:
        raise InputError(f"a worker has fogwalk {version('fogwalk')}, but this is {release}")
    specs, users_words = [], dict[str, str]()  # for each path of this worker, what the user calls it
    with ExitStack() as stack:
        for bot in bots:
            folder = str(stack.enter_context(bot.bot_files.unpacked())) if bot.bot_files else ""
            specs.append(bot.moved.replace(_UNPACKED, folder))
            if folder:
                users_words |= {specs[-1]: bot.spec, folder: bot.origin}
        block = block._replace(match=replace(block.match, bots=tuple(specs)))
        try:
            if block.match.has_file_bot:  # in Dask's process, sets have another order and threads share dice
                games = stack.enter_context(closing(Pool(1))).submit(work, block).result()
            else:
                games = list(work(block))
        except InputError as error:
            raise InputError(_reword(str(error), users_words)) from None
    return [_reworded(played, users_words) for played in games] if users_words else games


def _reworded(played: Played, words: dict[str, str]) -> Played:
    record = played.record
    faults = tuple(fault._replace(detail=_reword(fault.detail, words)) for fault in record.faults)
    rival = record.rival and _reword(record.rival, words)
    renamed = replace(record, bot=_reword(record.bot, words), rival=rival, faults=faults)
    return played._replace(record=renamed.knowing(record.result), printed=_reword(played.printed, words))


def _reword(text: str, words: dict[str, str]) -> str:
    for old, new in words.items():
        text = text.replace(old, new)
    return text
