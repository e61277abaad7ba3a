"""What a teacher takes away: grades.csv, results.json, and pages for the class and for each student."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from fogwalk.arena.grading.gradebook import Grade
from fogwalk.arena.grading.grader import Grader
from fogwalk.arena.grading.intake.tables import text_cell, write_table
from fogwalk.arena.grading.overrides import remembering
from fogwalk.arena.grading.progress import digest
from fogwalk.arena.grading.reports.feedback import feedback_text, setting_of
from fogwalk.arena.grading.reports.gradescope import class_results, student_results
from fogwalk.arena.grading.reports.plots import Axis, histogram
from fogwalk.arena.stats import ranks
from fogwalk.catalog import find_rules
from fogwalk.core.files.record_file import from_json, to_line
from fogwalk.core.files.writing import file_name, write_whole
from fogwalk.core.game import Outcome
from fogwalk.core.record import Record
from fogwalk.core.seeds import derive

COLUMNS = ("student", "games", "mean", "low", "high", "faults", "mark", "note")
STUDENT_FILES = ("index.html", "replays.html", "worst.jsonl", "results.json")
MAX_NAMED = 3  # students with the same code, in one note

Viewer = Callable[[Iterable[Record]], str]  # makes one HTML file that replays the records


def render(template: str, **values: Any) -> str:
    return _templates().get_template(template).render(values)


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader("fogwalk.arena.grading.reports"),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


class Report:
    def __init__(self, grader: Grader, folder: Path, viewer: Viewer) -> None:
        self.grader, self.folder, self._viewer = grader, folder, viewer
        self.setting = setting_of(grader.assignment, len(grader.schedule))
        self._stamps_path = folder / "progress" / "written.json"
        self.stamps: dict[str, str] = {}  # a digest of what each file or folder was last made from
        with suppress(OSError, ValueError, TypeError):
            self.stamps = dict(json.loads(self._stamps_path.read_bytes()))

    def is_current(self, name: str, inputs: object, *files: str) -> bool:
        """Whether these files were made from the same inputs. If not, the caller must write them."""
        stamp = digest(inputs)
        if self.stamps.get(name) == stamp and all((self.folder / file).exists() for file in files):
            return True
        self._stamps_path.unlink(missing_ok=True)  # a run that stops now must not leave an old stamp
        self.stamps[name] = stamp
        return False

    def save_stamps(self) -> None:
        write_whole(self._stamps_path, json.dumps(self.stamps))

    def write_student(self, grade: Grade, name: str | None = None) -> None:
        """A folder that can be handed to the student: it tells nothing of anyone else."""
        name, graded = folder_of(grade) if name is None else name, grade.results
        folder = self.folder / name
        inputs = [grade.student.name, feedback_text(grade, self.setting), graded.worst, graded.printed]
        if self.is_current(name, [inputs, graded.scores], *(f"{name}/{file}" for file in STUDENT_FILES)):
            return
        records = (from_json(json.loads(line), find_rules) for _, line in graded.worst)
        worst = [replace(record, bot=grade.student.name).knowing(record.result) for record in records]
        lines = "".join(map(to_line, worst))
        if not self.is_current(f"{name}/replays", lines, f"{name}/replays.html"):
            write_whole(folder / "replays.html", self._viewer(worst))
        write_whole(folder / "worst.jsonl", lines)
        write_whole(folder / "results.json", json.dumps(student_results(grade, self.grader), indent=2))
        bars = histogram(graded.scores) if graded.scores else None
        write_whole(
            folder / "index.html",
            render("student.html", grade=grade, setting=self.setting, worst=worst, bars=bars),
        )

    def write_class(self, grades: Sequence[Grade], links: Sequence[str]) -> None:
        """`links` are the other files that the teacher's page should lead to."""
        notes = notes_on(grades)
        with remembering(self.folder, {grade.student.name: grade.mark_text for grade in grades}):
            write_table(self.folder / "grades.csv", [COLUMNS, *(_row(grade, notes) for grade in grades)])
        write_whole(self.folder / "results.json", json.dumps(class_results(grades, self.grader), indent=2))
        means = [grade.results.tally.score for grade in grades if grade.results.tally.games]
        ends = [end for mean in means for end in mean.interval]
        page = render(
            "class.html",
            assignment=self.grader.assignment,
            setting=self.setting,
            ranked=ranked(grades),
            unplayed=[grade for grade in grades if not grade.results.tally.games],
            axis=Axis.over(ends or [0]),
            bars=histogram(Counter([mean.value for mean in means] or [0])),
            folder_of=folder_of,
            notes=notes,
            links=["grades.csv", "overrides.csv", *links],
        )
        write_whole(self.folder / "index.html", page)


def ranked(grades: Sequence[Grade]) -> list[tuple[int, Grade]]:
    """The best mean score first, each with its rank. Those who have no games are left out."""
    played = [grade for grade in grades if grade.results.tally.games]
    lower_is_better = grades[0].assignment.rules.LOWER_IS_BETTER
    places = ranks([grade.results.tally.score for grade in played], lower_is_better)
    return sorted(zip(places, played, strict=True), key=lambda pair: pair[0])


def notes_on(grades: Sequence[Grade]) -> dict[str, str]:
    """For the teacher alone, by student."""
    notes = {}
    for grade in grades:
        same = [
            other.student.name
            for other in grades
            if other.results.fingerprint == grade.results.fingerprint != ""
            and other.results is not grade.results
        ]
        more = f" and {len(same) - MAX_NAMED} more" if same[MAX_NAMED:] else ""
        copies = [f"same code as {', '.join(same[:MAX_NAMED])}{more}"] if same else []
        notes[grade.student.name] = "; ".join(grade.notes() + copies)
    return notes


def folder_of(grade: Grade) -> str:
    """A name that a student cannot make collide with another's, on any file system."""
    name = grade.student.name
    return f"students/{file_name(name)}-{derive(name) % 16**8:08x}"


def _row(grade: Grade, notes: dict[str, str]) -> list[object]:
    name, tally = grade.student.name, grade.results.tally
    figures = [
        None if value is None or not tally.games else round(value, 4)
        for value in tally.score.as_json().values()
    ]
    faults = tally.outcomes[Outcome.FAULT]
    return [text_cell(name), tally.games, *figures, faults, grade.mark_text, text_cell(notes[name])]
