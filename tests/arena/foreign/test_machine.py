"""A failure of the machine is never a bot's fault."""

import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil
import pytest

from fogwalk.arena.foreign import open_foreign
from fogwalk.arena.foreign.machine import machine_suspected
from fogwalk.arena.isolation import Limits, containment, is_sandboxed
from fogwalk.catalog import find_rules
from fogwalk.core.errors import MachineError
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import WorldSource
from tests.arena.guests import QUIET, faults, play, uci_agent, write
from tests.support import lacking, need

HELLO = '#include <stdio.h>\nint main() { puts("hello"); }'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FOGWALK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Put a shell script on the PATH in place of a tool."""
    monkeypatch.setenv("PATH", str(tmp_path / "tools" / "bin"), prepend=os.pathsep)

    def install(name, script):
        write(tmp_path / "tools" / "bin", {name: f"#!/bin/sh\n{script}\n"})
        (tmp_path / "tools" / "bin" / name).chmod(0o755)

    return install


@pytest.fixture
def mouse(tmp_path):
    need("gcc")
    return write(tmp_path / "bot", {"main.c": HELLO}) / "main.c"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo 'no developer tools were found' >&2; exit 1", "does not work on this machine: no developer"),
        ("exit 0", "does not work on this machine"),
        ("kill -9 $$", "stopped from outside"),
        ("echo 'ld: final link failed: No space left on device' >&2; exit 1", "No space left on device"),
    ],
)
def test_a_compiler_that_fails_is_tried_again_next_time(tmp_path, mouse, install, script, message):
    install("gcc", script)
    with pytest.raises(MachineError, match=message):
        play("mms", mouse, "micromouse", 0)
    (tmp_path / "tools" / "bin" / "gcc").unlink()
    assert play("mms", mouse, "micromouse", 0)[1] == "hello\n"


def test_source_code_cannot_pass_for_a_full_disk(mouse):
    mouse.write_text("#error No space left on device")
    assert faults(play("mms", mouse, "micromouse", 0)[0]) == ["did not build"]


def test_an_interpreter_that_is_only_a_stub_is_no_crash(tmp_path, install):
    install("node", "echo 'install me first' >&2; exit 1")
    with pytest.raises(MachineError, match="node does not work on this machine: install me first"):
        play("json", write(tmp_path / "bot", {"bot.js": ""}) / "bot.js", "uci", QUIET)


@pytest.mark.parametrize(
    "damage", [os.unlink, lambda path: os.truncate(path, 100), lambda path: path.chmod(0o600)]
)
def test_a_damaged_build_is_made_again_even_between_two_games(mouse, cache, damage):
    rules = find_rules("micromouse")
    with open_foreign("mms", str(mouse), rules, Limits()) as entrant:
        for _ in range(2):
            assert PlayLoop(rules, WorldSource(seed=0), [entrant]).play().fault is None
            damage(next(cache.glob("builds/*/bot.*")))
    assert play("mms", mouse, "micromouse", 0)[1] == "hello\n"


@pytest.mark.parametrize("when", ["top", "body"])
def test_a_missing_library_is_named_as_a_doubt(tmp_path, when):
    bot = uci_agent(tmp_path / "bot", **{"body": "pass", when: "import nowhere"})
    (record,), _ = play("uci", bot, "uci", QUIET)
    assert 'it needs "nowhere"' in machine_suspected(record.fault)
    (record,), _ = play("uci", uci_agent(bot, "1 / 0"), "uci", QUIET)
    assert machine_suspected(record.fault) == ""


def interrupted_game(kind, bot):
    """A game in which every process that fogwalk started gets Ctrl-C, as they do in a Windows console."""
    rules, before = find_rules("uci"), psutil.Process().children(recursive=True)

    def interrupt():
        while "started" not in str(entrant.make.prints):
            time.sleep(0.02)
        for process in psutil.Process().children(recursive=True):
            if process not in before:
                with suppress(psutil.NoSuchProcess):
                    process.send_signal(signal.SIGINT)

    with open_foreign(kind, str(bot), rules, Limits(move_seconds=9)) as entrant:
        threading.Thread(target=interrupt, daemon=True).start()
        return PlayLoop(rules, WorldSource(seed=0), [entrant]).play()


def test_ctrl_c_that_reaches_a_bot_is_ignored_or_else_not_scored(tmp_path):
    assert interrupted_game("uci", uci_agent(tmp_path / "a", "print('started'); time.sleep(1)")).score == -1
    need("node")  # which listens for it again
    bot = write(tmp_path / "b", {"bot.js": "console.error('started'); setTimeout(() => {}, 60000)"})
    with pytest.raises(MachineError, match="stopped from outside"):
        interrupted_game("json", bot / "bot.js")


def test_a_bot_is_not_charged_while_it_waits_for_fogwalk(tmp_path, monkeypatch):
    """fogwalk is slow to answer each question, as it is on a busy machine."""
    from fogwalk.arena.foreign.mms import Mms

    reply = Mms._reply
    monkeypatch.setattr(Mms, "STARTING_SECONDS", 0)
    monkeypatch.setattr(Mms, "_reply", lambda *arguments: time.sleep(0.1) or reply(*arguments))
    bot = write(tmp_path / "bot", {"Main.py": "for _ in range(15): print('wallFront'); input()"})
    records, _ = play("mms", bot / "Main.py", "micromouse", 0, move_seconds=0.4, game_seconds=0.4)
    assert faults(records) == [None]


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap is for Linux")
class TestBubblewrap:
    def test_apparmor_is_named_with_its_remedy(self, install):
        install("bwrap", "echo 'bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted' >&2; exit 1")
        assert "Failed RTM_NEWADDR" in containment()
        assert "sysctl kernel.apparmor_restrict_unprivileged_userns=0" in containment()

    def test_one_that_cannot_cap_files_says_so_and_still_contains(self, tmp_path, install):
        real = shutil.which("bwrap")
        if not real or subprocess.run([real, "--version"], capture_output=True).returncode:
            lacking("bubblewrap")
        install("bwrap", f'case "$*" in *--size*|*--disable-userns*) exit 1;; esac; exec {real} "$@"')
        assert is_sandboxed()
        assert "too old to cap a bot's files at 64 MB" in containment()
        assert faults(play("uci", uci_agent(tmp_path / "bot", "pass"), "uci", QUIET)[0]) == [None]
