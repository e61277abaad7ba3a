"""A new course needs one TOML file and no Python."""

import json
import os
import shutil

import pytest

from fogwalk.catalog import rule_names
from tests import support

COURSE = """fogwalk = 1
base = "classic"

[board]
size = "5x5"
wumpuses = 2
golds = 3
pit_count = 2

[movement]
wumpus_moves_every = 7

[arrows]
count = 2

[score]
action = -2
leave = 40
"""
LEAVER = "import fogwalk\n\nclass Leaver(fogwalk.Bot):\n    def act(self, percept):\n        return 'climb'\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my course.toml").write_text(COURSE)
    return tmp_path


def run(folder, command, **options):
    words = ["my course.toml" if word == "COURSE" else word for word in command.split()]
    return support.fogwalk(*words, cwd=folder, **options)


def lines(folder, command):
    return [json.loads(line) for line in run(folder, f"{command} --json").stdout.splitlines()]


def test_worlds_are_made_shown_converted_and_played(folder):
    run(folder, "generate --rules COURSE --games 3 --seed 5 --out worlds")
    shown = lines(folder, "show worlds --rules COURSE")
    assert [[len(world[key]) for key in ("wumpuses", "golds", "pits")] for world in shown] == [[2, 3, 2]] * 3
    shutil.copy(min((folder / "worlds").iterdir()), folder / "first.txt")
    run(folder, "convert first.txt --rules COURSE --out copy.txt")
    assert lines(folder, "show copy.txt --rules COURSE") == shown[:1]
    refusal = run(folder, "convert first.txt --rules COURSE --format bth --out no.txt", status=2)
    assert "cannot hold the seed" in refusal.stderr

    run(folder, "play first.txt --rules COURSE --record mine.jsonl", input="left\nclimb\n")
    played = lines(folder, "run worlds --rules COURSE --bot safe --jobs 2 --record games.jsonl")
    (folder / "my course.toml").unlink()
    assert [game["score"] for game in lines(folder, "replay mine.jsonl")] == [36]
    replayed = lines(folder, "replay games.jsonl")
    assert [game["score"] for game in replayed] == [game["score"] for game in played[:3]]


def test_bots_are_compared_in_worker_processes(folder):
    (folder / "leaver.py").write_text(LEAVER)
    ranked = lines(folder, "compare --rules COURSE --bot leaver.py --bot random --games 40 --jobs 2")
    assert [line["mean"] for line in ranked if "leaver" in line.get("bot", "")] == [38]


def test_a_changed_rule_file_means_new_games_in_grading(folder):
    (folder / "class/ada").mkdir(parents=True)
    (folder / "class/ada/bot.py").write_text(LEAVER)

    def graded(text):
        (folder / "my course.toml").write_text(text)
        done = run(folder, "grade class --rules COURSE --games 3 --seed 1 --jobs 1 --out marks")
        return done.stdout + done.stderr

    assert "38" in graded(COURSE)
    assert "0 new games" in graded(f"# only a comment is new\n{COURSE}")
    changed = graded(COURSE.replace("leave = 40", "leave = 79"))
    assert "3 new games" in changed and "77" in changed


def test_a_cluster_s_workers_need_no_copy_of_the_file(folder):
    from distributed import LocalCluster

    command = "run --rules COURSE --bot random --games 12"
    with LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster:
        remote = lines(folder, f"{command} --scheduler {cluster.scheduler_address}")
    assert [game.get("score") for game in remote] == [game.get("score") for game in lines(folder, command)]


def test_rules_lists_prints_and_describes(folder):
    assert [line["rules"] for line in lines(folder, "rules")] == rule_names()
    printed = run(folder, "rules COURSE").stdout
    assert "wumpus_moves_every = 7" in printed and "# How many arrows" in printed
    assert "There are 2 wumpuses" in run(folder, "rules COURSE --prose").stdout
    assert "--prose" in run(folder, "rules robot", status=2).stderr
    assert "cannot be written too" in run(folder, "rules COURSE --out COURSE", status=2).stderr
    assert "no such file" in run(folder, "run --rules lost.toml --bot safe", status=2).stderr
    if os.name == "posix":
        piped = run(folder, "run --rules /dev/stdin --bot random --json", input=printed)
        assert (
            json.loads(piped.stdout)["score"] == lines(folder, "run --rules COURSE --bot random")[0]["score"]
        )
