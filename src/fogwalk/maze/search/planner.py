"""The one planner: the cheapest route that a map allows, repaired as walls are found."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from fogwalk.core.grid import HEADINGS, Cell, Heading
from fogwalk.core.scene import Point
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.tiles import WALL, Tiling
from fogwalk.maze.search import astar as search

SMALL = 32 * 32  # cells; on a larger maze the search is compiled from the first


class Motion(NamedTuple):
    """One action that travels in a line or turns on the spot. Angles are eighths of a turn, clockwise."""

    action: str
    cost: int
    way: int = 0  # from the bot's facing or, where bots never turn, from north
    length: int = 1  # in tiles
    turn: int = 0
    only_to_goal: bool = False


class Costs(NamedTuple):
    moves: tuple[Motion, ...]
    unit: int = 1  # costs are whole numbers; this many make one point of the game's own


class Graph(NamedTuple):
    """Costs laid out for the search."""

    facings: int
    ahead: array[int]
    behind: array[int]  # the same rays, reversed
    prices: array[int]
    moves: list[Motion]  # beside each price


class Planner:
    """Plans from where the map has the bot to the goal, taking all that is unknown to be open."""

    def __init__(
        self, map: Map, costs: Costs, goal: Iterable[Cell] | None = None, arrival: Heading | None = None
    ) -> None:
        """`goal` replaces the maze's own, and `arrival` is the way that the bot must face in it."""
        self.map, self.unit = map, costs.unit
        self.graph = _graph(map.tiling, costs)
        facings = self.graph.facings
        tiles = map.goal_tiles if goal is None else [t for cell in goal for t in map.tiling.tiles_of(cell)]
        ways = range(facings) if arrival is None else [HEADINGS.index(arrival) * facings // 4]
        self.goals = [tile * facings + way for tile in sorted(tiles) for way in ways]
        states = len(map.tiles) * facings
        self.togo, self.places = _zeros(states), _zeros(states)
        self.trace, self.entries = _zeros(3 * states), _zeros(2 * states + 2)
        self.crossings = _zeros(len(map.tiles))
        self.length = self.sound = 0  # the route's entries, and those that no wall has cut off from the goal
        self.heard = len(map.found)
        self.eighths = 8 // facings  # of a turn, from one facing to the next
        self.credit = 0  # states that may be searched before the next flood
        if map.size.width * map.size.height > SMALL:
            search.LOOPS.compile()
        self._flood()

    def heading(self) -> Heading | None:
        """The way to the next cell, whatever turns come first; None in the goal, or if there is no route."""
        place, moves = self._place(), self.graph.moves
        while place > 1:
            move = moves[self.entries[2 * place + 1]]
            if not move.turn:
                return HEADINGS[(self.entries[2 * place] * self.eighths + move.way) % 8 // 2]
            place -= 1
        return None

    def moves(self) -> Iterator[Motion]:
        """The route's moves, to be used before the planner is next asked."""
        return (self.graph.moves[self.entries[2 * place + 1]] for place in range(self._place(), 1, -1))

    def cost(self) -> float | None:
        """The route's cost in the game's own points; None if there is no route."""
        place = self._place()
        return self.togo[self.entries[2 * place]] / self.unit if place else None

    def tiles(self) -> list[int]:
        """Every tile of the route, from the bot's own."""
        place, facings = self._place(), self.graph.facings
        tiles = [self.map.tile] if place else []
        for move, after in zip(self.moves(), range(place - 1, 0, -1), strict=True):
            here, there = tiles[-1], self.entries[2 * after] // facings
            if step := (there - here) // move.length:
                tiles += range(here + step, there + step, step)
        return tiles

    def route(self) -> list[Point]:
        return list(map(self.map.tiling.point, self.tiles()))

    def _place(self) -> int:
        """The bot's place on the route, which is first repaired if need be; 0 if there is none."""
        map = self.map
        while self.heard < len(map.found):
            tile = map.found[self.heard]
            self.heard += 1
            if map.tiles[tile] == WALL and 0 < self.crossings[tile] <= self.sound:
                self.sound = self.crossings[tile] - 1
        state = (8 * map.tile + map.facing) // self.eighths
        place = self.places[state]
        return place if 0 < place <= self.sound else self._repair(state)

    def _repair(self, state: int) -> int:
        if self.credit < 0:
            self._flood()
        if self.togo[state] == search.FAR:
            return 0
        graph = self.graph
        length, searched = search.LOOPS.repair(
            self.map.tiles, graph.facings, graph.ahead, graph.prices, self.togo, self.trace,
            self.entries, self.places, self.crossings, state, self.sound, self.length,
        )  # fmt: skip
        self.credit -= searched
        search.LOOPS.count(searched)
        if length:
            self.length = self.sound = length
        return length

    def _flood(self) -> None:
        """Make every estimate exact. Doing so again only after as much searching at most doubles the work."""
        graph, tiles = self.graph, self.map.tiles
        goals = array("i", [state for state in self.goals if tiles[state // graph.facings] != WALL])
        search.LOOPS.count(len(self.togo))
        self.credit = search.LOOPS.flood(tiles, graph.facings, graph.behind, graph.prices, goals, self.togo)


@lru_cache(maxsize=16)
def _graph(tiling: Tiling, costs: Costs) -> Graph:
    turns = [move.turn for move in costs.moves if move.turn]
    facings = 8 if any(turn % 2 for turn in turns) else 4 if turns else 1
    moves: list[Motion] = []
    rays = []
    for (way, turn), group in groupby(sorted(costs.moves, key=_ray), _ray):
        by_length = {move.length: move for move in group}
        first = len(moves)
        moves += [by_length.get(length, Motion("", 0)) for length in range(1, max(by_length) + 1)]
        rays.append((way, turn, first, len(moves)))

    def table(sign: int) -> array[int]:
        rows = array("i")
        for facing in range(0, 8, 8 // facings):
            for way, turn, first, last in rays:
                offset = 0 if turn else sign * tiling.compass[(facing + way) % 8]
                rows.extend((offset, (facing + sign * turn) % 8 * facings // 8, first, last))
        return rows

    prices = array("i", [-move.cost if move.only_to_goal else move.cost for move in moves])
    return Graph(facings, table(1), table(-1), prices, moves)


def _ray(move: Motion) -> tuple[int, int]:
    return move.way, move.turn


def _zeros(count: int) -> array[int]:
    return array("i", [0]) * count
