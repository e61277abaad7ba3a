"""Micromouse as the mms simulator plays it: thin walls, half steps, diagonals and timed runs."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import ClassVar, NamedTuple

from fogwalk.core.errors import InputError, quote
from fogwalk.core.game import Outcome, Result
from fogwalk.core.grid import Heading, Size
from fogwalk.maze.rules.base import STOP, MazeGame, MazeRules
from fogwalk.maze.rules.contest import contest_maze
from fogwalk.maze.rules.costs import Costs, Motion
from fogwalk.maze.rules.seen import Seen
from fogwalk.maze.rules.tiles import OPEN
from fogwalk.maze.rules.world import Maze

UNSOLVED = 2000  # the score until the goal is reached
RESET_PENALTY = 15
TOTAL_SHARE = 0.1  # of all turns and distance, added to the best run's
LONGEST_PLANNED = 64  # half steps in one move: enough to cross a half-size maze

TURNS = {"left": 6, "right": 2, "left 45": 7, "right 45": 1}  # in eighths, clockwise
_MOVE = re.compile(r"(forward|half)(?: (-?[0-9]{1,10}))?")


class Tally(NamedTuple):
    distance: float = 0
    turns: int = 0
    effective: float = 0  # distance, with a discount for long moves

    @property
    def cost(self) -> float:
        return self.turns + self.effective

    def plus(self, distance: float, turns: int, effective: float) -> Tally:
        return Tally(self.distance + distance, self.turns + turns, self.effective + effective)


class Stats(NamedTuple):
    total: Tally = Tally()
    current: Tally = Tally()
    best: Tally | None = None  # the cheapest run from start to goal

    @property
    def score(self) -> float:
        return UNSOLVED if self.best is None else round(self.best.cost + TOTAL_SHARE * self.total.cost, 3)


class Percept(NamedTuple):
    """Sensing is free, so a mouse is given all that it could ask."""

    clear: tuple[int, ...]  # free half steps in sight, in eight directions clockwise from straight ahead
    crashed: bool = False
    stats: Stats = Stats()

    @property
    def front(self) -> bool:
        """Whether there is a wall in front; likewise `right`, `back` and `left`."""
        return not self.clear[0]

    @property
    def right(self) -> bool:
        return not self.clear[2]

    @property
    def back(self) -> bool:
        return not self.clear[4]

    @property
    def left(self) -> bool:
        return not self.clear[6]


def effective(distance: float) -> float:
    """Past two, each unit of a single move counts half: a mouse gathers speed."""
    return distance if distance <= 2 else distance / 2 + 1


@lru_cache(maxsize=256)
def half_steps_of(action: str) -> int | None:
    """The half steps that a move asks for; None for any other action."""
    move = _MOVE.fullmatch(action)
    return None if move is None else int(move[2] or 1) * (2 if move[1] == "forward" else 1)


@dataclass(frozen=True)
class MicromouseRules(MazeRules):
    # Count distance as mms 1.2 does, rather than in cells as its README does.
    half_steps: bool = field(default=False, metadata={"help": "Score in half steps."})
    sight: int | None = field(  # None is without limit, as in mms
        default=None,
        metadata={"help": "How many half steps a mouse sees. 1 is only the walls beside it.", "metavar": "N"},
    )

    OPTIONS = ("half_steps", "sight")
    THEME = "mouse"
    THIN = True
    SCORES_BEST_RUN = True
    MAX_SIDE = 512
    LOWER_IS_BETTER = True
    KEYS: ClassVar[Mapping[str, str]] = {
        **{"up": "forward", "left": "left", "right": "right"},
        **{"w": "half", "a": "left 45", "d": "right 45"},
        **{str(cells): f"forward {cells}" for cells in (2, 3, 5)},
        **{"b": "reset", "x": STOP},
    }

    def __post_init__(self) -> None:
        if type(self.half_steps) is not bool:
            raise InputError(f"half_steps is true or false, not {quote(self.half_steps)}")
        if self.sight is not None and (type(self.sight) is not int or self.sight < 1):
            raise InputError(f"sight is a whole number of half steps, 1 or more, not {quote(self.sight)}")

    @property
    def about(self) -> str:
        return (
            "Reach the green goal, come back, then make a fast run."
            " Long moves count less, and a low score is good. Stop to finish."
        )

    @property
    def actions(self) -> tuple[str, ...]:
        """`forward` and `half` may also take a count, as in "forward 3"."""
        return "forward", "half", *TURNS, "reset", STOP

    def distance(self, half_steps: int) -> float:
        return half_steps if self.half_steps else half_steps / 2

    @property
    def plain_costs(self) -> Costs:
        return Costs((self.move(2), Motion("left", 4, turn=6), Motion("right", 4, turn=2)), unit=4)

    @cached_property
    def costs(self) -> Costs:
        turns = [Motion(action, 4, turn=turn) for action, turn in TURNS.items()]
        return Costs((*map(self.move, range(1, LONGEST_PLANNED + 1)), *turns), unit=4)

    def move(self, half_steps: int) -> Motion:
        """One action that goes so far straight ahead, priced in quarter points."""
        word, count = ("half", half_steps) if half_steps % 2 else ("forward", half_steps // 2)
        cost = round(4 * effective(self.distance(half_steps)))
        return Motion(word if count == 1 else f"{word} {count}", cost, length=half_steps)

    def generate(self, random: Random) -> Maze:
        return contest_maze(random, self.size or Size(16, 16))

    def start(self, world: Maze, players: int = 1) -> MicromouseGame:
        return MicromouseGame(self, self.fit(world))

    def best_score(self, least_energy: float) -> float:
        return round((1 + TOTAL_SHARE) * least_energy, 3)

    def look(self, facing: Heading, heading: Heading) -> tuple[str, ...]:
        return ()

    def go(self, facing: Heading, heading: Heading) -> tuple[str, ...]:
        if heading is facing.back:
            return "right", "right", "forward"
        if heading is facing:
            return ("forward",)
        return "left" if heading is facing.left else "right", "forward"

    def observe(self, map: Seen, action: str | None, percept: Percept) -> None:
        compass = map.tiling.compass
        if action in TURNS:
            map.facing = (map.facing + TURNS[action]) % 8
            return  # a mouse senses all around, so turning shows nothing new
        if action == "reset":
            map.tile, map.facing = map.home
        ahead, moved = compass[map.facing], half_steps_of(action or "") or 0
        if percept.crashed:
            moved = self._moved_before_crash(map, percept)
        map.learn_ray(ahead, moved, then_wall=False)
        map.tile += moved * ahead
        map.distance = percept.stats.total.distance
        for way, clear in enumerate(percept.clear, map.facing):
            map.learn_ray(compass[way % 8], clear, then_wall=clear != self.sight)

    @property
    def counts_blocked_moves_in_full(self) -> bool:
        """As mms 1.2 does. But a mouse of short sight needs its true distance to tell where it crashed."""
        return self.half_steps and self.sight is None

    def _moved_before_crash(self, map: Seen, percept: Percept) -> int:
        more = round((percept.stats.total.distance - map.distance) / self.distance(1))
        if not self.counts_blocked_moves_in_full:
            return more
        ahead = map.tiling.compass[map.facing]  # the last percept showed the whole way to the wall
        return next((n for n in range(more) if map.tiles[map.tile + (n + 1) * ahead] != OPEN), 0)


MICROMOUSE = MicromouseRules("micromouse")


class MicromouseGame(MazeGame):
    rules: MicromouseRules
    percept: Percept
    stopped = False

    def __init__(self, rules: MicromouseRules, maze: Maze) -> None:
        super().__init__(rules, maze, None)
        self.home, self.start_tiles = (self.tile, self.facing), maze.tiling.tiles_of(maze.start)
        self.stats = Stats(best=Tally() if self.tile in self.goal else None)
        self.running, self.penalty = False, 0
        self.max_steps = 1000 + 40 * maze.size.width * maze.size.height
        self._around: dict[int, tuple[int, ...]] = {}  # by tile: free half steps, clockwise from north
        self._sense(None)

    def step(self, action: str) -> None:
        crashed = False
        if action in TURNS:
            self.facing = (self.facing + TURNS[action]) % 8
            self._count(turns=1)
        elif action == "reset":
            self.tile, self.facing = self.home
            self.trail, self.points = [self.tile], []  # the mouse is lifted, so no line leads here
            self.running, self.penalty = False, RESET_PENALTY
        elif (asked := half_steps_of(action)) is not None:
            crashed = not self._move(asked)
        elif action != STOP:
            raise self.illegal(action)
        self.steps += 1
        self._sense(action, crashed)
        if action == STOP or self.steps >= self.max_steps:
            self.stopped = action == STOP
            self.outcome = Outcome.EXHAUSTED if self.stats.best is None else Outcome.WON

    def forfeit(self) -> None:
        self.outcome, self.score = Outcome.FAULT, UNSOLVED

    def _move(self, asked: int) -> bool:
        """Go as far as asked or to the last free point; whether the whole move was made."""
        made = min(asked, self._around[self.tile][self.facing])
        if made < 1:
            return False
        if self.tile in self.start_tiles:
            total, _, best = self.stats
            self.stats = Stats(total.plus(0, 0, self.penalty), Tally(effective=self.penalty), best)
            self.running, self.penalty = True, 0
        self.tile += made * self.compass[self.facing]
        self.trail.append(self.tile)
        self._count(self.rules.distance(asked if self.rules.counts_blocked_moves_in_full else made))
        return made == asked

    def _count(self, distance: float = 0, turns: int = 0) -> None:
        """Add a move or a turn to the tallies, and close the run if it ends in the goal or at the start."""
        total, current, best = self.stats
        more = distance, turns, effective(distance)
        if self.running:
            current = current.plus(*more)
            if self.tile in self.goal and (best is None or current.cost < best.cost):
                best = current
            self.running = self.tile not in self.goal and self.tile not in self.start_tiles
        self.stats = Stats(total.plus(*more), current, best)

    def _sense(self, action: str | None, crashed: bool = False) -> None:
        if self.tile not in self._around:
            self._around[self.tile] = tuple([self.maze.clear(self.tile, way) for way in range(8)])
        around, sight = self._around[self.tile], self.rules.sight
        if sight is not None:
            around = tuple(min(clear, sight) for clear in around)
        self.percept = Percept(around[self.facing :] + around[: self.facing], crashed, self.stats)
        self.unmapped.append((action, self.percept))
        self.score = self.stats.score

    @property
    def spent(self) -> float:
        """A mouse has no battery, so its energy is all its turns and effective distance."""
        return self.stats.total.cost

    @property
    def bumped(self) -> bool:
        return self.percept.crashed

    @property
    def out_of_steps(self) -> bool:
        return self.steps >= self.max_steps and not self.stopped

    @property
    def best_run(self) -> float | None:
        return None if self.stats.best is None else self.stats.best.cost

    def explain_score(self) -> str:
        total, _, best = self.stats
        if self.outcome is Outcome.FAULT:
            return f"The score is {UNSOLVED:,}, as the bot failed."
        if best is None:
            return f"The score is {UNSOLVED:,}, as the mouse never came to rest in the goal."
        return (
            f"The score is {self.score:,.9g}: the best run's {best.cost:,.9g}, plus a tenth of the "
            f"{total.cost:,.9g} spent in all.\nThe best run is {best.effective:,.9g} for moves "
            f"and {best.turns:,} for turns. A lower score is better."
        )

    def result(self, seat: int = 0) -> Result:
        return super().result()._replace(extras={"energy": self.spent})

    def status(self) -> dict[str, str | float]:
        total, current, best = self.stats
        runs: dict[str, str | float] = {"this run": current.cost, "best run": best.cost if best else "none"}
        return {"score": self.score, **runs, "in all": total.cost}
