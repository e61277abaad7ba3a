"""A fogwalk bot in a `.py` file, in a process of its own. Pickles go to it; only text comes back."""

import pickle
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign.adapter import HOSTS, Adapter
from fogwalk.arena.foreign.build import libraries, this_python
from fogwalk.arena.foreign.sources import code_of, likeliest
from fogwalk.arena.isolation import Program
from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing, Result

_IMPORT = re.compile(r"^[ \t]*(?:from|import) fogwalk\b", re.MULTILINE)
_CLASS = re.compile(r"^class \w+\(.*(?:Bot|Explorer)\b", re.MULTILINE)


class Python(Adapter):
    SOUGHT = "a .py file with a class that extends fogwalk.Bot"
    EXAMPLE = "bot.py"
    STARTING_SECONDS = 20

    @classmethod
    def entry_among(cls, files: Sequence[Path]) -> Path | None:
        codes = {path: code_of(path) for path in files if path.suffix == ".py"}
        bots = [path for path, code in codes.items() if _IMPORT.search(code) and _CLASS.search(code)]
        return likeliest(bots, is_spare=lambda path: path.name.lower() != "bot.py")

    def locate(self, what: str) -> None:
        self.entry = self.entry_of(what)
        if self.entry.suffix.lower() != ".py":
            raise InputError(f"{what}: a py: bot is {self.SOUGHT}, or a folder that holds it")

    def program(self, briefing: Briefing) -> Program:
        packages = {"fogwalk", type(self.rules).__module__.partition(".")[0]}
        files = [Path(str(sys.modules[name].__file__)).resolve() for name in packages]
        code = [file.parent if file.name == "__init__.py" else file for file in files]
        home, paths = self.entry.parent, map(str, [*libraries(), *(path.parent for path in code)])
        command = [sys.executable, "-S", str(HOSTS / "fogwalk_bot.py"), self.entry.name, str(briefing.seed)]
        return Program([*command, *paths], home, [home], [*this_python(), *code])

    def begin(self, briefing: Briefing, fresh: bool) -> None:
        self.process.send(pickle.dumps(("begin", briefing)))

    def act(self, percept: Any) -> str:
        self.process.send(pickle.dumps(("act", percept)))
        return self.answer().removeprefix("=")

    def finish(self, result: Result) -> None:
        self.process.send(pickle.dumps(("finish", result._replace(extras=dict(result.extras)))))
        self.answer()
