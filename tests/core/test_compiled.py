"""A cache can cost time, never a result."""

import os
import pty
import subprocess
import sys

import pytest

FILES = {
    "costs.py": "STEP = 2\n",
    "pairs.py": "from collections import namedtuple\nPair = namedtuple('Pair', 'first second')\n",
    "helpers.py": """
import costs
from fogwalk.core.compiled import kernel

@kernel
def cost(steps):
    return costs.STEP * steps + 1
""",
    "main.py": """
from fogwalk.core.compiled import kernel
from helpers import cost
from pairs import Pair

@kernel
def total(pair):
    return cost(pair.first)

print(total(Pair(10, 20)), "loaded" if total.stats.cache_hits else "compiled")
""",
}


@pytest.fixture
def run(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)

    def run(before="", **streams):
        command = [sys.executable, "-B", "-c", f"{before}\nimport main"]
        env = os.environ | {"FOGWALK_CACHE": str(tmp_path / "cache")}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT} | streams
        return subprocess.run(command, cwd=tmp_path, env=env, text=True, **streams).stdout.strip()

    return run


def test_damaged_files_are_made_again(run, tmp_path):
    assert run() == "21 compiled"
    files = list(tmp_path.glob("cache/*/*.nbc"))
    assert len(files) == 2
    for file in files:
        content = bytearray(file.read_bytes())
        content[200:1200] = bytes(1000)
        file.write_bytes(content)
    assert run() == "21 compiled"
    assert run() == "21 loaded"


def test_a_change_in_another_file_is_noticed(run, tmp_path):
    assert run() == "21 compiled"
    for name, old, new, result in [
        ("helpers.py", "+ 1", "+ 3", 23),
        ("costs.py", "2", "5", 53),
        ("pairs.py", "first second", "second first", 103),
    ]:
        (tmp_path / name).write_text(FILES[name].replace(old, new))
        assert run() == f"{result} compiled"


def test_a_full_disk_costs_only_time(run, tmp_path):
    assert run("import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))") == "21 compiled"
    assert not list(tmp_path.glob("cache/*/*"))


def test_no_folder_for_the_cache_costs_only_time(run, tmp_path):
    (tmp_path / "cache").write_text("a file, where a folder should be")
    assert run("import tempfile; tempfile.tempdir = 'cache'") == "21 compiled"


def test_without_numba_a_kernel_says_what_is_missing(run):
    said = run("import sys; sys.modules['numba'] = None")
    assert said.endswith("compiled code needs numba, which is not installed here (pip install numba)")
    assert "MachineError" in said


def test_a_terminal_is_told_of_slow_compiling_once(run):
    screen, terminal = pty.openpty()
    at_once = "import fogwalk.core.compiled.cache as c; c.QUIET_SECONDS = 0"
    assert run(at_once, stderr=terminal) == "21 compiled"
    os.write(terminal, b"end")
    assert os.read(screen, 1000).count(b"note: compiling") == 1
    os.close(screen)
    os.close(terminal)
