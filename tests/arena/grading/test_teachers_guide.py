"""The guide, followed with a class: a late, missing, repeated, copied and broken student, and an override."""

import csv
import re
import shlex
import shutil
import tomllib
import zipfile

import pytest

from tests.arena.classroom import grades
from tests.support import ROOT, fogwalk
from tests.test_docs import BLOCK

CLASS = "examples/class/submissions"


@pytest.fixture(scope="module")
def term(tmp_path_factory):
    """The folder after the whole page, and what each command printed. The export is a zip, as downloaded."""
    folder = tmp_path_factory.mktemp("term")
    shutil.copytree(ROOT / "examples" / "class", folder / "examples" / "class")
    shutil.make_archive(folder / "submissions", "zip", folder / CLASS)
    printed = []
    for _, title, text in BLOCK.findall((ROOT / "docs/guides/teacher.md").read_text(encoding="utf-8")):
        if title:
            assert (folder / title).read_text().splitlines()[0] == text.splitlines()[0]
            (folder / title).write_text(text)
        for command in re.findall(r"^\$ fogwalk (.*)", text, re.MULTILINE):
            done = fogwalk(*shlex.split(command.replace(CLASS, "submissions.zip")), cwd=folder)
            assert "faulted on" not in done.stderr, done.stderr
            printed.append(done.stdout)
            if command.startswith("assign"):
                make_small(folder)
    return folder, printed


def make_small(folder):
    """Fewer worlds, as a teacher may choose. The seed is then fixed, so that luck cannot fail a test."""
    for name, pattern, line in [
        ("wumpus.toml", "public = 100", "public = 5"),
        ("wumpus.toml", "secret = 1000", "secret = 25"),
        ("wumpus.secret.toml", r"seed = \d{19}", "seed = 6211304532904310562"),
    ]:
        text, count = re.subn(pattern, line, (folder / name).read_text())
        assert count == 1
        (folder / name).write_text(text)


def test_it_takes_at_most_six_commands_and_the_second_grading_plays_nothing(term):
    _, (_, _, first, second, *rest) = term
    assert len(rest) <= 2
    assert "Handed in nothing (1): Example, Missing" in first and "Late (1): Example, Late (1 day)" in first
    assert "Played 0 new games" in second and "Example, Late (2 days)" in second


def test_each_student_gets_the_right_mark(term):
    rows = {name.split()[-1]: row for name, row in grades(term[0] / "marks").items()}
    assert list(rows["Late"]) == ["student", "games", "mean", "low", "high", "faults", "mark", "note"]
    assert (rows["Missing"]["mark"], rows["Missing"]["note"]) == ("0", "handed in nothing")
    assert rows["Broken"]["mark"] == "3" and "crashed" in rows["Broken"]["note"]
    assert (rows["Repeated"]["mean"], rows["Repeated"]["mark"]) == ("-1.0", "2")
    assert rows["Copied"]["mark"] == rows["Careful"]["mark"] and float(rows["Careful"]["mark"]) > 5
    assignment = tomllib.loads((term[0] / "wumpus.toml").read_text())
    goal = assignment["marks"]["score"]["thresholds"][1][0]
    earned = 2 + 8 * max(0, float(rows["Late"]["mean"])) / goal
    assert float(rows["Late"]["mark"]) == pytest.approx(0.8 * earned, abs=0.011)


def test_canvas_gets_its_columns_and_each_students_feedback(term):
    marks = term[0] / "marks"
    headings, *rows = csv.reader((marks / "canvas.csv").read_text().splitlines())
    assert headings == ["Student", "ID", "Section", "Wumpus World (501)"]
    assert ["Example, Broken", "105", "AI 2", "3"] in rows and len(rows) == 6
    with zipfile.ZipFile(marks / "feedback.zip") as archive:
        # Canvas takes a name's first two numbers for the student and for a file of their submission.
        numbers = {
            tuple(filter(str.isdigit, name.split("_"))): archive.read(name) for name in archive.namelist()
        }
    assert sorted(numbers) == [
        ("101", "7001"),
        ("102", "7002"),
        ("103", "7009"),
        ("104", "7004"),
        ("105", "7005"),
    ]
    assert b"One line was missing" in numbers["105", "7005"]


def test_only_the_teacher_hears_of_the_copy(term):
    marks = term[0] / "marks"
    closest = next(csv.DictReader((marks / "similar.csv").read_text().splitlines()))
    assert {closest["student"], closest["other"]} == {"Example, Careful", "Example, Copied"}
    assert "<mark>" in (marks / "similar.html").read_text(encoding="utf-8")
    for file in marks.glob("students/Example-Copied-*/*"):
        assert not re.search("Careful|[Ss]imilar work|same code", file.read_text(encoding="utf-8"))


def test_the_secret_is_in_nothing_that_students_get(term):
    folder = term[0]
    seed = str(tomllib.loads((folder / "wumpus.secret.toml").read_text())["seed"]).encode()
    handed = [path.read_bytes() for path in (folder / "marks").rglob("*") if path.is_file()]
    for name in ("wumpus-kit.zip", "marks/feedback.zip"):
        with zipfile.ZipFile(folder / name) as archive:
            handed += map(archive.read, archive.namelist())
    assert len(seed) > 18 and not any(seed in content for content in handed)
