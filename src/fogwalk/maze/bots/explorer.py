"""A maze bot written as one loop, like an AMazeBot brain, with a map that keeps itself."""

from collections.abc import Generator, Iterator
from inspect import getattr_static, isfunction, isgeneratorfunction
from types import GeneratorType
from typing import Any

from fogwalk.core.bot import Bot
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Briefing
from fogwalk.core.grid import HEADINGS, Heading
from fogwalk.core.scene import Notes
from fogwalk.maze.bots.unused_calls import Call, check_calls, checked
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.base import STOP, MazeRules
from fogwalk.maze.rules.tiles import OPEN, UNKNOWN

_HEADINGS: dict[str, Heading] = {heading: heading for heading in HEADINGS}


def _named(heading: str) -> Heading:
    """A heading may be given as its plain name."""
    if heading not in _HEADINGS:
        raise InputError(unknown("heading", heading, HEADINGS))
    return _HEADINGS[heading]


class Explorer(Bot):
    """Write `explore` as a generator of actions. After each, `map` and `percept` are up to date."""

    percept: Any

    def __init_subclass__(cls, **options: Any) -> None:
        """In a user's bot, a forgotten `yield from` is caught: before look, move and its own generators."""
        super().__init_subclass__(**options)
        if cls.__module__.startswith("fogwalk."):
            return
        for name in dir(cls):
            method = getattr_static(cls, name, None)
            if isfunction(method) and isgeneratorfunction(method) and name != "explore" and name[:2] != "__":
                setattr(cls, name, checked(method, gives_an_answer=name in ("look", "move")))

    def __init__(self, briefing: Briefing) -> None:
        super().__init__(briefing)
        if not isinstance(briefing.rules, MazeRules):
            raise InputError(f"an Explorer plays mazes, not {briefing.rules.name}")
        self.rules = briefing.rules
        self.map = Map(briefing)
        self._action: str | None = None
        self._actions: Iterator[str] | None = None

    def explore(self) -> Iterator[str]:
        """The bot's actions. When they run out, it stops."""
        raise NotImplementedError

    def look(self, heading: str) -> Generator[str, None, bool]:
        """Whether the way is open. It asks the map first, and so never pays to learn what it knows."""
        way = _named(heading)
        state = self.map.toward(way)
        if state is UNKNOWN:
            yield from self.rules.look(self.map.heading, way)
            state = self.map.toward(way)
        return state is OPEN

    def move(self, heading: str) -> Generator[str, None, bool]:
        """Go one cell, turning first where the rules need it; whether the bot got there."""
        before = self.map.tile
        yield from self.rules.go(self.map.heading, _named(heading))
        return self.map.tile != before

    def act(self, percept: Any) -> str:
        self.percept = percept
        self.rules.observe(self.map, self._action, percept)
        if self._actions is None:
            if not isgeneratorfunction(self.explore):  # calling it might never return
                raise TypeError(
                    "an Explorer needs a method explore(self) that yields actions, "
                    "as in: yield from self.move(heading)"
                )
            self._actions = self.explore()
        self._action = next(self._actions, STOP)
        if type(self._action) is Call:
            raise self._action.fault()
        check_calls(self)
        if type(self._action) is GeneratorType:
            raise TypeError('look and move need "yield from", not "yield"')
        return self._action

    def notes(self) -> Notes:
        return self.map.notes()
