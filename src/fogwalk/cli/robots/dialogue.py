"""Commands that answer one line at a time: the advisor and the referee."""

from collections.abc import Callable, Iterator
from typing import Annotated

from typer import Option

from fogwalk.cli.console import emit, err, out
from fogwalk.core.errors import InputError, printable
from fogwalk.core.files.encoding import standard_input
from fogwalk.core.grid import Heading
from fogwalk.robot.words import MAX_LINE

Facing = Annotated[
    Heading | None,
    Option(case_sensitive=False, help="Which way a robot that goes forward, back and turns starts facing."),
]
BoardSize = Annotated[str | None, Option(metavar="WxH", help="The board's size; 4x4 by default.")]


def typed_lines(prompt: Callable[[], str] | None) -> Iterator[str]:
    """Standard input until it ends or says "quit". Of an overlong line, just enough to refuse it."""
    stdin = standard_input()
    while True:
        if prompt:
            out.print(prompt(), end="", style="bold")
        rest = line = stdin.readline(MAX_LINE + 2)
        while len(rest) > MAX_LINE and not rest.endswith("\n"):
            rest = stdin.readline(MAX_LINE + 2)
        if prompt and not (line and stdin.isatty()):
            out.print(printable(line[:80].rstrip()))
        if not line or line.strip().lower() in ("quit", "exit", "q"):
            return
        yield line.rstrip("\r\n")


def refuse(error: InputError, json: bool, **more: object) -> None:
    if json:
        emit({"error": str(error), **more})
    else:
        err.print(f"error: {printable(str(error))}", style="red")
