"""A short use of each library that fogwalk needs. test_dependencies.py runs it on their lowest versions."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import gymnasium
from typer.testing import CliRunner

import fogwalk.arena.cluster
import fogwalk.rl.race  # noqa: F401
from fogwalk.cli.app import COMMANDS, build

FOGWALK = [sys.executable, "-m", "fogwalk"]


def run(line):
    done = subprocess.run([*FOGWALK, *line.split()], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


for name in COMMANDS:
    shown = CliRunner().invoke(build(name), [name, "--help"])
    assert shown.exit_code == 0 and "Usage" in shown.output, (name, shown.exception)

run("generate --rules classic --out worlds --games 2")
world = next(Path("worlds").iterdir())
world.write_text(world.read_text(), encoding="utf-16")
assert "2 games" in run("run worlds --rules classic --bot safe --jobs 2 --record games.jsonl")
run("replay games.jsonl --html game.html")
assert list(Path().glob("game*.html"))
assert "best" in run("solve --size 2x2").lower()

environment = gymnasium.make("fogwalk/Wumpus-v0")
environment.reset(seed=1)
environment.step(0)

with subprocess.Popen(
    [*FOGWALK, "serve", "--port", "0", "--no-open"], stdout=subprocess.PIPE, text=True
) as server:
    try:
        address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
        assert b"fogwalk" in urlopen(address).read()
    finally:
        server.terminate()
