"""The teacher's page of similar work. Nothing that a student gets refers to it."""

from collections.abc import Sequence
from contextlib import suppress

from fogwalk.arena.foreign.starters import STARTERS, starter_files
from fogwalk.arena.grading.gradebook import Grade
from fogwalk.arena.grading.intake.tables import text_cell, write_table
from fogwalk.arena.grading.reports.report import Report, render
from fogwalk.core.errors import InputError, MachineError, Tell
from fogwalk.core.files.writing import write_whole

PAIRS_SHOWN = 20
FILES = ("similar.html", "similar.csv")


def write_similar(report: Report, grades: Sequence[Grade], tell: Tell) -> list[str]:
    # The members of a group share one submission, which appears once under the first one's name.
    authors = {grade.student.submission: grade for grade in reversed(grades) if grade.results.fingerprint}
    if len(authors) < 2:
        return []
    inputs = [(grade.student.name, grade.results.fingerprint) for grade in authors.values()]
    if report.is_current("similar", inputs, *FILES):
        return [FILES[0]]
    try:
        from fogwalk.arena.grading.similarity import closest_pairs  # slow to import
    except ImportError:
        del report.stamps["similar"]
        tell('to look for similar work, install the extra "teaching": pip install ".[teaching]"')
        return []
    work = {}
    for submission, grade in reversed(authors.items()):
        with suppress(InputError, MachineError):  # the student's own note says why
            work[grade.student.name] = submission.load().files if submission else {}
    starters = {
        f"{interface}/{language}/{name}": content
        for interface, languages in STARTERS.items()
        for language in languages
        for name, content in starter_files(interface, language).items()
        if report.grader.assignment.interface in (None, interface)
    }
    pairs = closest_pairs(work, starters, PAIRS_SHOWN)
    rows = [[*map(text_cell, pair.students), round(pair.likeness, 3)] for pair in pairs]
    write_table(report.folder / FILES[1], [["student", "other", "likeness"], *rows])
    write_whole(report.folder / FILES[0], render("similar.html", pairs=pairs))
    return [FILES[0]]
