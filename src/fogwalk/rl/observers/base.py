"""From a briefing and percepts to observations. An observer knows what a bot knows, and never the world."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from string import ascii_letters, digits, punctuation
from typing import Any, NamedTuple

from gymnasium import spaces

from fogwalk.core.game import Briefing
from fogwalk.core.grid import Size


class Observer(ABC):
    """Follows one game. `frame` is the size of a map, which is the same in every episode."""

    def __init__(self, briefing: Briefing, frame: Size) -> None:
        self.briefing, self.frame = briefing, frame

    @classmethod
    @abstractmethod
    def space(cls, frame: Size) -> spaces.Space[Any]: ...

    @abstractmethod
    def observe(self, action: str | None, percept: Any) -> Any:
        """A new observation, sharing no memory with the last. There is no action before the first percept."""


class Narrator(Observer):
    """Plain English: the rules to begin with, then a line or two for each action."""

    @classmethod
    def space(cls, frame: Size) -> spaces.Text:
        return spaces.Text(2000, charset=ascii_letters + digits + punctuation + " \n")

    def observe(self, action: str | None, percept: Any) -> str:
        if action is not None:
            return self.report(action, percept)
        return f"{self.introduction()}\nActions: {', '.join(self.actions)}.\n{self.report(action, percept)}"

    @property
    def actions(self) -> Sequence[str]:
        return self.briefing.rules.actions

    @abstractmethod
    def introduction(self) -> str: ...

    @abstractmethod
    def report(self, action: str | None, percept: Any) -> str: ...


class Senses(NamedTuple):
    """A rule set's observers, and the actions that it offers a learner."""

    percepts: type[Observer]
    map: type[Observer]
    text: type[Observer]
    actions: Callable[[Any], tuple[str, ...]] = lambda rules: tuple(rules.actions)
