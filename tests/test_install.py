"""The built wheel, with no extras, away from the checkout; and a plug-in beside it."""

import json
import os
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support import ROOT, need

UV = [sys.executable, "-m", "uv", "--quiet"]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs the installed command, for a user whose home cannot be written."""
    folder = tmp_path_factory.mktemp("installed")
    scripts = folder / "env" / Path(sys.executable).parent.name
    subprocess.run([*UV, "build", "--out-dir", folder, ROOT], check=True)
    subprocess.run([*UV, "venv", "--python", sys.executable, folder / "env"], check=True)
    packages = [*folder.glob("*.whl"), ROOT / "examples" / "hot_and_cold"]
    pins = ["--constraint", ROOT / "constraints.txt"]
    subprocess.run([*UV, "pip", "install", "--python", folder / "env", *pins, *packages], check=True)
    (folder / "home").touch()  # a file, so that not even root can write into it
    (folder / "temp").mkdir()
    env = {key: value for key, value in os.environ.items() if not key.startswith(("FOGWALK", "XDG"))}
    env |= {"HOME": str(folder / "home"), "TMPDIR": str(folder / "temp")}

    def run(program, *arguments, status=0):
        command = [scripts / program, *arguments]
        done = subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    return run


def test_the_wheel_holds_every_file_of_the_package(installed):
    home = Path(installed("python", "-c", "import fogwalk; print(fogwalk.__path__[0])").strip())

    def files(folder):
        return {path.relative_to(folder) for path in folder.rglob("*.*") if "__pycache__" not in path.parts}

    assert ROOT not in home.parents
    assert files(home) == files(ROOT / "src" / "fogwalk")


def test_the_demo_the_firmware_and_the_viewer_work(installed):
    assert installed("fogwalk", "demo").count(": won") == 3
    installed("fogwalk", "firmware", "--out", "brain.py")
    installed("fogwalk", "run", "--rules", "race", "--bot", "ki", "--record", "game.jsonl")
    assert "game.html" in installed("fogwalk", "replay", "game.jsonl", "--html", "game.html")


def test_a_compiled_starter_is_built_and_hosted(installed):
    need("javac")
    installed("fogwalk", "starter", "java", "--out", "mine")
    assert "fault" not in installed(
        "fogwalk", "run", "--rules", "classic", "--bot", "json:mine", "--games", "3"
    )


def test_a_missing_extra_names_the_command_that_adds_it(installed):
    assert '".[rl]"' in installed("python", "-c", "import fogwalk.rl", status=1)
    run = "run", "--rules", "uci", "--bot", "safe", "--scheduler", "tcp://127.0.0.1:8786"
    assert '".[cluster]"' in installed("fogwalk", *run, status=2)


def test_inspect_finds_the_tasks_in_the_wheel(installed, tmp_path):
    """Inspect is borrowed from the tests' own environment, which saves installing it again."""
    script = f"""
import sys
sys.path.append({sysconfig.get_path("purelib")!r})
import os, fogwalk
from importlib.metadata import entry_points
from inspect_ai.model import ModelAPI, ModelOutput, modelapi

@modelapi("leaver")
class Leaver(ModelAPI):
    async def generate(self, *arguments, **options):
        return ModelOutput.from_content("leaver", "I climb out.")

assert fogwalk.__file__.startswith(sys.prefix)
os.environ["HOME"] = {str(tmp_path)!r}  # Inspect needs one
sys.argv = "inspect eval fogwalk/wumpus --model leaver/one -T rules=hcmus -T games=2 --display plain".split()
entry_points(group="console_scripts")["inspect"].load()()
"""
    assert re.search(r"score +regret.*\nmean +10\.0+ .*\nstderr +0", installed("python", "-c", script))


def test_a_plug_in_works_with_no_change_to_fogwalk(installed):
    rules = "--rules", "hot-and-cold"
    lines = installed(
        "fogwalk", "compare", *rules, "--bot", "random", "--bot", "seeker", "--games", "50", "--json"
    )
    assert [json.loads(line)["rank"] for line in lines.splitlines()] == [2, 1]
    played = installed("fogwalk", "run", *rules, "--bot", "seeker", "--record", "coin.jsonl")
    assert ": won" in played
    assert installed("fogwalk", "replay", "coin.jsonl") == played
