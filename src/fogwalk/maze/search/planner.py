"""The one planner: the cheapest route that a map allows, repaired as walls are found."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from time import process_time

from fogwalk.core.grid import HEADINGS, Cell, Heading
from fogwalk.core.scene import Point
from fogwalk.maze.reasoning.map import Map
from fogwalk.maze.rules.costs import Costs, Motion
from fogwalk.maze.rules.tiles import WALL
from fogwalk.maze.search import astar
from fogwalk.maze.search.astar import UNREACHABLE, Route, Visits
from fogwalk.maze.search.graph import build_graphs

# Loading numba takes about this many seconds. That pays on a large maze, or in a program that has already
# run for as long. The routes are the same either way.
COMPILER_LOAD_TIME = 0.6
LARGE_MAZE = 32 * 32  # cells


class Planner:
    """Plans from where the map has the bot to the goal, taking all that is unknown to be open."""

    def __init__(
        self, map: Map, costs: Costs, goal: Iterable[Cell] | None = None, arrival: Heading | None = None
    ) -> None:
        """`goal` replaces the maze's own, and `arrival` is the way that the bot must face in it."""
        self.map, self.unit = map, costs.unit
        self.motions, self.forward, self.backward = build_graphs(map.tiling, costs)
        self.facings = facings = self.forward.facings
        self.eighths = 8 // facings  # of a turn, from one facing to the next
        tiles = map.goal_tiles if goal is None else [t for cell in goal for t in map.tiling.tiles_of(cell)]
        ways = range(facings) if arrival is None else [HEADINGS.index(arrival) * facings // 4]
        self.goals = [tile * facings + way for tile in sorted(tiles) for way in ways]
        states = len(map.tiles) * facings
        self.to_goal = _filled(states)
        self.visits = Visits(_filled(states, UNREACHABLE), _filled(states), _filled(states))
        self.path = Route(_filled(states + 2), _filled(states + 2), _filled(states), _filled(len(map.tiles)))
        self.intact = 0  # the places of the route that no wall has cut off from the goal
        self.tiles_read = len(map.found)
        self._flood()

    def heading(self) -> Heading | None:
        """The way to the next cell, whatever turns come first; None in the goal, or if there is no route."""
        place = self._place()
        while place > 1:
            move = self.motions[self.path.move[place]]
            if not move.turn:
                return HEADINGS[(self.path.state[place] * self.eighths + move.way) % 8 // 2]
            place -= 1
        return None

    def moves(self) -> Iterator[Motion]:
        """The route's moves, to be used before the planner is next asked."""
        return (self.motions[self.path.move[place]] for place in range(self._place(), 1, -1))

    def cost(self) -> float | None:
        """The route's cost in the game's own points; None if there is no route."""
        place = self._place()
        return self.to_goal[self.path.state[place]] / self.unit if place else None

    def tiles(self) -> list[int]:
        """Every tile of the route, from the bot's own."""
        place = self._place()
        tiles = [self.map.tile] if place else []
        for move, after in zip(self.moves(), range(place - 1, 0, -1), strict=True):
            here, there = tiles[-1], self.path.state[after] // self.facings
            if step := (there - here) // move.length:
                tiles += range(here + step, there + step, step)
        return tiles

    def route(self) -> list[Point]:
        return list(map(self.map.tiling.point, self.tiles()))

    def _place(self) -> int:
        """The bot's place on the route, which is first repaired if need be; 0 if there is none."""
        map = self.map
        while self.tiles_read < len(map.found):
            tile = map.found[self.tiles_read]
            self.tiles_read += 1
            if map.tiles[tile] == WALL and 0 < self.path.crossed_at[tile] <= self.intact:
                self.intact = self.path.crossed_at[tile] - 1
        state = (8 * map.tile + map.facing) // self.eighths
        place = self.path.place[state]
        return place if 0 < place <= self.intact else self._repair(state)

    def _repair(self, state: int) -> int:
        if self.searches_left < 0:
            self._flood()
        if self.to_goal[state] == UNREACHABLE:
            return 0
        place, searched = self.searches.repair(
            self.map.tiles, self.forward, self.to_goal, self.visits, self.path, state, self.intact
        )
        self.searches_left -= searched
        if place:
            self.intact = place
        return place

    def _flood(self) -> None:
        """Make every estimate exact. Doing so again only after as much searching at most doubles the work."""
        tiles, (width, height) = self.map.tiles, self.map.size
        compiling_pays = width * height > LARGE_MAZE or process_time() > COMPILER_LOAD_TIME
        self.searches = astar.compiled() if compiling_pays else astar.PLAIN
        goals = array("i", [state for state in self.goals if tiles[state // self.facings] != WALL])
        self.searches_left: int = self.searches.flood(tiles, self.backward, goals, self.to_goal)


def _filled(length: int, value: int = 0) -> array[int]:
    return array("i", [value]) * length
