"""Agents written for the Wumpus courses of UCI, WSU and UIC, in Python, C++ or Java.

Our host loads the agent and takes one order to a line: `n` makes a new agent, `i` starts a try, `p BITS` asks
for an action, `o SCORE` ends a try and `d` destroys the agent. Only `p` and `s` (sync) are answered.
A Python host also takes `a BITS`. It is `p` with leave to run ahead (see shortcuts.py), for as many actions
of a game as `h COUNT` said, and past a grab if `g` said so. An action that it cannot run past, such as a
shot, counts as `x COUNT` more. An answer that starts with `+` means that the host knows the next percept, and
is going on without it.
"""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from fogwalk.arena.foreign import java, native
from fogwalk.arena.foreign.adapter import HOSTS, Adapter
from fogwalk.arena.foreign.build import build, own_sources
from fogwalk.arena.foreign.choice import PLACEHOLDER, Candidate, placeholder_if
from fogwalk.arena.foreign.machine import MissingTool, libraries, python2, python_program
from fogwalk.arena.foreign.shortcuts import can_use_shortcuts, shortcut_orders
from fogwalk.arena.foreign.sources import (
    C_HEADERS,
    C_SOURCES,
    code_of,
    defines_class,
    files_beside,
    home_of,
    imported_names,
    java_agents,
    used_by,
)
from fogwalk.arena.isolation import Program
from fogwalk.core.bot import BotFault
from fogwalk.core.game import Briefing, Result
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.variant import NO_OP

_FOGWALK = HOSTS.parents[2]
_WSU_PARTS = ("Action", "Location", "Orientation", "Percept")
_PYTHON_2 = re.compile(
    r"""^[ \t]*(?:print[ \t]+["'\w>]|except [\w.]+, \w+:|(?:import|from) (?:Queue|sets|cPickle)\b)"""
    r"|\.(?:has_key|iteritems|itervalues|iterkeys)\(|\bin xrange\(|\bsys\.maxint\b",
    re.MULTILINE,
)
_ONE_ACTION = re.compile(r"(?:\w+(?:\.|::))*(?:(?:GO)?FORWARD|TURN_?LEFT|TURN_?RIGHT|GRAB|SHOOT|CLIMB|NO_OP)")
_USUAL_ANSWERS = {  # the action in each, and whether the host runs ahead
    **{action: (action, False) for action in ("forward", "left", "right", "shoot", "grab", "climb")},
    **{f"+{action}": (action, True) for action in ("forward", "left", "right", "grab")},
}


class Course(Adapter):
    ACTIONS: ClassVar[tuple[str, ...]] = ("forward", "shoot", "grab", "climb")
    SENSES = ("stench", "breeze", "glitter", "bump", "scream")
    ENGINE: ClassVar[tuple[str, ...]]  # the course's own files, which agents often come with
    REPLACED: ClassVar[tuple[str, ...]] = ()  # Java classes of the course's that an agent may not bring
    STANDARD: ClassVar[str]  # of C++
    HEADER: ClassVar[str]  # that the host includes; it is named after the agent's class

    rules: WumpusRules

    def locate(self, what: str) -> None:
        super().locate(what)
        self.has_shortcuts = self.entry.suffix == ".py" and can_use_shortcuts(self.rules)
        self.may_run_ahead = False  # whether someone follows each step shows only after the first
        self.runs_ahead = False
        self.no_op = None if self.rules.movement.no_op == "illegal" else NO_OP

    def program(self, briefing: Briefing) -> Program:
        seed = str(briefing.seed % 2**31)
        if self.entry.suffix == ".py":
            return self._python(seed)
        return self._java(seed) if self.entry.suffix == ".java" else self._cpp(seed)

    def interpreter(self) -> tuple[str, list[Path]]:
        """A Python, and the folders of its packages."""
        # fogwalk is among them however it was installed, so that the kit's check and the grading agree.
        return sys.executable, [*libraries(), _FOGWALK.parent]

    def _python(self, seed: str) -> Program:
        python, packages = self.interpreter()
        home, paths = self.entry.parent, map(str, [HOSTS / self.KIND, *packages])
        command = [python, "-S", str(HOSTS / "course.py"), self.KIND, self.entry.stem, seed, *paths]
        return replace(python_program(command, home, [_FOGWALK]), lean=True)

    def _java(self, seed: str) -> Program:
        main, sources = f"{self.KIND.title()}Host", java.host_sources(HOSTS / self.KIND)
        host = java.Host(main, sources, self.REPLACED, self.ENGINE)
        return java.hosted(host, self.entry, int(seed), self.limits, self.hidden)

    def _cpp(self, seed: str) -> Program:
        entry = self.entry
        own = own_sources(entry, C_SOURCES + C_HEADERS)
        folder = entry.parent.relative_to(home_of(entry))
        ours = [HOSTS / "host.hpp", *(HOSTS / self.KIND).glob("*.[ch]*")]
        sources = {path.name: path.read_bytes() for path in ours} | own
        agent = Path(self.HEADER).stem
        if header := native.header_of(entry, agent, self.HEADER):
            name = Path(os.path.relpath(header, entry.parent)).as_posix()
            sources[(folder / self.HEADER).as_posix()] = f'#pragma once\n#include "{name}"\n'.encode()
        included = {(folder / entry.name).as_posix()} if header == entry else set()
        drafts = [path for path in files_beside(entry) if path != entry and _is_cpp_agent(path, agent)]
        # The host stands in for each part of WSU's simulator that the agent does not bring.
        parts = {(folder / part).as_posix() + suffix for part in _WSU_PARTS for suffix in C_SOURCES}
        brought = sorted(parts & own.keys())
        flags = [f"-std={self.STANDARD}", f"-I{folder}", *(f"-DOWN_{Path(name).stem}" for name in brought)]
        attempts = [
            sorted({f"{self.KIND}_host.cpp", *brought, *files} - included)
            for files in native.files_to_link(
                entry, self.ENGINE, drafts if _is_cpp_agent(entry, agent) else ()
            )
        ]
        if self.KIND == "wsu" and any(b"WumpusWorld" in code for code in own.values()):
            simulator = next((name for name in own if name.endswith("WumpusWorld.cc")), "WumpusWorld.cc")
            attempts[1:] = [sorted({*files, simulator}) for files in attempts[1:]]
        return native.program(
            build(native.compiler(entry, own, flags), sources, attempts, self.hidden), entry, seed
        )

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        self.orders = self.opening_orders(fresh)  # they are sent with the next question
        if fresh and self.has_shortcuts:
            self.orders = shortcut_orders(self.rules) + self.orders

    def opening_orders(self, fresh: bool) -> bytes:
        return b"n\n"

    def act(self, percept: Any) -> str:
        if not self.runs_ahead:
            self.process.send(self.orders + _question(percept, self.may_run_ahead and not self.is_watched))
            self.orders, self.may_run_ahead = b"", self.has_shortcuts
        answer = self.process.receive()
        action, self.runs_ahead = _USUAL_ANSWERS.get(answer) or (self._unusual_action(answer), False)
        return action

    def _unusual_action(self, answer: str) -> str:
        self.check_answer(answer)
        if answer[:1] != "?":
            return answer
        if self.no_op is None:
            raise BotFault("illegal action", f"it returned {answer[1:80]}, which is no action")
        return self.no_op

    def finish(self, result: Result) -> None:
        if self.runs_ahead:  # the game was stopped from outside, and the host is still playing it
            self.close()

    def close(self) -> None:
        self.runs_ahead = False
        super().close()

    def explain(self, detail: str) -> str:
        cause, found, stack = detail.partition("\nstack:")
        if not (found and self.started.build):
            return detail
        return native.own_line(stack, self.started.build, self.entry, self.hidden) + cause


class Uci(Course):
    KIND = "uci"
    ENGINE = ("Main", "World", "RandomAI", "ManualAI")
    RULES = ("uci", "wsu", "classic")
    SOUGHT = "MyAI.py, MyAI.cpp or MyAI.java"
    EXAMPLE = "src/MyAI.py"
    SUFFIXES = (".py", ".java", *C_SOURCES)
    STANDARD = "gnu++14"
    HEADER = "MyAI.hpp"

    @classmethod
    def candidates(cls, files: Sequence[Path]) -> list[Candidate]:
        named = [path for path in files if path.name.lower() in ("myai.py", "myai.cpp", "myai.java")]
        renamed = [path for path in files if _defines_my_ai(path) or _is_cpp_agent(path, "MyAI")]
        agents = dict.fromkeys([*named, *renamed, *java_agents(files, "MyAI")])
        return [Candidate(path, _doubt(path), path in named) for path in agents]


class Uic(Course):
    KIND = "uic"
    ENGINE = ("Action", "TransferPercept", "Agent", "Environment", "Simulation", "WorldApplication")
    REPLACED = ENGINE
    RULES = ("uic",)
    ACTIONS = ("forward", "shoot", "grab", NO_OP)
    SOUGHT = "AgentFunction.java"
    EXAMPLE = SOUGHT
    SUFFIXES = (".java",)

    @classmethod
    def candidates(cls, files: Sequence[Path]) -> list[Candidate]:
        agents = java_agents(files, "AgentFunction")
        return [Candidate(path, _doubt(path), path.name == cls.SOUGHT) for path in agents]


class Wsu(Course):
    KIND = "wsu"
    ENGINE = ("wumpsim", "WumpusWorld", "PyAgent")
    RULES = ("wsu", "uci", "classic")
    SOUGHT = "Agent.py, PyAgent.py or Agent.cc"
    EXAMPLE = "Agent.py"
    SUFFIXES = (".py", *C_SOURCES)
    STANDARD = "gnu++17"
    HEADER = "Agent.h"

    @classmethod
    def candidates(cls, files: Sequence[Path]) -> list[Candidate]:
        names = ("Agent.py", "PyAgent.py", "Agent.cc", "Agent.cpp")
        agents = [path for path in files if path.name in names and "Process" in code_of(path)]
        candidates = {path: Candidate(path, _doubt(path)) for path in agents}
        for path in files:
            if path not in candidates and path.stem not in cls.ENGINE and _is_cpp_agent(path, "Agent"):
                candidates[path] = Candidate(path, _doubt(path), has_usual_name=False)
        for outer in agents:  # the simulator calls PyAgent.py, which may only pass each call on
            if outer.name == "PyAgent.py" and "Agent" in imported_names(outer):
                inner = candidates.pop(outer.with_name("Agent.py"), None)
                if inner:
                    candidates[outer] = Candidate(outer, inner.doubt, agent=inner.path)
                elif not outer.with_name("Agent.py").exists():
                    candidates[outer] = Candidate(outer, PLACEHOLDER)
        return list(candidates.values())

    def interpreter(self) -> tuple[str, list[Path]]:
        modules = used_by(self.entry, [path for path in files_beside(self.entry) if path.suffix == ".py"])
        if not _is_python_2("\n".join(map(code_of, modules))):
            return super().interpreter()
        if python := python2():
            return python, []
        raise MissingTool("this bot is written in Python 2, and there is no python2 on the PATH")

    def opening_orders(self, fresh: bool) -> bytes:
        return b"n\ni\n" if fresh or (self.games - 1) % self.limits.tries == 0 else b"i\n"

    def finish(self, result: Result) -> None:
        super().finish(result)
        if self.running:
            end_of_trial = b"d\n" if self.games % self.limits.tries == 0 else b""
            self.process.send(b"o %d\n%ss\n" % (result.score, end_of_trial))
            self.answer()  # or a failure here would be blamed on the next game


@cache
def _question(percept: Any, may_run_ahead: bool) -> bytes:
    bits = sum(sensed << bit for bit, sensed in enumerate(percept[:5]))
    return (b"a %d\n" if may_run_ahead else b"p %d\n") % bits


def _defines_my_ai(path: Path) -> bool:
    """Whether it is a UCI agent under another name, such as "MyAI (1).py"."""
    if path.suffixes != [".py"]:  # Python cannot import a name with a dot in it
        return False
    return re.search(r"^class MyAI\b[\s\S]*\bdef getAction\b", code_of(path), re.MULTILINE) is not None


def _is_cpp_agent(path: Path, name: str) -> bool:
    """Whether a C++ source file, whatever it is called, has the method that a course calls for an action."""
    if path.suffix not in C_SOURCES:
        return False
    method = "getAction" if name == "MyAI" else "Process"
    owner = "" if defines_class(path, name) else rf"{name}\s*::\s*"
    return re.search(rf"\b{owner}{method}\s*\([^;{{]*\{{", code_of(path)) is not None


def _doubt(path: Path) -> str:
    """A course hands out an agent that asks the keyboard, acts at random or always gives the same answer."""
    code = code_of(path)
    answers = {answer.strip() for answer in re.findall(r"\breturn\b[ \t(]*([^;#)\n]*)", code)} - {""}
    is_fixed = len(answers) == 1 and _ONE_ACTION.fullmatch(answers.pop())
    return PLACEHOLDER if is_fixed else placeholder_if(path, r"Action\?|returnactionTable\[rand", 1500)


def _is_python_2(code: str) -> bool:
    bare = re.sub(r'(?s)""".*?"""' + r"|'''.*?'''", "''", code)
    return _PYTHON_2.search(bare) is not None and not re.search(r"""\bf["']|xrange\s*=""", bare)
