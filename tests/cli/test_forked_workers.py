"""With many files and isolated bots, the workers are copies of the command's own process."""

import json
import signal
import subprocess
import sys
from contextlib import closing
from threading import Event, Thread

import psutil
import pytest

from fogwalk.arena.pool import Pool
from fogwalk.arena.workers import FILES_AT_A_TIME
from tests.arena.guests import uci_agent
from tests.support import COMMAND, json_lines

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its workers")

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture(scope="module")
def worlds(tmp_path_factory):
    folder = tmp_path_factory.mktemp("worlds")
    for number in range(8 * FILES_AT_A_TIME):
        (folder / f"{number}.txt").write_text(f"4 4\n3 3\n1 0\n1\n{number % 4} 1\n")
    return folder


def test_copies_play_as_one_process_does(tmp_path, worlds):
    agent = uci_agent(tmp_path, "return random.choice(list(Agent.Action)[2:])", "import random")
    run = "run", "--rules", "uci", "--bot", f"uci:{agent}", worlds, "--games", 100, "--jobs"
    alone = json_lines(*run, 1)
    assert json_lines(*run, 2) == alone and len({game["score"] for game in alone}) > 5


@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_copies_end_with_the_command(tmp_path, worlds, name):
    agent = uci_agent(tmp_path, "return Agent.Action.CLIMB")
    run = f"run --rules uci --games 100000000 --jobs 2 --json --bot uci:{agent} {worlds}"
    with subprocess.Popen(COMMAND + run.split(), **PIPES) as process:
        lines = [process.stdout.readline()]
        command = psutil.Process(process.pid)
        are_copies = [worker.cmdline() == command.cmdline() for worker in command.children()]
        process.send_signal(getattr(signal, name))
        lines += process.stdout.readlines()
        said = process.stderr.read()  # this ends only when the workers have ended
    assert are_copies == [True, True] and "Traceback" not in said
    assert {json.loads(line)["outcome"] for line in lines} == {"left"}
    if name == "SIGINT":
        assert f"interrupted; keeping the {len(lines):,} of" in said


def test_a_process_with_another_thread_is_not_copied():
    done, before = Event(), psutil.Process().children()
    Thread(target=done.wait).start()
    with closing(Pool(2)) as pool:
        pool.fork(2)
        done.set()
        assert set(psutil.Process().children()) <= set(before)
        assert pool.submit(range, 3).result() == [0, 1, 2]
