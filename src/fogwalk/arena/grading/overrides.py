"""The teacher's own marks, extensions and comments, which no run overwrites."""

import json
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from fogwalk.arena.grading.intake.roster import Student, squeezed
from fogwalk.arena.grading.intake.tables import Row, heading_key, read_table, text_cell, write_table
from fogwalk.core.errors import InputError, Tell, quote, unknown
from fogwalk.core.files.writing import write_whole

OVERRIDE_COLUMNS = ("student", "mark", "extension_days", "days_late", "comment")
MAX_NUMBER = 10_000


class Override(NamedTuple):
    mark: float | None = None  # final: no penalty is taken from it
    extension_days: float = 0
    days_late: float | None = None  # in place of what the site says
    comment: str = ""  # the student sees it


def load_overrides(out: Path, students: Sequence[Student], tell: Tell) -> dict[str, Override]:
    """By student. A mark that was changed in grades.csv since the last run becomes an override too."""
    path = out / "overrides.csv"
    overrides = _read(path, students) if path.exists() else {}
    edits = _edited_marks(out, students, tell)
    for name, mark in edits.items():
        overrides[name] = overrides.get(name, Override())._replace(mark=mark)
        tell(f"you changed the mark of {name} to {mark:g} in grades.csv; it is now kept in {path}")
    if edits or not path.exists():
        rows = [[text_cell(each.name), *_cells(overrides.get(each.name, Override()))] for each in students]
        write_table(path, [OVERRIDE_COLUMNS, *rows])
    return overrides


@contextmanager
def remembering(out: Path, marks: Mapping[str, str]) -> Iterator[None]:
    """Note the marks that the block writes to grades.csv, so the next run can tell the teacher's edits."""
    path, before = out / "progress" / "marks.json", _written_marks(out) or {}
    # A run may stop midway, so for that moment both the old marks and the new are fogwalk's own.
    write_whole(path, json.dumps({name: [mark, *before.get(name, ())] for name, mark in marks.items()}))
    yield
    write_whole(path, json.dumps({name: [mark] for name, mark in marks.items()}))


def _written_marks(out: Path) -> dict[str, list[str]] | None:
    try:
        written = json.loads((out / "progress" / "marks.json").read_bytes())
        return {name: list(marks) for name, marks in written.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return None


def _cells(override: Override) -> list[str]:
    numbers = (override.mark, override.extension_days or None, override.days_late)
    return [*("" if number is None else f"{number:g}" for number in numbers), text_cell(override.comment)]


def _read(path: Path, students: Sequence[Student]) -> dict[str, Override]:
    table = read_table(path, ["student"])
    for heading in filter(None, table.headings):
        if heading_key(heading) not in map(heading_key, OVERRIDE_COLUMNS):
            raise InputError(f"{path}: {unknown('column', heading, OVERRIDE_COLUMNS)}")
    overrides: dict[str, Override] = {}
    for row in table.rows:
        mark, extension, late = (_number(path, row, column) for column in OVERRIDE_COLUMNS[1:4])
        override = Override(mark, extension or 0, late, row.get("comment"))
        if override == Override():
            continue
        name = _student_named(path, row, students)
        if overrides.setdefault(name, override) is not override:
            raise InputError(f"{path}, line {row.line}: {name} has an earlier row; put all in one")
    return overrides


def _number(path: Path, row: Row, column: str) -> float | None:
    if not (text := row.get(column)):
        return None
    try:
        number = float(text.replace(",", "."))
    except ValueError:
        number = math.nan
    if not 0 <= number <= MAX_NUMBER:
        cause = f"{column} must be a number from 0 to {MAX_NUMBER:,}, not {quote(text)}"
        raise InputError(f"{path}, line {row.line}: {cause}")
    return number


def _student_named(path: Path, row: Row, students: Sequence[Student]) -> str:
    """A student may be named as in grades.csv, by an ID, or as in the export."""
    name = row.get("student")
    found = [each for each in students if _as_read(each.name) == name] or [
        each
        for each in students
        if name.lower() in each.ids
        or squeezed(name) in each.spellings
        or (each.submission and name == each.submission.student)
    ]
    if len(found) != 1:
        cause = "fits several students" if found else "is nobody in this class"
        raise InputError(f"{path}, line {row.line}: {quote(name)} {cause}; use the name in grades.csv")
    return found[0].name


def _as_read(name: str) -> str:
    return text_cell(f"x{name}")[1:].strip()


def _edited_marks(out: Path, students: Sequence[Student], tell: Tell) -> dict[str, float]:
    grades = out / "grades.csv"
    if not grades.exists():
        return {}
    written = _written_marks(out)
    if written is None:
        copy = out / "grades-before.csv"
        write_whole(copy, grades.read_bytes())
        tell(f"if you changed marks in {grades}, put them in overrides.csv; the old file is now {copy}")
        return {}
    names = {_as_read(student.name): student.name for student in students}
    edits = {}
    for row in read_table(grades, ["student"]).rows:
        name, text = names.get(row.get("student"), ""), row.get("mark")
        if name in written and text and text not in written[name]:
            mark = _number(grades, row, "mark")
            if mark is not None and f"{mark:g}" not in written[name]:
                edits[name] = mark
    return edits
