import os
import shlex
from datetime import datetime, time
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fogwalk.arena.grading.assignment import secret_path
from fogwalk.arena.grading.assignment_file import write_secret
from fogwalk.arena.grading.packages.first_draft import DraftChoices, first_draft
from fogwalk.cli.console import say
from fogwalk.cli.options import takes_rules
from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.writing import write_whole
from fogwalk.core.game import Rules


@takes_rules
def command(
    rules: Rules[Any],
    file: Annotated[
        Path, Argument(metavar="FILE", help="The assignment file to write, such as wumpus.toml.")
    ],
    title: Annotated[str | None, Option(metavar="TEXT", help="Its name on the course site.")] = None,
    interface: Annotated[
        str | None, Option(metavar="KIND", help="How agents are called; the course's own unless told.")
    ] = None,
    language: Annotated[
        str | None, Option(metavar="NAME", help="The starter's: python, javascript, cpp or java.")
    ] = None,
    due: Annotated[str | None, Option(metavar="DATE", help="Like 2027-03-01, or 2027-03-01T17:00.")] = None,
) -> None:
    """Write a commented assignment file to start from, and a secret seed beside it."""
    if os.path.lexists(file):
        raise InputError(f"{file} exists already, and is left as it is")
    choices = DraftChoices(title or file.stem, interface, language, _due(due) if due else None)
    write_whole(file, first_draft(file, rules, choices))
    if not secret_path(file).exists():
        write_secret(file)
    say(f"Wrote {file}. Read it through, and change what you like.")
    say(f"The secret seed is in {secret_path(file)}: keep that file, and never hand it out.")
    say("Then make the students' kit:")
    say(f"  fogwalk kit {shlex.quote(str(file))}", "bold")


def _due(text: str) -> datetime:
    try:
        due = datetime.fromisoformat(text)
        if ":" not in text:
            due = datetime.combine(due, time(23, 59, 59))
        return due if due.tzinfo else due.astimezone()
    except (ValueError, OverflowError):
        raise InputError(
            f"--due takes a date like 2027-03-01 or 2027-03-01T17:00, not {quote(text)}"
        ) from None
