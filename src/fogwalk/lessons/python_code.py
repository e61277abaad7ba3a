"""Running a learner's Python in this process, with no thread or signal to stop it.

Every loop, comprehension and function gets a call that counts a step. Too many steps raise an exception.
"""

import ast
import difflib
import io
import pickle
import random
import reprlib
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from fogwalk.core.bot import Bot
from fogwalk.core.errors import printable
from fogwalk.core.game import Briefing
from fogwalk.lessons.code import Code, Mistake

MAX_STEPS = 1_000_000  # in one call
MAX_SECONDS = 10  # in one call, for a loop whose steps are each slow
MAX_PRINTED = 1000
STEPS_AT_ONCE = 1000
FILE = "<your file>"
STEP = "_fogwalk_step"
USUAL_CAUSES = {  # by words in Python's own message
    "index out of range": "The list has no such place. Is the cell outside the board, or the list empty?",
    "'dict' object has no attribute 'add'": "{} makes an empty dict. An empty set is set().",
    "'NoneType'": "A value is None. A function with no return gives None, and so does append.",
    "unhashable type: 'list'": "A list cannot be a key, or go into a set. Use a tuple, such as (x, y).",
}


class _Looping(BaseException):
    """Not an Exception, so that the learner's `except Exception` lets it pass."""


class CountSteps(ast.NodeVisitor):
    def generic_visit(self, node: ast.AST) -> None:
        super().generic_visit(node)
        if isinstance(node, ast.While | ast.For | ast.FunctionDef):
            node.body.insert(0, ast.copy_location(ast.Expr(_step_at(node)), node))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, _step_at(node.iter))


def _step_at(node: ast.AST) -> ast.expr:
    return ast.copy_location(ast.Call(ast.Name(STEP, ast.Load()), [], []), node)


class _Prints(io.TextIOBase):
    text = ""

    def write(self, text: str) -> int:
        self.text = (self.text + text)[-MAX_PRINTED:]
        return len(text)


class PythonCode(Code):
    def __init__(self, source: str) -> None:
        self.lines = source.splitlines()
        self.module = ModuleType("learner")
        sys.modules[self.module.__name__] = self.module  # dataclasses look their module up
        vars(self.module).update({STEP: self._step, "input": _no_input})
        self._steps, self._began = 0, 0.0
        try:
            tree = ast.parse(source, FILE)
            self.loops = [node for node in ast.walk(tree) if isinstance(node, ast.While)]
            CountSteps().visit(tree)
            program = compile(ast.fix_missing_locations(tree), FILE, "exec", dont_inherit=True)
        except SyntaxError as error:
            raise self._at(error.lineno, f"Python cannot read this line: {error.msg}.") from None
        except (ValueError, RecursionError, MemoryError):
            raise Mistake("Python cannot read this file.") from None
        random.seed(0)
        self.run(lambda: exec(program, vars(self.module)))

    def value(self, name: str) -> Any:
        if name not in vars(self.module):
            own = [each for each in vars(self.module) if not each.startswith("_")]
            if alike := difflib.get_close_matches(name, own, 1, cutoff=0.9):
                raise Mistake(f"Your file has no {name}, but it has {alike[0]}. Is that a typing error?")
            raise Mistake(f"Your file has no {name}. Start the lesson again: that adds what is missing.")
        return vars(self.module)[name]

    def change(self, name: str, *arguments: Any) -> tuple[Any, Any]:
        function, copies = self.value(name), pickle.loads(pickle.dumps(arguments))
        try:
            return self.run(lambda: _listed(function(*copies))), copies
        except Mistake as mistake:
            mistake.why += printable(f"\nThe call was {name}({', '.join(map(reprlib.repr, arguments))}).")
            raise

    def bot(self, name: str, briefing: Briefing) -> Bot:
        kind = self.value(name)
        random.seed(briefing.seed)
        return _Guarded(self, self.run(lambda: kind(briefing)))

    def run(self, work: Callable[[], Any]) -> Any:
        """Whatever goes wrong becomes a Mistake at the learner's own line."""
        self._steps, self._began = 0, time.monotonic()
        streams, prints = (sys.stdout, sys.stderr), _Prints()
        sys.stdout = sys.stderr = prints
        try:
            return work()
        except (Exception, SystemExit, _Looping) as error:
            raise self._mistake(error) from None
        finally:
            sys.stdout, sys.stderr = streams
            self.printed = prints.text

    def _step(self) -> bool:
        self._steps += 1
        if self._steps % STEPS_AT_ONCE == 0 and time.monotonic() > self._began + MAX_SECONDS:
            self._steps = MAX_STEPS
        if self._steps >= MAX_STEPS:
            raise _Looping
        return True

    def _mistake(self, error: BaseException) -> Mistake:
        frames = traceback.walk_tb(error.__traceback__)
        own = [(frame.f_code.co_name, line) for frame, line in frames if frame.f_code.co_filename == FILE]
        name, line = own[-1] if own else ("", None)
        if isinstance(error, _Looping):
            mistake = self._at(
                self._loop_around([line for _, line in own]) or line,
                f"this did not end, so it was stopped. It loops forever, or needs over {MAX_STEPS:,} steps.",
            )
            mistake.has_looped = True
            return mistake
        if isinstance(error, RecursionError) and own:
            name, line = Counter(own).most_common(1)[0][0]
            return self._at(line, f"{name} calls itself without end.")
        if isinstance(error, NotImplementedError) and own:
            return self._at(line, f"{name} is not written yet. Put your code in place of this line.")
        mistake = self._at(line, f"{type(error).__name__}: {str(error)[:300]}")
        # The line that raised is often in a given function, and the mistake in the line that called it.
        if callers := [each for _, each in own if each != line]:
            mistake.why += "\n" + self._at(callers[-1], "it was called from here.").why
        for words, cause in USUAL_CAUSES.items():
            if words in str(error):
                mistake.why += f"\n{cause}"
        return mistake

    def _loop_around(self, lines: list[int]) -> int | None:
        """A `while` is likelier to be endless than the `for` inside it, where the last step may fall."""
        for line in lines:
            if around := [
                loop.lineno for loop in self.loops if loop.lineno <= line <= (loop.end_lineno or 0)
            ]:
                return max(around)
        return None

    def _at(self, line: int | None, cause: str) -> Mistake:
        if line is None or not 0 < line <= len(self.lines):
            return Mistake(printable(cause))
        return Mistake(
            printable(f"Line {line}: {cause}\n    {self.lines[line - 1].strip()[:200]}"), line=line
        )


class _Guarded(Bot):
    def __init__(self, code: PythonCode, bot: Bot) -> None:
        self.code, self.bot = code, bot

    def act(self, percept: Any) -> Any:
        return self.code.run(lambda: self.bot.act(percept))


def _listed(result: Any) -> Any:
    """A generator is as good an answer as a list."""
    return list(result) if isinstance(result, Iterator) else result


def _no_input(prompt: object = "") -> str:
    raise RuntimeError("a check cannot type an answer, so take input() out")
