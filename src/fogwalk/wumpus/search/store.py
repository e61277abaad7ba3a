"""The solver's disk cache. A file appears whole or not at all, and one that fails its checksum is ignored."""

import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from fogwalk.core.errors import InputError
from fogwalk.core.files.writing import cache_dir, write_whole
from fogwalk.core.grid import Size

KEEP_BYTES = 200 << 20  # a 4x4 table is 30 MB, and there is one for every chance of pits that was asked for


def load(size: Size, pits: float, kind: str) -> bytes | None:
    with suppress(OSError):
        path = _path(size, pits, kind)
        content = path.read_bytes()
        if content[:4] == _checksum(path, body := content[4:]):
            return body
    return None


def save(size: Size, pits: float, kind: str, body: bytes) -> None:
    """Keep something if the disk allows: it can always be worked out again."""
    with suppress(OSError, InputError):
        path = _path(size, pits, kind)
        write_whole(path, _checksum(path, body) + body)
        kept = 0
        for table in sorted(path.parent.glob("*.table"), key=lambda file: -file.stat().st_mtime):
            if (kept := kept + table.stat().st_size) > KEEP_BYTES:
                table.unlink()


def _path(size: Size, pits: float, kind: str) -> Path:
    return cache_dir("solver") / f"{size}-{float(pits)!r}.{kind}"


def _checksum(path: Path, body: bytes) -> bytes:
    return zlib.crc32(body, zlib.crc32(path.name.encode(), _edition())).to_bytes(4)


@cache
def _edition() -> int:
    """Changes with the solver's source, so that nothing stale is ever believed."""
    return zlib.crc32(b"".join(file.read_bytes() for file in sorted(Path(__file__).parent.glob("*.py"))))
