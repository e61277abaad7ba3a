"""However a run is cut short, its finished games are kept and no other is scored."""

import json
import signal
import subprocess
import sys
import textwrap
from pathlib import Path

import psutil
import pytest

from tests.support import COMMAND, fogwalk, json_lines

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX signals and limits")

PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
ENDLESS = "run --rules classic --bot bot.py --games 100000000 --json --record games.jsonl"
BOT = """\
import itertools, os, signal, fogwalk
games = itertools.count(1)
class Mine(fogwalk.Bot):
    def act(self, percept):
        if next(games) == 10:
{}
        return "climb"
"""


def write_bot(folder, in_tenth_game="pass"):
    (folder / "bot.py").write_text(BOT.format(textwrap.indent(in_tenth_game, " " * 12)))


def start(arguments, folder):
    return subprocess.Popen(COMMAND + arguments.split(), cwd=folder, **PIPES)


def saved_seeds(folder):
    assert sorted(path.name for path in folder.iterdir()) == ["bot.py", "games.jsonl"]
    return [json.loads(line)["seed"] for line in (folder / "games.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
def test_a_signal_keeps_the_finished_games_and_leaves_no_worker(tmp_path, name, jobs):
    write_bot(tmp_path)
    with start(f"{ENDLESS} --jobs {jobs}", tmp_path) as process:
        lines = [process.stdout.readline() for _ in range(300)]
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, name))
        lines += process.stdout.readlines()
        said = process.stderr.read()  # this ends only when the workers have ended
    assert len(workers) == (0 if jobs == 1 else 2) and "Traceback" not in said
    printed, saved = [json.loads(line)["seed"] for line in lines], saved_seeds(tmp_path)
    if name == "SIGKILL":
        assert printed in (saved, saved[:-1])
    else:
        assert printed == saved and process.returncode == 1
        assert f"interrupted; keeping the {len(saved):,} of" in said


def test_a_closed_pipe_keeps_the_finished_games(tmp_path):
    write_bot(tmp_path)
    with start(ENDLESS, tmp_path) as process:
        first = json.loads(process.stdout.readline())
        process.stdout.close()
        assert process.stderr.read() == ""
    assert saved_seeds(tmp_path)[0] == first["seed"]


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_kills_its_process_loses_no_earlier_game(tmp_path, jobs):
    write_bot(tmp_path, "os._exit(1)")
    done = fogwalk(*ENDLESS.split(), "--jobs", jobs, cwd=tmp_path, status=1)
    assert len(json_lines("replay", tmp_path / "games.jsonl")) >= 9
    assert jobs == 1 or "a worker process died" in done.stderr


@pytest.mark.parametrize("command", ["run --jobs 1", "run --jobs 2", "compare --raw --bot safe --jobs 2"])
def test_ctrl_c_shows_the_line_of_a_looping_bot(tmp_path, command):
    write_bot(tmp_path, "print('stuck', flush=True)\nwhile True: len('again')")
    with start(f"{command} --rules classic --bot bot.py --games 100 --json", tmp_path) as process:
        assert process.stderr.readline().startswith("stuck")
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.2)
        process.send_signal(signal.SIGINT)
        printed, said = process.communicate()
    assert "the bot was at bot.py, line 7:\n    while True: len('again')" in said
    assert "fault" not in printed and len(printed.splitlines()) >= (9 if "run" in command else 2)


@pytest.mark.parametrize("reaction", ["return None", "raise SystemError"])
def test_a_ctrl_c_that_the_bot_swallows_is_not_its_fault(tmp_path, reaction):
    write_bot(tmp_path, f"try: signal.raise_signal(signal.SIGINT)\nexcept BaseException: {reaction}")
    done = fogwalk(*ENDLESS.split(), "--jobs", 1, cwd=tmp_path, status=1)
    assert [json.loads(line)["outcome"] for line in done.stdout.splitlines()] == ["left"] * 9


def test_a_full_disk_names_the_file_and_leaves_whole_lines(tmp_path):
    import resource

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    write_bot(tmp_path)
    options = {"cwd": tmp_path, "status": 1, "preexec_fn": small_disk}
    done = fogwalk(*ENDLESS.split(), "--jobs", 1, **options)
    assert "error: games.jsonl: cannot write it" in done.stderr
    assert len(json_lines("replay", tmp_path / "games.jsonl")) == len(done.stdout.splitlines()) > 5


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("form", [[], ["--json"]])
def test_a_full_disk_under_standard_output_is_named(form, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    command = [*COMMAND, "run", "--rules", "classic", "--bot", "random", *form]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(command, **PIPES | {"stdout": full})
    assert done.stderr == "error: standard output: cannot write it (no space left on device)\n"


def test_an_older_record_stays_if_no_game_is_finished(tmp_path):
    (tmp_path / "games.jsonl").write_text("older")
    fogwalk(*ENDLESS.split(), cwd=tmp_path, status=2)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["older"]
