"""What a beginner is told about slips that are not a lesson's own subject."""

import pytest

from fogwalk.lessons.checking import check
from tests.lessons.answers import LESSONS, file_with
from tests.support import fogwalk

FIRST = LESSONS["race-neighbours"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return cell[2]", "The call was neighbours(("),
        ("return [][0]", "no such place"),
        ("{}.add(cell)", "An empty set is set()"),
        ("return len([].append(cell))", "so does append"),
        ("return {list(cell)}", "Use a tuple"),
        ("return given(0)\ndef given(n):\n    return 1 / n", "Line 2: it was called from here"),
    ],
)
def test_an_error_comes_with_its_case_and_usual_cause(body, words):
    assert words in check(FIRST, f"def neighbours(cell, size):\n    {body}\n").why


def test_a_misspelt_function_is_named():
    assert "but it has neighbors" in check(FIRST, "def neighbors(cell, size):\n    return []\n").why


def test_ask_must_call_the_solver_that_it_is_given():
    lesson = LESSONS["logic-ask"]
    verdict = check(lesson, file_with(lesson, lesson.solution.replace("solver(", "try_every_model(")))
    assert not verdict.passed
    assert "does not call the solver" in verdict.why


@pytest.mark.parametrize(("lesson", "row"), [("java-map", "0"), ("maze-map", "0"), ("race-neighbours", "1")])
def test_a_picture_counts_rows_as_the_lessons_language_does(lesson, row):
    lines = fogwalk("learn", lesson).stdout.splitlines()
    assert next(line for line in lines if "@" in line).split()[0] == row


@pytest.mark.parametrize(("lesson", "rows"), [("java-replan", "0123"), ("maze-replan", "210")])
def test_a_maze_with_walls_has_axes(lesson, rows):
    lines = fogwalk("learn", lesson).stdout.splitlines()
    top = next(number for number, line in enumerate(lines) if "┌" in line)
    assert "".join(line.split()[0] for line in lines[top + 1 :][: len(rows)]) == rows
    assert lines[top + len(rows) + 2].startswith("    0 1 2")


def test_two_tracks_are_not_mixed_in_one_file(tmp_path):
    source = file_with(FIRST, FIRST.solution)
    (tmp_path / "mine.py").write_text(source)
    done = fogwalk("learn", "logic", "--start", "mine.py", cwd=tmp_path, status=2)
    assert "your file for the track race" in done.stderr
    assert (tmp_path / "mine.py").read_text() == source
