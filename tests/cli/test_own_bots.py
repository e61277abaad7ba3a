"""The mistakes that a first bot makes, and repeating the game that showed one."""

import random
import shlex
import signal
import textwrap
from contextlib import suppress

import pytest

from fogwalk import InputError, play
from fogwalk.cli.matches import unbroken
from tests.support import fogwalk, json_lines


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


def test_ctrl_c_while_a_game_is_saved_waits_for_it():
    saved = []
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        for game in unbroken(iter("abc")):
            signal.raise_signal(signal.SIGINT)
            saved.append(game)
    for number, handler in handlers.items():
        signal.signal(number, handler)
    assert saved == ["a"]
