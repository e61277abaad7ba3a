"""Each student's mark, and the words that explain it."""

import math
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from fogwalk.arena.grading.assignment import Assignment
from fogwalk.arena.grading.intake.roster import Student, time_in
from fogwalk.arena.grading.marks import MEASURES, Deadline
from fogwalk.arena.grading.overrides import Override
from fogwalk.arena.grading.results import StudentResults
from fogwalk.core.errors import InputError, quote
from fogwalk.core.words import plural


class Lateness(NamedTuple):
    days: float = 0
    is_assumed: bool = False  # Canvas's export says that work was late, but not by how much
    is_known: bool = True


class Part(NamedTuple):
    """One line of a mark."""

    name: str
    earned: float
    possible: float
    reason: str


def lateness_of(student: Student, deadline: Deadline | None, override: Override) -> Lateness:
    if student.submission is None:
        return Lateness(is_known=False)
    if override.days_late is not None:
        return Lateness(max(0, math.ceil(override.days_late - override.extension_days)))
    if deadline and (handed_in := _handed_in(student)):
        extension = max(override.extension_days, _extension_on_moodle(student, deadline))
        return Lateness(deadline.days_late(handed_in, extension))
    if student.submission.is_late and not override.extension_days:
        return Lateness(1, is_assumed=True)
    return Lateness(is_known=bool(student.submission.canvas_file))


def _handed_in(student: Student) -> datetime | None:
    text = student.row.get("Handed in", "Last modified (submission)") if student.row else ""
    if not student.row or text in ("", "-"):
        return student.submission.handed_in if student.submission else None
    if time := time_in(text):
        return time
    raise InputError(
        f"the roster, line {student.row.line}: {quote(text, 60)} is not a time that fogwalk reads;"
        " write it like 2027-03-01 17:30, or download the roster in English"
    )


def _extension_on_moodle(student: Student, deadline: Deadline) -> float:
    granted = re.search(
        r"Extension granted until:? (.+?)(?: - |$)", student.row.get("Status") if student.row else ""
    )
    until = time_in(granted[1]) if granted else None
    return (until.replace(tzinfo=deadline.date.tzinfo) - deadline.date) / timedelta(days=1) if until else 0


@dataclass(frozen=True)
class Grade:
    assignment: Assignment
    student: Student
    results: StudentResults  # with no games, if nothing was handed in or the machine failed
    lateness: Lateness
    override: Override

    @cached_property
    def parts(self) -> list[Part]:
        if not self.results.tally.games:
            return []
        parts = []
        for name, scheme in self.assignment.parts.items():
            meaning, unit, measure = MEASURES[name]
            value = measure(self.results)
            reason = f"{meaning}: {round(value, 2):,g}{unit}"
            parts.append(Part(name.capitalize(), scheme.mark(value), scheme.full_mark, reason))
        return parts

    @property
    def percent_lost(self) -> float:
        return self.assignment.deadline.percent_lost(self.lateness.days) if self.assignment.deadline else 0

    @cached_property
    def changes(self) -> list[Part]:
        """What is added to the parts to give the mark."""
        changes = []
        earned = sum(part.earned for part in self.parts)
        if self.parts and self.percent_lost:
            reason = f"{plural(self.lateness.days, 'day')} late: {self.percent_lost:g}% off"
            changes.append(Part("Late", -round(max(0, earned) * self.percent_lost / 100, 2) or 0, 0, reason))
        if self.override.mark is not None:
            change = round(self.override.mark - earned - sum(part.earned for part in changes), 2)
            changes.append(
                Part("Teacher", change or 0, 0, f"the teacher set the mark to {self.override.mark:g}")
            )
        return changes

    @property
    def mark(self) -> float | None:
        if self.override.mark is not None:
            return self.override.mark
        if self.results.machine_failure or not self.assignment.parts:
            return None
        return round(sum(part.earned for part in self.parts + self.changes), 2)

    @property
    def mark_text(self) -> str:
        return "" if self.mark is None else f"{self.mark:g}"

    def notes(self) -> list[str]:
        """What the teacher should know, in a few words each."""
        results, notes = self.results, []
        if self.student.submission is None:
            notes.append("handed in nothing")
        if results.machine_failure:
            notes.append(f"not graded: {results.machine_failure.splitlines()[0]}")
        for name, (_, detail) in results.faults.items():
            notes.append(f"{self.how_often(name)}: {first_error(detail)[:200]}".rstrip(": "))
        if self.lateness.is_assumed and not self.percent_lost:
            notes.append("late")
        elif self.lateness.days:
            days = plural(self.lateness.days, "day")
            late = "late, taken as 1 day" if self.lateness.is_assumed else f"{days} late"
            notes.append(f"{late} ({self.percent_lost:g}% off)" if self.percent_lost else late)
        if self.override.extension_days:
            notes.append(f"extension of {plural(self.override.extension_days, 'day')}")
        if self.override.mark is not None:
            notes.append("mark set by the teacher")
        return list(filter(None, [*notes, results.why, self.override.comment]))

    def how_often(self, fault: str) -> str:
        count, games = self.results.faults[fault][0], self.results.tally.games
        return fault if count == games else f"{fault} in {count:,} of {games:,} games"


def first_error(detail: str) -> str:
    """A compiler's first error, which may come after lines that only say where it is; else the first line."""
    error = re.search(r"^\S.*: (?:(?:fatal )?error:|undefined reference).*", detail, re.MULTILINE)
    return error[0] if error else detail.partition("\n")[0]
