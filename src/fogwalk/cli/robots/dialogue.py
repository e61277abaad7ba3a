"""Commands that answer one line at a time: the advisor and the referee."""

import io
import sys
from collections.abc import Callable, Iterator
from typing import Annotated

from typer import Option

from fogwalk.cli.console import emit, err, out
from fogwalk.core.errors import InputError, printable
from fogwalk.core.files.text import encoding_of
from fogwalk.core.grid import Heading
from fogwalk.robot.words import MAX_LINE

Facing = Annotated[
    Heading | None,
    Option(case_sensitive=False, help="Which way a robot that goes forward, back and turns starts facing."),
]
BoardSize = Annotated[str | None, Option(metavar="WxH", help="The board's size; 4x4 by default.")]


def typed_lines(prompt: Callable[[], str] | None) -> Iterator[str]:
    """Standard input until it ends or says "quit". Of an overlong line, just enough to refuse it."""
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        start = sys.stdin.buffer.peek(64) if isinstance(sys.stdin.buffer, io.BufferedReader) else b""
        sys.stdin.reconfigure(encoding=encoding_of(start), errors="replace")
    while True:
        if prompt:
            out.print(prompt(), end="", style="bold")
        rest = line = sys.stdin.readline(MAX_LINE + 2)
        while len(rest) > MAX_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(MAX_LINE + 2)
        if prompt and not (line and sys.stdin.isatty()):
            out.print(printable(line[:80].rstrip()))
        if not line or line.strip().lower() in ("quit", "exit", "q"):
            return
        yield line.rstrip("\r\n")


def refuse(error: InputError, json: bool, **more: object) -> None:
    if json:
        emit({"error": str(error), **more})
    else:
        err.print(f"error: {printable(str(error))}", style="red")
