"""AMazeBot under its 2011 and 2012 rules: a heading, far looks, sprints and one recharger."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import dist
from typing import ClassVar

from fogwalk.core.game import Result
from fogwalk.core.grid import Cell, Heading, Size
from fogwalk.maze.rules.amazebot import BUMP, AmazebotGame, AmazebotRules, Percept
from fogwalk.maze.rules.base import STOP
from fogwalk.maze.rules.costs import Costs, Motion
from fogwalk.maze.rules.seen import Seen
from fogwalk.maze.rules.tiles import OPEN, WALL
from fogwalk.maze.rules.world import Maze

SPRINT = 5  # cells
SPRINT_BUMP = 60  # the whole price of a sprint that a wall stops
SCAN_RANGE = 11
RECHARGE = 1000

# In eighths of a turn, clockwise from the bot's heading.
_MOVES = {"forward": 0, "backward": 4}
_TURNS = {"left": 6, "right": 2, "around": 4, "wait": 0}
_LOOKS = {"look left": 6, "look ahead": 0, "look right": 2}


def scan_answer(origin: Cell, recharger: Cell | None) -> int:
    """The distance to the recharger, or -1 if there is none in range."""
    distance = round(dist(origin, recharger)) if recharger else -1
    return distance if distance <= SCAN_RANGE else -1


@dataclass(frozen=True)
class Amazebot2012Rules(AmazebotRules):
    HAS_HEADING = True
    HAS_RECHARGER = True
    USUAL_SIZE: ClassVar = Size(44, 44)
    ROOM: ClassVar = 4
    PRICES: ClassVar[Mapping[str, int]] = {
        **dict.fromkeys(_MOVES, 6),
        **{"left": 4, "right": 4, "around": 7, "wait": 0},
        **dict.fromkeys(_LOOKS, 2),
        **{"look far": 5, "sprint": 15, "scan": 3, "pick up": 10},
        **{"position": 1, "next position": 1, "direction": 1, STOP: 0},
    }
    KEYS: ClassVar[Mapping[str, str]] = {
        **{"up": "forward", "down": "backward", "left": "left", "right": "right", "t": "around"},
        **{"a": "look left", "w": "look ahead", "d": "look right", "f": "look far"},
        **{"space": "sprint", "s": "scan", "p": "pick up", "x": STOP},
    }

    @property
    def about(self) -> str:
        return (
            "Reach the green room with all the battery you can."
            " Sprint down long corridors; scan for the recharger."
        )

    @property
    def plain_costs(self) -> Costs:
        turns = [Motion(turn, self.PRICES[turn], turn=_TURNS[turn]) for turn in ("left", "right", "around")]
        return Costs((Motion("forward", self.PRICES["forward"]), *turns))

    @property
    def costs(self) -> Costs:
        lengths = range(2, SPRINT + 1)
        sprints = [
            Motion("sprint", self.PRICES["sprint"], length=n, only_to_goal=n < SPRINT) for n in lengths
        ]
        return Costs((*self.plain_costs.moves, *sprints, Motion("backward", self.PRICES["backward"], way=4)))

    def start(self, world: Maze, players: int = 1) -> Amazebot2012Game:
        return Amazebot2012Game(self, self.fit(world))

    def look(self, facing: Heading, heading: Heading) -> tuple[str, ...]:
        if heading is facing.back:
            return "around", "look ahead"
        if heading is facing:
            return ("look ahead",)
        return ("look left" if heading is facing.left else "look right",)

    def go(self, facing: Heading, heading: Heading) -> tuple[str, ...]:
        if heading is facing:
            return ("forward",)
        if heading is facing.back:
            return "around", "forward"
        return "left" if heading is facing.left else "right", "forward"

    def observe(self, map: Seen, action: str | None, percept: Percept) -> None:
        compass = map.tiling.compass
        if action in _TURNS:
            map.facing = (map.facing + _TURNS[action]) % 8
        elif (action in _MOVES or action in _LOOKS) and percept.ok is not None:
            way = _MOVES[action] if action in _MOVES else _LOOKS[action]
            tile = map.tile + compass[(map.facing + way) % 8]
            map.learn(tile, OPEN if percept.ok else WALL)
            if percept.ok and action in _MOVES:
                map.tile = tile
        elif action in ("look far", "sprint") and percept.count is not None:
            map.learn_ray(compass[map.facing], percept.count, then_wall=not percept.ok)
            if action == "sprint":
                map.tile += percept.count * compass[map.facing]


AMAZEBOT_2012 = Amazebot2012Rules("amazebot-2012")


class Amazebot2012Game(AmazebotGame):
    def __init__(self, rules: Amazebot2012Rules, maze: Maze) -> None:
        super().__init__(rules, maze)
        self.recharger = maze.recharger  # None once it is picked up
        self.last_scan: int | None = None
        self.recharger_found = False

    def price(self, action: str) -> int:
        if action in _MOVES and not self.is_open(self._way(_MOVES[action])):
            return BUMP
        if action == "sprint" and not self._sprint()[0]:
            return SPRINT_BUMP
        return self.rules.PRICES[action]

    def carry_out(self, action: str) -> Percept:
        if action in _MOVES:
            return Percept(self.energy, self.move(self._way(_MOVES[action])))
        if action in _LOOKS:
            return Percept(self.energy, self.is_open(self._way(_LOOKS[action])))
        if action in _TURNS:
            self.facing = self._way(_TURNS[action])
            return Percept(self.energy)
        if action == "look far":
            return Percept(self.energy, count=self.maze.clear(self.tile, self.facing))
        if action == "sprint":
            unblocked, cells = self._sprint()
            for _ in range(cells):
                self.move(self.facing)
            return Percept(self.energy, unblocked, cells)
        if action == "scan":
            return Percept(self.energy, count=self._scan())
        if action == "pick up":
            return self._pick_up()
        if action == "direction":
            return Percept(self.energy, heading=self.heading)
        if action == "next position":
            return Percept(self.energy, position=self.heading.ahead(self.cell))
        return Percept(self.energy, position=self.cell)

    def _way(self, turn: int) -> int:
        return (self.facing + turn) % 8

    def _sprint(self) -> tuple[bool, int]:
        """Whether a sprint from here would meet no wall, and the cells that it would cover."""
        for cells in range(1, SPRINT + 1):
            tile = self.tile + cells * self.compass[self.facing]
            if self.tiles[tile] == WALL:
                return False, cells - 1
            if tile in self.goal:
                break
        return True, cells

    def _scan(self) -> int:
        self.last_scan = scan_answer(self.cell, self.recharger)
        self.recharger_found |= self.last_scan == 0
        return self.last_scan

    def _pick_up(self) -> Percept:
        found = self.cell == self.recharger
        if found:
            self.energy += RECHARGE
            self.recharger, self.recharged = None, RECHARGE
        return Percept(self.energy, found)

    def result(self, seat: int = 0) -> Result:
        result = super().result()
        return result._replace(extras={**result.extras, "recharged": self.recharged})

    def shows_recharger(self, fogged: bool) -> bool:
        return self.recharger is not None and (self.recharger_found or not fogged)

    def status(self) -> dict[str, str | float]:
        if self.recharged:
            return super().status() | {"recharger": "picked up"}
        if self.last_scan is None:
            return super().status()
        return super().status() | {"last scan": self.last_scan if self.last_scan >= 0 else "out of range"}
