"""The solver's disk cache. A file counts only for the very problem, and the very code, that made it."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from fogwalk.core.files import cache as files
from fogwalk.core.files.writing import cache_dir
from fogwalk.wumpus.search.solver.problem import Problem

TOPIC = "solver"
KEEP_BYTES = 400 << 20  # a 4x4 table is 30 MB or more, and there is one for every problem that was asked


def load(problem: Problem, kind: str) -> bytes | None:
    return files.load(TOPIC, _name(problem, kind), _source(problem))


def save(problem: Problem, kind: str, body: bytes) -> None:
    files.save(TOPIC, _name(problem, kind), _source(problem), body)
    with suppress(OSError):
        kept = 0
        for table in sorted(cache_dir(TOPIC).glob("*.table"), key=lambda file: -file.stat().st_mtime):
            kept += table.stat().st_size
            if kept > KEEP_BYTES:
                table.unlink()


@contextmanager
def one_at_a_time(problem: Problem) -> Iterator[None]:
    """Other processes wait here, and then find in the cache what this one has compiled and solved."""
    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError):  # without a lock, the work is only done twice
            held.enter_context(FileLock(cache_dir("locks") / _name(problem, "lock")))
        yield


def _name(problem: Problem, kind: str) -> str:
    return f"{problem.size}-{sha256(repr(problem).encode()).hexdigest()[:16]}.{kind}"


def _source(problem: Problem) -> str:
    return f"{problem!r} {problem.flights} {_code()}"


@cache
def _code() -> str:
    """A digest of the solver's source, and of the toolkit that it stands on."""
    folder = Path(__file__).parent
    sources = sorted([*folder.glob("*.py"), *folder.parent.glob("*.py")])
    return sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()
