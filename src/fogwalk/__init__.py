"""A lab for agents that explore a grid they cannot see.

The names in `__all__`, here and in `fogwalk.wumpus`, `fogwalk.maze` and `fogwalk.rl`, are public and will
keep working. Everything else may change.
"""

from typing import TYPE_CHECKING

from fogwalk.core.lazy import found_in

if TYPE_CHECKING:
    from fogwalk.api import Games, audit, play, play_many, read_records, read_world, review, save_records
    from fogwalk.core.bot import Bot
    from fogwalk.core.errors import InputError
    from fogwalk.core.files.text import Source
    from fogwalk.core.game import Briefing, Game, Outcome, Result, Rules
    from fogwalk.core.grid import Heading, Size
    from fogwalk.core.record import Record
    from fogwalk.core.scene import Notes, Piece, Scene

__all__ = [
    "Bot",
    "Briefing",
    "Game",
    "Games",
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
    "audit",
    "play",
    "play_many",
    "read_records",
    "read_world",
    "review",
    "save_records",
]
__getattr__ = found_in(__name__, __all__, "core.bot", "core.game", "core.scene", "core.record", "api")


def __dir__() -> list[str]:
    return __all__
