"""Files that go back to the course site: the marks for its gradebook, and the students' feedback."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from fogwalk.arena.grading.assignment import Assignment
from fogwalk.arena.grading.gradebook import Grade
from fogwalk.arena.grading.intake.roster import Roster, squeezed
from fogwalk.arena.grading.intake.tables import Row, text_cell, write_table
from fogwalk.arena.grading.reports.feedback import feedback_text
from fogwalk.arena.grading.reports.report import STUDENT_FILES, Report, folder_of
from fogwalk.core.errors import InputError, Tell
from fogwalk.core.files.writing import file_name, writing


def check_maximum(roster: Roster, assignment: Assignment, tell: Tell) -> None:
    """Marks are never scaled, and Moodle skips one that is above its maximum."""
    stated = roster.table.rows[0].get("Maximum Grade")
    if roster.site == "Canvas":
        points = (row for row in roster.table.rows if "Points Possible" in row.get("Student", "LastName"))
        stated = next((row.get(_canvas_column(roster, assignment)) for row in points), "")
    if not assignment.parts or not re.fullmatch(r"\d+(?:[.,]\d+)?", stated):
        return
    maximum = float(stated.replace(",", "."))
    both = f"{roster.site} marks this out of {maximum:g}, and the assignment out of {assignment.full_mark:g}"
    if roster.site == "Moodle" and maximum < assignment.full_mark:
        raise InputError(f"{roster.path}: {both}; make the two the same")
    if maximum != assignment.full_mark:
        tell(f"{both}; marks are not scaled, so make the two the same before you import")


def write_marks(report: Report, grades: Sequence[Grade], site: str, roster: Roster | None) -> list[str]:
    """The name of the file written, if the site has a gradebook that fogwalk knows."""
    site = roster.site if roster and roster.site else site
    if not any(map(_site_id, grades)):
        return []
    if site == "Canvas":
        rows = _canvas_rows(grades, roster if roster and roster.site else None)
    elif site == "Moodle":
        rows = _moodle_rows(grades)
    else:
        return []
    write_table(report.folder / f"{site.lower()}.csv", rows)
    return [f"{site.lower()}.csv"]


def _site_id(grade: Grade) -> str:
    """From the site's own roster or else from the export, where it is certain to be this student's."""
    student, submission = grade.student, grade.student.submission
    if student.site_id or not submission or not submission.authors:
        return student.site_id
    id, name = submission.authors[0][0], submission.authors[0][-1]
    is_own = student.is_called(name) if student.row else bool(submission.canvas_file)
    return id if id.isdigit() and is_own else ""


def _canvas_column(roster: Roster | None, assignment: Assignment) -> str:
    """Canvas heads a column "Title (ID)". With a title that it does not know, it asks on importing."""
    title = assignment.title or "fogwalk"
    for heading in roster.table.headings if roster else ():
        if (found := re.fullmatch(r"(.*) \(\d+\)", heading)) and squeezed(found[1]) == squeezed(title):
            return heading
    return title


def _canvas_rows(grades: Sequence[Grade], roster: Roster | None) -> list[list[str]]:
    assignment = grades[0].assignment
    column = _canvas_column(roster, assignment)
    rows = [["Student", "ID", "Section", text_cell(column)]]
    if assignment.parts and column == (assignment.title or "fogwalk"):  # Canvas would change an old column's
        rows.append(["    Points Possible", "", "", f"{assignment.full_mark:g}"])
    for grade in grades:
        # An empty cell would clear a mark that is already there.
        if grade.mark is not None and _site_id(grade):
            section = grade.student.row.get("Section") if grade.student.row else ""
            rows.append([text_cell(grade.student.name), _site_id(grade), text_cell(section), grade.mark_text])
    return rows


def _moodle_rows(grades: Sequence[Grade]) -> list[list[str]]:
    """Moodle skips a row whose grade was changed after "Last modified (grade)", so that cell is kept."""
    rows = [["Identifier", "Full name", "Grade", "Last modified (grade)", "Feedback comments"]]
    for grade in grades:
        if not _site_id(grade):
            continue
        listed = grade.student.row or Row(0, {})
        identifier = listed.get("Identifier") or f"Participant {_site_id(grade)}"
        changed = listed.get("Last modified (grade)") or "-"
        comment = escape(grade.override.comment) or listed.get("Feedback comments")
        rows.append(list(map(text_cell, [identifier, grade.student.name, grade.mark_text, changed, comment])))
    if not any(row[-1] for row in rows[1:]):
        return [row[:-1] for row in rows]
    return rows


def write_feedback(report: Report, grades: Sequence[Grade], site: str, roster: Roster | None) -> list[str]:
    """One zip, with each file named so that the site gives it to the right student."""
    site = "Moodle" if roster and roster.site == "Moodle" else site
    members: dict[str, str | Path] = {}
    for grade in grades:
        submission, folder = grade.student.submission, report.folder / folder_of(grade)
        if submission is None or (grade.results.machine_failure and grade.mark is None):
            continue
        files = [file for file in STUDENT_FILES[:3] if (folder / file).exists()]
        name = file_name(grade.student.name).replace("_", "-")
        if site == "Canvas" and submission.canvas_file:
            # Canvas reads the first two numbers, and shows the file under the name of the student's own.
            text = feedback_text(grade, report.setting)
            members[f"{name}-feedback_{submission.canvas_file}_feedback.txt"] = f"{text}\n"
        elif site == "Moodle" and _site_id(grade):
            members |= {
                f"{name}_{_site_id(grade)}_assignsubmission_file_/{file}": folder / file for file in files
            }
        else:
            members |= {f"{folder.name}/{file}": folder / file for file in files}
    inputs = [list(members), [report.stamps[folder_of(grade)] for grade in grades]]
    if not report.is_current("feedback", inputs, "feedback.zip"):
        with writing(report.folder / "feedback.zip") as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for member, content in members.items():
                archive.writestr(member, content.read_bytes() if isinstance(content, Path) else content)
    return ["feedback.zip"]
