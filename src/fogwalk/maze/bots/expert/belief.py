"""The expert's belief: which family the maze is of, and so what each unknown cell is likely to be."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import log

from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.maze.bots.expert.models import Model
from fogwalk.maze.bots.expert.network import FLOOR, UNKNOWN, WALL, Board, Floats, Guesser
from fogwalk.maze.bots.expert.places import placings
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.families import FAMILIES
from fogwalk.maze.rules.families.site import Site

MAX_LAG = 15.0  # no model's evidence falls further behind the best, so that it can still take over
MIN_CHANCE = 0.002  # the chance allowed to what a model holds impossible


class Mirror:
    """The maze as the generators lay it out, with the start at the bottom left. It is its own inverse."""

    def __init__(self, size: Size, start: Cell, goal: frozenset[Cell]) -> None:
        self.size = size
        self.flips_x, self.flips_y = 2 * start[0] >= size.width, 2 * start[1] >= size.height
        flips = self.flips_y, self.flips_x
        self.ways: list[Heading] = [
            way.back if flips[turns % 2] else way for turns, way in enumerate(HEADINGS)
        ]
        xs, ys = zip(*map(self, goal), strict=True)
        self.site = Site(*size, (min(xs), min(ys)), max(xs) - min(xs) + 1)

    def __call__(self, cell: Cell) -> Cell:
        (x, y), (width, height) = cell, self.size
        return width - 1 - x if self.flips_x else x, height - 1 - y if self.flips_y else y


@dataclass
class Hypothesis:
    """One model, with its pattern laid one way on the grid."""

    name: str
    model: Model
    guesser: Guesser
    evidence: float  # the log of the chance that it gave to all that has been seen


class WallBelief:
    """Follows a map. Its arrays are indexed by mirrored cells."""

    def __init__(self, map: Map, models: Mapping[str, Model]) -> None:
        self.map, self.mirror = map, Mirror(map.size, map.start, map.goal)
        self.tiles_read = len(map.found)
        self.candidates = [
            candidate for name in models for candidate in self.candidates_for(name, models[name])
        ]
        self.best = max(self.candidates, key=lambda candidate: candidate.evidence)
        for candidate, cell in product(self.candidates, {map.start, *map.goal}):
            candidate.guesser.learn(self.mirror(cell), FLOOR)

    @property
    def board(self) -> Board:
        return self.best.guesser.board

    @property
    def guesses(self) -> Floats:
        """As of the last refresh."""
        return self.best.guesser.guesses

    def candidates_for(self, name: str, model: Model) -> list[Hypothesis]:
        """Before anything is seen, the evidence is where the start and the goal lie."""
        site = self.mirror.site
        chance = 0.05 / (site.width * site.height)
        if name in FAMILIES and self.mirror(self.map.start) == (0, 0):
            goals = usual_goals(name, site.width, site.height, site.goal_size)
            chance += (site.goal in goals) / len(goals)
        elif name not in FAMILIES:
            chance *= 20
        options = placings(name, site)
        return [
            Hypothesis(name, model, Guesser(model.network, places), log(chance / len(options)))
            for places in options
        ]

    def catch_up(self) -> float:
        """Take in what the map has learnt since last time, and say how surprising it was."""
        surprise = 0.0
        for tile in self.map.found[self.tiles_read :]:
            cell, state = self.mirror(self.map.tiling.cell(tile)), self.map.tiles[tile]
            surprise += 1.0 if state == WALL else self.guesses[cell][0] + 0.03
            self.learn(cell, state)
        self.tiles_read = len(self.map.found)
        best = max(self.candidates, key=lambda candidate: candidate.evidence)
        if best is not self.best:
            self.best, surprise = best, 1.0
        return surprise

    def learn(self, cell: Cell, state: int) -> None:
        """Credit each candidate with how well it predicted this cell."""
        floor = self.best.evidence - MAX_LAG
        for candidate in self.candidates:
            wall = candidate.guesser.wall_chance(cell)
            candidate.evidence = max(candidate.evidence, floor)
            candidate.evidence += log((wall if state == WALL else 1 - wall) + MIN_CHANCE)
            candidate.guesser.learn(cell, state)

    def refresh(self) -> None:
        """Bring `guesses` up to date."""
        self.best.guesser.refresh()

    def wall_chance(self, cell: Cell) -> float:
        """Of a cell in the map's own coordinates."""
        state = self.map[cell]
        return self.guesses.item(*self.mirror(cell), 0) if state == UNKNOWN else float(state == WALL)


@lru_cache(maxsize=32)
def usual_goals(name: str, width: int, height: int, goal_size: int) -> frozenset[Cell]:
    fits = goal_size < min(width, height)
    return frozenset(FAMILIES[name].goals(width, height, goal_size) if fits else [(0, 0)])
