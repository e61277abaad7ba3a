"""Compiling a bot once. The compiler is isolated too, for a source file can include any other."""

from __future__ import annotations

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from fogwalk.arena.foreign.sources import code_of, files_beside, home_of
from fogwalk.arena.isolation import Confined, Ended, Limits, Prints, Program, installation
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import InputError
from fogwalk.core.files.encoding import decode
from fogwalk.core.files.writing import cache_dir

COMPILER_LIMITS = Limits(move_seconds=120, game_seconds=120, memory_mb=2048)
MAX_BUILD_BYTES = 32 * 2**20
MESSAGE_LINES = 20
EXECUTABLE = "bot.exe" if sys.platform == "win32" else "bot.out"

_TOOLS = {
    "a C++ compiler": ("g++", "clang++", "c++"),
    "a C compiler": ("gcc", "clang", "cc"),
    "a Java compiler": ("javac",),
    "Java": ("java",),
    "Node.js": ("node", "nodejs"),
}
_QUICK_JAVA = ("-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:+IgnoreUnrecognizedVMOptions", "-Xshare:auto")
_FAILURE = "failure.log"

Sources = Mapping[str, bytes]  # by relative path


def tool(name: str) -> str:
    for command in _TOOLS[name]:
        if path := shutil.which(command):
            return path
    raise InputError(f"this bot needs {name}, but there is no {' or '.join(_TOOLS[name])} on the PATH")


def own_sources(entry: Path, suffixes: Sequence[str]) -> dict[str, bytes]:
    home = home_of(entry)
    files = [path for path in files_beside(entry) if path.suffix in suffixes]
    if sum(path.stat().st_size for path in files) > MAX_BUILD_BYTES:
        raise BotFault("did not build", f"its source files are larger than {MAX_BUILD_BYTES >> 20} MB")
    sources = {path.relative_to(home).as_posix(): path.read_bytes() for path in files}
    # Visual Studio may save a file as UTF-16, which no other compiler reads.
    return {name: decode(code).encode() if b"\0" in code else code for name, code in sources.items()}


def build(sources: Sources, attempts: Sequence[Sequence[str]], hidden: Iterable[Path]) -> Path:
    """The folder in which one of the commands has compiled the sources. A failure is remembered too."""
    compiler = Path(attempts[0][0]).resolve()
    recipe = repr((sorted(sources.items()), attempts, str(compiler), compiler.stat().st_mtime))
    folder = cache_dir("builds").resolve() / hashlib.sha256(recipe.encode()).hexdigest()[:32]
    if not folder.exists():
        from filelock import FileLock

        with FileLock(folder.with_suffix(".lock")):
            if not folder.exists():
                _compile(sources, attempts, folder, hidden)
    if (folder / _FAILURE).exists():
        raise BotFault("did not build", (folder / _FAILURE).read_text("utf-8"))
    return folder


def _compile(
    sources: Sources, attempts: Sequence[Sequence[str]], folder: Path, hidden: Iterable[Path]
) -> None:
    with tempfile.TemporaryDirectory(dir=folder.parent, suffix=".part") as temporary:
        draft = Path(temporary) / "build"
        (draft / "classes").mkdir(parents=True)
        for name, content in sources.items():
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(content)
        for command in attempts:
            program = Program(command, draft, tools=installation(command[0]), output=draft)
            status, message = run_tool(program, hidden)
            if status == 0:
                break
        else:
            lines = [line[:300] for line in message.strip().splitlines()]
            more = ["..."] * (len(lines) > MESSAGE_LINES)
            (draft / _FAILURE).write_text("\n".join(lines[:MESSAGE_LINES] + more), "utf-8")
        draft.rename(folder)


def run_tool(program: Program, hidden: Iterable[Path]) -> tuple[int, str]:
    """Its exit status, and all that it said."""
    prints = Prints()
    process = Confined(program, COMPILER_LIMITS, hidden, prints)
    process.watch.waiting = True
    try:
        while True:
            prints.add(process.receive() + b"\n")
    except Ended as ended:
        if not 0 <= ended.status < 128:  # killed from outside, which says nothing of the source
            raise BotFault("did not build", f"the compiler failed: {ended.detail}") from None
        return ended.status, str(prints)
    except BotFault as fault:
        raise BotFault("did not build", f"the compiler was stopped: {fault.detail}") from None
    finally:
        process.close()


def native_command(compiler: str, files: Iterable[str], *flags: str) -> list[str]:
    """Not optimised, as in the courses: much student code has undefined behaviour that works only so."""
    paths = [f"./{name}" if name.startswith(("-", "@")) else name for name in files]
    return [compiler, "-g1", "-w", "-pthread", "-I.", "-Iinclude", *flags, *paths, "-o", EXECUTABLE, "-lm"]


def native_program(folder: Path, entry: Path, *arguments: str) -> Program:
    home = home_of(entry)
    return Program([str(folder / EXECUTABLE), *arguments], home, [home], [folder], lean=True)


def javac_command(files: Iterable[str]) -> list[str]:
    options = [f"-J{flag}" for flag in (*_QUICK_JAVA, "-XX:TieredStopAtLevel=1", "-Xmx1g")]
    options += ["-nowarn", "-proc:none", "-sourcepath", ".", "-d", "classes"]
    return [tool("a Java compiler"), *options, *(f"./{name}" for name in files)]


def java_sources(sources: Sources) -> dict[str, bytes]:
    """With each other letter written as an escape, since javac takes one encoding and people use several."""

    def plain(content: bytes) -> bytes:
        units = decode(content).encode("utf-16-be", "replace")
        codes = (int.from_bytes(units[index : index + 2]) for index in range(0, len(units), 2))
        return "".join(chr(code) if code < 128 else f"\\u{code:04x}" for code in codes).encode()

    return {name: content if content.isascii() else plain(content) for name, content in sources.items()}


def java_program(folder: Path, entry: Path, limits: Limits, *main: str) -> Program:
    java = tool("Java")
    heap = max(limits.memory_mb - 96, 16)  # the rest is for the virtual machine
    options = [f"-Xmx{heap}m", "-Xms16m", "-Xss16m", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable"]
    options += ["-Djava.awt.headless=true", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
    command = [java, *_QUICK_JAVA, *options, "-cp", str(folder / "classes"), *main]
    return Program(command, entry.parent, [entry.parent], [folder, *installation(java)])


def class_name(entry: Path) -> str:
    package = re.search(r"^[ \t]*package\s+([\w.]+)\s*;", code_of(entry), re.MULTILINE)
    return f"{package[1]}.{entry.stem}" if package else entry.stem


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
