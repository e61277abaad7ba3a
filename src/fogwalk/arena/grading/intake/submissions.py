"""One student's files, from folders, zips and loose files."""

import io
import os
import re
import stat
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from hashlib import blake2b
from pathlib import Path, PurePosixPath
from typing import BinaryIO, cast
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from fogwalk.arena.bot_files import MAX_BYTES, MAX_DEPTH, MAX_FILES, BotFiles
from fogwalk.arena.foreign.sources import C_HEADERS, C_SOURCES
from fogwalk.arena.foreign.starters import STARTERS, starter_files
from fogwalk.arena.grading.intake.notebooks import read_notebook
from fogwalk.core.errors import InputError, MachineError, quote

MAX_ZIP_NESTING = 3
NOTEBOOK = ".ipynb"
PROGRAMS = {".py", ".java", ".js", ".mjs", ".cjs", *C_SOURCES}
OTHER_ARCHIVES = {".rar", ".7z", ".tar", ".gz", ".tgz"}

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
    authors: tuple[tuple[str, ...], ...] = ()  # each person's IDs and name, the most exact first
    handed_in: datetime | None = None
    is_late: bool = False  # as Canvas says, which gives no time
    canvas_file: str = ""  # USER_FILE: the numbers by which Canvas knows the last file

    def load(self) -> BotFiles:
        """The student's files, zips opened. What is unsafe or huge raises InputError."""
        bot_files = BotFiles()
        try:
            for path, name in self.parts:
                for file, inner in _files_in(path, name):
                    with file.open("rb") as content:
                        _take(bot_files, inner, content, depth=0)
        except OSError as error:
            raise MachineError(f"cannot read {Path(error.filename or path).name}: {error.strerror}") from None
        _add_notebooks_code(bot_files.files)
        programs = [name for name in bot_files.files if _suffix(name) in PROGRAMS]
        if len(programs) == 1:
            code = bot_files.files.pop(programs[0])
            bot_files.files[_proper_name(programs[0], code)] = code
        elif not programs:
            raise InputError(_instead_of_a_program(list(bot_files.files)))
        return bot_files


def _add_notebooks_code(files: dict[str, bytes]) -> None:
    """A notebook's agent becomes a .py file beside it, unless the student has written that file too."""
    has_program = any(_suffix(name) in PROGRAMS for name in files)
    for name in [name for name in files if _suffix(name) == NOTEBOOK]:
        try:
            notebook = read_notebook(name, files[name])
        except InputError:
            if has_program:
                continue
            raise
        path = PurePosixPath(name)
        written = {str(path.with_name(file)): code.encode() for file, code in notebook.files.items()}
        if code := notebook.program.encode():
            # A suffix keeps the name from being one that the program imports, such as fogwalk or Agent.
            own_name = str(path.with_name(f"{path.stem}-notebook.py"))
            proper_name = _proper_name(own_name, code)
            if not has_program or proper_name != own_name or b"Bot" in code or b"Explorer" in code:
                written.setdefault(proper_name, code)
        for file, code in written.items():
            if file not in files or files[file].split() in _starters():
                files[file] = code


@cache
def _starters() -> list[list[bytes]]:
    python = (interface for interface, languages in STARTERS.items() if "python" in languages)
    return [code.split() for interface in python for code in starter_files(interface, "python").values()]


def drop_copies_of_fogwalk(bot_files: BotFiles) -> None:
    """The kit carries fogwalk, and handing that in must not bring back what the assignment withholds."""
    sign = "/core/play_loop.py"
    copies = tuple(name.removesuffix(sign) + "/" for name in bot_files.files if name.endswith(sign))
    for name in list(bot_files.files):
        if name.startswith(copies) or _suffix(name) == ".whl":
            del bot_files.files[name]


def fingerprint(bot_files: BotFiles) -> str:
    """Equal for the same source code, whatever it is called and whatever report comes with it."""
    code = sorted(data for name, data in bot_files.files.items() if _suffix(name) in {*PROGRAMS, *C_HEADERS})
    return blake2b(b"\0".join(code), digest_size=12).hexdigest()


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _proper_name(name: str, code: bytes) -> str:
    """A lone program is often named after its student, but a course knows its agent by the file's name."""
    path = PurePosixPath(name)
    stems = (stem for stem, words in _AGENTS.items() if all(word in code for word in words))
    return str(path.with_name(next(stems, path.stem) + _suffix(name)))


def _instead_of_a_program(names: list[str]) -> str:
    if packed := [name for name in names if _suffix(name) in OTHER_ARCHIVES]:
        return f"{quote(packed[0], 80)} is not a zip; only zips are opened"
    if not names:
        return "it is empty"
    some = ", ".join(quote(PurePosixPath(name).name) for name in names[:3])
    return f"it holds no source code, only {some}" + (f" and {len(names) - 3:,} more" if names[3:] else "")


def is_litter(name: str) -> bool:
    return name in _LITTER or (name.startswith(".") and name not in (".", ".."))


def _raise(error: OSError) -> None:
    raise error


def _files_in(path: Path, name: str) -> Iterator[tuple[Path, str]]:
    if not name:
        for folder, folders, files in os.walk(path, onerror=_raise):
            if len(Path(folder).parts) - len(path.parts) > MAX_DEPTH:
                raise InputError(f"folders are nested more than {MAX_DEPTH} deep")
            folders[:] = sorted(inner for inner in folders if not is_litter(inner))
            for file in (Path(folder, inner) for inner in sorted(files) if not is_litter(inner)):
                yield from _files_in(file, file.relative_to(path).as_posix())
    elif path.is_symlink() or not path.is_file():
        raise InputError(f"{quote(name, 80)} is a link or a device, not a file")
    else:
        yield path, name


def _take(bot_files: BotFiles, name: str, content: BinaryIO, depth: int) -> None:
    if not name.lower().endswith(".zip"):
        return bot_files.add(name, content)
    if depth == MAX_ZIP_NESTING:
        raise InputError(f"zips are nested more than {MAX_ZIP_NESTING} deep")
    packed = content.read(MAX_BYTES + 1)
    bot_files.size += len(packed) if depth else 0  # so that many inner zips cannot add up to a long wait
    if max(len(packed), bot_files.size) > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES >> 20} MB")
    try:
        with ZipFile(io.BytesIO(packed)) as archive:
            # A folder of its own, or an old zip would overwrite the files beside it.
            _take_members(bot_files, archive, PurePosixPath(name), depth)
    except InputError:
        raise
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError(f"{quote(name, 80)} is damaged, locked with a password, or not a zip") from None


def _take_members(bot_files: BotFiles, archive: ZipFile, folder: PurePosixPath, depth: int) -> None:
    members = []
    for member in archive.infolist():
        parts = re.split(r"[/\\]", member.filename)
        if parts[0] == folder.stem and is_litter(parts[0]):  # a student called venv zipped their folder
            parts = parts[1:]
        if parts and parts[-1] and not any(map(is_litter, parts)):
            members.append((member, "/".join(parts)))
    if len(members) > MAX_FILES:
        raise InputError(f"it holds more than {MAX_FILES:,} files")
    for member, name in members:
        if stat.S_ISLNK(member.external_attr >> 16):
            raise InputError(f"{quote(member.filename, 80)} is a link, not a file")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # others unpack with no bound on memory
            raise InputError(f"{quote(member.filename, 80)} is packed in an unusual way; use an ordinary zip")
        with archive.open(member) as content:
            _take(bot_files, str(folder / name), cast(BinaryIO, content), depth + 1)
