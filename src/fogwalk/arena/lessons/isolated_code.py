"""A learner's code in a process of its own. Each order gets one line in answer, which is a Python literal."""

import ast
from abc import abstractmethod
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from fogwalk.arena.isolation import Confined, Limits, Prints, Program
from fogwalk.core.bot import BotFault
from fogwalk.lessons.code import Code, Mistake

STARTING_SECONDS = 20


class IsolatedCode(Code):
    def __init__(self, source: str, folder: Path, limits: Limits, hidden: Sequence[Path]) -> None:
        self.source, self.folder, self.limits, self.hidden = source, folder, limits, hidden
        self.process: Confined | None = None

    @abstractmethod
    def program(self) -> Program: ...

    @abstractmethod
    def mistake(self, why: str, line: int) -> Mistake:
        """From what the host reports. The line is 0 if it has none."""

    def ask(self, order: bytes) -> Any:
        """The host answers (value, printed), or (why, line, has looped, printed) for a mistake."""
        if self.process is None:
            self.process = Confined(self.program(), self.limits, self.hidden, Prints())
            self.process.watch.grace = STARTING_SECONDS
            self._exchange(self.process, b"")
            self.process.watch.grace = 0
        return self._exchange(self.process, order)

    def _exchange(self, process: Confined, order: bytes) -> Any:
        process.watch.game += 1
        process.watch.move += 1
        process.watch.waiting = True
        try:
            process.send(order)
            answer = ast.literal_eval(process.receive())
        except BotFault as fault:
            raise self._stopped(Mistake(f"Your code was stopped ({fault.name}): {fault.detail}")) from None
        except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
            answer = None
        finally:
            process.watch.waiting = False
        match answer:
            case (value, str(printed)):
                self.printed = printed
                return value
            case (str(why), int(line), bool(has_looped), str(printed)):
                self.printed = printed
                raise self._stopped(self.mistake(why, line)) if has_looped else self.mistake(why, line)
        raise self._stopped(Mistake("Your code gave an answer that is too large, or cannot be read."))

    def _stopped(self, mistake: Mistake) -> Mistake:
        self.close()
        mistake.has_looped = True
        return mistake

    def close(self) -> None:
        if self.process:
            self.process.close()
            self.process = None
