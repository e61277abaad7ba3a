from pathlib import Path
from typing import Annotated

from typer import Option

from fogwalk.arena.grading.assignment import secret_path
from fogwalk.arena.grading.assignment_file import read_assignment
from fogwalk.arena.grading.packages.autograder import autograder_zip
from fogwalk.arena.workers import Workers
from fogwalk.cli.console import say
from fogwalk.cli.teaching.shared import AssignmentFile, schedule_of, secret_worlds
from fogwalk.core.files.writing import refuse_to_overwrite, write_whole


def command(
    file: AssignmentFile,
    out: Annotated[
        Path | None, Option(metavar="ZIP", help="The zip to write; NAME-autograder.zip unless told.")
    ] = None,
    public: Annotated[
        bool, Option("--public", help="Mark on the public worlds, and leave the secret out.")
    ] = False,
    minutes: Annotated[
        float, Option(min=0.1, max=600, metavar="N", help="The time limit that is set on Gradescope.")
    ] = 10,
) -> None:
    """Write the zip that Gradescope takes as an assignment's autograder."""
    assignment = read_assignment(file)
    out = out or file.with_name(f"{file.stem}-autograder.zip")
    refuse_to_overwrite([out], [file, secret_path(file), assignment.rule_file])
    secret = None if public else secret_worlds(assignment, is_first_use=True)
    with Workers() as workers:
        schedule_of(assignment, secret or assignment.public, workers)  # a bad world is refused now
    write_whole(out, autograder_zip(assignment, secret, minutes))
    say(f"Wrote {out}. Upload it under Configure Autograder, and set the points to {assignment.full_mark:g}.")
    say(
        "Gradescope has no sandbox: a bot there can read all of this zip, and change its own results.",
        "yellow",
    )
    if secret:
        say(
            "That includes the secret seed; --public leaves it out. Never hand this zip to students.",
            "yellow",
        )
    say("For marks that you can rely on, download the submissions and run fogwalk grade.")
