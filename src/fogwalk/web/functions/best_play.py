"""Best play in a browser. It comes from the tablebase, whose files the page fetches when Python asks."""

import zipfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from fogwalk.core.errors import MachineError
from fogwalk.web.functions.requests import FileNeeded, Refusal
from fogwalk.wumpus.bots.expert.searches import searches_for
from fogwalk.wumpus.search.solver.values import TABLEBASES
from fogwalk.wumpus.search.tablebase.cave import CAVE
from fogwalk.wumpus.search.tablebase.file_format import BEST_PLAY
from fogwalk.wumpus.search.tablebase.lookup import NotInTablebase, Tablebase

MANY_FILES = 60  # after so many, one large file is quicker than more small ones


def with_best_play(folder: Path, work: Callable[[], Any]) -> Any:
    """Do some work with the tablebase. If that lacks a value, do the work again with estimates."""
    TABLEBASES[CAVE] = _tablebase(folder)
    try:
        return work()
    except NotInTablebase:
        failed = [file for file in folder.glob("*.bin") if not file.stat().st_size]
        del TABLEBASES[CAVE]
        searches_for.cache_clear()
        try:
            return work()
        except MachineError:
            if failed:
                raise Refusal(
                    "the table of best play could not be downloaded; check your connection", 503
                ) from None
            raise Refusal(
                "in a browser, the expert plays only worlds that the classic rules can make", 501
            ) from None
        finally:
            for file in failed:  # the next call tries them again
                file.unlink()


@cache
def _tablebase(folder: Path) -> Tablebase:
    """The page writes each file into the folder, and an empty one for a file that it could not fetch."""

    def read(name: str) -> bytes:
        single, bundle = folder / name, folder / BEST_PLAY
        if single.exists() and single.stat().st_size:
            return single.read_bytes()
        if bundle.exists() and bundle.stat().st_size and name in _opened(bundle).NameToInfo:
            return _opened(bundle).read(name)
        if not bundle.exists() and (single.exists() or len([*folder.glob("*.bin")]) >= MANY_FILES):
            raise FileNeeded(BEST_PLAY)
        if not single.exists():
            raise FileNeeded(name)
        raise NotInTablebase

    return Tablebase(read)


@cache
def _opened(bundle: Path) -> zipfile.ZipFile:
    return zipfile.ZipFile(bundle)
