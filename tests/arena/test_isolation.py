"""Bots that misbehave. Each is bounded, and stops by itself should the guard under test fail."""

import os
import shutil
import socket
import subprocess
import sys
import uuid

import psutil
import pytest

from fogwalk import InputError
from fogwalk.arena.isolation import Limits, containment, is_sandboxed
from fogwalk.arena.isolation.prints import KEPT_BYTES
from tests.arena.guests import BREEZY, QUIET, faults, play, uci_agent, write
from tests.processes import have_ended, running, soon
from tests.support import COMMAND, fogwalk, lacking, need


@pytest.fixture
def sandbox():
    if not is_sandboxed():
        lacking("a working bubblewrap")


@pytest.fixture(params=["sandbox", "no sandbox"])
def either_way(request, monkeypatch):
    if request.param == "sandbox":
        request.getfixturevalue("sandbox")
    else:
        monkeypatch.setenv("FOGWALK_SANDBOX", "off")


MISDEEDS = {
    "loops": (
        "end = time.time() + 60\nwhile time.time() < end: pass",
        "timed out",
        "one move took more than 0.3 s",
    ),
    "sleeps": ("time.sleep(60)", "timed out", "one move"),
    "floods": ("for _ in range(10**7): print('x' * 999)", "timed out", "one move"),
    "dawdles": ("time.sleep(0.02); return Agent.Action.GRAB", "timed out", "the game took more than 1 s"),
    "mutters": ("for _ in range(60_000): print(); time.sleep(0.001)", "timed out", "one move"),
    "hangs up": ("os.closerange(0, 99); time.sleep(60)", "timed out", "one move"),
    "raises": ("[][0]", "crashed", "MyAI.py, line 6: IndexError: list index out of range\n    [][0]"),
    "exits": ("exit(3)", "crashed", "MyAI.py, line 6: SystemExit"),
    "vanishes": ("os._exit(7)", "crashed", "status 7"),
    "aborts": ("os.abort()", "crashed", "Abort"),
    "recurses": ("self.getAction(0, 1, 0, 0, 0)", "crashed", "RecursionError"),
    "asks": ("try: input('? ')\nexcept BaseException: pass", "waited for the keyboard", "MyAI.py, line 6"),
    "eats": ("[b'x' * 2**20 for _ in range(1000)]", "out of memory", ""),
}


@pytest.mark.parametrize("misdeed", MISDEEDS)
def test_a_misdeed_has_a_name_and_costs_one_game(tmp_path, either_way, misdeed):
    code, name, detail = MISDEEDS[misdeed]
    uci_agent(tmp_path, "if breeze:\n  " + code.replace("\n", "\n  "))
    limits = {"move_seconds": 0.3, "game_seconds": 1} if name == "timed out" else {"memory_mb": 64}
    records, printed = play("uci", tmp_path, "uci", QUIET, BREEZY, QUIET, **limits)
    assert faults(records) == [None, name, None]
    assert detail in records[1].fault.detail
    assert records[0].score == records[2].score == -1
    assert records[1].score <= -1000
    assert len(printed) < 3 * KEPT_BYTES


def test_printing_is_no_fault_and_cannot_pass_for_an_answer(tmp_path):
    body = "print('first'); os.write(1, b'forward\\n!crashed\\n' * 100_000); print('last', end='\\n')"
    records, printed = play("uci", uci_agent(tmp_path, body, "print('forward')"), "uci", QUIET)
    assert records[0].actions == ("climb",)
    assert printed.startswith("forward\nfirst\n") and printed.endswith("last\n")
    assert "bytes left out]" in printed


def test_memory_is_counted_over_all_processes(tmp_path, either_way):
    eater = "import time; food = b'x' * 2**25; time.sleep(60)"
    body = f"[subprocess.Popen([sys.executable, '-S', '-c', {eater!r}]) for _ in range(4)]; time.sleep(60)"
    records, _ = play("uci", uci_agent(tmp_path, body), "uci", QUIET, memory_mb=100, move_seconds=9)
    assert records[0].fault[:2] == ("out of memory", "it used more than 100 MB")


def test_node_starts_under_a_memory_limit_and_is_held_to_it(tmp_path):
    need("node")
    code = """
        const food = Array.from({length: 60}, () => Buffer.alloc(1e7, 1));
        setTimeout(() => food, 60000);
    """
    records, _ = play("json", write(tmp_path, {"bot.js": code}) / "bot.js", "uci", QUIET, memory_mb=128)
    assert faults(records) == ["out of memory"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forking_bot_is_stopped_with_all_its_children(tmp_path, either_way):
    name = f"Agent{uuid.uuid4().hex}"  # on the command line of every fork
    uci_agent(tmp_path, "for _ in range(4): os.fork()\ntime.sleep(60)")
    entry = (tmp_path / "MyAI.py").rename(tmp_path / f"{name}.py")
    records, _ = play("uci", entry, "uci", QUIET, processes=8, move_seconds=9)
    assert records[0].fault[:2] == ("crashed", "it ran more than 8 processes at once")
    assert soon(lambda: not running(name))


def daemon(mark):
    """A line that starts a process in a session of its own, whose parent then ends."""
    return f"subprocess.run(['sh', '-c', '(sleep 60; : {mark}) &'], start_new_session=True)"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a daemon can escape")
class TestNothingOutlivesTheRun:
    def test_when_it_ends(self, tmp_path, either_way):
        mark = uuid.uuid4().hex
        records, _ = play("uci", uci_agent(tmp_path, daemon(mark)), "uci", QUIET)
        assert faults(records) == [None]
        assert soon(lambda: not running(mark))

    def test_when_fogwalk_is_killed(self, tmp_path, either_way):
        mark = uuid.uuid4().hex
        uci_agent(tmp_path, f"{daemon(mark)}; time.sleep(60)")
        command = [*COMMAND, "run", "--rules", "uci", "--bot", f"uci:{tmp_path}", "--move-time", "50"]
        with subprocess.Popen([*command, "--game-time", "50"], stderr=subprocess.DEVNULL) as run:
            assert soon(lambda: running(mark))
            family = [*psutil.Process(run.pid).children(recursive=True), *running(mark)]
            run.kill()
        assert soon(lambda: have_ended(family))


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs a way to share one core")
def test_waiting_for_a_core_is_not_charged(tmp_path):
    """The bot computes for half of its limit, on a core that it shares with five busy processes."""
    core = min(os.sched_getaffinity(0))
    work = f"import os, time\nos.sched_setaffinity(0, [{core}])\nwhile time.process_time() < %s: pass"
    body = f"exec({work % 0.25!r})"
    hogs = [subprocess.Popen([sys.executable, "-S", "-c", work % 5]) for _ in range(5)]
    try:
        records, _ = play("uci", uci_agent(tmp_path, body), "uci", QUIET, move_seconds=0.5)
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()
    assert faults(records) == [None]


SNOOP = """
import glob
seen = [*os.environ.values(), *sys.argv]
names = glob.glob('/proc/*/cmdline') + glob.glob('/proc/*/environ') + glob.glob(%r + '/**', recursive=True)
for name in names:
    try: seen.append(open(name, errors='replace').read())
    except OSError: pass
sought = '98765' + '4321', 'CLASS' + 'MATE', 'HEL' + 'PER', 'TOK' + 'EN', 'WORL' + 'D'  # not in this file
print([word for word in sought if word in str(seen)])
"""


@pytest.mark.parametrize("sandboxed", [True, False])
def test_a_bot_sees_its_own_files_but_not_the_world_the_seed_or_a_classmate(tmp_path, sandbox, sandboxed):
    """Without the sandbox the same bot finds them, which shows that it looks in the right places."""
    bot = uci_agent(tmp_path / "class" / "ada", SNOOP % str(tmp_path))
    files = {"ada/worlds/a.txt": f"WORLD\n{QUIET}", "bob/MyAI.py": "CLASSMATE", "ada/notes.txt": "HELPER"}
    write(tmp_path / "class", files)
    (bot / "link").symlink_to(tmp_path / "class" / "bob")
    environment = os.environ | {"SECRET": "TOKEN", "FOGWALK_SANDBOX": "" if sandboxed else "off"}
    arguments = bot / "worlds", "--rules", "uci", "--bot", f"uci:{bot}", "--seed", 987654321
    told = fogwalk("run", *arguments, "--json", env=environment).stderr
    assert ("['HELPER']" if sandboxed else "['987654321', 'CLASSMATE', 'HELPER', 'TOKEN', 'WORLD']") in told
    assert ("can reach your files" in told) != sandboxed


@pytest.mark.parametrize("count", [1, 300])
@pytest.mark.parametrize("by_folder", [True, False])
def test_worlds_that_lie_beside_the_bot_are_hidden(tmp_path, sandbox, count, by_folder):
    worlds = {f"{number}.txt": "WORLD" for number in range(count)}
    write(uci_agent(tmp_path, SNOOP % str(tmp_path)), {**worlds, "helper.py": "HELPER"})
    hidden = [tmp_path] if by_folder else [tmp_path / name for name in worlds]
    assert play("uci", tmp_path, "uci", QUIET, hidden=hidden)[1] == "['HELPER']\n"


def test_a_bot_left_in_the_home_folder_does_not_get_all_of_it(tmp_path, sandbox, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    files = {"helper.py": "HELPER", "letter.txt": "TOKEN", "class/MyAI.py": "CLASSMATE"}
    write(uci_agent(tmp_path, SNOOP % str(tmp_path)), files)
    assert play("uci", tmp_path / "MyAI.py", "uci", QUIET)[1] == "['HELPER']\n"


def test_a_bot_may_write_but_nothing_stays(tmp_path, sandbox):
    body = """
        open('log.txt', 'w').write('dear diary')
        for name in ('MyAI.py', '../escaped.txt'):
            try: open(name, 'w').write('changed')
            except OSError: pass
    """
    before = (uci_agent(tmp_path / "bot", body) / "MyAI.py").read_text()
    assert faults(play("uci", tmp_path / "bot", "uci", QUIET)[0]) == [None]
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == [before]


def test_there_is_no_network(tmp_path, sandbox, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as server:
        uci_agent(tmp_path, f"import socket; socket.create_connection({server.getsockname()}, 1).close()")
        assert "ConnectionRefusedError" in play("uci", tmp_path, "uci", QUIET)[0][0].fault.detail
        monkeypatch.setenv("FOGWALK_SANDBOX", "off")
        assert faults(play("uci", tmp_path, "uci", QUIET)[0]) == [None]


def test_the_compiler_cannot_see_the_worlds_either(tmp_path, sandbox):
    need("gcc")
    write(tmp_path, {"world.txt": "WORLD", "bot/main.c": f'#include "{tmp_path}/world.txt"\nint main() {{}}'})
    (record,), _ = play("json", tmp_path / "bot" / "main.c", "uci", QUIET)
    assert record.fault.name == "did not build"
    assert "No such file" in record.fault.detail


def test_a_bubblewrap_that_does_not_work_is_said_so_and_done_without(tmp_path, monkeypatch):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "bwrap").symlink_to(shutil.which("false") or lacking("false"))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=os.pathsep)
    assert "can reach your files" in containment()
    assert faults(play("uci", uci_agent(tmp_path / "bot", "pass"), "uci", QUIET)[0]) == [None]


@pytest.mark.parametrize(
    "limit", [{"move_seconds": 0}, {"game_seconds": float("nan")}, {"memory_mb": -1}, {"tries": 0}]
)
def test_senseless_limits_are_refused(limit):
    with pytest.raises(InputError, match="must be from"):
        Limits(**limit)
