"""What an isolated bot is allowed."""

from dataclasses import dataclass

from fogwalk.core.errors import InputError

FLAG_NAMES = {  # as commands and assignment files name the limits
    "move_time": "move_seconds",
    "game_time": "game_seconds",
    "memory": "memory_mb",
    "processes": "processes",
    "tries": "tries",
}
_RANGES = {
    "move_seconds": ("the time for a move, in seconds,", 0.01, 86_400),
    "game_seconds": ("the time for a game, in seconds,", 0.01, 86_400),
    "memory_mb": ("the memory, in MB,", 32, 2**20),
    "processes": ("the number of processes", 1, 4096),
    "tries": ("the number of tries", 1, 10_000),
}


@dataclass(frozen=True)
class Limits:
    move_seconds: float = 2
    game_seconds: float = 10
    memory_mb: int = 512
    processes: int = 32
    tries: int = 1  # games in a row on one world, for which a WSU agent is kept
    withhold: bool = False  # whether fogwalk's own bots and reasoning are kept from it

    def __post_init__(self) -> None:
        for field, (meaning, low, high) in _RANGES.items():
            if not low <= (value := getattr(self, field)) <= high:
                raise InputError(f"{meaning} must be from {low:,} to {high:,}, not {value:g}")
