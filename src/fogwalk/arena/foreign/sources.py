"""Finding a bot's source files among all else that people keep in a folder."""

import os
import re
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path

from fogwalk.arena.isolation import is_shared
from fogwalk.core.errors import InputError
from fogwalk.core.files.encoding import decode
from fogwalk.core.files.text import explained

MAX_FILES = 100_000
MAX_DEPTH = 12
MAX_SOURCE_BYTES = 4 * 2**20

C_SOURCES = (".c", ".cc", ".cpp", ".cxx")
C_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".tpp")

_LITTER = ("__MACOSX", "__pycache__", "venv", "site-packages")
_PYTHON_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_C_COMMENT = re.compile(r"^[ \t]*//.*|/\*[\s\S]*?(?:\*/|\Z)", re.MULTILINE)


def files_under(folder: Path) -> list[Path]:
    """The real files, less hidden ones and litter. Links are not followed: they may point at anything."""

    def walk(place: str | Path, depth: int) -> Iterable[Path]:
        with os.scandir(place) as entries:
            kept = [
                entry for entry in entries if not entry.name.startswith(".") and entry.name not in _LITTER
            ]
        for entry in kept:
            if entry.is_file(follow_symlinks=False):
                yield Path(entry)
            elif entry.is_dir(follow_symlinks=False) and depth < deepest and os.access(entry, os.R_OK):
                yield from walk(entry.path, depth + 1)

    deepest = 0 if is_shared(folder) else MAX_DEPTH
    files = list(islice(walk(folder, 0), MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise InputError(f"{folder}: more than {MAX_FILES:,} files; give the bot a folder of its own")
    return sorted(files, key=str)


def home_of(entry: Path) -> Path:
    """A bot's own folder: its main file's, or the one above where `include` lies beside `src`."""
    above = entry.parent.parent
    is_split = entry.suffix in C_SOURCES and entry.parent.name == "src" and (above / "include").is_dir()
    return above if is_split else entry.parent


def files_beside(entry: Path) -> list[Path]:
    return files_under(home_of(entry))


def code_of(path: Path) -> str:
    """A source file's text less its plainer comments: enough to tell what kind of program it is."""
    comment = _PYTHON_COMMENT if path.suffix == ".py" else _C_COMMENT
    with explained(path), path.open("rb") as file:
        return comment.sub("", decode(file.read(MAX_SOURCE_BYTES)))


def has_main(path: Path) -> bool:
    return re.search(r"\b(?:int|void)\s+main\s*\(", code_of(path)) is not None


def likeliest(candidates: Iterable[Path], is_spare: Callable[[Path], object]) -> Path | None:
    """The file that was meant: no spare (such as an untouched template), least deep, then longest."""
    ranks = {
        path: (bool(is_spare(path)), "node_modules" in path.parts, len(path.parts)) for path in candidates
    }
    if not ranks:
        return None
    least = min(ranks.values())
    tied = sorted((path for path in ranks if ranks[path] == least), key=lambda path: -len(code_of(path)))
    best = tied[0]
    for other in tied[1:]:
        if other.name == best.name and code_of(other) != code_of(best):
            common = os.path.commonpath([best, other])
            first, second = (path.relative_to(common) for path in (best, other))
            raise InputError(f"there is more than one bot here: {first} and {second}")
    return best
