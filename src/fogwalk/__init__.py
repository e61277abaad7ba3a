"""A lab for agents that explore a grid they cannot see.

The names in `__all__`, here and in `fogwalk.maze` and `fogwalk.rl`, are public and will keep working.
Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fogwalk.api import play, read_records, read_world
    from fogwalk.core.bot import Bot
    from fogwalk.core.errors import InputError
    from fogwalk.core.game import Briefing, Game, Outcome, Result, Rules
    from fogwalk.core.grid import Heading, Size
    from fogwalk.core.record import Record
    from fogwalk.core.scene import Notes, Piece, Scene
    from fogwalk.core.text import Source

__all__ = [
    "Bot",
    "Briefing",
    "Game",
    "Heading",
    "InputError",
    "Notes",
    "Outcome",
    "Piece",
    "Record",
    "Result",
    "Rules",
    "Scene",
    "Size",
    "Source",
    "play",
    "read_records",
    "read_world",
]
_HOMES = ("core.bot", "core.game", "core.scene", "core.record", "api")


def __getattr__(name: str) -> Any:
    """Import on first use, so that `fogwalk --help` loads none of it."""
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := import_module(f"fogwalk.{home}"), name):
            return getattr(module, name)
    raise AttributeError(f"module 'fogwalk' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
