"""A bot's files as a value, which can be hashed, sent to another machine and unpacked there."""

import errno
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import BinaryIO

from fogwalk.core.errors import InputError, MachineError, quote

MAX_BYTES = 50 * 2**20
MAX_FILES = 20_000  # students leave a tournament's 10,000 worlds beside their code
MAX_DEPTH = 20

_BAD_NAME = (errno.ENAMETOOLONG, errno.EEXIST, errno.ENOTDIR, errno.EISDIR, errno.EINVAL, errno.EILSEQ)


@dataclass
class BotFiles:
    files: dict[str, bytes] = field(default_factory=dict)  # by relative path, with forward slashes
    size: int = 0

    def add(self, name: str, content: BinaryIO) -> None:
        """Take a file in, counting the bytes that really come: an archive may lie about its sizes."""
        parts = PurePosixPath(name.replace("\\", "/")).parts
        if (
            not parts
            or parts[0].startswith("/")
            or ".." in parts
            or any(PureWindowsPath(p).drive for p in parts)
        ):
            raise InputError(f"the path {quote(name, 80)} leads outside its folder")
        if len(parts) > MAX_DEPTH:
            raise InputError(f"folders are nested more than {MAX_DEPTH} deep")
        if len(self.files) >= MAX_FILES:
            raise InputError(f"it holds more than {MAX_FILES:,} files")
        data = content.read(MAX_BYTES - self.size + 1)
        self.size += len(data)
        if self.size > MAX_BYTES:
            raise InputError(f"it unpacks to more than {MAX_BYTES >> 20} MB")
        self.files["/".join(parts)] = data

    def digest(self) -> str:
        hashes = [(name, blake2b(data).hexdigest()) for name, data in sorted(self.files.items())]
        return blake2b(repr(hashes).encode(), digest_size=12).hexdigest()

    @contextmanager
    def unpacked(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="fogwalk-bot-", ignore_cleanup_errors=True) as name:
            folder = Path(name).resolve()
            for relative, data in self.files.items():
                try:
                    (folder / relative).parent.mkdir(parents=True, exist_ok=True)
                    (folder / relative).write_bytes(data)
                    (folder / relative).chmod(0o755)  # archives often lose the bit that lets a program run
                except (OSError, ValueError) as error:
                    if isinstance(error, OSError) and error.errno not in _BAD_NAME:
                        raise MachineError(f"cannot unpack it in {folder.parent}: {error.strerror}") from None
                    raise InputError(f"the file {quote(relative, 80)} cannot be unpacked") from None
            yield folder
