"""Set fogwalk up in .venv, with nothing but Python, and use it.

python dev.py demo           install fogwalk and run its demo
python dev.py test [ARGS]    install all that the checks need and run them; ARGS go to pytest alone
"""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / ("python.exe" if os.name == "nt" else "python")


def run(*command: object) -> None:
    if status := subprocess.call([str(word) for word in command], cwd=ROOT):
        sys.exit(status)


def install(*what: str) -> None:
    print("Installing into .venv ...", flush=True)
    if not any(BIN.glob("uv*")):
        run(sys.executable, "-m", "venv", VENV)
        run(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "uv")
    run(BIN / "uv", "pip", "install", "--quiet", "--python", PYTHON, "--constraint", "constraints.txt", *what)
    # Where Python is told not to cache bytecode, every start would compile it again.
    run(PYTHON, "-m", "compileall", "-q", "src")


def demo() -> None:
    install("--editable", ".")
    run(BIN / "fogwalk", "demo")
    activate = r".venv\Scripts\activate" if os.name == "nt" else "source .venv/bin/activate"
    print(f"\nTo have the fogwalk command in this shell: {activate}")


def test(*arguments: str) -> None:
    install("--editable", ".[all]", "--group", "dev")
    run(PYTHON, "-m", "tools.check", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit("fogwalk needs Python 3.11 or later")
    if sys.argv[1:] == ["demo"]:
        demo()
    elif sys.argv[1:2] == ["test"]:
        test(*sys.argv[2:])
    else:
        print(__doc__, file=sys.stderr)
        sys.exit(2)
