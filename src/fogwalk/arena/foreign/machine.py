"""The tools of this machine, and telling their failures from a bot's."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from fogwalk.arena.isolation import Confined, Ended, Limits, Prints, Program, installation, is_sandboxed
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import InputError, MachineError, printable, quote
from fogwalk.core.record import Fault

TOOL_LIMITS = Limits(move_seconds=120, game_seconds=120, memory_mb=2048)

TOOL_FOR = {
    **dict.fromkeys((".cc", ".cpp", ".cxx"), "a C++ compiler"),
    **dict.fromkeys((".js", ".mjs", ".cjs"), "Node.js"),
    ".c": "a C compiler",
    ".java": "a Java compiler",
}
_COMMANDS = {
    "a C++ compiler": ("g++", "clang++", "c++"),
    "a C compiler": ("gcc", "clang", "cc"),
    "a Java compiler": ("javac",),
    "Java": ("java",),
    "Node.js": ("node", "nodejs"),
}
_MISSING_LIBRARY = re.compile(
    r"(?:No module named|Cannot find (?:module|package)|NoClassDefFoundError:|loading shared libraries:)"
    r" '?([^\s':]+)"
    r"|fatal error: '?([^\s':]+)(?:: No such file|' file not found)"
    r"|error: package (\S+) does not exist"
)
# fogwalk is installed, and so is a file that lies outside Python's folders: the name is misspelt or withheld.
_OWN_IMPORT = re.compile(
    r"No module named 'fogwalk\.|cannot import name .* from '(?:fogwalk|Agent)\b"
    r"|cannot import name (?!.*(?:-packages|[/\\][Ll]ib[/\\])).*\.py\)"
)
_OUTSIDE_CAUSE = re.compile(r"ended by a signal: (?:Killed|Terminated|Hangup)|^bwrap: ", re.MULTILINE)


class MissingTool(MachineError, InputError):
    """A bot needs a program that is not installed."""


def tool(name: str) -> str:
    for command in _COMMANDS[name]:
        if path := shutil.which(command):
            return path
    raise MissingTool(f"this bot needs {name}, but there is no {' or '.join(_COMMANDS[name])} on the PATH")


def run_tool(program: Program, hidden: Iterable[Path]) -> tuple[int, str]:
    """Its exit status, and all that it said. Going past the tools' limits is a BotFault."""
    prints = Prints()
    process = Confined(program, TOOL_LIMITS, hidden, prints)
    process.watch.waiting = True
    try:
        while True:
            prints.add(f"{process.receive()}\n".encode())
    except Ended as ended:
        return ended.status, str(prints)
    finally:
        process.close()


def check_tools(program: Program, hidden: Iterable[Path]) -> None:
    """Raise MachineError if the program's interpreter fails even with none of the bot's code."""
    if not program.self_test:
        return
    try:
        status, said = run_tool(replace(program, command=program.self_test), hidden)
    except BotFault as fault:
        status, said = 1, fault.detail
    if status or not said:
        raise broken_tool(program.self_test[0], said)


def broken_tool(path: str, said: str) -> MachineError:
    return MachineError(
        f"{path} does not work on this machine: {printable(said.strip()[:300]) or 'it does nothing'}"
    )


def missing_library(detail: str) -> str:
    """The library or file that a fault's text says was not found, or ""."""
    missing = _MISSING_LIBRARY.search(detail)
    return next(filter(None, missing.groups())) if missing else ""


def machine_suspected(fault: BotFault | Fault) -> str:
    """Why a fault may be this machine's doing, or "". A missing library may also be a misspelt one."""
    if _OWN_IMPORT.search(fault.detail):
        return ""
    if name := missing_library(fault.detail):
        return f"it needs {quote(name)}, which is neither among its files nor installed here"
    if "ImportError" in fault.detail or "MachineError" in fault.detail:
        return "a library that it uses may be missing or broken here, or of another version"
    if "No space left on device" in fault.detail and not is_sandboxed():  # the sandbox has a cap of its own
        return "this machine's disk was full"
    if _OUTSIDE_CAUSE.search(fault.detail):
        return "it may have been stopped from outside, as when the machine runs out of memory"
    return ""


def python_program(command: Sequence[str], home: Path, more_tools: Iterable[Path] = ()) -> Program:
    tools = [*this_python(), *installation(command[0]), *more_tools]
    return Program(command, home, [home], tools, self_test=[command[0], "-S", "-c", "print(1)"])


@cache
def this_python() -> tuple[Path, ...]:
    return Path(sys.prefix), Path(sys.base_prefix), *installation(sys.executable), *libraries()


def libraries() -> list[Path]:
    """Where this Python's packages are installed."""
    return [Path(path) for path in sys.path if Path(path).name in ("site-packages", "dist-packages")]


@cache
def python2() -> str | None:
    """A Python 2 that runs, on the PATH or among pyenv's."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    managed = pyenv.glob("versions/2.7*/bin/python2") if os.access(pyenv, os.R_OK) else ()
    for path in (*map(shutil.which, ("python2.7", "python2")), *managed):
        if path and subprocess.run([path, "-S", "-c", ""], capture_output=True).returncode == 0:
            return str(path)
    return None
