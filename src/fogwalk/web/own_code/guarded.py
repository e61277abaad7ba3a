"""A visitor's bot, run so that an endless loop ends and each failure names a line."""

import ast
import linecache
import re
import sys
import time
import traceback
from collections.abc import Callable
from types import ModuleType
from typing import Any, TypeVar

from fogwalk.arena.python_bot import bot_in
from fogwalk.core.bot import Bot, BotFault, Entrant
from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing, Result
from fogwalk.core.record import Fault
from fogwalk.core.scene import Notes
from fogwalk.lessons.python_code import STEP, CountSteps
from fogwalk.web.functions.in_browser import report

FILE = "my_bot.py"
MAX_SECONDS = 3  # for one action
STEPS_AT_ONCE = 200  # between two looks at the clock
REPORT_EVERY = 0.5  # seconds
SPARE_BYTES = 32 * 2**20
TIMED_OUT, OUT_OF_MEMORY = "timed out", "out of memory"

Answer = TypeVar("Answer")


class _TooLong(BaseException):
    """Not an Exception, so that the visitor's `except Exception` lets it pass."""


class OwnFile:
    """One run of the file. It raises BotFault if the file cannot be run, or holds no bot."""

    def __init__(self, source: str) -> None:
        self.lines = source.split("\n")
        linecache.cache[FILE] = (len(source), None, [f"{line}\n" for line in self.lines], FILE)
        self.is_spent = False  # whether this Python should be replaced, as it never gives memory back
        self._spare: bytes | None = bytes(SPARE_BYTES)  # freed when the bot has taken all the rest
        self._steps, self._began, self._reported = 0, 0.0, time.monotonic()
        report({"running": "file"})  # its imports may take a while
        self._tree = ast.Module([], [])
        module = sys.modules["my_bot"] = ModuleType("my_bot")  # dataclasses look their module up
        vars(module).update({STEP: self._step, "__file__": FILE, "input": _no_input})
        self.run(lambda: exec(self._compile(source), vars(module)))
        self._reported = 0.0
        try:
            found = bot_in(module, FILE)
        except InputError as error:
            raise BotFault("crashed", str(error)) from None
        if found is None:
            needs = "It needs a subclass of fogwalk.Bot with a method act(self, percept)."
            raise BotFault("crashed", f"There is no bot in this file. {needs}")
        self.entrant = Entrant(FILE, lambda briefing: _Guarded(self, found, briefing))

    def run(self, work: Callable[[], Answer]) -> Answer:
        """Call the visitor's code. Whatever goes wrong becomes a BotFault."""
        self._began = time.monotonic()
        if self._began > self._reported + REPORT_EVERY:
            self._reported = self._began
            report({"running": "own"})  # the page stops a Python that then falls silent
        try:
            return work()
        except BotFault:
            raise
        except _TooLong as error:
            cause = f"This ran for {MAX_SECONDS} seconds, so it was stopped. Does a loop never end?"
            raise BotFault(TIMED_OUT, self._at(self._loop_of(error), cause)) from None
        except MemoryError as error:
            self._spare, self.is_spent = None, True
            cause = "This used up the memory, so it was stopped. Does a list never stop growing?"
            raise BotFault(OUT_OF_MEMORY, self._at(_own_lines(error)[-1], cause)) from None
        except (Exception, SystemExit, KeyboardInterrupt) as error:
            raise BotFault("crashed", self._explain(error)) from None

    def problem(self, fault: Fault) -> dict[str, Any]:
        """A wrong action comes from no one line, so it is shown at the method that chose it."""
        if fault.name != "illegal action":
            return problem_of(fault.detail or fault.name)
        methods = [node for node in ast.walk(self._tree) if isinstance(node, ast.FunctionDef)]
        line = max((each.lineno for each in methods if each.name in ("act", "explore")), default=0)
        return problem_of(self._at(line, f"This gave an action that the rules refuse: {fault.detail}"))

    def _compile(self, source: str) -> Any:
        self._tree = ast.parse(source, FILE)
        CountSteps().visit(self._tree)
        return compile(ast.fix_missing_locations(self._tree), FILE, "exec", dont_inherit=True)

    def _step(self) -> bool:
        self._steps += 1
        if self._steps % STEPS_AT_ONCE == 0 and time.monotonic() > self._began + MAX_SECONDS:
            self._steps -= 1  # so that the next step raises too, if the bot catches this
            raise _TooLong
        return True

    def _loop_of(self, error: BaseException) -> int:
        """A `while` is likelier to be endless than the code inside it, where the time may run out."""
        loops = [node for node in ast.walk(self._tree) if isinstance(node, ast.While)]
        for line in _own_lines(error):
            if around := [loop.lineno for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]:
                return max(around)
        return _own_lines(error)[-1]

    def _explain(self, error: BaseException) -> str:
        if isinstance(error, SyntaxError) and error.filename == FILE:
            return self._at(error.lineno or 0, f"{type(error).__name__}: {error.msg}")
        cause = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
        if isinstance(error, ModuleNotFoundError):
            cause = f"There is no module {error.name} here: only fogwalk and Python's standard library."
        return self._at(_own_lines(error)[-1], cause.strip()[:500])

    def _at(self, line: int, cause: str) -> str:
        if not 0 < line <= len(self.lines):
            return cause
        return f"{FILE}, line {line}: {cause}\n    {self.lines[line - 1].strip()[:200]}"


class _Guarded(Bot):
    def __init__(self, file: OwnFile, entrant: Entrant, briefing: Briefing) -> None:
        self.run, self.bot = file.run, file.run(lambda: entrant.make(briefing))

    def act(self, percept: Any) -> str:
        return self.run(lambda: self.bot.act(percept))

    def notes(self) -> Notes:
        return self.run(lambda: self.bot.notes())

    def finish(self, result: Result) -> None:
        self.run(lambda: self.bot.finish(result))


def problem_of(message: str) -> dict[str, Any]:
    """`Problem` in static/pages/code/workbench.js."""
    found = re.search(rf"{re.escape(FILE)}, line (\d+): ", message)
    if found is None:
        return {"why": message, "line": None}
    return {"why": message[found.end() :].partition("\n    ")[0], "line": int(found[1])}


def _own_lines(error: BaseException) -> list[int]:
    """The visitor's lines that an error came through, the innermost last; just 0 if there are none."""
    frames = traceback.walk_tb(error.__traceback__)
    return [line for frame, line in frames if frame.f_code.co_filename == FILE] or [0]


def _no_input(prompt: object = "") -> str:
    raise RuntimeError("nobody can type an answer to a bot, so take input() out")
