"""Bots that are whole programs: json, rpi and mms. And fogwalk's own, isolated."""

import json
import shlex
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fogwalk
from fogwalk.catalog import rule_names
from tests.arena.guests import BREEZY, QUIET, faults, play, write
from tests.support import json_lines, need

ECHO = """
    import json, sys
    for line in sys.stdin:
        print(line, end="", file=sys.stderr)
        message = json.loads(line)
        if message["type"] == "start":
            give_up = message["actions"][-1]
        if message["type"] == "percept":
            %s
"""


def json_bot(folder, answer='print(json.dumps({"action": give_up}))'):
    return write(folder, {"bot.py": ECHO % answer}) / "bot.py"


def test_the_json_protocol_is_as_documented(tmp_path):
    _, printed = play("json", json_bot(tmp_path), "classic", BREEZY)
    start, percept, end = map(json.loads, printed.splitlines())
    assert isinstance(start.pop("seed"), int)
    assert start == {
        "type": "start",
        "version": 1,
        "rules": "classic",
        "options": {"pits": 0.2},
        "actions": ["forward", "left", "right", "shoot", "grab", "climb"],
        "size": [4, 4],
        "start": [0, 0],
        "heading": "east",
        "goal": [],
    }
    senses = {"stench": False, "breeze": True, "glitter": False, "bump": False, "scream": False}
    assert percept == {"type": "percept", "percept": senses}
    assert end == {"type": "end", "outcome": "left", "score": -1, "steps": 1}


@pytest.mark.parametrize("rules", rule_names())
def test_a_json_bot_plays_every_game(tmp_path, rules):
    records, _ = play("json", json_bot(tmp_path), rules, 1, 2)
    assert faults(records) == [None, None]
    assert [set(record.actions) for record in records] == [{records[0].rules.actions[-1]}] * 2


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (
            """print('hm', {}, '[' * 9999, 'x' * 10**6, sep='\\n', end=''); print('{"action": "climb"}')""",
            None,
        ),
        ("""print('{"why": "tired", "action": "climb"}', end='\\r\\n')""", None),
        ("""print('{"action": "climb"}'); sys.stdin.readline(); sys.exit(1)""", None),
        ("""print('{"action": "fly"}')""", "illegal action"),
        ("""print('{"action": 5}')""", "illegal action"),
        ("1 / 0", "crashed"),
        ("input()", "waited for the keyboard" if sys.platform == "linux" else "timed out"),
    ],
    ids=["prints", "more keys", "one game only", "unknown", "number", "crashes", "reads on"],
)
def test_what_a_json_bot_may_and_may_not_answer(tmp_path, monkeypatch, answer, fault):
    monkeypatch.setattr("fogwalk.arena.foreign.commands.CommandAdapter.STARTING_SECONDS", 0.2)
    records, _ = play("json", json_bot(tmp_path, answer), "classic", QUIET, QUIET, move_seconds=0.4)
    assert faults(records) == [fault, fault]
    assert fault != "crashed" or "line 8" in records[0].fault.detail


@pytest.mark.parametrize(
    "command", ["{python} -u 'my bot/bot.py' --fast", "'my bot/run'", "my bot/bot.py", "my bot"]
)
def test_a_command_may_be_written_in_several_ways(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    json_bot(tmp_path / "my bot")
    write(
        tmp_path, {"my bot/run": f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -u "$(dirname "$0")/bot.py"'}
    )
    (tmp_path / "my bot" / "run").chmod(0o755)
    records, _ = play("json", command.format(python=shlex.quote(sys.executable)), "uci", QUIET)
    assert faults(records) == [None]


@pytest.mark.parametrize("rules", ["classic", "race", "micromouse"])
def test_a_fogwalk_bot_plays_the_same_games_when_isolated(tmp_path, rules):
    code = """
        import fogwalk
        class Dice(fogwalk.Bot):
            def act(self, percept): return self.random.choice(self.briefing.rules.actions)
            def finish(self, result): print(result.steps)
    """
    bot = write(tmp_path, {"bot.py": code}) / "bot.py"
    records, printed = play("py", bot, rules, 1, 2)
    assert [record.actions for record in records] == [
        fogwalk.play(rules, bot, seed=n).actions for n in (1, 2)
    ]
    assert printed.split() == [str(record.steps) for record in records]


@pytest.mark.parametrize(
    ("action", "fault", "detail"),
    [
        ("percept.smell", "crashed", "bot.py, line 3: AttributeError"),
        ("None", "illegal action", "not None"),
        ('exec(\'raise fogwalk.core.bot.BotFault("illegal action", "7")\')', "illegal action", "7"),
        ("'climb\\nclimb'", "illegal action", "unknown action"),
        ("(", "did not build", "bot.py, line 3: SyntaxError"),
    ],
)
def test_an_isolated_fogwalk_bot_faults_by_name(tmp_path, action, fault, detail):
    write(
        tmp_path,
        {"bot.py": f"import fogwalk\nclass A(fogwalk.Bot):\n def act(self, percept): return {action}"},
    )
    (record,), _ = play("py", tmp_path, "uci", QUIET)
    assert record.fault.name == fault
    assert detail in record.fault.detail


def script(folder, lines, then=""):
    """A program that says each line and, where it is paired with a reply, insists on that."""
    code = f"""
        import sys, time
        for line, reply in {[(line, None) if isinstance(line, str) else line for line in lines]!r}:
            print(line)
            assert reply is None or (heard := input()) == reply, (line, heard, reply)
        {then}
    """
    return write(folder, {"Main.py": code}) / "Main.py"


def test_the_rpi_tester_is_emulated_as_recorded(tmp_path, corpus):
    for text in (corpus / "robot" / "transcripts.jsonl").read_text().splitlines():
        talk = json.loads(text)
        lines = [
            (line, after[1] if after[0] == "tester" else None)
            for (who, line), after in zip(talk["lines"], [*talk["lines"][1:], ("end", "")], strict=False)
            if who == "agent"
        ]
        (record,), _ = play("rpi", script(tmp_path, lines), "robot", "\n".join(talk["rows"]))
        verdict = talk["tester_output"]
        if talk["passed"] or talk["note"] == "home with gold does not end the game":  # here it does
            assert record.outcome == "won", talk["note"]
        elif "Did not retrieve gold" in verdict:
            assert record.outcome == "left", talk["note"]
        elif any(death in verdict for death in ("Walked out", "killed", "fell")):
            assert record.outcome == "died", talk["note"]
        else:
            assert faults([record]) == ["illegal action"], talk["note"]


def test_an_rpi_program_senses_the_gold_after_taking_it_and_starts_afresh_for_each_board(tmp_path):
    lines = ["e", "e", "kill n", "n", ("input:", "4"), "s", ("input:", "8"), "w", ("input:", "4"), "w"]
    board = """
        e e e
        e e w
        e e g
    """
    records, _ = play("rpi", script(tmp_path, lines), "robot", board, board)
    assert [(record.outcome, record.score) for record in records] == [("won", 993)] * 2


MAZE = """
    o---o---o---o
    |           |
    o   o   o---o
    |   | G     |
    o   o---o   o
    | S |       |
    o---o---o---o
"""
TO_GOAL = [
    (line, "ack") for line in ("moveForward 2", "turnRight", "moveForward", "turnRight90", "moveForward")
]


def test_the_whole_mms_protocol(tmp_path):
    lines = [
        *[("mazeWidth", "3"), ("mazeHeight", "3"), ("wasReset", "false"), ("getStat score", "2000")],
        *[
            ("wallFront", "false"),
            ("wallFront 4", "false"),
            ("wallFront  5\r", "true"),
            ("wallFront x", "false"),
        ],
        *[(f"wall{side}", "true") for side in ("Left", "Right", "Back", "FrontLeft", "BackRight")],
        *[
            "setWall 0 0 e",
            "setText 0 0 two words",
            "clearAllColor",
            "hello",
            "turnLeft 1",
            "getStat luck",
            "",
        ],
        *[("moveForward 0", "crash"), ("moveForward 1.5", "crash"), ("getStat best-run-turns", "-1")],
        *[
            ("moveForwardHalf 3", "ack"),
            ("turnRight45", "ack"),
            ("wallFront", "false"),
            ("turnLeft45", "ack"),
        ],
        *[("moveForward 9", "crash"), ("ackReset", "ack"), *TO_GOAL],
        *[("getStat total-distance", "6"), ("getStat best-run-effective-distance", "19")],
        *[("getStat current-run-turns", "2"), ("getStat score", "23.5")],
    ]
    (record,), printed = play("mms", script(tmp_path, lines), "micromouse", MAZE)
    assert (record.fault, record.outcome, record.score) == (None, "won", 23.5)
    assert printed == "hello\nturnLeft 1\ngetStat luck\n\n"


@pytest.mark.parametrize(
    ("arrives", "then", "ending"),
    [
        (True, "while True: print('wasReset'); input()", "won"),
        (True, "time.sleep(60)", "won"),
        (True, "sys.exit(1)", "crashed"),
        (False, "sys.exit(1)", "crashed"),
        (False, "", "exhausted"),
        (False, "time.sleep(60)", "timed out"),
        (False, "while True: print('wasReset'); input()", "waited for the keyboard"),
    ],
)
def test_how_an_mms_run_ends(tmp_path, arrives, then, ending):
    bot = script(tmp_path, TO_GOAL[: 5 if arrives else 1], then)
    (record,), _ = play("mms", bot, "micromouse", MAZE, game_seconds=0.3 if "sleep" in then else 5)
    assert (record.fault.name if record.fault else record.outcome) == ending


def test_an_mms_program_starts_in_its_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"mouse/Main.py": "print(open('notes.txt').read())", "mouse/notes.txt": "found"})
    assert play("mms", f"{shlex.quote(sys.executable)} mouse/Main.py", "micromouse", MAZE)[1] == "found\n"


WORDS = 'moveForward wallFront getStat score input: kill n e { } [ "action": "left" null -1 1e9 99999999999'
NOISE = st.lists(st.sampled_from([*map(str.encode, WORDS.split()), b" ", b"\n"]) | st.binary(max_size=3))


@pytest.mark.parametrize(("kind", "rules"), [("json", "uci"), ("mms", "micromouse"), ("rpi", "robot")])
@settings(max_examples=15)
@given(noise=NOISE)
def test_no_output_trips_up_an_adapter(tmp_path_factory, kind, rules, noise):
    file = tmp_path_factory.mktemp("noise") / "noise"
    file.write_bytes(b"".join(noise))
    (record,), _ = play(kind, f"{need('cat')} {shlex.quote(str(file))}", rules, 0)
    assert faults([record]) in ([None], ["illegal action"]) or record.fault.detail.startswith("it exited")


def test_a_finished_mms_run_stands_after_a_crash(tmp_path):
    maze = write(tmp_path, {"maze.txt": MAZE}) / "maze.txt"
    (clean,), _ = play("mms", script(tmp_path / "bot", TO_GOAL), "micromouse", MAZE)
    bot = script(tmp_path / "bot", TO_GOAL, "sys.exit(3)")
    arguments = "--rules", "micromouse", "--bot", f"mms:{bot}", "--record", tmp_path / "games.jsonl"
    games = json_lines("run", maze, *arguments, "--games", 21, "--jobs", 1)
    assert {(game["outcome"], game["score"], game["fault"]) for game in games} == {
        ("won", clean.score, "crashed")
    }
    saved = next(iter(fogwalk.read_records(tmp_path / "games.jsonl")))
    assert (saved.score, saved.fault.name) == (clean.score, "crashed")


def test_an_mms_mouse_may_pause_for_longer_than_a_move(tmp_path):
    bot = script(tmp_path, TO_GOAL, "time.sleep(1); print('turnLeft'); input()")
    (record,), _ = play("mms", bot, "micromouse", MAZE, move_seconds=0.3)
    assert record.actions[-2:] == ("left", "stop")


@pytest.mark.parametrize(
    ("tool", "files"),
    [
        (
            "g++",
            {
                "src/Main.cpp": '#include "Link.h"\nint main() { go(); }',
                "src/link/Link.h": "void go();",
                "src/link/Link.cpp": '#include <cstdio>\nvoid go() { puts("moveForward"); }',
                "src/old/Draft.cpp": "this does not compile",
            },
        ),
        (
            "javac",
            {
                "src/app/Main.java": "package app; class Main {"
                " public static void main(String[] a) { io.Link.go(); } }",
                "src/io/Link.java": "package io; public class Link { public static void go() {"
                ' System.out.println("moveForward"); } }',
            },
        ),
        (
            "sh",
            {
                "run.py": "from link import api",
                "link/api.py": "import time; time.clock(); print('moveForward')",
            },
        ),
    ],
)
def test_a_program_may_keep_its_parts_in_folders(tmp_path, tool, files):
    need(tool)
    (record,), _ = play("mms", write(tmp_path, files), "micromouse", MAZE)
    assert (record.fault, record.actions) == (None, ("forward", "stop"))


def test_a_long_stack_does_not_hide_the_cause_of_a_crash(tmp_path):
    need("node")
    code = "Error.stackTraceLimit = 99;"
    code += "const f = (n) => { if (n) f(n - 1); throw Error('lost ' + 'my map'); }; f(50)"
    (record,), _ = play("mms", write(tmp_path, {"Main.js": code}) / "Main.js", "micromouse", MAZE)
    assert "lost my map" in record.fault.detail
