"""Every check that the project must pass. `python dev.py test` runs this inside .venv."""

import shutil
import subprocess
import sys
from pathlib import Path

from tools.programs import provide

BIN = Path(sys.executable).parent


def passes(*command: object) -> bool:
    print(f"$ {Path(str(command[0])).name}", *command[1:], flush=True)
    return subprocess.call([str(word) for word in command]) == 0


def main(pytest_arguments: list[str]) -> bool:
    provide()
    npm = shutil.which("npm")
    if npm and not passes(npm, "ci", "--silent", "--no-audit", "--no-fund"):
        return False
    if pytest_arguments:
        return passes(BIN / "pytest", *pytest_arguments)
    checks = [
        (BIN / "ruff", "check", "--quiet"),
        (BIN / "ruff", "format", "--check", "--quiet"),
        (BIN / "mypy",),
        (BIN / "lint-imports",),
        *([(npm, "run", "--silent", "lint")] if npm else []),
        (BIN / "pytest", "-q", "-rs", "--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"),
    ]
    failed = [check for check in checks if not passes(*check)]
    for check in failed:
        print("failed:", Path(check[0]).name, *check[1:])
    return not failed


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
