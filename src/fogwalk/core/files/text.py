"""A file's lines and words, however an editor or a spreadsheet saved it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from fogwalk.core.errors import InputError, Tell, quote
from fogwalk.core.files.encoding import decode, plain_ends

MAX_FILE_BYTES = 16 * 2**20
MAX_LINES = 600_000  # the largest maze with a line to each cell, double-spaced

# What editors put in place of plain characters, and Unicode's normal form leaves as it is.
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\ufeff\u200b\x1a", "")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u2013\u2212", "-")
    | dict.fromkeys("\v\x85\u2028\u2029", "\n")  # what Shift+Enter leaves in word processors and note apps
)
_PADDING = ' \t,;|"'
_EXCEL_HINT = re.compile(r'"?sep=.?"?', re.IGNORECASE)
_FENCE = re.compile(r'```+ ?([A-Za-z][A-Za-z+]+( title="[^"]*")?)?[ \t,;]*')
_FIELD = re.compile(r"""[^\s,;|"']+""")
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,9})(?:\.0*)?(?:[eE]\+00)?")  # numpy writes 1.0e+00


def plain_lines(text: str) -> list[str]:
    """Every line, with the characters that were typed in place of those that an editor made of them."""
    is_plain = text.isascii() and "\x1a" not in text and "\v" not in text
    return (text if is_plain else normalize("NFKC", text).translate(_LOOKALIKES)).split("\n", MAX_LINES)


@contextmanager
def explained(path: Path | str, doing: str = "read") -> Iterator[None]:
    """Turn the system's refusal to use a path into a message that names it."""
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"{path}: no such file or folder") from None
    except OSError as error:
        cause = "it is a folder" if Path(path).is_dir() else (error.strerror or str(error)).lower()
        raise InputError(f"{path}: cannot {doing} it ({cause})") from None


class Line(NamedTuple):
    number: int
    text: str

    @property
    def fields(self) -> list[str]:
        """The line's words, whether spaces, tabs, commas or semicolons part them, less any quotes."""
        words = self.text.split()
        return words if "".join(words).isalnum() else _FIELD.findall(self.text)


class Source:
    """A file's contents with the name to blame, and the notes that reading it gave rise to."""

    def __init__(self, data: bytes | str, name: str = "text", path: Path | None = None) -> None:
        self.data = data.encode(errors="replace") if isinstance(data, str) else data
        self._given_text = data if isinstance(data, str) else None
        self.name = name
        self.path = path  # None for uploads and records, whose readers must not look for other files
        self.notes: list[str] = []
        self.game: str | None = None  # set by a reader that finds the file to be of one game alone
        self.format = "fogwalk"  # a reader of worlds sets it to the format that it found
        self.beside: Source | None = None  # an upload's second file, such as the map of a scenario
        if len(self.data) > MAX_FILE_BYTES:
            raise self.error(f"larger than the limit of {MAX_FILE_BYTES >> 20} MB")

    @classmethod
    def open(cls, path: Path) -> Source:
        name, data = str(path), bytearray()
        with explained(path), open(name, "rb", buffering=0) as file:  # noqa: PTH123 (this is quicker)
            # Asking for the limit at once would allocate it for every small file.
            while len(data) <= MAX_FILE_BYTES and (more := file.read(min(4096 + len(data), 2**20))):
                data += more
        return cls(bytes(data), name, path)

    @cached_property
    def text(self) -> str:
        text = decode(self.data) if self._given_text is None else plain_ends(self._given_text)
        if self.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")):
            raise self.error("this is an office document or an archive; save it as plain text or CSV")
        if "\0" in text:
            raise self.error("this is not a text file")
        return text

    @cached_property
    def lines(self) -> list[Line]:
        """The lines that hold something, trimmed. Empty cells, Excel's `sep=` and code fences are nothing."""
        untrimmed = plain_lines(self.text)
        if any(untrimmed[MAX_LINES:]):
            raise self.error(f"longer than the limit of {MAX_LINES:,} lines")
        lines = [
            Line(number, text)
            for number, text in enumerate(map(str.strip, untrimmed), 1)
            if text.strip(_PADDING) and not is_fence(text)
        ]
        if lines and _EXCEL_HINT.fullmatch(lines[0].text):
            del lines[0]
        if not lines:
            raise self.error("the file is empty")
        return lines

    def error(self, cause: str, line: Line | None = None) -> InputError:
        return InputError(f"{self.name}, line {line.number}: {cause}" if line else f"{self.name}: {cause}")

    def note(self, text: str) -> None:
        """Keep a remark for the user. Equal remarks from many files are shown once."""
        if text not in self.notes:
            self.notes.append(text)

    def report(self, tell: Tell) -> None:
        """Pass on each note, with the file's name."""
        for note in self.notes:
            tell(f"{self.name}: {note}")

    def number(self, word: str, line: Line) -> int:
        if (value := whole_number(word)) is None:
            raise self.error(f"expected a whole number, found {quote(word)}", line)
        return value


def is_fence(text: str) -> bool:
    """Whether a line opens or closes a block of code in Markdown."""
    return text.startswith("```") and _FENCE.fullmatch(text) is not None


def whole_number(word: str) -> int | None:
    if len(word) < 10 and word.isdecimal():
        return int(word)
    match = _WHOLE_NUMBER.fullmatch(word)
    return int(match[1]) if match else None
