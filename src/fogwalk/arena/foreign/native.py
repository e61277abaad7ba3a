"""Building and running a bot in C or C++."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from fogwalk.arena.foreign.build import Compiler
from fogwalk.arena.foreign.machine import TOOL_FOR, run_tool, tool
from fogwalk.arena.foreign.sources import (
    C_HEADERS,
    C_SOURCES,
    code_of,
    defines_class,
    files_beside,
    has_main,
    home_of,
    used_by,
)
from fogwalk.arena.isolation import Program

EXECUTABLE = "bot.exe" if sys.platform == "win32" else "bot.out"

_C_SAMPLE = {"sample.c": b'#include <stdio.h>\nint main() { puts("ok"); }'}
_CPP_SAMPLE = {"sample.cpp": b'#include <new>\n#include <cstdio>\nint main() { delete new int(puts("ok")); }'}


def compiler(entry: Path, sources: Iterable[str], flags: Sequence[str]) -> Compiler:
    """It does not optimise, as in the courses: much student code has mistakes that go unnoticed only so."""
    options = ["-g1", "-w", "-pthread", "-I.", "-Iinclude", *flags]
    # A project's own build script would name the folders of its headers.
    for folder in sorted({Path(name).parent for name in sources if name.endswith(C_HEADERS)}):
        options += ["-idirafter", f"./{folder}"]

    def command(files: Sequence[str]) -> list[str]:
        paths = [f"./{name}" if name.startswith(("-", "@")) else name for name in files]
        return [tool(TOOL_FOR[entry.suffix]), *options, *paths, "-o", f"out/{EXECUTABLE}", "-lm"]

    return Compiler(command, _C_SAMPLE if entry.suffix == ".c" else _CPP_SAMPLE)


def files_to_link(
    entry: Path, only_if_included: Sequence[str] = (), drafts: Sequence[Path] = ()
) -> list[list[str]]:
    """Ever longer lists of the source files that may belong to a bot. A folder may hold old drafts too.

    First comes the entry alone; then those whose headers it includes; then those beside it; then all.
    """
    files = [
        path for path in files_beside(entry) if path.suffix in C_SOURCES + C_HEADERS and path not in drafts
    ]
    files = [
        path for path in files if path.suffix in C_HEADERS or not (has_main(path) or path.stem == entry.stem)
    ]
    included = {entry, *(path for path in used_by(entry, files) if path.suffix in C_SOURCES)}
    others = {path for path in files if path.suffix in C_SOURCES and path.stem not in only_if_included}
    beside = {path for path in others if path.parent == entry.parent}
    unlike = {path for path in beside if not path.stem.startswith(entry.stem)}  # not MyAI_old.cpp

    def names(paths: set[Path]) -> list[str]:
        nearest = {path.name: path for path in sorted(paths, key=lambda path: (-len(path.parts), path))}
        return sorted(path.relative_to(home_of(entry)).as_posix() for path in nearest.values())

    return [
        names(paths) for paths in ({entry}, included, included | unlike, included | beside, included | others)
    ]


def header_of(entry: Path, class_name: str, usual: str) -> Path | None:
    """The file with the body of a course's class, if that is not the header which the course names."""
    headers = [path for path in files_beside(entry) if path.suffix in C_HEADERS]
    if entry.stem == class_name and any(path.name == usual for path in headers):
        return None
    code = code_of(entry)
    header = min(
        (path for path in [entry, *headers] if defines_class(path, class_name)),
        key=lambda path: (path.with_suffix("") != entry.with_suffix(""), f'{path.name}"' not in code),
        default=None,
    )
    return header if header and header.name != usual else None


def program(build: Path, entry: Path, *arguments: str) -> Program:
    home = home_of(entry)
    return Program([str(build / EXECUTABLE), *arguments], home, [home], [build], lean=True, build=build)


def own_line(stack: str, build: Path, entry: Path, hidden: Iterable[Path]) -> str:
    """The innermost line of the bot's own among some addresses, where addr2line can tell."""
    if not (addr2line := shutil.which("addr2line")):
        return ""
    command = [addr2line, "-s", "-e", EXECUTABLE, *re.findall(r"0x[0-9a-f]+", stack)[:64], "0x0"]
    _, places = run_tool(Program(command, build, tools=[build]), hidden)
    for name, line in re.findall(r"^(.+):([1-9]\d*)", places, re.MULTILINE):
        if (entry.parent / name).exists():
            return f"{name}, line {line}: "
    return ""
