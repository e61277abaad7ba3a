"""Bots, and the ways in which they fail."""

import sysconfig
import traceback
from bdb import BdbQuit
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from fogwalk.core.errors import DISK_FULL, MachineError
from fogwalk.core.game import Briefing, Result
from fogwalk.core.scene import Notes


class Bot:
    """Percept in, action out. A new one is made for each game."""

    def __init__(self, briefing: Briefing) -> None:
        self.briefing = briefing

    @cached_property
    def random(self) -> Random:
        """Dice that fall the same way whenever this game is played again."""
        return Random(self.briefing.seed)

    def act(self, percept: Any) -> str:
        raise NotImplementedError("a bot needs a method act(self, percept) that returns an action")

    def notes(self) -> Notes:
        """What the bot knew and planned when it chose its latest action. Only viewers ask."""
        return Notes()

    def finish(self, result: Result) -> None:
        """Called once, when the game is over."""


class RandomBot(Bot):
    """Any action at all: the baseline that every other bot should beat."""

    def act(self, percept: Any) -> str:
        return self.random.choice(self.briefing.rules.actions)


class Entrant(NamedTuple):
    """A bot's name, and how to make one for a game."""

    name: str
    make: Callable[[Briefing], Bot]


class BotFault(Exception):
    """A bot failed in a way that has a name, such as "timed out". It costs that game only."""

    def __init__(self, name: str, detail: str = "") -> None:
        super().__init__(name, detail)
        self.name, self.detail = name, detail


def raise_unless_bots_fault(error: BaseException) -> None:
    """Raise what came out of a bot's code but must not be scored: a failed machine, or a debugger's quit."""
    if isinstance(error, MachineError | BdbQuit):
        raise error
    if isinstance(error, OSError) and error.errno in DISK_FULL:
        raise MachineError(f"the disk is full: {own_line(error)}") from None
    if isinstance(error, SystemExit):  # from Python 3.14 on, this is how the debugger quits
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "pdb":
            raise BdbQuit from None


def own_frame(error: BaseException) -> traceback.FrameSummary | None:
    """The last place in the bot's own code, not in fogwalk or a library, that an exception came through."""
    not_own = (
        str(Path(__file__).parents[1]),
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("purelib"),
        "<",
    )
    frames = traceback.extract_tb(error.__traceback__)
    return next((frame for frame in frames[::-1] if not frame.filename.startswith(not_own)), None)


def own_line(error: BaseException) -> str:
    """An exception in a line or two that point at the bot's own code."""
    if isinstance(error, SyntaxError):
        place, code, cause = f"{error.filename}, line {error.lineno}", error.text, error.msg
    elif frame := own_frame(error):
        place, code, cause = f"{frame.filename}, line {frame.lineno}", frame.line, str(error)[:500]
    else:
        return f"{type(error).__name__}: {str(error)[:500]}"
    return f"{place}: {type(error).__name__}: {cause}" + (f"\n    {code.strip()[:200]}" if code else "")
