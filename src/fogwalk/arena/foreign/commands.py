"""Bots that are whole programs, named by a command, or by a source file or folder that we know how to run."""

# A word of a command may be too long for a path, which os.path takes calmly and pathlib does not.
# ruff: noqa: PTH100, PTH110, PTH111, PTH112, PTH113, PTH118

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import ClassVar

from fogwalk.arena.foreign import java, native
from fogwalk.arena.foreign.adapter import Adapter
from fogwalk.arena.foreign.build import build, is_intact, own_sources
from fogwalk.arena.foreign.choice import Candidate, placeholder_if
from fogwalk.arena.foreign.machine import python_program, this_python, tool
from fogwalk.arena.foreign.sources import (
    C_HEADERS,
    C_SOURCES,
    code_of,
    files_under,
    has_main,
    home_of,
    used_by,
)
from fogwalk.arena.isolation import Program, installation
from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.encoding import decode
from fogwalk.core.game import Briefing

SCRIPTS = (".py", ".js", ".mjs", ".cjs")
LANGUAGES = (*SCRIPTS, ".java", *C_SOURCES)


class CommandAdapter(Adapter):
    MARK: ClassVar[str]  # a pattern that the source of any such bot holds
    TEMPLATE_MARK = ""  # a pattern that the simulator's own example bot holds
    SUFFIXES = LANGUAGES
    STARTS_IN_OWN_FOLDER = False
    STARTING_SECONDS = 3

    @classmethod
    def candidates(cls, files: Sequence[Path]) -> list[Candidate]:
        sources = [
            path
            for path in files
            if path.suffix in LANGUAGES + C_HEADERS and "node_modules" not in path.parts
        ]
        speakers = {path for path in sources if re.search(cls.MARK, code_of(path))}
        if not speakers:
            return []
        parts = {
            path: _parts_of(path, sources) for path in sources if path.suffix in SCRIPTS or has_main(path)
        }
        mains = [path for path in parts if speakers.intersection(parts[path]) and path.stem.upper() != "API"]
        candidates = []
        for path in mains:
            is_usual = path.stem.lower() in ("main", "bot")
            doubt = placeholder_if(path, cls.TEMPLATE_MARK, 600) if cls.TEMPLATE_MARK else ""
            if path.suffix in SCRIPTS and not is_usual and any(path in parts[main][1:] for main in mains):
                doubt = "a module that another file imports"
            elif path.stem.lower().startswith("test"):
                doubt = "a test"
            candidates.append(Candidate(path, doubt, is_usual))
        return candidates

    @classmethod
    def own_files(cls, what: str) -> list[Path]:
        if source := _source(what):
            return super().own_files(source)
        return sorted({file for folder in _folders(_words(what)) for file in files_under(folder)})

    @classmethod
    def rerooted(cls, what: str, move: Callable[[Path], Path]) -> str:
        if source := _source(what):
            return super().rerooted(source, move)
        words = _words(what)
        named = _named(words)
        return join([str(move(named[word])) if word in named else word for word in words])

    def locate(self, what: str) -> None:
        self._program: Program | None = None
        if source := _source(what):
            super().locate(source)
            return
        self._program = program = _command(words := _words(what))
        named = _named(words)
        if self.STARTS_IN_OWN_FOLDER and (files := [path for path in named.values() if path.is_file()]):
            command = [str(named.get(word, word)) for word in program.command]
            self._program = replace(program, command=command, folder=files[0].parent)

    def program(self, briefing: Briefing) -> Program:
        if self._program is None or (self._program.build and not is_intact(self._program.build)):
            self._program = self._from_source(self.entry)
        return self._program

    def greet(self) -> None:
        """A whole program says nothing when it is ready."""

    def line(self) -> str:
        line = self.process.receive()
        self.process.watch.grace = 0
        return line

    def _from_source(self, entry: Path) -> Program:
        home = home_of(entry)
        if entry.suffix == ".py":
            return python_program([sys.executable, "-u", entry.name], home)
        if entry.suffix in SCRIPTS:
            node = tool("Node.js")
            return Program([node, str(entry)], home, [home], installation(node), self_test=[node, "-p", "1"])
        if entry.suffix == ".java":
            own = java.sources_of(entry)
            folder = build(java.COMPILER, own, java.files_to_compile(entry, own), self.hidden)
            return java.program(folder, entry, self.limits, java.class_name(entry))
        own = own_sources(entry, C_SOURCES + C_HEADERS)
        compiler = native.compiler(entry, own, [] if entry.suffix == ".c" else ["-std=gnu++17"])
        return native.program(build(compiler, own, native.files_to_link(entry), self.hidden), entry)


def join(words: Sequence[str]) -> str:
    if os.name == "nt":
        return " ".join(f'"{word}"' if " " in word else word for word in words)
    return shlex.join(words)


def _parts_of(main: Path, sources: Sequence[Path]) -> list[Path]:
    """The main file, then the files that may be part of the same program."""
    family = next(
        (family for family in (C_SOURCES + C_HEADERS, SCRIPTS[1:]) if main.suffix in family), [main.suffix]
    )
    home = home_of(main)
    nearby = [path for path in sources if path.suffix in family and path.is_relative_to(home)]
    return used_by(main, nearby) if main.suffix in SCRIPTS else [main, *nearby]


def _words(what: str) -> list[str]:
    if os.path.isfile(what):
        return [what]
    try:
        words = shlex.split(what.replace("\\", "\\\\") if os.name == "nt" else what)
    except ValueError as error:
        raise InputError(f"cannot read the command {quote(what)}: {str(error).lower()}") from None
    return [os.path.expanduser(word) for word in words] or [what]


def _source(what: str) -> str | None:
    """The folder or source file that is named, unless a command is."""
    word, *more = [what] if os.path.isdir(what) else _words(what)
    return word if not more and (os.path.isdir(word) or Path(word).suffix in LANGUAGES) else None


def _named(words: Sequence[str]) -> dict[str, Path]:
    """The words of a command that name the bot's own files and folders, rather than an installed tool."""
    named = {word: Path(word).resolve() for word in words if word and os.path.exists(word)}
    first = Path(words[0])
    is_tool = len(words) > 1 and re.match(r"(python|pypy|node|java|ruby|perl|(ba)?sh$|env$)", first.name)
    if is_tool or (first.name == words[0] and shutil.which(words[0])):
        named.pop(words[0], None)
    return named


def _folders(words: Sequence[str]) -> list[Path]:
    return [path if path.is_dir() else path.parent for path in _named(words).values()]


def _command(words: list[str]) -> Program:
    """It starts where the user is, and sees the folders of what it names or, if it names none, that one."""
    first = words[0]
    executable = shutil.which(first) or shutil.which(os.path.join(os.curdir, first))
    if executable is None and first in ("python", "python3"):
        executable = sys.executable
    if executable is None:
        cause = "it is not executable" if os.path.exists(first) else "no such program"
        raise InputError(f"{first[:200]}: {cause}")
    for word in words[1:2]:
        if word.endswith((*LANGUAGES, ".jar")) and " " not in word and not Path(word).exists():
            raise InputError(f"{word}: no such file or folder")
    named = _named(words)
    pieces = [piece for word in words[1:] for piece in re.split(r"""[\s=:;"']+""", word)]  # as in -cp a:b
    inner = [piece for piece in pieces if piece not in words and piece.strip("/")]
    folders = _folders([*words, *inner])
    tools = [*this_python(), *([] if first in named else installation(executable))]
    tools += [folder for path in _interpreter(executable) for folder in installation(path)]
    here = Path.cwd()
    command = [os.path.abspath(executable), *words[1:]]
    if first in named:
        command[0] = str(named[first])
    return Program(command, here, folders if named else [*folders, here], tools)


def _interpreter(script: str) -> list[str]:
    """The programs that a script's first line names."""
    with Path(script).open("rb") as file:
        line = file.readline(256)
    words = decode(line[2:]).split() if line.startswith(b"#!") else []
    return [path for word in words if (path := shutil.which(word))]
