"""From a briefing and percepts to observations. An observer knows what a bot knows, and never the world."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cached_property
from string import ascii_letters, digits, punctuation
from typing import Any, ClassVar, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import create_shared_memory
from numpy.typing import NDArray

from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Size


class Observer(ABC):
    """Follows one game. `frame` is the size of a map, which is the same in every episode."""

    def __init__(self, briefing: Briefing, frame: Size) -> None:
        self.briefing, self.frame = briefing, frame

    @classmethod
    @abstractmethod
    def space(cls, rules: Any, frame: Size) -> spaces.Space[Any]: ...

    @abstractmethod
    def observe(self, action: str | None, percept: Any) -> Any:
        """A new observation, sharing no memory with the last. There is no action before the first percept."""


class Planes(Observer):
    """Keeps an array, indexed `[plane, y, x]`, whose first planes have names."""

    PLANES: tuple[str, ...]
    planes: NDArray[Any]

    @cached_property
    def plane(self) -> dict[str, NDArray[Any]]:
        return dict(zip(self.PLANES, self.planes, strict=False))

    def __getstate__(self) -> dict[str, Any]:
        """Copied views would be cut off from `planes`, so a copy makes its own."""
        return {name: value for name, value in vars(self).items() if name != "plane"}


class Words(str):
    """PettingZoo expects every observation to have the dtype of its space."""

    dtype = np.dtype(str)


class Prose(spaces.Text):
    """Text that stays out of shared memory, where `AsyncVectorEnv` would read it once and never again."""


def prose(longest: int) -> Prose:
    return Prose(longest, charset=ascii_letters + digits + punctuation + " \n")


@create_shared_memory.register(Prose)
def _refuse_shared_memory(*arguments: Any, **options: Any) -> None:
    raise InputError('text observations in other processes need vector_kwargs={"shared_memory": False}')


class Narrator(Observer):
    """Plain English: the rules to begin with, then a line or two for each action."""

    LONGEST: ClassVar = 2000  # characters

    @classmethod
    def space(cls, rules: Any, frame: Size) -> spaces.Text:
        return prose(cls.LONGEST)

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
