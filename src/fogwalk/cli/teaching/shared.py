"""What the commands about an assignment share."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument

from fogwalk.arena.grading.assignment import Assignment, WorldChoice, secret_path
from fogwalk.arena.grading.assignment_file import read_secret, write_secret
from fogwalk.arena.workers import Workers
from fogwalk.cli import matches
from fogwalk.cli.console import note
from fogwalk.core.errors import InputError
from fogwalk.core.record import Record
from fogwalk.core.world_source import Schedule

AssignmentFile = Annotated[
    Path, Argument(metavar="ASSIGNMENT", help="An assignment file, as `fogwalk assign` writes.")
]


def schedule_of(assignment: Assignment, worlds: WorldChoice, workers: Workers) -> Schedule:
    seed, games, paths = worlds
    return matches.schedule_games(
        assignment.rules, paths, seed, games, workers, 1000, assignment.limits.tries
    )


def secret_worlds(assignment: Assignment, is_first_use: bool) -> WorldChoice:
    """A new secret is made only where no marks can have come from an old one."""
    assert assignment.path
    path = secret_path(assignment.path)
    if not path.exists():
        if not is_first_use:
            raise InputError(
                f"{path} is missing. Put it back: another secret would give other worlds and marks"
            )
        write_secret(assignment.path)
        note(f"made a secret seed in {path}; keep that file, and never hand it out")
    return read_secret(assignment)


def replays(records: Iterable[Record]) -> str:
    from fogwalk.web.export import replay_html  # slow to import, and a run with nothing new needs none

    return replay_html(records)
