"""A fogwalk bot in a `.py` file, in a process of its own. Pickles go to it; only text comes back."""

import json
import pickle
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign.adapter import HOSTS, Adapter
from fogwalk.arena.foreign.choice import Candidate
from fogwalk.arena.foreign.machine import libraries, python_program
from fogwalk.arena.foreign.notes import from_json
from fogwalk.arena.foreign.sources import code_of, imported_names, module_name
from fogwalk.arena.isolation import Program
from fogwalk.core.bot import BotFault
from fogwalk.core.game import Briefing, Result
from fogwalk.core.notes import FAILED
from fogwalk.core.scene import Notes

_CLASS = re.compile(r"^class (\w+)\(([^)]*)\)", re.MULTILINE)


class Python(Adapter):
    KIND = "py"
    SUFFIXES = (".py",)
    SOUGHT = "a .py file with a class that extends fogwalk.Bot"
    EXAMPLE = "bot.py"
    STARTING_SECONDS = 20

    @classmethod
    def candidates(cls, files: Sequence[Path]) -> list[Candidate]:
        modules = [path for path in files if path.suffix == ".py"]
        bots = [path for path in modules if _extends_fogwalk(path)]
        doubts = {}
        for base in bots:  # which grows meanwhile
            for path in modules:
                if path != base and _extends(path, base):
                    if path not in bots:
                        bots.append(path)
                    if not _is_test(path):
                        doubts[base] = f"a base class that {path.name} extends"
        doubts |= dict.fromkeys(filter(_is_test, bots), "a test")
        return [
            Candidate(path, doubts.get(path, ""), path.name.lower() == "bot.py", remark=choice_of_class(path))
            for path in bots
        ]

    def program(self, briefing: Briefing) -> Program:
        packages = {"fogwalk", type(self.rules).__module__.partition(".")[0]}
        files = [Path(str(sys.modules[name].__file__)).resolve() for name in packages]
        code = [file.parent if file.name == "__init__.py" else file for file in files]
        home, paths = self.entry.parent, map(str, [*libraries(), *(path.parent for path in code)])
        command = [sys.executable, "-S", str(HOSTS / "fogwalk_bot.py"), self.entry.name, str(briefing.seed)]
        return python_program([*command, *paths], home, code)

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        self.fault_in_notes: BotFault | None = None
        self.process.send(pickle.dumps(("begin", briefing)))

    def act(self, percept: Any) -> str:
        if self.fault_in_notes:
            raise self.fault_in_notes
        self.process.send(pickle.dumps(("act", percept)))
        return self.answer().removeprefix("=")

    def notes(self) -> Notes | None:
        if not self.running:
            return None
        try:
            self.process.send(pickle.dumps(("notes", None)))
            return from_json(json.loads(self.timed(self.answer)))
        except (ValueError, RecursionError):
            return Notes(text=f"{FAILED}they are longer than 1 MB")
        except BotFault as fault:  # it broke a limit, so its process is gone and it cannot act again
            self.fault_in_notes = fault
            return from_json({"text": f"{FAILED}{fault.name}: {fault.detail}"})

    def finish(self, result: Result) -> None:
        self.process.send(pickle.dumps(("finish", result._replace(extras=dict(result.extras)))))
        self.answer()


def choice_of_class(path: Path) -> str:
    """Which class is played, if the file has bots that the last one does not build on; else ""."""
    ancestors: dict[str, set[str]] = {}  # of each bot
    for name, listed in _CLASS.findall(code_of(path)):
        bases = set(re.findall(r"\w+", listed))
        if any(base.endswith(("Bot", "Explorer")) or base in ancestors for base in bases):
            ancestors[name] = bases.union(*(ancestors.get(base, ()) for base in bases))
    others = [name for name in list(ancestors)[:-1] if not any(name in own for own in ancestors.values())]
    if not others:
        return ""
    return f"played the last bot class, {list(ancestors)[-1]}, and passed over {', '.join(others)}"


def _base_names(path: Path) -> set[str]:
    """The names of the classes that a file's classes extend, as they are called where they are defined."""
    code = code_of(path)
    real_names = {alias: name for name, alias in re.findall(r"\b(\w+) as (\w+)", code)}
    bases = {word for _, bases in _CLASS.findall(code) for word in re.findall(r"\w+", bases)}
    return {real_names.get(base, base) for base in bases}


def _extends_fogwalk(path: Path) -> bool:
    if "fogwalk" not in imported_names(path):
        return False
    from_bots = re.findall(r"^from fogwalk\S*\.bots\S* import (.*)", code_of(path), re.MULTILINE)
    built_in = re.findall(r"\w+", " ".join(from_bots))
    return any(base.endswith(("Bot", "Explorer")) or base in built_in for base in _base_names(path))


def _extends(path: Path, other: Path) -> bool:
    """Whether a class in one file extends a bot that it imports from the other."""
    if module_name(other) not in imported_names(path):
        return False
    return not _base_names(path).isdisjoint(name for name, _ in _CLASS.findall(code_of(other)))


def _is_test(path: Path) -> bool:
    return path.stem.startswith("test") or path.stem.endswith("_test")
