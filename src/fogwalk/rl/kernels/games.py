"""One thread's share of a batch: games as records of an array, and the order in which kernels visit them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fogwalk.core.grid import Size
from fogwalk.rl.kernels.dice import Packed, below, lean
from fogwalk.rl.task import Task

Array = NDArray[Any]
PackedWorlds = tuple[Array, Array]  # a record of facts for each world, and its grid with a border of one cell

WAIT = -1  # in place of an action, during a reset
NO_LIMIT = 2**62
PLAYING, TERMINATED, TRUNCATED = range(3)
DX, DY = np.array([0, 1, 0, -1]), np.array([1, 0, -1, 0])  # north, east, south, west


def game_record(**fields: str) -> np.dtype[Any]:
    """A game is `due` when it is to start again; `world` is its row in the worlds.

    Indexes are unsigned, which spares numba its check for negative ones.
    """
    common = {"dice": "u8", "steps": "i8", "world": "u4", "x": "u2", "y": "u2", "ending": "i1", "due": "?"}
    return np.dtype(list((common | fields).items()), align=True)


class Step(NamedTuple):
    observations: Array
    rewards: Array
    terminated: Array
    truncated: Array

    def part(self, share: slice) -> "Step":
        return Step(*(array[share] for array in self))


class Batch(ABC):
    """Given worlds are shared and never written. A generated world lies in the row of its own game."""

    GAME: ClassVar[np.dtype[Any]]
    WORLD: ClassVar[np.dtype[Any]]

    def __init__(self, task: Task, given: PackedWorlds | None, count: int, limit: int) -> None:
        self.rules: Any = task.rules
        self.generates = given is None
        self.worlds, self.grids = given or self.blank(count, task.largest)
        self.games = np.zeros(count, self.GAME)
        self.games["world"] = np.arange(count) * self.generates
        self.maps: Array | None = None
        if task.observation == "map":
            self.maps = np.zeros((count, *task.space.shape), task.space.dtype)
            self.percepts = np.zeros((count, *task.percepts.shape), task.percepts.dtype)

    @classmethod
    def unplayed(cls, rules: Any) -> list[str]:
        """The settings of these rules that the kernel cannot follow."""
        return []

    @classmethod
    def blank(cls, count: int, size: Size) -> PackedWorlds:
        return np.zeros(count, cls.WORLD), np.zeros((count, size.height + 2, size.width + 2), np.uint8)

    @classmethod
    def bytes_each(cls, task: Task) -> int:
        return 100 + (0 if task.given else (task.largest.width + 2) * (task.largest.height + 2))

    def restart(self, chosen: Array, dice: Array | None) -> None:
        """Mark the games that the next `advance` starts again, if all it is given is WAIT."""
        self.games["due"] = chosen
        if dice is not None:
            np.copyto(self.games["dice"], dice, where=chosen)

    def any_over(self) -> bool:
        return bool(self.games["ending"].any())

    def advance(self, actions: Array, step: Step) -> None:
        """A game that is due starts again, and ignores its action."""
        if self.generates:
            self.generate()
        else:
            _pick_worlds(self.games, len(self.worlds))
        if self.maps is None:
            self.play(actions, step)
        else:
            self.play(actions, step._replace(observations=self.percepts))
            self.remember(actions, self.maps)
            step.observations[:] = self.maps

    @classmethod
    @abstractmethod
    def pack(cls, worlds: Sequence[Any], size: Size) -> PackedWorlds: ...

    @abstractmethod
    def generate(self) -> None:
        """Make a new world for each game that is due."""

    @abstractmethod
    def play(self, actions: Array, step: Step) -> None:
        """Fill in the percepts, rewards, terminations and truncations."""

    @abstractmethod
    def remember(self, actions: Array, maps: Array) -> None:
        """Bring the maps up to date with the percepts."""


@lean
def report(game: Packed, reward: float, step: Step, row: int) -> None:
    """Fill in how a game's action went. A game that is over is due to start again."""
    ending = game.ending
    step.rewards[row], game.due = reward, ending != PLAYING
    step.terminated[row], step.truncated[row] = ending == TERMINATED, ending == TRUNCATED


@lean
def _pick_worlds(games: Packed, count: int) -> None:
    for game in games:
        if game.due:
            game.world = below(game, count)
