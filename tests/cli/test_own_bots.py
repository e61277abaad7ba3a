"""The mistakes that a first bot makes, and repeating the game that showed one."""

import random
import shlex
import textwrap

import pytest

from fogwalk import InputError, play
from tests.support import fogwalk, json_lines

BREAKS = "raise fogwalk.core.errors.MachineError('no numba')"
UNORDERED = "def act(self, percept): return self.random.choice(list({'forward', 'left', 'right', 'climb'}))"


def write_bot(folder, body):
    path = folder / "bot.py"
    path.write_text("import os, random, fogwalk\nclass Mine(fogwalk.Bot):\n" + textwrap.indent(body, "  "))
    return path


@pytest.mark.parametrize(
    ("method", "advice"),
    [
        ("__init__(self)", r"__init__\(self, briefing\), and call super"),
        ("act(self)", r"act\(self, percept\)"),
        ("finish(self)", r"finish\(self, result\)"),
    ],
)
def test_a_method_with_the_wrong_parameters_is_shown_with_its_line(tmp_path, method, advice):
    bot = write_bot(tmp_path, f"def act(self, percept): return 'climb'\ndef {method}: pass")
    with pytest.raises(InputError, match=f"bot.py, line 4: write this method as {advice}"):
        play("classic", bot)


def test_the_random_module_repeats_with_the_seed_and_is_left_as_it_was(tmp_path):
    bot = write_bot(tmp_path, "def act(self, percept): return random.choice(['left', 'right'])")
    first = play("classic", bot, seed=1).actions
    random.random()
    dice = random.getstate()
    assert first == play("classic", bot, seed=1).actions != play("classic", bot, seed=2).actions
    assert random.getstate() == dice


@pytest.mark.parametrize("command", ["run", "compare --raw"])
def test_what_a_library_prints_stays_out_of_the_json(tmp_path, command):
    bot = write_bot(tmp_path, "def act(self, percept): os.write(1, b'hello'); return 'climb'")
    assert json_lines(*command.split(), "--rules", "classic", "--bot", bot, "--games", "1")[0]["bot"]


def test_a_fault_on_a_later_map_of_a_file_can_be_repeated(tmp_path):
    write_bot(tmp_path, "def act(self, percept): return 'climb' * (1 // (not percept.stench))")
    (tmp_path / "maps").write_text("NEW 3\nW 3 3\nG 2 2\nEND\nNEW 3\nW 1 2\nG 2 2\nEND")
    told = fogwalk("run", "maps", "--rules", "classic", "--bot", "bot.py", cwd=tmp_path).stderr
    for command in told.partition("To repeat it: ")[2].split("&&"):
        done = fogwalk(*shlex.split(command)[1:], cwd=tmp_path)
    assert "part-2-of-maps: fault" in done.stdout


def test_a_bot_whose_length_is_zero_is_made_once(tmp_path):
    body = "turns = 0\ndef __len__(self): return 0\n"
    body += "def act(self, percept): self.turns += 1; return 'left' if self.turns < 3 else 'climb'"
    assert play("classic", write_bot(tmp_path, body)).actions == ("left", "left", "climb")


def test_a_bot_that_loops_over_a_set_of_strings_repeats_with_its_seed(tmp_path, monkeypatch):
    bot = write_bot(tmp_path, UNORDERED)
    runs = []
    for hash_seed, jobs in (("random", 1), ("7", 1), ("random", 2)):
        monkeypatch.setenv("PYTHONHASHSEED", hash_seed)
        runs.append(json_lines("run", "--rules", "classic", "--bot", bot, "--games", 60, "--jobs", jobs))
    assert runs[0] == runs[1] == runs[2]


@pytest.mark.parametrize("command", ["run", "compare --bot safe --raw"])
def test_without_numba_a_bot_that_needs_it_says_so_and_is_not_scored(tmp_path, monkeypatch, command):
    (tmp_path / "numba.py").write_text("raise ModuleNotFoundError('no numba', name='numba')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    done = fogwalk(*command.split(), "--rules", "uci", "--bot", "expert", "--json", status=1)
    assert not done.stdout and "needs numba" in done.stderr


def test_play_tells_of_a_bots_exception(tmp_path, capsys):
    assert play("classic", write_bot(tmp_path, "def act(self, percept): return 1 / 0")).outcome == "fault"
    assert "bot.py, line 3: ZeroDivisionError" in capsys.readouterr().err


def test_quitting_the_debugger_stops_the_run_and_scores_nothing(tmp_path):
    bot = write_bot(tmp_path, "def act(self, percept):\n  breakpoint()\n  return 'climb'")
    run = "run", "--rules", "classic", "--bot", bot, "--games", 60, "--json", "--jobs"
    done = fogwalk(*run, 1, input="c\nq\ny\n", status=1)
    assert len(done.stdout.splitlines()) == 1 and "you left the debugger" in done.stderr
    done = fogwalk(*run, 2, status=2)
    assert not done.stdout and "add --jobs 1" in done.stderr


@pytest.mark.parametrize(
    ("command", "body", "cause"),
    [
        ("run", f"def act(self, percept): {BREAKS}", "no numba"),
        ("run", BREAKS, "no numba"),
        ("run", f"def act(self, percept): return 'climb'\ndef finish(self, result): {BREAKS}", "no numba"),
        (
            "compare --raw --games 60 --jobs 2 --bot safe",
            f"def __init__(self, briefing): {BREAKS}\nact = 1",
            "no numba",
        ),
        ("run", "def act(self, percept): raise OSError(28, 'No space')", "the disk is full"),
    ],
)
def test_a_failure_of_the_machine_is_not_scored(tmp_path, command, body, cause):
    done = fogwalk(*command.split(), "--rules", "classic", "--bot", write_bot(tmp_path, body), status=1)
    assert not done.stdout and cause in done.stderr and "fault" not in done.stderr
