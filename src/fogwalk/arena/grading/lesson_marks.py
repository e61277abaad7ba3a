"""Checking the lessons that an assignment asks for, in a student's file."""

import json
from dataclasses import asdict
from pathlib import Path, PurePosixPath

from fogwalk.arena.bot_files import BotFiles
from fogwalk.arena.grading.assignment import Assignment
from fogwalk.arena.grading.progress import digest
from fogwalk.arena.lessons import check_isolated
from fogwalk.core.errors import InputError, MachineError
from fogwalk.core.files.text import Source
from fogwalk.core.files.writing import write_whole


def check_lessons(
    assignment: Assignment, files: BotFiles, played: str, hidden: tuple[Path, ...], saved_in: Path
) -> dict[str, str]:
    """Why each lesson failed, or "" if it passed. `played` is the file that played the games, if any did."""
    try:
        name = played or _lesson_file(assignment, files)
        source = Source(files.files[name], name).text
    except InputError as error:
        return {lesson.name: str(error) for lesson in assignment.lessons}
    try:
        checks = Source.open(assignment.lessons[0].track.folder / "checks.py").text
        asked = [(lesson.name, lesson.check) for lesson in assignment.lessons]
        path = saved_in / f"lessons-{digest([source, checks, asked, asdict(assignment.limits)])}.json"
        if saved := _saved(path):
            return saved
        verdicts = [
            check_isolated(lesson, source, assignment.limits, hidden) for lesson in assignment.lessons
        ]
        results = {verdict.lesson: "" if verdict.passed else verdict.why for verdict in verdicts}
        write_whole(path, json.dumps(results))
    except InputError as error:  # a missing compiler or a broken check is not the student's fault
        raise MachineError(str(error)) from None
    return results


def _lesson_file(assignment: Assignment, files: BotFiles) -> str:
    """A file from the first lessons of a track holds no bot yet, so it is found by its name."""
    track = assignment.lessons[0].track
    paths = sorted(map(PurePosixPath, files.files), key=lambda path: (len(path.parts), path))
    own = [path for path in paths if path.suffix == Path(track.file).suffix and path.name[0] != "."]
    for name in (assignment.entry or "", track.file):
        if named := [path for path in own if path.name.lower() == name.lower()]:
            return str(named[0])
    if len(own) != 1:
        raise InputError(f"The file with your lessons was not found. Name it {assignment.entry}.")
    return str(own[0])


def _saved(path: Path) -> dict[str, str]:
    try:
        return {name: str(why) for name, why in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, AttributeError):
        return {}
