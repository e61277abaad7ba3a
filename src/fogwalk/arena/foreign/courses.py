"""Agents written for the Wumpus courses of UCI and WSU, in Python, C++ or Java.

Our host loads the agent and takes one order to a line: `n` makes a new agent, `i` starts a try, `p BITS` asks
for an action, `o SCORE` ends a try and `d` destroys the agent. Only `p` and `s` (sync) are answered.
An answer that starts with `+` says that the host knows the next percept, and is going on without it.
"""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any, ClassVar

from fogwalk.arena.foreign import build
from fogwalk.arena.foreign.adapter import HOSTS, Adapter
from fogwalk.arena.foreign.sources import C_HEADERS, C_SOURCES, code_of, has_main, home_of, likeliest
from fogwalk.arena.isolation import Program, installation
from fogwalk.core.bot import BotFault
from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing, Result
from fogwalk.wumpus.rules.cave import NO_OP

_ASKS = {
    senses: b"p %d\n" % sum(sensed << bit for bit, sensed in enumerate(senses))
    for senses in product((False, True), repeat=5)
}
_ENGINE = ("Main", "World", "RandomAI", "ManualAI", "wumpsim", "WumpusWorld", "PyAgent")
_WSU_PARTS = ("Action", "Location", "Orientation", "Percept")
_PYTHON_2 = re.compile(r"""^[ \t]*print[ \t]+["'\w]|\.(?:has_key|iteritems)\(|\bin xrange\(""", re.MULTILINE)


class Course(Adapter):
    RULES = ("uci", "wsu", "classic")
    COURSE: ClassVar[str]
    SUFFIXES: ClassVar[tuple[str, ...]]
    STANDARD: ClassVar[str]  # of C++

    def locate(self, what: str) -> None:
        self.entry = entry = self.entry_of(what)
        if entry.suffix in C_HEADERS:
            sources = (entry.with_suffix(suffix) for suffix in C_SOURCES)
            self.entry = entry = next(filter(Path.exists, sources), entry)
        if entry.suffix not in self.SUFFIXES:
            raise InputError(f"{what}: a {self.COURSE}: bot is {self.SOUGHT}, or a folder that holds it")
        if entry.suffix != ".py":
            build.tool("a Java compiler" if entry.suffix == ".java" else "a C++ compiler")
        self.orders = b""  # not yet sent: they go with the next question
        self.runs_ahead = False
        self.built: Path | None = None
        self.no_op = NO_OP if getattr(self.rules, "allows_no_op", False) else None

    def program(self, briefing: Briefing) -> Program:
        seed = str(briefing.seed % 2**31)
        if self.entry.suffix == ".py":
            return self._python(seed)
        return self._java(seed) if self.entry.suffix == ".java" else self._cpp(seed)

    def interpreter(self) -> tuple[str, list[Path]]:
        """A Python, and the folders of its packages."""
        return sys.executable, build.libraries()

    def _python(self, seed: str) -> Program:
        python, packages = self.interpreter()
        home, paths = self.entry.parent, map(str, [HOSTS / self.COURSE, *packages])
        command = [python, "-S", str(HOSTS / "course.py"), self.COURSE, self.entry.stem, seed, *paths]
        return Program(command, home, [home], [HOSTS, *build.this_python(), *installation(python)], lean=True)

    def _java(self, seed: str) -> Program:
        own = build.java_sources(build.own_sources(self.entry, [".java"]))
        ours = [HOSTS / "uci" / "Agent.java", HOSTS / "uci" / "UciHost.java", HOSTS / "Channel.java"]
        sources = {path.name: path.read_bytes() for path in ours} | own
        least = ["UciHost.java", "Channel.java", self.entry.name]
        helpers = [name for name in own if "/" not in name and Path(name).stem not in _ENGINE]
        attempts = [build.javac_command(least), build.javac_command(sorted({*least, *helpers}))]
        folder = build.build(sources, attempts, self.hidden)
        return build.java_program(folder, self.entry, self.limits, "UciHost", self.entry.stem, seed)

    def _cpp(self, seed: str) -> Program:
        entry, home = self.entry, home_of(self.entry)
        own = build.own_sources(entry, C_SOURCES + C_HEADERS)
        ours = [HOSTS / "host.hpp", *(HOSTS / self.COURSE).glob("*.[ch]*")]
        sources = {path.name: path.read_bytes() for path in ours} | own
        main = entry.relative_to(home).as_posix()
        helpers = [
            name
            for name in own
            if (path := home / name).parent == entry.parent and path.suffix in C_SOURCES and name != main
            if path.stem not in _ENGINE and not path.stem.startswith(entry.stem) and not has_main(path)
        ]
        # The host stands in for each part of WSU's simulator that the agent does not bring.
        brought = [name for name in helpers if Path(name).stem in _WSU_PARTS]
        flags = [f"-std={self.STANDARD}", f"-I{Path(main).parent}"]
        flags += [f"-DOWN_{Path(name).stem}" for name in brought]
        attempts = [
            build.native_command(
                build.tool("a C++ compiler"), [f"{self.COURSE}_host.cpp", main, *more], *flags
            )
            for more in ([brought] if helpers == brought else [brought, helpers])
        ]
        self.built = build.build(sources, attempts, self.hidden)
        return build.native_program(self.built, entry, seed)

    def act(self, percept: Any) -> str:
        if not self.runs_ahead:
            self.process.send(self.orders + _ASKS[percept])
            self.orders = b""
        action = self.answer()
        self.runs_ahead = action[:1] == "+"
        if self.runs_ahead:
            return action[1:]
        if action.startswith("?"):
            if self.no_op is None:
                raise BotFault("illegal action", f"it returned {action[1:80]}, which is no action")
            return self.no_op
        return action

    def finish(self, result: Result) -> None:
        if self.runs_ahead:  # the game ended on known ground: a hand-made world may have a pit at the start
            self.close()

    def close(self) -> None:
        self.runs_ahead = False
        super().close()

    def explain(self, detail: str) -> str:
        cause, found, stack = detail.partition("\nstack:")
        return self._own_line(stack) + cause if found else detail

    def _own_line(self, stack: str) -> str:
        """The innermost line of a C++ agent's own among some addresses, where addr2line can tell."""
        if not self.built or not (tool := shutil.which("addr2line")):
            return ""
        command = [tool, "-s", "-e", build.EXECUTABLE, *re.findall(r"0x[0-9a-f]+", stack)[:64], "0x0"]
        _, places = build.run_tool(Program(command, self.built, tools=[self.built]), self.hidden)
        for name, line in re.findall(r"^(.+):([1-9]\d*)", places, re.MULTILINE):
            if (self.entry.parent / name).exists():
                return f"{name}, line {line}: "
        return ""


class Uci(Course):
    COURSE = "uci"
    SOUGHT = "MyAI.py, MyAI.cpp or MyAI.java"
    EXAMPLE = "src/MyAI.py"
    SUFFIXES = (".py", ".java", *C_SOURCES)
    STANDARD = "gnu++14"

    @classmethod
    def entry_among(cls, files: Sequence[Path]) -> Path | None:
        named = (path for path in files if path.name.lower() in ("myai.py", "myai.cpp", "myai.java"))
        return likeliest(named, is_spare=lambda path: "FORWARD" not in code_of(path))

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        self.orders = b"n\n"


class Wsu(Course):
    COURSE = "wsu"
    SOUGHT = "Agent.py, PyAgent.py or Agent.cc"
    EXAMPLE = "Agent.py"
    SUFFIXES = (".py", *C_SOURCES)
    STANDARD = "gnu++17"

    @classmethod
    def entry_among(cls, files: Sequence[Path]) -> Path | None:
        names = ("Agent.py", "PyAgent.py", "Agent.cc", "Agent.cpp")
        agents = [path for path in files if path.name in names and "Process" in code_of(path)]
        best = likeliest(agents, is_spare=cls._is_template)
        if best and best.name == "Agent.py" and (outer := best.with_name("PyAgent.py")) in agents:
            return outer if cls._only_forwards(outer) else best  # which is what the simulator would call
        return best

    @classmethod
    def _is_template(cls, path: Path) -> bool:
        return "Action? " in code_of(path) or (
            cls._only_forwards(path) and path.with_name("Agent.py").exists()
        )

    @staticmethod
    def _only_forwards(path: Path) -> bool:
        return re.search(r"^(?:from|import) Agent\b", code_of(path), re.MULTILINE) is not None

    def interpreter(self) -> tuple[str, list[Path]]:
        files = {self.entry, self.entry.with_name("Agent.py")}
        if not any(path.is_file() and _is_python_2(code_of(path)) for path in files):
            return super().interpreter()
        if python := build.python2():
            return python, []
        raise BotFault("did not build", f"{self.entry.name} is Python 2, and there is no python2 on the PATH")

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        self.orders = b"n\ni\n" if fresh or (self.games - 1) % self.limits.tries == 0 else b"i\n"

    def finish(self, result: Result) -> None:
        super().finish(result)
        if self.running:
            trial_ends = self.games % self.limits.tries == 0
            self.process.send(b"o %d\n%ss\n" % (result.score, b"d\n" * trial_ends))
            self.answer()  # or a failure here would be blamed on the next game


def _is_python_2(code: str) -> bool:
    bare = re.sub(r'(?s)""".*?"""' + r"|'''.*?'''", "''", code)
    return _PYTHON_2.search(bare) is not None and not re.search(r"""\bf["']|xrange\s*=""", bare)
