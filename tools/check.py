"""Every check that the project must pass. `python dev.py test` runs this inside .venv."""

import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from fogwalk.core.cores import cores
from tools.programs import provide

Command = tuple[str | Path, ...]

BIN = Path(sys.executable).parent
PYTHON_LINTERS: list[Command] = [
    (BIN / "ruff", "check", "--quiet"),
    (BIN / "ruff", "format", "--check", "--quiet"),
    (BIN / "mypy",),
    (BIN / "lint-imports",),
]
# It ends with the name of each test that was skipped or failed, as a log may keep only its last lines.
BRIEF_REPORT = ("-q", "-rsfE", "--tb=short")


def announce(command: Command) -> None:
    print(f"$ {Path(command[0]).name}", *command[1:], flush=True)


def passes(*command: str | Path) -> bool:
    announce(command)
    return subprocess.call(command) == 0


def captured(command: Command) -> subprocess.CompletedProcess[bytes]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def main(pytest_arguments: list[str]) -> bool:
    with ThreadPoolExecutor(1) as background:  # installing programs leaves a core free for these
        linted = background.map(captured, [] if pytest_arguments else PYTHON_LINTERS)
        provide()
        npm = shutil.which("npm")
        if npm and not passes(npm, "ci", "--silent", "--no-audit", "--no-fund"):
            return False
    if pytest_arguments:
        return passes(BIN / "pytest", *pytest_arguments)
    failed = []
    for done in linted:
        announce(done.args)
        sys.stdout.buffer.write(done.stdout)
        if done.returncode:
            failed.append(done.args)
    workers = min(len(cores()) + 1, 4)  # a spare one, as many tests wait for a process or a page
    checks = [
        *([(npm, "run", "--silent", "lint")] if npm else []),
        (BIN / "pytest", *BRIEF_REPORT, "--numprocesses", str(workers), "--dist", "loadfile"),
    ]
    failed += [check for check in checks if not passes(*check)]
    for check in failed:
        print("failed:", Path(check[0]).name, *check[1:])
    return not failed


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1:]) else 1)
