from pathlib import Path
from typing import Annotated

from typer import Option

from fogwalk.arena.grading.assignment import secret_path
from fogwalk.arena.grading.assignment_file import read_assignment
from fogwalk.arena.grading.packages.kit import kit_zip
from fogwalk.arena.workers import Workers
from fogwalk.cli.console import say
from fogwalk.cli.teaching.shared import AssignmentFile, schedule_of
from fogwalk.core.files.writing import refuse_to_overwrite, write_whole
from fogwalk.core.words import plural


def command(
    file: AssignmentFile,
    out: Annotated[
        Path | None, Option(metavar="ZIP", help="The zip to write; NAME-kit.zip unless told.")
    ] = None,
) -> None:
    """Write the students' kit: a handout, a starter, the public worlds, and a check of their work."""
    assignment = read_assignment(file)
    out = out or file.with_name(f"{file.stem}-kit.zip")
    refuse_to_overwrite([out], [file, secret_path(file), assignment.rule_file])
    with Workers() as workers:
        public = schedule_of(assignment, assignment.public, workers)
    write_whole(out, kit_zip(assignment, public))
    worlds = plural(public.games, "public world")
    say(f"Wrote {out}, with handout.html, agent/{assignment.entry}, check.py and {worlds}.")
    say("It holds nothing secret. Hand it out as it is.")
