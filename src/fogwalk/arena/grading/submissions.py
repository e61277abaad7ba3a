"""Who handed in what: folders, zips and loose files, as course sites export them."""

import io
import os
import re
import stat
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import BinaryIO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from fogwalk.arena.parcel import MAX_BYTES, MAX_DEPTH, MAX_FILES, Parcel
from fogwalk.core.errors import InputError, quote
from fogwalk.core.text import explained

MAX_ZIP_NESTING = 3

_CANVAS = re.compile(
    r"(?P<student>.+?)_(?:late_)?(?P<id>\d+)_\d+_(?P<stem>.+?)(?:-\d+)?(?P<suffix>\.\w+)", re.I
)
_MOODLE = re.compile(r"(?P<student>.+?)_\d+_assignsubmission_\w*")
_PROGRAMS = {".zip", ".py", ".java", ".cpp", ".cc", ".cxx", ".c", ".js", ".mjs", ".cjs"}
_OTHER_ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz"}
_AGENTS = {  # what a course calls the agent's file, and the words that such a file holds
    "MyAI": (b"MyAI", b"getAction"),
    "PyAgent": (b"def PyAgent_Process",),
    "Agent": (b"Agent", b"Process", b"GameOver"),
    "Brain": (b"class Brain", b"BotBrain"),
}
_LITTER = {"__MACOSX", "__pycache__", "node_modules", "venv", "Thumbs.db"}


@dataclass(frozen=True)
class Submission:
    student: str
    parts: tuple[tuple[Path, str], ...]  # each file or folder, with its name inside the submission

    def load(self) -> Parcel:
        """The student's files, zips opened. What is unsafe or huge raises InputError."""
        parcel = Parcel()
        for path, name in self.parts:
            for file, inner in _files_in(path, name):
                with explained(inner), file.open("rb") as content:
                    _take(parcel, inner, content, depth=0)
        suffixes = {PurePosixPath(name).suffix.lower(): name for name in parcel.files}
        if suffixes.keys().isdisjoint(_PROGRAMS) and (packed := suffixes.keys() & _OTHER_ARCHIVES):
            raise InputError(f"{quote(suffixes[min(packed)], 80)} is not a zip; only zips are opened")
        if len(parcel.files) == 1:
            parcel.files = {_proper_name(name, data): data for name, data in parcel.files.items()}
        return parcel


def _proper_name(name: str, code: bytes) -> str:
    """A lone program is often named after its student, but a course knows its agent by the file's name."""
    path = PurePosixPath(name)
    stems = (stem for stem, words in _AGENTS.items() if all(word in code for word in words))
    return str(path.with_stem(next(stems, path.stem))) if path.suffix in _PROGRAMS else name


def find_submissions(folder: Path, ignore: list[Path], tell: Callable[[str], None]) -> list[Submission]:
    if folder.is_file():
        raise InputError(
            f"{folder}: give the folder of submissions; if this is the site's export, unzip it first"
        )
    with explained(folder):
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
    ignored = {*map(os.path.realpath, ignore)}
    found: dict[tuple[str, str], list[tuple[Path, str]]] = {}  # by the student's name and a unique name
    for entry in entries:
        if _is_litter(entry.name) or os.path.realpath(entry) in ignored:
            continue
        if entry.is_dir():
            moodle = _MOODLE.fullmatch(entry.name)
            found[moodle["student"] if moodle else entry.name, entry.name] = [(entry, "")]
        elif canvas := _CANVAS.fullmatch(entry.name):
            key = canvas["student"], f"{canvas['student']}_{canvas['id']}"
            found.setdefault(key, []).append((entry, canvas["stem"] + canvas["suffix"]))
        elif entry.suffix.lower() in _PROGRAMS | _OTHER_ARCHIVES:
            found[entry.stem, entry.name] = [(entry, entry.name)]
        else:
            tell(f"skipped {entry}: not a folder, a zip or a program")
    if not found:
        raise InputError(f"{folder}: no submissions in this folder")
    namesakes = Counter(name for name, _ in found)
    return [
        Submission(name if namesakes[name] == 1 else unique, tuple(found[name, unique]))
        for name, unique in found
    ]


def _is_litter(name: str) -> bool:
    return name in _LITTER or (name.startswith(".") and name not in (".", ".."))


def _files_in(path: Path, name: str) -> Iterator[tuple[Path, str]]:
    if not name:
        for folder, folders, files in os.walk(path):
            if len(Path(folder).parts) - len(path.parts) > MAX_DEPTH:
                raise InputError(f"folders are nested more than {MAX_DEPTH} deep")
            folders[:] = sorted(inner for inner in folders if not _is_litter(inner))
            for file in (Path(folder, inner) for inner in sorted(files) if not _is_litter(inner)):
                yield from _files_in(file, file.relative_to(path).as_posix())
    elif path.is_symlink() or not path.is_file():
        raise InputError(f"{quote(name, 80)} is a link or a device, not a file")
    else:
        yield path, name


def _take(parcel: Parcel, name: str, content: BinaryIO, depth: int) -> None:
    if not name.lower().endswith(".zip"):
        return parcel.add(name, content)
    if depth == MAX_ZIP_NESTING:
        raise InputError(f"zips are nested more than {MAX_ZIP_NESTING} deep")
    packed = content.read(MAX_BYTES + 1)
    parcel.size += len(packed) if depth else 0  # so that many inner zips cannot add up to a long wait
    if max(len(packed), parcel.size) > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES >> 20} MB")
    try:
        with ZipFile(io.BytesIO(packed)) as archive:
            _take_members(parcel, archive, PurePosixPath(name).parent, depth)
    except InputError:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError(f"{quote(name, 80)} is damaged, locked with a password, or not a zip") from None


def _take_members(parcel: Parcel, archive: ZipFile, folder: PurePosixPath, depth: int) -> None:
    members = [
        member
        for member in archive.infolist()
        if not member.filename.endswith(("/", "\\"))
        and not any(map(_is_litter, re.split(r"[/\\]", member.filename)))
    ]
    if len(members) > MAX_FILES:
        raise InputError(f"it holds more than {MAX_FILES:,} files")
    for member in members:
        if stat.S_ISLNK(member.external_attr >> 16):
            raise InputError(f"{quote(member.filename, 80)} is a link, not a file")
        if member.compress_type not in (
            ZIP_STORED,
            ZIP_DEFLATED,
        ):  # the others unpack without a bound on memory
            raise InputError(f"{quote(member.filename, 80)} is packed in an unusual way; use an ordinary zip")
        with archive.open(member) as content:
            _take(
                parcel, str(folder / member.filename.replace("\\", "/")), cast(BinaryIO, content), depth + 1
            )
