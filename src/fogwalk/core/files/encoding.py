"""Bytes to text, for every file, pipe and port that fogwalk reads."""

import sys
from io import BufferedReader, TextIOWrapper
from math import inf
from typing import Any, TextIO

SAMPLE_BYTES = 2**20  # how much of a long file decides its encoding


def encoding_of(data: bytes) -> str:
    """UTF-8, cp1252, UTF-16 or UTF-32."""
    from charset_normalizer import from_bytes  # slow to import, and many commands read no file

    # The library ranks encodings by how much the result looks like prose, and a grid of dots does not.
    # So it may reject nothing as noise, and it ranks only the wide encodings, which hold zero bytes.
    is_wide = b"\0" in data
    best = from_bytes(
        data,
        cp_isolation=["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if is_wide else ["utf_8", "cp1252"],
        threshold=inf,
        steps=1,
        chunk_size=512 if is_wide else 1,
        preemptive_behaviour=False,
    ).best()
    return best.encoding if best else "utf_8"


def decode(data: bytes) -> str:
    """The text, with no byte-order mark and with plain line ends."""
    return plain_ends(data.decode(encoding_of(data), errors="replace"))


def plain_ends(text: str) -> str:
    """Text without the marks that systems put at its start, at its end and at the end of each line."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff").rstrip("\x1a")


def stream_encoding(stream: "BufferedReader[Any]") -> str:
    """The encoding of a file or a pipe that is read a line at a time, from the bytes that it has ready."""
    sample = stream.peek()
    if len(sample) >= SAMPLE_BYTES:  # cut after a whole character, in any of the encodings
        end = sample.rfind(b"\n") + 1
        sample = sample[: end + -end % 4] or sample
    encoding = encoding_of(sample)
    return "utf_8_sig" if encoding == "utf_8" else encoding


def standard_input() -> TextIO:
    """Standard input, in the encoding of the file or program that feeds it. Call this before reading."""
    stdin = sys.stdin
    if isinstance(stdin, TextIOWrapper) and isinstance(stdin.buffer, BufferedReader) and not stdin.isatty():
        stdin.reconfigure(encoding=stream_encoding(stdin.buffer), errors="replace")
    return stdin
