"""What a learner observes in a maze."""

from statistics import fmean
from typing import Any, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fogwalk.core.game import Briefing
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules import micromouse
from fogwalk.maze.rules.amazebot import BUMP, AmazebotRules, Percept
from fogwalk.maze.rules.amazebot_2012 import RECHARGE, SCAN_RANGE, SPRINT, SPRINT_BUMP
from fogwalk.maze.rules.base import STOP, MazeRules
from fogwalk.maze.rules.micromouse import TOTAL_SHARE, UNSOLVED, MicromouseRules
from fogwalk.maze.rules.tiles import OPEN, Tiling
from fogwalk.rl.observers.base import Narrator, Observer, Planes, Senses

Vector = NDArray[np.float32]
Image = NDArray[np.uint8]

LIT = 255
NONE = -1.0  # where the last action asked no such question
LONGEST_MOVE = 32  # half steps


def without_stop(rules: AmazebotRules) -> tuple[str, ...]:
    """Giving up scores what a flat battery does, so it never pays, and it would end exploring at once."""
    return tuple(action for action in rules.actions if action != STOP)


def with_long_moves(rules: MicromouseRules) -> tuple[str, ...]:
    """Moves of every length, since a long one costs less than its parts."""
    moves = (f"half {n}" if n % 2 else f"forward {n // 2}" for n in range(3, LONGEST_MOVE + 1))
    return *rules.actions, *moves


def capacity(rules: Any) -> int:
    """The most energy that a bot can ever hold."""
    return int(rules.battery + (RECHARGE if rules.HAS_RECHARGER else 0))


def middle(cells: frozenset[Cell]) -> tuple[float, float]:
    return fmean(x for x, _ in cells), fmean(y for _, y in cells)


class Readings(Observer):
    """Numbers from -1 to 1. Lengths and coordinates are divided by the maze's width plus its height."""

    def __init__(self, briefing: Briefing, frame: Size) -> None:
        super().__init__(briefing, frame)
        self.span = sum(briefing.size or frame)
        self.told = [at / self.span for at in (*briefing.start, *middle(briefing.goal))]


class AmazebotReadings(Readings):
    @classmethod
    def space(cls, rules: Any, frame: Size) -> spaces.Box:
        return spaces.Box(-1, 1, (11 if rules.HAS_HEADING else 8,), np.float32)

    def __init__(self, briefing: Briefing, frame: Size) -> None:
        super().__init__(briefing, frame)
        self.capacity = capacity(briefing.rules)

    def observe(self, action: str | None, percept: Percept) -> Vector:
        energy, ok, count, position, heading = percept
        x, y = (position[0] / self.span, position[1] / self.span) if position else (NONE, NONE)
        numbers = [*self.told, energy / self.capacity, NONE if ok is None else ok, x, y]
        if first_heading := self.briefing.heading:
            numbers += [NONE if count is None else count / self.span, _turn(heading), _turn(first_heading)]
        return np.array(numbers, np.float32)


class MouseReadings(Readings):
    @classmethod
    def space(cls, rules: Any, frame: Size) -> spaces.Box:
        return spaces.Box(-1, 1, (16,), np.float32)

    def observe(self, action: str | None, percept: micromouse.Percept) -> Vector:
        clear = (half_steps / 2 / self.span for half_steps in percept.clear)
        _, current, best = percept.stats
        runs = min(current.cost / UNSOLVED, 1), NONE if best is None else min(best.cost / UNSOLVED, 1)
        return np.array(
            [*self.told, *clear, percept.crashed, *runs, _turn(self.briefing.heading)], np.float32
        )


def _turn(heading: Heading | None) -> float:
    return NONE if heading is None else HEADINGS.index(heading) / 4


def _plane_names(rules: Any) -> tuple[str, ...]:
    names = ("floor", "wall", "goal", *(("start", "run", "best") if rules.SCORES_BEST_RUN else ("energy",)))
    return (*names, "recharger") if rules.HAS_RECHARGER else names


def _chart_shape(rules: Any, frame: Size) -> tuple[int, int, int]:
    tiling, facings = Tiling(frame, rules.THIN), 1
    if rules.HAS_HEADING:
        facings = 8 if rules.THIN else 4
    return len(_plane_names(rules)) + facings, tiling.rows - 2, tiling.stride - 2


class Chart(Planes):
    """An image: the named planes, then one for each way that the bot can face."""

    @classmethod
    def space(cls, rules: Any, frame: Size) -> spaces.Box:
        return spaces.Box(0, LIT, _chart_shape(rules, frame), np.uint8)

    def __init__(self, briefing: Briefing, frame: Size) -> None:
        super().__init__(briefing, frame)
        self.map, self.drawn = Map(briefing), 0
        self.PLANES = _plane_names(briefing.rules)
        self.planes = np.zeros(_chart_shape(briefing.rules, frame), np.uint8)
        self.facings = len(self.planes) - len(self.PLANES)
        tiling = self.map.tiling
        known = np.array(self.map.tiles).reshape(tiling.rows, tiling.stride)[1:-1, 1:-1]
        self.inside = np.s_[: len(known), : len(known[0])]
        self.plane["wall"][:] = LIT
        self.plane["floor"][self.inside] = LIT * (known == OPEN)
        self.plane["wall"][self.inside] = LIT * (known > OPEN)
        for cell in briefing.goal:
            self.plane["goal"][self.place(tiling.index(cell))] = LIT

    def place(self, tile: int) -> tuple[int, int]:
        row, column = divmod(tile, self.map.tiling.stride)
        return row - 1, column - 1

    def observe(self, action: str | None, percept: Any) -> Image:
        map = self.map
        map.update(action, percept)
        for tile in map.found[self.drawn :]:
            self.plane["floor" if map.tiles[tile] == OPEN else "wall"][self.place(tile)] = LIT
        self.drawn = len(map.found)
        observation = self.planes.copy()
        observation[map.facing * self.facings // 8 - self.facings, *self.place(map.tile)] = LIT
        return observation


class AmazebotChart(Chart):
    energy = -1

    def observe(self, action: str | None, percept: Percept) -> Image:
        if "recharger" in self.plane:
            self._narrow_recharger(action, percept)
        if percept.energy == self.energy:  # an action that could not be paid for was not carried out
            action = None
        self.energy = percept.energy
        self.plane["energy"].fill(LIT * percept.energy // capacity(self.briefing.rules))
        return super().observe(action, percept)

    def _narrow_recharger(self, action: str | None, percept: Percept) -> None:
        """Its plane is lit wherever the scans so far allow it to be."""
        possible, (x, y) = self.plane["recharger"], self.map.cell
        if action is None:
            possible[self.inside] = LIT
        elif action == "scan" and percept.count is not None:
            rows, columns = np.ogrid[: len(possible), : len(possible[0])]
            distance = np.hypot(columns - x, rows - y).round()
            possible *= distance > SCAN_RANGE if percept.count < 0 else distance == percept.count
        elif action == "pick up" and percept.ok is not None:
            possible[np.s_[:] if percept.ok else (y, x)] = 0


class MouseChart(Chart):
    """Cells, edges and posts are a pixel each. The costs of this run and of the best stop at 255."""

    def observe(self, action: str | None, percept: micromouse.Percept) -> Image:
        _, current, best = percept.stats
        self.plane["start"][self.place(self.map.home[0])] = LIT
        self.plane["run"].fill(min(LIT, round(current.cost)))
        self.plane["best"].fill(0 if best is None else min(LIT, round(best.cost)))
        return super().observe(action, percept)


class MazeNarrator(Narrator):
    def name_of(self, cell: Cell) -> str:
        return cast(MazeRules, self.briefing.rules).name_of(cell, self.briefing.size or self.frame)

    def setting(self, origin: str) -> str:
        briefing = self.briefing
        facing = f", facing {briefing.heading}" if briefing.heading else ""
        first, last = map(self.name_of, (min(briefing.goal), max(briefing.goal)))
        return (
            f"You are at {self.name_of(briefing.start)}{facing}, in a maze of {briefing.size} cells whose "
            f"walls you do not know; (0,0) is its {origin} corner. The goal is "
            f"{f'at {first}' if first == last else f'the room from {first} to {last}'}."
        )


class AmazebotNarrator(MazeNarrator):
    @property
    def actions(self) -> tuple[str, ...]:
        return without_stop(cast(AmazebotRules, self.briefing.rules))

    def introduction(self) -> str:
        rules = cast(AmazebotRules, self.briefing.rules)
        prices = ", ".join(f"{action} {rules.PRICES[action]}" for action in self.actions)
        text = (
            f"{self.setting('north-west')} Your score is the energy left when you enter it. A look tells "
            f"floor from wall in the next cell. Prices: {prices}; a move into a wall costs {BUMP}."
        )
        if rules.HAS_RECHARGER:
            text += (
                f" A sprint covers {SPRINT} cells, and costs {SPRINT_BUMP} if a wall stops it."
                f" A scan gives the distance to the recharger, up to {SCAN_RANGE};"
                f" pick it up in its cell for {RECHARGE} more energy."
            )
        return text

    def report(self, action: str | None, percept: Percept) -> str:
        return f"{self.answer(action or '', percept)}Energy: {percept.energy}."

    def answer(self, action: str, percept: Percept) -> str:
        count = percept.count
        if percept.position:
            return f"Position: {self.name_of(percept.position)}. "
        if percept.heading:
            return f"You face {percept.heading}. "
        if count is not None and action == "scan":
            return "No recharger is in range. " if count < 0 else f"Distance to the recharger: {count}. "
        if count is not None and action == "sprint":
            return f"Cells covered: {count}. " + ("" if percept.ok else "You bump into a wall. ")
        if count is not None:
            return f"Cells of floor ahead: {count}. "
        if percept.ok is None:
            return ""
        if action == "pick up":
            return "You pick up the recharger. " if percept.ok else "There is no recharger here. "
        if action.startswith("look"):
            return "You see floor. " if percept.ok else "You see a wall. "
        return "You move. " if percept.ok else "You bump into a wall. "


class MouseNarrator(MazeNarrator):
    WAYS = ("ahead", "ahead-right", "right", "back-right", "back", "back-left", "left", "ahead-left")

    def introduction(self) -> str:
        return (
            f"{self.setting('south-west')} Walls stand between cells, and forward is two half steps; a move "
            "may take a count, as in forward 3 or half 5. A run from start to goal costs its turns and its "
            "distance, with a discount for long moves. Your score, which should be low, is the best run's "
            f"cost plus {TOTAL_SHARE} of the cost of everything; it is {UNSOLVED} until you reach the goal. "
            "Reset takes you back to the start, at a price. Stop when you are content."
        )

    def report(self, action: str | None, percept: micromouse.Percept) -> str:
        clear = ", ".join(f"{way} {n}" for way, n in zip(self.WAYS, percept.clear, strict=True) if n)
        crash = "You crash. " if percept.crashed else ""
        return f"{crash}Free half steps: {clear or 'none'}. Score: {percept.stats.score:g}."


def senses_of(rules: MazeRules) -> Senses:
    if rules.SCORES_BEST_RUN:
        return Senses(MouseReadings, MouseChart, MouseNarrator, with_long_moves)
    return Senses(AmazebotReadings, AmazebotChart, AmazebotNarrator, without_stop)
