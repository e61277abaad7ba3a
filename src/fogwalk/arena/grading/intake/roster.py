"""The class list, and which of its students handed in which submission."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from fogwalk.arena.grading.intake.exports import Export
from fogwalk.arena.grading.intake.submissions import Submission
from fogwalk.arena.grading.intake.tables import Row, Table, read_table
from fogwalk.core.errors import InputError, quote

_NAMES = ("Student", "Name", "Full name", "Student name")
_IDS = ("ID", "Identifier", "Username", "SID", "Student ID", "ID number", "SIS User ID", "SIS Login ID")
_EMAILS = ("Email", "Email address")
# Moodle's, after the weekday.
_TIME_FORMATS = ("%d %B %Y, %I:%M %p", "%d %B %Y, %H:%M", "%B %d, %Y, %I:%M %p")


@dataclass(frozen=True)
class Student:
    """One line of the gradebook."""

    name: str  # no other student has it
    row: Row | None = None  # in the roster
    submission: Submission | None = None
    site_id: str = ""  # Canvas's ID, or Moodle's participant number

    @property
    def ids(self) -> set[str]:
        if self.row is None:
            return set()
        ids = [self.site_id, *map(self.row.get, _IDS + _EMAILS)]
        return {id.lower() for id in (*ids, self.row.get(*_EMAILS).partition("@")[0]) if id}

    @property
    def spellings(self) -> set[str]:
        """The name with the family name first and last, as `squeezed` gives them."""
        name = _name_in(self.row) if self.row else self.name
        first, second = name.split(",", 1) if "," in name else name.rpartition(" ")[::2]
        return {squeezed(first + second), squeezed(second + first)} - {""}

    def is_called(self, name: str) -> bool:
        """A site may add to a name, or cut it short, as Moodle's "Participant" does."""
        name = squeezed(name)
        return any(name in spelling or spelling in name for spelling in self.spellings)


class Roster(NamedTuple):
    path: Path
    site: str  # Canvas or Moodle, if the file is theirs
    table: Table
    students: list[Student]


def squeezed(name: str) -> str:
    """A name less its case, accents, spaces and punctuation, which sites drop from file names."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


def read_roster(path: Path) -> Roster:
    table = read_table(path, [*_NAMES, "Last name", *_IDS, *_EMAILS])
    site = ""
    if table.has("Identifier", "Grade", "Last modified (grade)"):
        site = "Moodle"
    elif table.has("ID", "Section") and (table.has("Student") or table.has("LastName")):
        site = "Canvas"
    # Canvas puts rows about the assignments, which have no ID, above its students.
    rows = [row for row in table.rows if site != "Canvas" or row.get("ID")]
    if not rows:
        raise InputError(f"{path}: there are no students in it")
    namesakes = Counter(map(_name_in, rows))
    students: list[Student] = []
    seen: dict[str, int] = {}
    for row in rows:
        name, id = _name_in(row), row.get(*_IDS, *_EMAILS)
        if not name:
            raise InputError(f"{path}, line {row.line}: this row has no name and no ID")
        if (first := seen.setdefault(id or name, row.line)) != row.line:
            raise InputError(f"{path}, line {row.line}: {quote(id or name)} is on line {first} too")
        site_id = re.sub(r"^\D+", "", row.get("Identifier" if site == "Moodle" else "ID")) if site else ""
        if site and not site_id.isdigit():
            raise InputError(f"{path}, line {row.line}: {quote(id)} is not one of {site}'s IDs")
        students.append(Student(name if namesakes[name] == 1 else f"{name} ({id})", row, None, site_id))
    return Roster(path, site, table, students)


def _name_in(row: Row) -> str:
    in_parts = f"{row.get('First name')} {row.get('Last name', 'Surname')}".strip()
    return row.get(*_NAMES) or in_parts or row.get(*_IDS, *_EMAILS)


def students_of(export: Export, roster: Roster | None) -> list[Student]:
    """Everyone who gets a mark. A submission that is nobody's, or a student with two, is an error."""
    if roster is None:
        return [Student(submission.student, None, submission) for submission in export.submissions]
    finder = _Finder(roster, export.site)
    work: dict[str, Submission] = {}
    strangers = []
    for submission in export.submissions:
        authors = finder.authors_of(submission)
        if not authors:
            strangers.append(submission.student)
        for student in authors:
            if (other := work.setdefault(student.name, submission)) is not submission:
                both = " and ".join(quote(each.parts[0][0].name, 80) for each in (other, submission))
                raise InputError(f"{roster.path}: {student.name} has two submissions, {both}; remove one")
    if strangers:
        raise InputError(_mismatch(roster, export, strangers))
    # Canvas lists the account that teachers use for "Student View".
    return [
        replace(student, submission=work.get(student.name))
        for student in roster.students
        if student.name in work or student.name not in ("Student, Test", "Test Student")
    ]


class _Finder:
    def __init__(self, roster: Roster, export_site: str) -> None:
        self._is_one_site = roster.site == export_site != ""
        self._site = export_site
        self._by: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for student in roster.students:
            group = squeezed(student.row.get("Group", "Group name", "Team")) if student.row else ""
            keys = {"site": {student.site_id}, "id": student.ids, "name": student.spellings, "group": {group}}
            for kind, values in keys.items():
                for value in values - {""}:
                    self._by[kind, value].append(student)

    def authors_of(self, submission: Submission) -> list[Student]:
        """Nobody, unless every author is found."""
        if group := self._by.get(("group", squeezed(submission.student))):
            return group
        found = [self._find(names) for names in submission.authors or [(submission.student,)]]
        return [student for student in found if student] if all(found) else []

    def _find(self, names: Sequence[str]) -> Student | None:
        """`names` are one person's IDs and name, the most exact first."""
        if self._is_one_site and names[0].isdigit():
            found = _only(self._by["site", names[0]])
            # For a group, Canvas gives a member's ID. Moodle gives the group's, which a student may have too.
            return found if found and (self._site == "Canvas" or found.is_called(names[-1])) else None
        by_id = (_only(self._by["id", name.lower()]) for name in names)
        by_name = (_only(self._by["name", squeezed(name)]) for name in names)
        # Another site's own numbers mean nothing in this roster, so a name is tried before them.
        if found := next(filter(None, [*by_name, *by_id]), None):
            return found
        words = re.split(r"[\s_-]+", names[-1].lower())  # as in CS171_2024_81234567_ada
        return _only({student.name: student for word in words for student in self._by["id", word]}.values())


def _only(students: Iterable[Student]) -> Student | None:
    found = list(students)
    return found[0] if len(found) == 1 else None


def _mismatch(roster: Roster, export: Export, strangers: list[str]) -> str:
    some = ", ".join(map(quote, strangers[:5])) + (" and more" if strangers[5:] else "")
    advice = "Download both again, add a row for each, or take their work out of the export."
    if strangers[0].startswith("anon_"):
        advice = "Canvas hides who they are: grade without a roster, or end anonymous grading first."
    elif roster.site == export.site == "Moodle":
        advice = "Moodle numbers its students anew for each assignment, so use this assignment's worksheet."
    count = f"{len(strangers)} of {len(export.submissions)} submissions"
    return f"{roster.path}: {count} match no single student in this roster: {some}. {advice}"


def time_in(text: str) -> datetime | None:
    """A time as Moodle writes it in English, or as 2027-03-01 17:30."""
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    for format in _TIME_FORMATS:
        with suppress(ValueError):
            return datetime.strptime(re.sub(r"^[A-Za-z]+day, ", "", " ".join(text.split())), format)
    return None
