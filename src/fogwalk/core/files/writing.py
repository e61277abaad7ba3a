"""Writing files whole or not at all, and where caches live."""

import os
import re
import tempfile
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import BinaryIO

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import explained


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the path's place only if the block ends without an error."""
    with explained(path, "write"):
        if path.is_dir():
            raise InputError(f"{path}: cannot write it (it is a folder)")
        # A pipe must not be replaced, nor the file that /dev/stdout may lead to.
        is_device = path.exists() and (not path.is_file() or path.parent.as_posix() in ("/dev", "/dev/fd"))
        target = path if is_device else path.resolve()
        draft = target if is_device else target.with_name(f".{target.name[:80]}.{os.urandom(4).hex()}.part")
        target.parent.mkdir(parents=True, exist_ok=True)
        file = draft.open("ab")
    try:
        with file:
            yield file
        if not is_device:
            with explained(path, "write"):
                draft.replace(target)
    finally:
        if not is_device:
            draft.unlink(missing_ok=True)


def write_whole(path: Path, content: str | bytes) -> None:
    with writing(path) as file, explained(path, "write"):
        file.write(content.encode(errors="replace") if isinstance(content, str) else content)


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
