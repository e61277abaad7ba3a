"""The learner's file, stopping loops, the command, a teacher's track, and the sandbox."""

import subprocess
import sys
from itertools import pairwise

import pytest

import fogwalk as lab
from fogwalk.arena.lessons import check_isolated
from fogwalk.core.errors import InputError
from fogwalk.lessons.checking import check
from fogwalk.lessons.lesson import read_track
from fogwalk.lessons.starting import start
from tests.lessons.answers import LESSONS, answers_to, file_with
from tests.support import fogwalk, json_lines

FIRST = LESSONS["race-neighbours"]


def test_starting_the_next_lesson_only_adds():
    for before, lesson in pairwise(LESSONS.values()):
        if lesson.earlier:
            mine = file_with(before, answers_to(before)[0])
            started = start(lesson, mine)
            assert started.source.startswith(mine.removesuffix("}\n"))
            assert started.added and not started.solved
            assert start(lesson, started.source) == (started.source, (), ())


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        ("while True:\n        for _ in cell: pass", 2, "did not end"),
        ("while True:\n        try:\n            [0 for _ in cell]\n        except: pass", 2, "did not end"),
        ("return [0 for _ in iter(int, 1) if False]", 2, "did not end"),
        ("return neighbours(cell, size)", 2, "calls itself"),
        ("x = 1\n    return cell[2]", 3, "IndexError"),
        ("raise SystemExit", 2, "SystemExit"),
        ("input()", 2, "take input() out"),
        ("return [", 2, "cannot read this line"),
    ],
)
def test_the_learners_own_line_is_shown(body, line, words):
    verdict = check(FIRST, f"def neighbours(cell, size):\n    {body}\n")
    assert (verdict.passed, verdict.line) == (False, line)
    assert words in verdict.why


@pytest.mark.parametrize("answer", ["None", "3", "'text'", "[[0, 1]]", "{1: 2}", "[None]", "object()"])
def test_a_strange_answer_is_a_mistake_in_every_python_lesson(answer):
    for lesson in LESSONS.values():
        if lesson.track.language == "python" and "class " not in lesson.solution:
            names = [line[4:].partition("(")[0] for line in lesson.solution.split("\n") if line[:4] == "def "]
            wrong = "".join(f"\n{name} = lambda *arguments: {answer}" for name in names)
            assert not check(lesson, file_with(lesson, lesson.solution) + wrong).passed


def test_a_fault_in_an_earlier_lesson_is_blamed_on_it():
    lesson = LESSONS["race-pits"]
    source = file_with(lesson, lesson.solution).replace("0 <= x + dx", "0 < x + dx")
    assert "race-neighbours, so mend that first" in check(lesson, source).why


def test_python_checks_need_only_what_a_browser_has():
    script = """
import sys
from fogwalk.lessons import checking, lesson, starting
for name in ("maze-replan", "race-character", "robot-win", "logic-gambler"):
    each = lesson.find_lesson(name)
    assert not checking.check(each, starting.start(each).source).passed
assert not {"numba", "numpy", "rich", "subprocess", "signal"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("name", ["maze-replan", "race-character", "robot-win", "logic-gambler"])
def test_the_finished_file_is_a_bot_that_audits_clean(name, tmp_path):
    lesson = LESSONS[name]
    (tmp_path / "bot.py").write_text(file_with(lesson, lesson.solution))
    size = ["--size", "9"] if name == "maze-replan" else []
    games = json_lines(
        "audit", "--rules", lesson.track.rules, "--bot", tmp_path / "bot.py", "--games", 6, *size
    )
    assert len(games) == 6
    assert not any(game["unsound"] or game["missed"] or game["outcome"] == "fault" for game in games)


def test_the_command_keeps_progress_and_gives_one_hint_at_a_time(tmp_path):
    file = tmp_path / "mine.py"
    file.write_bytes(("# café\n" + file_with(FIRST, FIRST.solution)).replace("\n", "\r\n").encode("utf-16"))
    assert json_lines("learn", FIRST.name, "--check", file, cwd=tmp_path)[0]["passed"]
    assert json_lines("learn", "race", "--start", file, cwd=tmp_path)[0]["added"] == ["remember"]
    assert file.read_bytes().startswith("# café\r\n".encode())
    assert "not written yet" in fogwalk("learn", "race", "--check", file, cwd=tmp_path).stdout
    assert [json_lines("learn", "race", "--hint", cwd=tmp_path)[0]["left"] for _ in "12"] == [2, 1]
    lines = json_lines("learn", cwd=tmp_path)
    assert [line["lesson"] for line in lines if line["passed"]] == [FIRST.name]


def test_a_file_that_cannot_be_read_is_left_alone(tmp_path):
    (tmp_path / "mine.py").write_text("x = 1\ndef (")
    done = fogwalk("learn", "race", "--start", "mine.py", cwd=tmp_path, status=2)
    assert "mine.py: line 2" in done.stderr
    assert (tmp_path / "mine.py").read_text() == "x = 1\ndef ("


def test_a_mistake_in_a_teachers_lesson_names_its_line(tmp_path):
    (tmp_path / "track.toml").write_text('title = "Mine"')
    (tmp_path / "1-one.toml").write_text('title = "One"\nhint = ["a"]')
    with pytest.raises(InputError, match=r'1-one.toml, line 2: unknown key "hint". Did you mean "hints"'):
        read_track(tmp_path)


def test_a_teachers_text_is_kept_as_typed(tmp_path):
    (tmp_path / "track.toml").write_text('title = "Mine"')
    title, text = "The \u201csquare\u201d", "Return x\u00b2.\n```python\nsquare(3)\n```\n"
    rest = 'starter = "x\xa0= 1"\nsolution = ""\ncheck = "square"'
    (tmp_path / "1-one.toml").write_text(f'title = "{title}"\ntext = """\n{text}"""\n{rest}', "utf-8")
    [lesson] = read_track(tmp_path)
    assert (lesson.title, lesson.text, lesson.starter) == (title, text, "x = 1")


def test_the_robot_is_shown_dying_of_the_two_percept_rules():
    lesson = LESSONS["robot-two-percepts"]
    picture = check(lesson, file_with(lesson, lesson.solution)).picture
    assert isinstance(picture, lab.Scene)
    assert not picture.pieces[0].alive


@pytest.mark.parametrize("name", ["race-memory", "maze-dead-ends"])
def test_a_sandbox_gives_the_same_verdicts(name):
    lesson = LESSONS[name]
    old, new, _ = answers_to(lesson)[1]
    for code in (lesson.solution, lesson.solution.replace(old, new)):
        assert check_isolated(lesson, file_with(lesson, code)) == check(lesson, file_with(lesson, code))
