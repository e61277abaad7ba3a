"""A learner's Python in a sandbox. Pickles go to it; only literals come back."""

import pickle
import sys
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign.machine import libraries, python_program
from fogwalk.arena.isolation import Program
from fogwalk.arena.lessons.isolated_code import IsolatedCode
from fogwalk.core.bot import Bot
from fogwalk.core.game import Briefing
from fogwalk.lessons.code import Mistake

HOST = Path(__file__).resolve().with_name("python_host.py")


class IsolatedPythonCode(IsolatedCode):
    def program(self) -> Program:
        (self.folder / "learner.txt").write_text(self.source, "utf-8", "replace")
        package = HOST.parents[2]
        command = [sys.executable, "-P", "-S", str(HOST), *map(str, [*libraries(), package.parent])]
        return python_program(command, self.folder, [package])

    def mistake(self, why: str, line: int) -> Mistake:
        return Mistake(why[:2000], line=line or None)

    def order(self, *order: Any) -> Any:
        return self.ask(pickle.dumps(order))

    def value(self, name: str) -> Any:
        return self.order("value", name)

    def change(self, name: str, *arguments: Any) -> tuple[Any, Any]:
        match self.order("change", name, *arguments):
            case (result, None):
                return result, arguments
            case (result, tuple(after)) if list(map(_kind, after)) == list(map(_kind, arguments)):
                return result, after
        raise Mistake(f"The answer of {name} cannot be read.")

    def bot(self, name: str, briefing: Briefing) -> Bot:
        self.order("bot", name, briefing)
        return _RemoteBot(self)


def _kind(value: object) -> type:
    return tuple if isinstance(value, tuple) else type(value)  # a percept comes back as a plain tuple


class _RemoteBot(Bot):
    def __init__(self, code: IsolatedPythonCode) -> None:
        self.code = code

    def act(self, percept: Any) -> Any:
        return self.code.order("act", percept)
