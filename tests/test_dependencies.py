"""The versions that we name can be installed where we say, and the lowest that we allow work."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import ROOT

UV = [sys.executable, "-m", "uv", "--quiet"]
PLATFORMS = {
    "Linux": "x86_64-manylinux_2_28",
    "Linux on Arm": "aarch64-manylinux_2_28",
    "an Intel Mac": "x86_64-apple-darwin",
    "an Apple silicon Mac": "aarch64-apple-darwin",
    "Windows": "x86_64-pc-windows-msvc",
}


@pytest.mark.parametrize("platform", PLATFORMS.values(), ids=PLATFORMS)
def test_every_pinned_package_has_a_wheel(platform):
    target = ["--python-platform", platform, "--python-version", "3.11", "--only-binary", ":all:"]
    wanted = ["--extra", "all", "--constraint", "constraints.txt", "pyproject.toml"]
    done = subprocess.run([*UV, "pip", "compile", *target, *wanted], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "numba==" in done.stdout


def test_the_lowest_versions_that_we_allow_work(tmp_path):
    python = tmp_path / "env" / Path(sys.executable).parent.name / "python"
    subprocess.run([*UV, "venv", "--python", sys.executable, tmp_path / "env"], check=True)
    lowest = ["--no-config", "--resolution", "lowest-direct", "--only-binary", ":all:"]
    wanted = ["--requirement", "pyproject.toml", "--extra", "rl", "--extra", "cluster"]
    subprocess.run([*UV, "pip", "install", "--python", python, *lowest, *wanted], cwd=ROOT, check=True)
    env = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    env |= {"PYTHONPATH": str(ROOT / "src"), "FOGWALK_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(
        [python, ROOT / "tests" / "use_each_library.py"],
        cwd=tmp_path,
        env=env,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
