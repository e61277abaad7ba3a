"""The tablebase's files, made once and then kept in the cache."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path

from filelock import FileLock

from fogwalk.core.files.writing import cache_dir, write_whole
from fogwalk.wumpus.search.solver.state import HIDDEN, State, after_action
from fogwalk.wumpus.search.solver.values import Solver
from fogwalk.wumpus.search.tablebase import cave
from fogwalk.wumpus.search.tablebase.cave import CAVE, Wumpus
from fogwalk.wumpus.search.tablebase.file_format import BEST_PLAY, file_name
from fogwalk.wumpus.search.tablebase.lookup import Tablebase


@cache
def edition() -> str:
    """Changes with the rules and with this package's source, so that no stale file is ever believed."""
    source = b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py")))
    return sha256(source + repr(CAVE).encode()).hexdigest()[:12]


def is_made() -> bool:
    return _path().exists()


def tablebase_files() -> dict[str, bytes]:
    """Every file, by name. The first call on a machine takes about half a minute."""
    with FileLock(_path().with_name("lock")):  # so that two processes do not both work them out
        return _read_or_make()


def _read_or_make() -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(_path()) as kept:
            return {name: kept.read(name) for name in kept.namelist()}
    except (OSError, zipfile.BadZipFile):
        from fogwalk.wumpus.search.tablebase.build import build_files  # it imports numpy

        files = dict(build_files())
        files[BEST_PLAY] = _zipped({name: files[name] for name in sorted(_read_by_best_play(files))})
        for old in _path().parent.glob("*.zip"):
            old.unlink(missing_ok=True)
        write_whole(_path(), _zipped(files))
        return files


def _path() -> Path:
    return cache_dir("tablebase") / f"{edition()}.zip"


def _zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name), data)  # with no date, so that it is the same each time
    return content.getvalue()


def _read_by_best_play(files: Mapping[str, bytes]) -> set[str]:
    """The names of the files that the expert reads, over every game that it can play."""
    names = {file_name(0)}  # the value before the first percept, which a review asks for

    def read(name: str) -> bytes:
        names.add(name)
        return files[name]

    solver = Solver(CAVE, Tablebase(read))
    pending, met = [solver.start], set()
    while pending:
        for state in _next_states(solver, pending.pop()):
            if state not in met:
                met.add(state)
                pending.append(state)
    return names


def _next_states(solver: Solver, state: State) -> Iterator[State]:
    """All that can follow best play from a state, up to its next choice."""
    wumpus = Wumpus(state.lairs, state.arrows)
    if not state.is_sensed:
        may_glitter = state.gold == HIDDEN and state.seen
        for _, after in cave.sensing(state):
            yield from [after, after._replace(gold=state.pose // 4)] if may_glitter else [after]
        return
    actions = solver.best_actions(state)
    for action in actions[:-1]:
        state = after_action(CAVE, state, action)
    if actions[-1] == "shoot":
        outcomes = cave.shot_outcomes(wumpus, state.pose)
        yield from (state._replace(lairs=left.lairs, arrows=0) for chance, left in outcomes if chance)
    elif actions[-1] != "climb":
        yield after_action(CAVE, state, actions[-1])
