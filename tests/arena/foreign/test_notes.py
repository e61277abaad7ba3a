"""Following an isolated bot step by step: its notes, and what it prints."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fogwalk import Briefing, Notes, Size, read_world
from fogwalk.arena.foreign import open_foreign
from fogwalk.arena.foreign.notes import from_json, from_line
from fogwalk.arena.isolation import Limits
from fogwalk.catalog import find_rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from tests.arena.guests import QUIET, uci_agent, write

NOTES = Notes({(0, 1): ("safe",), (2, 0): ("pit",)}, {(1, 1): 0.25}, text="going home")


def follow(kind, bot, games=1, **limits):
    """The notes and prints of each step, and the last record."""
    rules, steps = find_rules("classic"), []
    with open_foreign(kind, str(bot), rules, Limits(**limits)) as entrant:
        for _ in range(games):
            loop = PlayLoop(rules, WorldSource(world=read_world(rules, QUIET)), [entrant])
            while loop.game.outcome is None:
                loop.turn()
                steps.append((loop.bots[0].notes(), loop.bots[0].printed()))
            record = loop.play()
    return steps, record


def test_a_courses_agent_prints_its_notes_and_each_print_has_its_own_step(tmp_path):
    body = """
        self.step = getattr(self, "step", 0) + 1
        print("step", self.step)
        if self.step == 2:
            print("fogwalk: safe", {(1, 2)}, "wumpus", set(), "pit 3,1 odds", {(2, 2): 0.25}, "# going home")
        if self.step < 50: return Agent.Action.TURN_LEFT
    """
    steps, _ = follow("uci", uci_agent(tmp_path, body), games=2)
    assert [printed for _, printed in steps] == [f"step {step}\n" for step in range(1, 51)] * 2
    assert [notes for notes, _ in steps] == [Notes(), *[NOTES] * 49] * 2


def test_a_json_bot_sends_notes_with_its_answer(tmp_path):
    code = """
        import json, sys
        notes = {"marks": {"safe": [[0, 1]], "pit": [[2, 0]]}, "heat": [[1, 1, 0.25]], "text": "going home"}
        for line in sys.stdin:
            if json.loads(line)["type"] == "percept":
                print("thinking")
                print(json.dumps({"action": "climb", "notes": notes}))
    """
    steps, _ = follow("json", write(tmp_path, {"bot.py": code}) / "bot.py")
    assert steps == [(NOTES, "thinking\n")]


def python_bot(folder, notes):
    code = f"""
        import time
        from fogwalk import Bot, Notes
        class Mine(Bot):
            plan = ["left", "climb"]
            def act(self, percept): return self.plan.pop(0)
            def notes(self): return {notes}
    """
    return write(folder, {"bot.py": code})


def test_an_isolated_fogwalk_bot_gives_the_same_notes(tmp_path):
    assert follow("py", python_bot(tmp_path, NOTES))[0][0][0] == NOTES


@pytest.mark.parametrize(
    ("notes", "text"),
    [
        ("1 / 0", "bot.py, line 6: ZeroDivisionError"),
        ("Notes(labels={(x, 0): 'x' * 30 for x in range(30_000)})", "longer than 1 MB"),
        ("Notes(text='\\x1b[2J')", "\\x1b[2J"),
        ("Notes(heat={(0, 0): float('nan')})", "a number from 0 to 1, not nan"),
    ],
)
def test_bad_notes_cost_nothing_and_stay_text(tmp_path, notes, text):
    steps, record = follow("py", python_bot(tmp_path, notes))
    assert text in steps[0][0].text
    assert record.score == -2


def test_notes_that_never_come_time_the_bot_out(tmp_path):
    _, record = follow("py", python_bot(tmp_path, "time.sleep(60)"), move_seconds=0.3)
    assert record.fault.name == "timed out"


def test_a_printed_cell_is_named_as_in_the_course():
    briefing = Briefing(find_rules("amazebot"), Size(29, 29), (0, 0))
    assert from_line("wall (28, 0)", briefing).marks == {(28, 28): ("wall",)}


VALUES = st.recursive(
    st.none() | st.floats() | st.integers() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["marks", "heat", "labels", "route", "text", "\x1b"]), inner)
    ),
)


@given(VALUES, st.text("0123456789,()=.e- #pit\x1b"))
def test_any_notes_are_read_or_explained(data, line):
    for notes in (from_json(data), from_line(line, Briefing(find_rules("uci"), None, (0, 0)))):
        assert notes.text.replace("\n", "").isprintable()
        assert all(0 <= chance <= 1 for chance in notes.heat.values())
