"""Writing files whole or not at all, and where caches live."""

import os
import re
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import BinaryIO

from fogwalk.core.errors import DISK_FULL, InputError, MachineError
from fogwalk.core.files.text import explained


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the path's place only if the block ends without an error."""
    if _is_device(path):
        with _naming(path):
            file = path.open("ab")
        with _naming_a_full_disk(path), file:
            yield file
        return
    target, draft = _start_draft(path)
    try:
        with _naming_a_full_disk(path), draft:
            yield draft
        with _naming(path):
            Path(draft.name).replace(target)
    finally:
        Path(draft.name).unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with writing(path) as file:
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


@contextmanager
def writing_lines(path: Path) -> Iterator[Callable[[str], None]]:
    """A function that adds a line to a new file at once, so that the line outlives even a killed process.

    An older file stays as it is until the first line is written, and no line is left half written.
    """
    check_writable(path)
    is_device, file = _is_device(path), None

    def add(line: str) -> None:
        nonlocal file
        data = line.encode()
        if file is None:
            if not is_device:
                write_whole(path, data)
                data = b""
            with _naming(path):
                file = stack.enter_context(path.open("ab", buffering=0))
        written = 0
        try:
            while written < len(data):
                written += file.write(data[written:])
        except OSError:
            if not is_device:
                file.truncate(file.tell() - written)
            with _naming(path):
                raise

    with ExitStack() as stack:
        yield add


def check_writable(path: Path) -> None:
    """Refuse now, and not after long work, a path that cannot be written."""
    if not _is_device(path):
        _, draft = _start_draft(path)
        draft.close()
        Path(draft.name).unlink()


@contextmanager
def _naming_a_full_disk(name: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in DISK_FULL:
            raise MachineError(f"{name}: cannot write it ({os.strerror(error.errno or 0).lower()})") from None
        raise


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    """A full disk is the machine's failure; any other refusal means that the path is wrong."""
    try:
        with _naming_a_full_disk(path):
            yield
    except (MachineError, BrokenPipeError):
        raise
    except OSError:
        with explained(path, "write"):
            raise


def _is_device(path: Path) -> bool:
    """A pipe must not be replaced, nor the file that /dev/stdout may lead to."""
    with _naming(path):
        if path.is_dir():
            raise InputError(f"{path}: cannot write it (it is a folder)")
        return path.exists() and (not path.is_file() or path.parent.as_posix() in ("/dev", "/dev/fd"))


def _start_draft(path: Path) -> tuple[Path, BinaryIO]:
    """The file that a path leads to, and an empty one beside it that nobody else has more right to."""
    with _naming(path):
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        name = target.with_name(f".{target.name[:80]}.{os.urandom(4).hex()}.part")
        if sys.platform == "win32" or not target.exists():
            return target, name.open("xb")
        old = target.stat()
        draft = open(name, "xb", opener=partial(os.open, mode=0o600))  # noqa: SIM115
        with suppress(OSError):  # if the group cannot be kept, the file stays its owner's alone
            os.fchown(draft.fileno(), old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
            os.fchmod(draft.fileno(), old.st_mode & 0o777)
        return target, draft


def refuse_to_overwrite(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    existing = [path for path in outputs if path and os.path.isfile(path)]  # noqa: PTH113 (it never raises)
    for path in inputs if existing else ():
        if path and os.path.isfile(path) and any(map(path.samefile, existing)):  # noqa: PTH113
            raise InputError(f"{path}: this is read by the command, so it cannot be written too")


def file_name(text: str) -> str:
    """Any text as a short name that every file system and URL takes."""
    plain = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[A-Za-z0-9_]+", plain))[:60] or "unnamed"


def cache_dir(topic: str) -> Path:
    """A writable folder for what can be made again: under FOGWALK_CACHE, the user's cache or, last, temp."""
    from platformdirs import user_cache_dir

    folder = Path(os.environ.get("FOGWALK_CACHE") or user_cache_dir("fogwalk", appauthor=False)) / topic
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        folder = _private_temp() / topic
        folder.mkdir(parents=True, exist_ok=True)
    return folder


@cache
def _private_temp() -> Path:
    """A temp folder of this user's alone: caches hold programs, so nobody else may have made it."""
    user = os.getuid() if hasattr(os, "getuid") else None  # Windows gives each user a temp folder
    folder = Path(tempfile.gettempdir()) / f"fogwalk-cache-{user or 0}"
    folder.mkdir(mode=0o700, exist_ok=True)
    if user is not None and folder.lstat().st_uid != user:
        return Path(tempfile.mkdtemp(prefix="fogwalk-cache-"))
    return folder
