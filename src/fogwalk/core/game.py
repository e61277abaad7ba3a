"""Rules and Game: what a game must provide for every command to work with it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, wraps
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from fogwalk.core.analysis import Debrief, analysis_of
from fogwalk.core.errors import IllegalAction, InputError, unknown
from fogwalk.core.files.text import Source
from fogwalk.core.grid import Cell, Heading, Size
from fogwalk.core.scene import Notes, Scene

if TYPE_CHECKING:
    from fogwalk.core.record import Record

World = TypeVar("World")


class Outcome(StrEnum):
    WON = "won"
    LEFT = "left"
    LOST = "lost"
    DRAW = "draw"
    DIED = "died"
    EXHAUSTED = "exhausted"
    FAULT = "fault"
    UNFINISHED = "unfinished"


class Result(NamedTuple):
    outcome: Outcome
    score: float
    steps: int
    extras: Mapping[str, float] = {}  # figures of one game family, such as a maze's energy


@dataclass(frozen=True)
class Briefing:
    """All that a bot is told before a game."""

    rules: Rules[Any]
    size: Size | None  # None where the rules hide it
    start: Cell
    heading: Heading | None = None
    goal: frozenset[Cell] = field(default_factory=frozenset)
    seed: int = 0  # for the bot's own dice; it is not the world's seed

    def label(self, cell: Cell) -> Cell:
        """A cell as pictures and messages name it. In Python, (0, 0) is always the bottom left."""
        return self.rules.label(cell, self.size or Size(0, 0))

    def cell(self, label: Cell) -> Cell:
        """The cell that pictures and messages name so: the opposite of `label`."""
        origin = self.label((0, 0))
        x, y = (  # how far the label lies from the origin's, along each of the board's two axes
            sum((label[i] - origin[i]) * (unit[i] - origin[i]) for i in (0, 1))
            for unit in (self.label((1, 0)), self.label((0, 1)))
        )
        return x, y


@dataclass(frozen=True)
class Rules(ABC, Generic[World]):
    """A rule set with its options: it makes, reads and writes worlds, and starts games on them."""

    name: str
    size: Size | None = field(  # None for the rule set's usual size
        default=None, metadata={"help": "The size of generated worlds.", "metavar": "WxH"}
    )

    OPTIONS: ClassVar[tuple[str, ...]] = ()  # fields that a user may set; bots and records keep them
    GENERATOR_OPTIONS: ClassVar[tuple[str, ...]] = ("size",)  # the same, but kept from bots
    FORMATS: ClassVar[tuple[str, ...]] = ("fogwalk",)
    SUFFIXES: ClassVar[Mapping[str, str]] = {}  # for the formats whose files do not end in .txt
    KEYS: ClassVar[Mapping[str, str]] = {}  # a key (a letter, "up", "space" and so on) to its action
    THEME: ClassVar[str] = "cave"  # the artwork: cave, robot, office, maze or mouse
    FAMILY: ClassVar[str] = ""  # wumpus or maze for the built-in games; the site has more to show for those
    LEGEND: ClassVar[Mapping[str, str]] = {}  # a mark on the board to what it tells the player
    MAX_PLAYERS: ClassVar[int] = 1
    MAX_SIDE: ClassVar[int] = 64
    LOWER_IS_BETTER: ClassVar[bool] = False
    _ANALYSIS: ClassVar[str] = "fogwalk.core.analysis:Analysis"  # the class that gives hints and reviews

    @property
    @abstractmethod
    def actions(self) -> Sequence[str]: ...

    @abstractmethod
    def generate(self, random: Random) -> World: ...

    @abstractmethod
    def read(self, source: Source) -> list[World]:
        """The one or more worlds in a file."""

    @abstractmethod
    def write(self, world: World, format: str = "fogwalk") -> str | bytes:
        """The world as a file in one of FORMATS. The format `fogwalk` is text."""

    def write_beside(self, world: World, format: str, name: str) -> dict[str, str]:
        """Other files, by name, that a format keeps next to the file called `name`."""
        return {}

    @abstractmethod
    def start(self, world: World, players: int = 1) -> Game: ...

    def describe(self, world: World) -> dict[str, Any]:
        """The world as JSON, equal for equal worlds."""
        return {"world": self.write(world)}

    def obstacle(self, world: World) -> str | None:
        """Why nobody can win this world, if that is so."""
        return None

    def label(self, cell: Cell, size: Size) -> Cell:
        """The cell's coordinates as the players of these rules count them."""
        return cell

    def generate_no_guess(self, random: Random, difficulty: str | None = None) -> tuple[World, str]:
        """A world that reasoning alone wins, and its difficulty."""
        return analysis_of(self).no_guess_world(self, random, difficulty)

    def smaller(self, world: World) -> Iterable[World]:
        """Worlds one step simpler than this one, boldest first, for shrinking a bot's failure."""
        return analysis_of(self).smaller(self, world)

    def hint(self, record: Record, seat: int = 0) -> Notes:
        """Help for a person in an unfinished game, from that seat's percepts alone."""
        return analysis_of(self).hint(record, seat)

    def adjusted_score(self, record: Record) -> float | None:
        """The score with the luck taken out, where the game can tell."""
        return analysis_of(self).adjusted_score(record)

    def debrief(self, record: Record) -> Debrief | None:
        """Where a finished game's points went, to show below its picture."""
        return analysis_of(self).debrief(record)

    @property
    def about(self) -> str:
        """The aim of the game, in a sentence or two for a new player."""
        return ""

    @property
    def definition(self) -> dict[str, Any] | None:
        """For rules that came from a file: all of them, as the JSON that a record keeps."""
        return None

    @property
    def argument(self) -> str:
        """What `--rules` takes to get these rules."""
        return self.name

    @property
    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.OPTIONS}

    def with_options(self, /, **options: Any) -> Self:
        """These rules with some options set. None leaves an option as it is."""
        chosen = {name: value for name, value in options.items() if value is not None}
        for name in chosen:
            if name not in (known := self.GENERATOR_OPTIONS + self.OPTIONS):
                raise InputError(unknown(f"{self.name} option", name, known))
        if "size" in chosen:
            chosen["size"] = parse_size(chosen["size"], self.MAX_SIDE)
        return replace(self, **chosen) if chosen else self

    def check_players(self, count: int) -> None:
        if count > self.MAX_PLAYERS:
            raise InputError(f"{self.name} is a game for one player, so there can be no rival")

    def as_told(self) -> Self:
        """These rules as a bot may know them: the generator's options are back at their defaults."""
        return self._told

    @cached_property
    def _told(self) -> Self:
        told = self
        for name in self.GENERATOR_OPTIONS:
            if getattr(self, name) != (default := getattr(type(self), name)):
                told = replace(told, **{name: default})
        return told


def parse_size(size: object, max_side: int) -> Size:
    """A size from "5x4", "5" or (5, 4)."""
    text = "x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)
    sides = [side.strip() for side in text.lower().replace("×", "x").split("x")]
    if len(sides) > 2 or not all(side.isascii() and side.isdigit() and len(side) < 10 for side in sides):
        raise InputError(f'a size is a width and a height, like 5x4, not "{text[:40]}"')
    width, height = int(sides[0]), int(sides[-1])
    if width * height < 2:
        raise InputError(f"a board has two cells or more, so it cannot be {width}x{height}")
    if max(width, height) > max_side:
        raise InputError(f"a board has two cells or more and sides of at most {max_side}, not {text}")
    return Size(width, height)


class Game(ABC):
    """A world under a rule set. Seat 0 is the bot's; a rival, where there is one, has seat 1."""

    rules: Rules[Any]
    percept: Any  # a NamedTuple: what the player whose turn it is senses now
    seat: int = 0  # whose turn it is
    steps: int = 0
    score: float = 0
    outcome: Outcome | None = None  # seat 0's, once the game is over for everyone

    def __init_subclass__(cls, checks_the_end: bool = False, **options: Any) -> None:
        """Every game, a plug-in's too, refuses actions after its end. To check for itself is quicker."""
        super().__init_subclass__(**options)
        if "step" in vars(cls) and not checks_the_end:
            cls.step = _refused_after_the_end(cls.step)  # type: ignore[method-assign, assignment]

    @abstractmethod
    def briefing(self, seat: int = 0) -> Briefing: ...

    @abstractmethod
    def step(self, action: str) -> None:
        """Carry out one action, or raise `self.illegal(action)` and change nothing."""

    @abstractmethod
    def forfeit(self) -> None:
        """The player whose turn it is has faulted: score it as dying here, or as never reaching the goal."""

    @abstractmethod
    def scene(self, seat: int | None = None) -> Scene:
        """The whole truth or, given a seat, no more than that player has sensed."""

    def result(self, seat: int = 0) -> Result:
        return Result(self.outcome or Outcome.UNFINISHED, self.score, self.steps)

    def illegal(self, action: object) -> IllegalAction:
        return IllegalAction(unknown("action", action, self.rules.actions))


def already_over(outcome: Outcome) -> IllegalAction:
    return IllegalAction(f"the game is over ({outcome}), so it takes no more actions")


def _refused_after_the_end(step: Callable[[Any, str], None]) -> Callable[[Game, str], None]:
    @wraps(step)
    def checked_step(self: Game, action: str) -> None:
        if self.outcome is not None:
            raise already_over(self.outcome)
        return step(self, action)

    return checked_step
