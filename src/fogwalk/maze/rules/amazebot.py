"""Mohawk College's AMazeBot contest under its 2016 rules: reach the goal room with the most energy left."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import ClassVar, NamedTuple

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.game import Outcome, Result
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.maze.rules.base import STOP, MazeGame, MazeRules
from fogwalk.maze.rules.costs import Costs, Motion
from fogwalk.maze.rules.families import FAMILIES, draw_maze
from fogwalk.maze.rules.seen import Seen
from fogwalk.maze.rules.tiles import OPEN, WALL
from fogwalk.maze.rules.world import Maze

BUMP = 12  # the whole price of a move into a wall
MAX_BATTERY = 10**12

# Each action's way, in eighths of a turn from north.
_MOVES = {str(heading): 2 * turns for turns, heading in enumerate(HEADINGS)}
_LOOKS = {f"look {heading}": way for heading, way in _MOVES.items()}
_GO = {heading: (str(heading),) for heading in HEADINGS}
_LOOK = {heading: (f"look {heading}",) for heading in HEADINGS}


class Percept(NamedTuple):
    """The energy left, and the answer to the last action."""

    energy: int
    ok: bool | None = None  # a move or look met floor; a sprint met no wall; the recharger was picked up
    count: int | None = None  # type: ignore[assignment]  # cells of a far look, a sprint or a scan
    position: Cell | None = None
    heading: Heading | None = None


@dataclass(frozen=True)
class AmazebotRules(MazeRules):
    battery: int = field(default=10_000, metadata={"help": "The energy at the start.", "site_max": 100_000})
    family: str | None = field(  # None draws a family for each maze
        default=None,
        metadata={"help": "Generate mazes of one family.", "choices": "fogwalk.maze.rules.families:FAMILIES"},
    )

    OPTIONS = ("battery",)
    GENERATOR_OPTIONS = ("size", "family")
    HAS_HEADING = False
    USUAL_SIZE: ClassVar = Size(29, 29)
    ROOM: ClassVar = 3  # the side of a generated goal room
    PRICES: ClassVar[Mapping[str, int]] = (
        dict.fromkeys(_MOVES, 8) | dict.fromkeys(_LOOKS, 4) | {"position": 1, STOP: 0}
    )
    KEYS: ClassVar[Mapping[str, str]] = {
        **dict(zip(("up", "right", "down", "left"), _MOVES, strict=True)),
        **dict(zip("wdsa", _LOOKS, strict=True)),
        "x": STOP,
    }

    def __post_init__(self) -> None:
        if type(self.battery) is not int or not 1 <= self.battery <= MAX_BATTERY:
            raise InputError(f"the battery holds from 1 to {MAX_BATTERY:,}, not {quote(self.battery)}")
        if self.family is not None and self.family not in list(FAMILIES):
            raise InputError(unknown("family", self.family, FAMILIES))

    @property
    def about(self) -> str:
        return "Reach the green room with all the battery you can. Looking is cheaper than a bump."

    @property
    def actions(self) -> tuple[str, ...]:
        return tuple(self.PRICES)

    @property
    def costs(self) -> Costs:
        return Costs(tuple(Motion(action, self.PRICES[action], way) for action, way in _MOVES.items()))

    def generate(self, random: Random) -> Maze:
        return draw_maze(random, self.size or self.USUAL_SIZE, self.ROOM, self.family)

    def start(self, world: Maze, players: int = 1) -> AmazebotGame:
        return AmazebotGame(self, self.fit(world))

    def best_score(self, least_energy: float) -> float:
        return max(0, self.battery - least_energy)

    def label(self, cell: Cell, size: Size) -> Cell:
        """AMazeBot counts from (0,0) at the top left."""
        return cell[0], size.height - 1 - cell[1]

    def look(self, facing: Heading, heading: Heading) -> tuple[str, ...]:
        return _LOOK[heading]

    def go(self, facing: Heading, heading: Heading) -> tuple[str, ...]:
        return _GO[heading]

    def observe(self, map: Seen, action: str | None, percept: Percept) -> None:
        if action is not None and percept.ok is not None:
            way = _MOVES.get(action)
            tile = map.tile + map.tiling.compass[_LOOKS[action] if way is None else way]
            map.learn(tile, OPEN if percept.ok else WALL)
            if percept.ok and way is not None:
                map.tile = tile


AMAZEBOT = AmazebotRules("amazebot")


class AmazebotGame(MazeGame):
    rules: AmazebotRules
    percept: Percept

    def __init__(self, rules: AmazebotRules, maze: Maze) -> None:
        super().__init__(rules, maze, Percept(rules.battery))
        self.energy = rules.battery  # what is left
        self.max_steps = rules.battery + 1000 + len(maze.tiles)  # only free actions can come this far
        if self.tile in self.goal:
            self.outcome, self.score = Outcome.WON, self.energy

    def step(self, action: str) -> None:
        if action not in self.rules.PRICES:
            raise self.illegal(action)
        self.steps += 1
        price = self.price(action)
        if price > self.energy or action == STOP or self.out_of_steps:
            self.percept, self.outcome = Percept(self.energy), Outcome.EXHAUSTED
            return
        self.energy -= price
        self.percept = self.carry_out(action)
        self.unmapped.append((action, self.percept))
        if self.tile in self.goal:
            self.outcome, self.score = Outcome.WON, self.energy

    def price(self, action: str) -> int:
        """What the action would cost here."""
        if action in _MOVES and self.tiles[self.tile + self.compass[_MOVES[action]]] == WALL:
            return BUMP
        return self.rules.PRICES[action]

    def carry_out(self, action: str) -> Percept:
        if action in _LOOKS:
            return Percept(self.energy, self.is_open(_LOOKS[action]))
        if action in _MOVES:
            return Percept(self.energy, self.move(_MOVES[action]))
        return Percept(self.energy, position=self.cell)

    def is_open(self, way: int) -> bool:
        return self.tiles[self.tile + self.compass[way]] == OPEN

    def move(self, way: int) -> bool:
        ahead = self.tile + self.compass[way]
        if self.tiles[ahead] == WALL:
            return False
        self.tile = ahead
        self.trail.append(ahead)
        return True

    @property
    def spent(self) -> int:
        return self.rules.battery + self.recharged - self.energy

    @property
    def bumped(self) -> bool:
        return self.percept.ok is False

    @property
    def out_of_steps(self) -> bool:
        return self.steps > self.max_steps

    def explain_score(self) -> str:
        if self.outcome is Outcome.WON:
            return f"The score is the energy left in the goal: {self.energy:,}."
        return "The score is 0, as the goal was not reached."

    def result(self, seat: int = 0) -> Result:
        """A run that ends short of the goal forfeits the whole battery."""
        used = self.rules.battery - (self.energy if self.outcome is None else self.score)
        return super().result()._replace(extras={"energy": used})

    def status(self) -> dict[str, str | float]:
        return {"battery": self.energy, "at": self.rules.name_of(self.cell, self.maze.size)}
