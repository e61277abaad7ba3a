import textwrap

import pytest

import fogwalk

HALL = "fogwalk maze 1\nfacing east\nS..G\n#.##"
BOT = """\
from fogwalk.maze import Explorer
class Mine(Explorer):
    def twice(self):
        yield from self.move("east")
        yield from self.move("east")
    def explore(self):
        yield from self.move("east")
"""


def play(folder, body):
    (folder / "bot.py").write_text(BOT + textwrap.indent(body, " " * 8))
    return fogwalk.play("amazebot", folder / "bot.py", world=HALL)


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("if self.look('east'):\n  yield from self.move('east')", "look"),
        ("ok = self.look('east')\nif not ok: return", "look"),
        ("if self.look('east') == True: pass", "look"),
        ("while True: self.move('east')", "move"),
        ("yield self.move('east')", "move"),
        ("self.twice()\nyield 'left'", "twice"),
        ("if self.twice(): pass", "twice"),
    ],
)
def test_a_forgotten_yield_from_is_a_fault_that_names_its_line(tmp_path, body, name):
    fault = play(tmp_path, body).fault
    assert f'bot.py, line 8: {name}() does nothing without "yield from"' in fault.detail
    assert fault.step == 1 and body.splitlines()[0] in fault.detail


@pytest.mark.parametrize(
    "body",
    [
        "if (yield from self.look('east')): yield from self.twice()",
        "for call in [self.move('east'), self.move('east'), self.move('west')]: yield from call",
        "for _ in 'ab': plan = self.twice()\nif plan: yield from plan",
        "plan = self.move('west')\nplan = None\nyield from self.twice()",
        "plan = self.twice()\nwhile action := next(plan, None): yield action",
    ],
)
def test_a_call_may_be_kept_for_later(tmp_path, body):
    assert play(tmp_path, body).outcome == "won"
