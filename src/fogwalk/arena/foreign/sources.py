"""Finding a bot's source files among all else that people keep in a folder."""

import os
import re
from collections.abc import Iterable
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

_IGNORED = ("__MACOSX", "__pycache__", "venv", "site-packages")
_IMPORT = re.compile(r"^.*\b(?:import|include|require)\b.*|^\} from .*", re.MULTILINE)
_PYTHON_COMMENT = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_C_COMMENT = re.compile(r"^[ \t]*//.*|/\*[\s\S]*?(?:\*/|\Z)", re.MULTILINE)


def files_under(folder: Path) -> list[Path]:
    """The files, less hidden and ignored ones. Links are not followed: they may point at anything."""

    def walk(place: str | Path, depth: int) -> Iterable[Path]:
        with os.scandir(place) as entries:
            kept = [
                entry for entry in entries if not entry.name.startswith(".") and entry.name not in _IGNORED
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
    """A bot's own folder: its main file's, or one above it where its language's habits say so."""
    above = entry.parent.parent
    if entry.suffix in C_SOURCES and entry.parent.name == "src":
        has_more = any((above / name).is_dir() for name in ("include", "inc", "lib"))
        return above if has_more and not is_shared(above) else entry.parent
    if entry.suffix == ".java" and (package := java_package(code_of(entry))):
        is_in_place = entry.parent.parts[-len(package) :] == package
        if is_in_place and not is_shared(root := entry.parents[len(package)]):
            return root.parent if root.name == "src" and not is_shared(root.parent) else root
    return entry.parent


def java_package(code: str) -> tuple[str, ...]:
    package = re.search(r"^[ \t]*package\s+(\w+(?:\.\w+)*)\s*;", code, re.MULTILINE)
    return tuple(package[1].split(".")) if package else ()


def files_beside(entry: Path) -> list[Path]:
    return files_under(home_of(entry))


def code_of(path: Path) -> str:
    """A source file's text less its plainer comments: enough to tell what kind of program it is."""
    comment = _PYTHON_COMMENT if ".py" in path.suffixes else _C_COMMENT
    with explained(path), path.open("rb") as file:
        return comment.sub("", decode(file.read(MAX_SOURCE_BYTES)))


def defines_class(path: Path, name: str) -> bool:
    """Whether a C++ or Java file has the body of this class."""
    return re.search(rf"\b(?:class|struct)\s+{name}\b[^;{{()]*\{{", code_of(path)) is not None


def java_agents(files: Iterable[Path], name: str) -> list[Path]:
    """The files of a course's class, also under another name such as "MyAI (1).java"."""
    return [
        path
        for path in files
        if path.name == f"{name}.java" or (path.suffix == ".java" and defines_class(path, name))
    ]


def has_main(path: Path) -> bool:
    return re.search(r"\b(?:int|void)\s+main\s*\(", code_of(path)) is not None


def imported_names(path: Path) -> set[str]:
    """Every word on the lines that import or include something."""
    return {word for line in _IMPORT.findall(code_of(path)) for word in re.findall(r"[\w-]+", line)}


def module_name(path: Path) -> str:
    return path.parent.name if path.stem == "__init__" else path.stem


def used_by(entry: Path, files: Iterable[Path]) -> list[Path]:
    """The entry, and those of the files that it imports or includes, directly or not, judged by name."""
    used, unused = [entry], [path for path in files if path != entry]
    for path in used:  # which grows meanwhile
        names = imported_names(path)
        found = {other for other in unused if module_name(other) in names}
        used += sorted(found)
        unused = [other for other in unused if other not in found]
    return used
