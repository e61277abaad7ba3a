"""Talking to the terminal. Results go to standard output; progress and notes go to standard error."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console

from fogwalk.core.errors import printable

# Markup is off so that a name like "[red]" stays text: style with rich.text.Text.
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def say(text: str = "", style: str | None = None) -> None:
    out.print(printable(text), style=style)


def note(text: str) -> None:
    err.print(f"note: {printable(text)}", style="yellow")


def emit(line: Any) -> None:
    """One line of `--json` output."""
    sys.stdout.write(json.dumps(line) + "\n")
    sys.stdout.flush()


def reserve_standard_output() -> None:
    """Keep it for results: what a bot's libraries and child processes write there goes to standard error."""
    sys.stdout.flush()
    sys.stdout = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors="replace")
    os.dup2(2, 1)


@contextmanager
def progress(description: str, total: float | None) -> Iterator[Callable[[float], None]]:
    """A progress bar, where standard error is a terminal. Call what it yields with the amount newly done."""
    if not err.is_terminal:
        yield lambda amount: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    title = TextColumn("{task.description}", markup=False)
    columns = title, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    with Progress(*columns, console=err, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(printable(description), total=total)
        yield lambda amount: bar.advance(task, amount)
