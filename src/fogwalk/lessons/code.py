"""A learner's code as a check sees it, and the mistakes that a check finds in it."""

from abc import ABC, abstractmethod
from typing import Any

from fogwalk.core.bot import Bot, BotFault
from fogwalk.core.game import Briefing
from fogwalk.core.scene import Scene


class Mistake(BotFault):
    """The learner's code is wrong. A check raises this to end."""

    has_looped = False  # the code was stopped, which takes a while each time

    def __init__(self, why: str, picture: Scene | None = None, line: int | None = None) -> None:
        super().__init__("crashed", why)
        self.why, self.picture, self.line = why, picture, line


class Code(ABC):
    """It may run in another process, so only plain values go in and come out. Any call may raise Mistake."""

    printed = ""  # by the latest call

    @abstractmethod
    def value(self, name: str) -> Any:
        """A constant of the file."""

    @abstractmethod
    def change(self, name: str, *arguments: Any) -> tuple[Any, Any]:
        """Call a function with copies of the arguments. Gives its result, and the arguments afterwards."""

    @abstractmethod
    def bot(self, name: str, briefing: Briefing) -> Bot:
        """A bot of the class with this name, for one game."""

    def call(self, name: str, *arguments: Any) -> Any:
        """The result of a function that must leave its arguments as they are."""
        result, after = self.change(name, *arguments)
        if tuple(after) != arguments:
            raise Mistake(
                f"{name} changed a list, set or dict that it was given, and the caller still needs that."
                " Make a copy, and change the copy."
            )
        if result is None:
            raise Mistake(f"{name} returned None. Does every path through it end with a return?")
        return result
