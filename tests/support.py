"""What tests share: running the real command, and asking for what the machine may lack."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
COMMAND = [sys.executable, "-m", "fogwalk"]


def lacking(what):
    """Skip on a user's machine; fail where every test must run."""
    (pytest.fail if os.environ.get("FOGWALK_NO_SKIPS") else pytest.skip)(f"needs {what}")


def need(program):
    return shutil.which(program) or lacking(program)


def fogwalk(*arguments, status=0, **options):
    """Run the real command in a process of its own, and check how it ended."""
    command = [*COMMAND, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", **options)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr, done.stderr
    return done


def json_lines(*arguments, **options):
    return [json.loads(line) for line in fogwalk(*arguments, "--json", **options).stdout.splitlines()]
