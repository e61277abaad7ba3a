import json
import pickle
import socket
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import cloudpickle
import psutil
import pytest
from distributed import Client, LocalCluster

from fogwalk.arena.isolation import Limits
from fogwalk.arena.match import Match
from fogwalk.catalog import find_rules
from tests.arena.classroom import agent, grades, hand_in
from tests.support import COMMAND, fogwalk, json_lines


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A real scheduler with two worker processes, whose working folder holds none of the bots."""
    with LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0", scheduler_kwargs={"dashboard": False}
    ) as local:
        command = [
            sys.executable,
            "-m",
            "distributed.cli.dask_worker",
            local.scheduler_address,
            "--host",
            "127.0.0.1",
        ]
        command += ["--no-nanny", "--no-dashboard", "--nthreads", "1"]
        elsewhere = tmp_path_factory.mktemp("elsewhere")
        workers = [subprocess.Popen(command, cwd=elsewhere, stderr=subprocess.DEVNULL) for _ in range(2)]
        with Client(local) as client:
            client.wait_for_workers(2, timeout=120)
        yield local.scheduler_address, workers
        for worker in workers:
            worker.kill()
            worker.wait()


def test_files_and_faults_travel_and_come_back_as_they_would_locally(cluster, tmp_path):
    bot = "import fogwalk, habits\nclass B(fogwalk.Bot):\n  def act(self, p): return habits.WORDS[p.breeze]"
    hand_in(tmp_path / "mine", {"bot.py": bot, "habits.py": "WORDS = ['climb']"})
    fogwalk("generate", "--rules", "classic", "--games", 40, "--out", tmp_path / "worlds")
    for command in ("run --bot mine/bot.py", "compare --bot mine/bot.py --bot safe"):
        arguments = [*command.split(), "worlds", "--rules", "classic"]
        assert json_lines(*arguments, "--scheduler", cluster[0], cwd=tmp_path) == json_lines(
            *arguments, cwd=tmp_path
        )


def test_sets_have_the_same_order_on_a_cluster(cluster, tmp_path):
    act = "return self.random.choice(list({'forward', 'left', 'right', 'climb'}))"
    hand_in(
        tmp_path / "mine", {"bot.py": f"import fogwalk\nclass B(fogwalk.Bot):\n  def act(self, p): {act}"}
    )
    run = "run", "--rules", "classic", "--bot", tmp_path / "mine" / "bot.py", "--games", 50
    assert json_lines(*run, "--scheduler", cluster[0]) == json_lines(*run)


def test_paths_are_sent_in_a_form_that_any_system_reads():
    import_module("fogwalk.arena.cluster")
    sent = cloudpickle.dumps(Match(find_rules("uci"), ("safe",), Limits(), (Path("worlds", "a"),)))
    assert b"PosixPath" not in sent and b"WindowsPath" not in sent
    assert pickle.loads(sent).hidden == (Path("worlds/a"),)


def test_a_lost_scheduler_is_told_in_one_line_and_the_games_are_kept(tmp_path):
    options = {"dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", **options) as local:
        run = "run --rules classic --bot random --games 1000000 --json --record games --scheduler"
        process = subprocess.Popen([*COMMAND, *run.split(), local.scheduler_address], cwd=tmp_path, **pipes)
        process.stdout.readline()
    _, said = process.communicate()
    kept, error = said.splitlines()
    assert process.returncode == 1 and error.startswith("error: lost the connection to the Dask scheduler")
    assert f"games has the {len((tmp_path / 'games').read_text().splitlines()):,} of" in kept


def test_grading_on_a_cluster_gives_the_local_grades(cluster, tmp_path):
    hand_in(tmp_path / "class" / "fragile.zip", {"src/MyAI.py": agent(1, "assert not breeze")})
    for out, where in {"here": [], "there": ["--scheduler", cluster[0]]}.items():
        fogwalk("grade", "class", "--rules", "uci", "--games", 50, "--out", out, *where, cwd=tmp_path)
    assert grades(tmp_path / "here") == grades(tmp_path / "there")
    assert grades(tmp_path / "here")["fragile"]["note"].startswith("crashed")


def test_losing_a_worker_midway_changes_nothing(cluster, tmp_path):
    address, workers = cluster
    hand_in(tmp_path / "slow", {"MyAI.py": agent("MyAI.games % 3", "__import__('time').sleep(0.001)")})
    run = ["run", "--rules", "uci", "--bot", "uci:slow", "--games", "1500"]
    with subprocess.Popen(
        [*COMMAND, *run, "--json", "--scheduler", address], cwd=tmp_path, stdout=subprocess.PIPE
    ) as process:
        lines = [process.stdout.readline()]
        # The last block is handed out only now, so one of the two has a bot running, but it may be either.
        while not (busy := [worker for worker in workers if psutil.Process(worker.pid).children()]):
            assert process.poll() is None
        busy[0].kill()
        lines += process.stdout.readlines()
    assert list(map(json.loads, lines)) == json_lines(*run, cwd=tmp_path)


def test_a_scheduler_that_is_not_there_is_explained():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        said = fogwalk("run", "--rules", "uci", "--bot", "safe", "--scheduler", address, status=2).stderr
    assert f"no Dask scheduler answers at {address}" in said
