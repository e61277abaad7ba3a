"""Keeping a bot's prints and notes, and showing them step by step."""

import json
import sys
from dataclasses import replace

import numpy
import pytest

import fogwalk
from fogwalk import Notes
from fogwalk.catalog import bot_names, find_rules
from fogwalk.core import notes as notes_module
from fogwalk.core.audit.findings import Finding, Findings
from fogwalk.core.drawing.terminal import draw
from fogwalk.core.files.record_file import from_json, to_line
from fogwalk.core.trace import Trace

HALL = "fogwalk cave 1\n. . P G"


class Mapper(fogwalk.Bot):
    """It changes one dict of marks as it goes, as most bots do."""

    def __init__(self, briefing):
        self.plan, self.marks = ["forward", "left", "left", "forward", "climb"], {(0, 0): ["safe"]}

    def act(self, percept):
        print("left:", len(self.plan))
        if percept.breeze:
            self.marks[2, 0] = ["pit"]
        return self.plan.pop(0)

    def notes(self):
        return Notes(marks=self.marks, text=f"{len(self.plan)} to go")

    def finish(self, result):
        print("done", file=sys.stderr)


def traced(bot=Mapper, **methods):
    return fogwalk.play("classic", type("B", (bot,), methods), world=HALL, trace=True)


def test_each_step_has_its_percept_action_prints_and_the_notes_of_that_moment(capsys):
    first, second, third, *_, end = traced().trace()
    assert (first.action, first.prints, first.notes.marks) == ("forward", "left: 5\n", {(0, 0): ("safe",)})
    assert second.percept.breeze and second.notes.marks[2, 0] == ("pit",)
    assert third.notes.marks is second.notes.marks
    assert (end.number, end.action, end.prints) == (5, None, "done\n")
    assert capsys.readouterr() == ("", "")


def test_a_trace_prints_as_text_and_can_be_cut():
    assert str(traced().trace()[1:2]) == "step 1: breeze → left\n  prints  left: 4\n  notes   3 to go"


def test_what_was_printed_before_a_crash_is_shown_with_it():
    (end,) = traced(act=lambda self, percept: print("about to") or 1 / 0).trace()
    assert end.prints.startswith("about to") and "ZeroDivisionError" in end.warnings[0]


def test_prints_are_bounded_and_harmless():
    step = traced(act=lambda self, percept: print("\x1b[2J" + "x" * 10**6) or "climb").trace()[0]
    assert len(step.prints) < 5000 and step.prints.endswith("characters left out]")
    assert step.details()[0][1].startswith("\\x1b[2J")


@pytest.mark.parametrize("name", ["classic", "uci", "robot", "race", "amazebot", "micromouse"])
def test_tracing_changes_no_game_and_survives_a_file(name):
    rules, bots = (
        find_rules(name),
        [bot for bot in bot_names(name) if bot in ("safe", "mapper", "nick", "ki")],
    )
    setup = {"seed": 3, "rival": bots[-1] if rules.MAX_PLAYERS > 1 else None}
    plain, record = (fogwalk.play(name, bots[0], trace=trace, **setup) for trace in (False, True))
    assert plain == record and any(notes.marks or notes.labels or notes.heat for notes in record.notes)
    stored = from_json(json.loads(to_line(record)), find_rules)
    assert (stored.notes, stored.prints) == (record.notes, record.prints)
    assert not any(step.warnings for step in stored.trace())
    assert to_line(replace(record, notes=(), prints=())) == to_line(plain) and "bot_notes" not in to_line(
        plain
    )


def test_the_text_of_notes_is_kept_as_written_and_shown_harmlessly():
    text = "a\xa0b\x1b[2J"
    record = from_json(json.loads(to_line(traced(notes=lambda self: Notes(text=text)))), find_rules)
    assert record.notes[0].text == text and "\x1b" not in str(record.trace())


def test_notes_are_taken_as_people_write_them():
    marks = {(0, 0): "safe", (numpy.int64(1), 0): {"wumpus", "pit"}}
    written = Notes(marks, {(1, 0): numpy.float32(0.5)}, {(1, 0): 7}, [[0, 0], (1, 0)], 12)
    copy = Notes(
        {(0, 0): ("safe",), (1, 0): ("pit", "wumpus")}, {(1, 0): 0.5}, {(1, 0): "7"}, ((0, 0), (1, 0)), "12"
    )
    record = traced(notes=lambda self: written)
    assert record.notes[0] == copy == from_json(json.loads(to_line(record)), find_rules).notes[0]


@pytest.mark.parametrize(
    ("notes", "cause"),
    [
        (lambda self: None, "must return a fogwalk.Notes"),
        (lambda self: 1 / 0, "test_trace.py, line"),
        (lambda self: Notes(marks={(0, 0)}), "marks must be a dict"),
        (lambda self: Notes(marks={"safe": [(0, 0)]}), 'a cell is two whole numbers (x, y), not "safe"'),
        (lambda self: Notes(heat={(0, 0): 30}), "from 0 to 1, not 30"),
        (lambda self: Notes(heat={(0, 0): float("nan")}), "from 0 to 1, not nan"),
        (lambda self: Notes(route=["forward"]), '"forward" is not one'),
        (lambda self: Notes(marks={(0, 0): ["wumpas"]}), 'Did you mean "wumpus"?'),
    ],
)
def test_a_mistake_in_notes_is_told_once_and_costs_nothing(notes, cause, capsys):
    record = traced(notes=notes)
    (warning,) = [warning for step in record.trace() for warning in step.warnings]
    assert record.score == -5 and cause in warning and capsys.readouterr().err.count("note: ") == 1


def test_only_a_near_miss_is_taken_for_a_typing_error():
    meant = {"Pit": "pit", "pti": "pit", "walls": "wall", "saef": "safe", "dead_wumpus": "dead-wumpus"}
    meant |= dict.fromkeys(["pit", "unsafe", "pit?", "maybe-pit", "no-pit", "visited", "path", "W", ""])
    assert {mark: notes_module.probably_meant(mark) for mark in meant} == meant


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"bot_prints": [1]}, "a list of texts"),
        ({"bot_notes": [{}, {}]}, "more steps than it has actions"),
        ({"bot_notes": [{"mark": []}]}, 'step 0: unknown key "mark"'),
        ({"bot_notes": [{"marks": [[0, "a", ["pit"]]]}]}, r"a list of \[x, y, value\]"),
        ({"bot_notes": [{"route": [[1e99, 0]]}]}, "is not one"),
    ],
)
def test_damaged_notes_in_a_file_are_refused(keys, cause):
    with pytest.raises(fogwalk.InputError, match=cause):
        from_json({"rules": "classic", "world": HALL, "actions": ["climb"], **keys}, find_rules)


def test_an_older_record_may_use_the_key_notes_for_its_own_ends():
    line = {"rules": "classic", "world": HALL, "actions": ["climb"], "notes": "week 3", "prints": 0}
    assert from_json(line, find_rules).score == -1


def test_findings_are_told_and_marked_at_their_step():
    finding = Finding(1, (2, 0), "pit", "(3,1) need not be a pit", "guess")
    trace = Trace(traced(), Findings(unsound=(finding,)))
    marked = ["?" in draw(*step.board(game)).plain for step, game in trace.with_games()]
    assert marked == [False, True, False, False, False, False]
    assert "finding (3,1) need not be a pit" in str(trace)


@pytest.mark.parametrize(("name", "label"), [("classic", (1, 1)), ("uci", (1, 1)), ("amazebot", (0, 8))])
def test_a_bot_can_name_cells_as_its_user_sees_them(name, label):
    briefing = fogwalk.play(name, "random", size="9x9").final().briefing()
    assert briefing.label((0, 0)) == label
    assert all(briefing.cell(briefing.label(cell)) == cell for cell in fogwalk.Size(9, 9).cells())
