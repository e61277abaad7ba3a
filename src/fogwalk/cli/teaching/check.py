import json
import time
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Argument, Exit, Option

from fogwalk.arena.grading.assignment_file import read_assignment
from fogwalk.arena.grading.gradebook import Grade, lateness_of
from fogwalk.arena.grading.grader import Grader
from fogwalk.arena.grading.intake.roster import Student
from fogwalk.arena.grading.intake.submissions import Submission
from fogwalk.arena.grading.overrides import Override
from fogwalk.arena.grading.packages.autograder import handing_in
from fogwalk.arena.grading.reports.feedback import feedback_text, setting_of
from fogwalk.arena.grading.reports.gradescope import autograder_results
from fogwalk.arena.grading.reports.report import Report
from fogwalk.arena.workers import Workers
from fogwalk.cli.console import emit, progress, say
from fogwalk.cli.options import Jobs, Json
from fogwalk.cli.teaching.shared import AssignmentFile, replays, schedule_of, secret_worlds
from fogwalk.core.errors import InputError
from fogwalk.core.files.text import explained
from fogwalk.core.files.writing import write_whole


def command(
    file: AssignmentFile,
    work: Annotated[
        Path, Argument(metavar="WORK", help="What would be handed in: a folder, zip, program or notebook.")
    ],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Also write a page and replays of the worst games.")
    ] = None,
    secret: Annotated[bool, Option("--secret", help="For the teacher: play the secret worlds.")] = False,
    seconds: Annotated[
        float | None, Option(min=0, metavar="N", help="Begin no game after this long.")
    ] = None,
    gradescope: Annotated[
        Path | None, Option(metavar="DIR", help="Act as the autograder in this folder.")
    ] = None,
    jobs: Jobs = 0,
    as_json: Json = False,
) -> None:
    """Play one submission on an assignment's public worlds, and print the mark that they would give."""
    began = time.monotonic()
    assignment = read_assignment(file)
    with explained(work):
        work = work.resolve(strict=True)
    if out and out.resolve().is_relative_to(work):
        raise InputError(f"{out}: this is inside the work; check only the folder that holds the agent")
    handed_in, extension = handing_in(gradescope) if gradescope else (None, 0)
    submission = Submission("Your agent", ((work, "" if work.is_dir() else work.name),), handed_in=handed_in)
    worlds = secret_worlds(assignment, is_first_use=False) if secret else assignment.public
    with ExitStack() as stack:
        workers = stack.enter_context(Workers(jobs))
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="fogwalk-check-")))
        grader = Grader(assignment, schedule_of(assignment, worlds, workers), scratch, worlds.paths)
        grader.stop_at = None if seconds is None else began + seconds
        advance = stack.enter_context(progress("playing", len(grader.schedule)))
        results = grader.grade(submission, workers, advance)
    student, override = Student(submission.student, None, submission), Override(extension_days=extension)
    grade = Grade(assignment, student, results, lateness_of(student, assignment.deadline, override), override)
    if gradescope:
        write_whole(
            gradescope / "results" / "results.json", json.dumps(autograder_results(grade, grader), indent=2)
        )
    if out:
        Report(grader, out, replays).write_student(grade, ".")
    if as_json:
        emit(_as_json(grade))
    else:
        _show(grade, len(grader.schedule), secret, out)
    if results.machine_failure:
        raise Exit(1)


def _as_json(grade: Grade) -> dict[str, object]:
    tally = grade.results.tally
    return {
        "mark": grade.mark,
        "full_mark": grade.assignment.full_mark,
        "parts": {part.name.lower(): part.earned for part in grade.parts},
        "games": tally.games,
        "mean": tally.score.value if tally.games else None,
        "note": "; ".join(grade.notes()),
    }


def _show(grade: Grade, planned: int, secret: bool, out: Path | None) -> None:
    games = grade.results.tally.games
    say(feedback_text(grade, setting_of(grade.assignment, games)))
    if 0 < games < planned:
        say(f"\nTime ran out after {games:,} of {planned:,} games.", "yellow")
    if games and not secret:
        say("\nThis is the mark on the public worlds. The real one comes from others, so it can differ.")
    if grade.assignment.limits.withhold:
        say("This assignment withholds fogwalk's own bots and reasoning, here and in the grading.")
    if out and grade.results.worst:
        say(f"To watch the worst games, open {out / 'index.html'}.", "bold")
