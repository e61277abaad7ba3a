"""Files that only save time. One that is missing, damaged or out of date is ignored and made again."""

import zlib
from contextlib import suppress
from hashlib import sha256

from fogwalk.core.errors import InputError
from fogwalk.core.files.writing import cache_dir, write_whole

HEADER_BYTES = 36


def load(topic: str, name: str, source: str) -> bytes | None:
    """What was saved under this name. `source` describes all that it was made from, and must be the same."""
    with suppress(OSError):
        content = (cache_dir(topic) / name).read_bytes()
        header, body = content[:HEADER_BYTES], content[HEADER_BYTES:]
        if header == _header(name, source, body):
            return body
    return None


def save(topic: str, name: str, source: str, body: bytes) -> None:
    """Keep something, if the disk allows."""
    with suppress(OSError, InputError):
        write_whole(cache_dir(topic) / name, _header(name, source, body) + body)


def _header(name: str, source: str, body: bytes) -> bytes:
    return sha256(ascii((name, source)).encode()).digest() + zlib.crc32(body).to_bytes(4)
