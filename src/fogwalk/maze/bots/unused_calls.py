"""Catching a forgotten `yield from`. Without it, a call to a generator does nothing and says nothing."""

import inspect
import linecache
from collections.abc import Callable, Generator
from functools import wraps
from typing import Any

from fogwalk.core.bot import BotFault


class Calls:
    """What one bot has called lately."""

    def __init__(self) -> None:
        self.count = 0
        self.forgotten: BotFault | None = None

    def check(self) -> None:
        if self.forgotten:
            raise self.forgotten


def checked(method: Callable[..., Any], gives_an_answer: bool) -> Callable[..., Any]:
    """A generator method of a bot, which now notices when a call to it is thrown away."""

    @wraps(method)
    def call(bot: Any, *arguments: Any, **named: Any) -> Call:
        calls = vars(bot).setdefault("_fogwalk_calls", Calls())
        calls.check()
        return Call(method(bot, *arguments, **named), calls, method.__name__, gives_an_answer)

    return call


def check_calls(bot: object) -> None:
    """Raise the bot's fault, if it has thrown a call away."""
    if calls := getattr(bot, "_fogwalk_calls", None):
        calls.check()


class Call(Generator[Any, Any, Any]):
    """It behaves as the generator that it holds."""

    def __init__(self, generator: Any, calls: Calls, name: str, gives_an_answer: bool) -> None:
        self._generator, self._calls, self._name = generator, calls, name
        self._gives_an_answer, self._is_used = gives_an_answer, False
        calls.count += 1
        self._number, self._place = calls.count, _callers_place(3)

    def __iter__(self) -> Any:
        self._is_used = True
        return self._generator

    def send(self, value: Any) -> Any:
        return iter(self).send(value)

    def throw(self, *error: Any) -> Any:
        return iter(self).throw(*error)

    def __bool__(self) -> bool:
        if self._gives_an_answer and not self._is_used:
            raise self.fault()
        return True

    def __del__(self) -> None:
        # A bot may keep a call and then change its mind. Only one that is dropped on its own line is a slip.
        is_latest = self._number == self._calls.count
        if not self._is_used and is_latest and _callers_place(2) == self._place:
            self._calls.forgotten = self.fault()  # an exception raised here would be ignored

    def fault(self) -> BotFault:
        file, line = self._place
        advice = (
            f'{self._name}() does nothing without "yield from". Write: (yield from self.{self._name}(...))'
        )
        code = linecache.getline(file, line).strip()[:200]
        return BotFault("crashed", f"{file}, line {line}: {advice}\n    {code}".rstrip())


def _callers_place(depth: int) -> tuple[str, int]:
    frame = inspect.currentframe()
    for _ in range(depth):
        frame = frame and frame.f_back
    return (frame.f_code.co_filename, frame.f_lineno) if frame else ("", 0)
