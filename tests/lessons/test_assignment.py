"""An assignment gives marks for lessons."""

import csv

import pytest

from fogwalk import InputError
from fogwalk.arena.grading.assignment_file import read_assignment, write_secret
from tests.lessons.answers import LESSONS, file_with
from tests.support import fogwalk

ASSIGNMENT = """rules = "race"
[submission]
interface = "py"
[worlds]
secret = 2
[marks.lessons]
names = ["race-neighbours", "race-memory"]
thresholds = [[0, 0], [100, 10]]
sliding = true
"""


def test_marks_follow_the_lessons_passed_and_the_file_runs_elsewhere(tmp_path):
    (tmp_path / "a.toml").write_text(ASSIGNMENT)
    write_secret(tmp_path / "a.toml")
    lesson = LESSONS["race-memory"]
    elsewhere = "import sys\nassert 'fogwalk.arena.grading.grader' not in sys.modules\n"
    for student, code in {"done": lesson.solution, "halfway": lesson.starter}.items():
        (tmp_path / "class" / student).mkdir(parents=True)
        (tmp_path / "class" / student / "racer.py").write_text(file_with(lesson, code) + elsewhere)
    fogwalk("grade", "class", "--assignment", "a.toml", "--out", "marks", cwd=tmp_path)
    lines = csv.DictReader((tmp_path / "marks/grades.csv").read_text("utf-8-sig").splitlines())
    assert {line["student"]: float(line["mark"]) for line in lines} == {"done": 10, "halfway": 5}
    assert any("remember is not written yet" in page.read_text("utf-8") for page in tmp_path.rglob("*.html"))


@pytest.mark.parametrize(
    ("names", "message"),
    [('"race-memry"', "Did you mean"), ('"maze-map"', "of one track"), ('"maze-java"]#', "in Java")],
)
def test_lessons_that_cannot_be_asked_for_are_refused(tmp_path, names, message):
    (tmp_path / "a.toml").write_text(ASSIGNMENT.replace('"race-neighbours"', names))
    with pytest.raises(InputError, match=f"line 7: .*{message}"):
        read_assignment(tmp_path / "a.toml")
