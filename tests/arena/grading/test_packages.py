"""The kit and the autograder, installed as their users install them. Both fetch packages."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
import rattler

from tests.arena.classroom import ASSIGNMENT, agent, grades, hand_in
from tests.support import ROOT, fogwalk, json_lines, need

CAREFUL = next((ROOT / "examples/class/submissions").glob("examplecareful*")).read_text()
TWO_PARTS = (
    ASSIGNMENT.replace("[-1, 10]", "[900, 8]")
    .replace("public = 4", "public = 30")
    .replace("secret = 3", "secret = 30")
)
TWO_PARTS += "[marks.survival]\nthresholds = [[90, 2]]\n"


def without_fogwalk(*first):
    """The environment of a machine that has never seen this checkout."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("PYTHON", "VIRTUAL_ENV", "FOGWALK"))
    }
    path = [folder for folder in kept["PATH"].split(os.pathsep) if not shutil.which("fogwalk", path=folder)]
    return kept | {"PATH": os.pathsep.join([*map(str, first), *path])}


def test_the_kit_gives_the_mark_that_grade_gives_on_the_public_worlds(tmp_path):
    hand_in(tmp_path, {"a.toml": TWO_PARTS})
    fogwalk("kit", "a.toml", cwd=tmp_path)
    shutil.unpack_archive(tmp_path / "a-kit.zip", tmp_path / "a student")
    kit = tmp_path / "a student" / "Caves"
    handout = (kit / "handout.html").read_text(encoding="utf-8")
    assert all(
        words in handout
        for words in ("breeze", "<img", "1 March 2027", "8 at 900", "cannot use fogwalk", "use numpy.")
    )
    assert len(list(kit.glob("worlds/*"))) == 30

    python = Path(sys.base_prefix) / ("python.exe" if os.name == "nt" else "bin/python3")
    agents = {"ada": (kit / "agent" / "MyAI.py").read_text(), "bob": CAREFUL}
    hand_in(tmp_path / "class", {f"{student}/MyAI.py": code for student, code in agents.items()})
    fogwalk("grade", "class", "--assignment", "a.toml", "--public", "--out", "out", "--jobs", 1, cwd=tmp_path)
    for student, code in agents.items():
        hand_in(kit, {"agent/MyAI.py": code})
        done = subprocess.run(
            [python, "check.py", "--json", "--jobs", "1"], cwd=kit, env=without_fogwalk(), capture_output=True
        )
        assert done.returncode == 0, done.stderr
        checked, graded = json.loads(done.stdout), grades(tmp_path / "out")[student]
        assert checked["mark"] == float(graded["mark"]) > 2
        assert checked["mean"] == pytest.approx(float(graded["mean"]), abs=1e-4)
    assert (kit / "results" / "replays.html").exists()


@pytest.mark.parametrize(("rules", "language"), [("wsu", "cpp"), ("bth", "java"), ("amazebot", "java")])
def test_a_kits_starter_plays_in_the_courses_own_language(tmp_path, rules, language):
    need("g++" if language == "cpp" else "javac")
    text = ASSIGNMENT.replace('"uci"', f'"{rules}"').replace("public = 4", "public = 1")
    hand_in(tmp_path, {"a.toml": text.replace("[worlds]", f'language = "{language}"\n[worlds]')})
    fogwalk("kit", "a.toml", cwd=tmp_path)
    shutil.unpack_archive(tmp_path / "a-kit.zip", tmp_path)
    (checked,) = json_lines("check", "assignment.toml", "agent", "--jobs", 1, cwd=tmp_path / "Caves")
    assert checked["games"] == 1
    assert re.fullmatch(r"took \S+, though it looks like an untouched starter", checked["note"])


def python_3_10(prefix):
    """With the old pip that Gradescope's image has."""

    async def install():
        records = await rattler.solve(
            ["conda-forge"], ["python=3.10", "pip=22.0"], virtual_packages=rattler.VirtualPackage.detect()
        )
        await rattler.install(
            records, prefix, cache_dir=Path(sys.prefix) / "programs" / "cache", show_progress=False
        )

    need("bash")
    asyncio.run(install())
    return prefix / "bin"


def test_the_autograder_runs_from_setup_to_results_on_python_3_10(tmp_path):
    old_python = python_3_10(tmp_path / "python")
    hand_in(tmp_path, {"a.toml": TWO_PARTS, "class/ada/MyAI.py": CAREFUL})
    fogwalk("autograder", "a.toml", cwd=tmp_path)
    fogwalk("grade", "class", "--assignment", "a.toml", "--out", "out", "--jobs", 1, cwd=tmp_path)
    mark = float(grades(tmp_path / "out")["ada"]["mark"])
    root, environment = tmp_path / "autograder", without_fogwalk(old_python) | {"FOGWALK_SANDBOX": "off"}
    shutil.unpack_archive(tmp_path / "a-autograder.zip", root / "source")
    shutil.copy(root / "source" / "run_autograder", root)

    def hand_in_and_run(code):
        hand_in(root / "submission", {"MyAI.py": code})
        subprocess.run(["bash", root / "run_autograder"], env=environment, check=True, capture_output=True)
        return json.loads((root / "results" / "results.json").read_text())

    assert "not your mark" in hand_in_and_run(CAREFUL)["output"]  # nothing is installed yet
    assert subprocess.check_output(["python3", "-V"], env=environment).startswith(b"Python 3.10")
    subprocess.run(["bash", root / "source" / "setup.sh"], env=environment, check=True)
    results = hand_in_and_run(CAREFUL)
    assert results["score"] == mark > 0
    assert [(test["name"], test["max_score"]) for test in results["tests"]] == [("Score", 8), ("Survival", 2)]

    hand_in(root, {"submission_metadata.json": '{"created_at": "2027-03-02T03:00:01.000000-08:00"}'})
    late = hand_in_and_run(CAREFUL)
    assert late["score"] == pytest.approx(0.8 * mark, abs=0.01)
    assert late["score"] == pytest.approx(sum(test["score"] for test in late["tests"]))

    seed = tomllib.loads((tmp_path / "a.secret.toml").read_text())["seed"]
    told = hand_in_and_run(agent(0, f"raise ValueError({seed})"))
    assert "ValueError: [hidden]" in told["output"] and str(seed) not in json.dumps(told)


def test_a_slow_agent_is_marked_on_the_games_that_fit_the_time(tmp_path):
    hand_in(tmp_path, {"a.toml": TWO_PARTS, "submission/MyAI.py": agent()})
    fogwalk("check", "a.toml", "submission", "--gradescope", ".", "--seconds", 0, cwd=tmp_path)
    results = json.loads((tmp_path / "results" / "results.json").read_text())
    assert "from the first 1 of 30 games" in results["output"] and results["score"] == 2.09


def test_a_public_autograder_holds_no_secret(tmp_path):
    hand_in(tmp_path, {"a.toml": ASSIGNMENT, "a.secret.toml": "seed = 730915284466"})
    fogwalk("autograder", "a.toml", "--public", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "a-autograder.zip") as archive:
        assert not any(b"730915284466" in archive.read(name) for name in archive.namelist())
        assert b"--secret" not in archive.read("run_autograder")
