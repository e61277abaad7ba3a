"""The finished Java file as an ordinary bot, whose notes are printed lines."""

import pytest

from fogwalk.arena.foreign.notes import PrintsWithNotes
from tests.lessons.answers import LESSONS, file_with
from tests.support import fogwalk, json_lines, need


def test_it_audits_clean_and_its_notes_are_not_shown_as_prints(tmp_path):
    need("javac")
    lesson = LESSONS["java-replan"]
    (tmp_path / "Brain.java").write_text(file_with(lesson, lesson.solution))
    bot = "--rules", lesson.track.rules, "--bot", f"amazebot:{tmp_path / 'Brain.java'}"
    done = fogwalk("run", *bot, "--seed", 1)
    assert "left out" not in done.stdout + done.stderr
    assert " safe " not in done.stdout + done.stderr
    [game] = json_lines("audit", *bot, "--games", 1, "--size", 9)
    assert (game["outcome"], game["unsound"], game["missed"]) == ("won", [], [])


@pytest.mark.parametrize("chunk", [7, 4096, 10**6])
def test_notes_do_not_crowd_out_prints_however_the_pipe_cuts_them(chunk):
    note = b"fogwalk:" + b" safe 1,2" * 4000
    printed = b"first\n" + note + b"\nmiddle\n" + note + b"\r\nlast\n" + note
    prints = PrintsWithNotes()
    for place in range(0, len(printed), chunk):
        prints.add(printed[place : place + chunk])
    assert str(prints) == "first\nmiddle\nlast\n"
