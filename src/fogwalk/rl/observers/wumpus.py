"""What a learner observes in the cave, on the robot's board and in the race."""

from functools import cache
from typing import Any, ClassVar, cast

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from fogwalk.core.errors import InputError
from fogwalk.core.game import Briefing
from fogwalk.core.grid import EAST, HEADINGS, NORTH, Cell, Size
from fogwalk.rl.observers.base import Narrator, Observer, Planes, Senses
from fogwalk.wumpus.rules import race, robot
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.cave import CLASSIC, CaveRules
from fogwalk.wumpus.rules.race import RaceRules
from fogwalk.wumpus.rules.robot import Reading, RobotRules
from fogwalk.wumpus.rules.world import Percept

PRIZE = CLASSIC.scoring.gold
DEATH = -CLASSIC.scoring.death

Bits = NDArray[np.int8]


@cache
def _bits(senses: tuple[bool, ...]) -> Bits:
    """Copying one of these few is quicker than building it."""
    return np.array(senses, np.int8)


class Percepts(Observer):
    """A bit for each sense."""

    BITS = len(Percept._fields)

    @classmethod
    def space(cls, frame: Size) -> spaces.MultiBinary:
        return spaces.MultiBinary(cls.BITS)

    def observe(self, action: str | None, percept: Any) -> Bits:
        return _bits(percept).copy()


class RobotPercepts(Percepts):
    BITS = len(Reading._fields)


class RacePercepts(Percepts):
    """Nobody screams in the race. Two more bits tell the corner, so that one policy can play both."""

    BITS = 6

    def observe(self, action: str | None, percept: Percept) -> Bits:
        starts_below = self.briefing.start[1] == 0
        return np.array((*percept[:4], starts_below, not starts_below), np.int8)


class Map(Planes):
    """Planes of bits, as `[plane, y, x]`. A fact with no place, like having the arrow, fills its plane."""

    @classmethod
    def space(cls, frame: Size) -> spaces.MultiBinary:
        return spaces.MultiBinary((len(cls.PLANES), frame.height, frame.width))

    def __init__(self, briefing: Briefing, frame: Size) -> None:
        super().__init__(briefing, frame)
        self.cell = briefing.start
        self.planes = np.zeros((len(self.PLANES), frame.height, frame.width), np.int8)
        width, height = briefing.size or frame
        self.plane["outside"][height:] = self.plane["outside"][:, width:] = 1
        if "arrow" in self.plane:
            self.plane["arrow"][:] = 1

    def mark(self, cell: Cell, **facts: bool) -> None:
        for name, holds in facts.items():
            self.plane[name][cell[1], cell[0]] = holds

    def stand(self, plane: str, percept: Percept | Reading) -> Bits:
        """The map with the player on it. A stench stays on the map even if it leaves the cell."""
        x, y = self.cell
        self.mark(self.cell, visited=True, breeze=percept.breeze)
        self.plane["stench"][y, x] |= percept.stench
        observation = self.planes.copy()
        observation[self.PLANES.index(plane), y, x] = 1
        return observation


class CaveMap(Map):
    PLANES = (
        *HEADINGS,
        "visited",
        "breeze",
        "stench",
        "glitter",
        "outside",
        "shot",
        "arrow",
        "gold",
        "killed",
    )
    heading = EAST

    def observe(self, action: str | None, percept: Percept) -> Bits:
        x, y = self.cell
        if action == "forward":
            self._walk(percept.bump)
        elif action in ("left", "right"):
            self.heading = self.heading.left if action == "left" else self.heading.right
        elif action == "shoot" and self.plane["arrow"][0, 0]:
            self._shoot(percept.scream)
        elif action == "grab" and self.plane["glitter"][y, x]:
            self.plane["gold"][:] = 1
        self.mark(self.cell, glitter=percept.glitter)
        return self.stand(self.heading, percept)

    def _walk(self, bumped: bool) -> None:
        x, y = self.heading.ahead(self.cell)
        if not bumped:
            if not self.frame.holds((x, y)):
                raise InputError(f"this cave is larger than the map's frame of {self.frame}")
            self.cell = x, y
        elif self.heading is EAST:
            self.plane["outside"][:, x:] = 1
        elif self.heading is NORTH:
            self.plane["outside"][y:] = 1

    def _shoot(self, killed: bool) -> None:
        self.plane["arrow"][:], self.plane["killed"][:] = 0, killed
        cell = self.cell
        while self.frame.holds(cell := self.heading.ahead(cell)):
            self.mark(cell, shot=True)


class RobotMap(Map):
    PLANES = ("here", "visited", "breeze", "stench", "glitter", "outside", "shot", "arrow", "gold", "killed")

    def observe(self, action: str | None, percept: Reading) -> Bits:
        size = self.briefing.size or self.frame
        if action in robot.MOVES and size.holds(ahead := robot.MOVES[action].ahead(self.cell)):
            self.cell = ahead
        x, y = self.cell
        if action in robot.SHOTS and self.plane["arrow"][0, 0]:
            self.plane["arrow"][:] = 0
            self.plane["killed"][:] = self.plane["stench"][y, x] and not percept.stench
            if size.holds(target := robot.SHOTS[action].ahead(self.cell)):
                self.mark(target, shot=True)
        self.plane["glitter"][y, x] |= percept.glitter
        if percept.gold:
            self.plane["gold"][:] = 1
        return self.stand("here", percept)


class RaceMap(Map):
    PLANES = ("here", "visited", "breeze", "stench", "outside", "home", "gold")

    def observe(self, action: str | None, percept: Percept) -> Bits:
        if action is None:
            self.mark(self.cell, home=True)
        elif action in race.MOVES and not percept.bump:
            self.cell = race.MOVES[action].ahead(self.cell)
        if percept.glitter:
            self.plane["gold"][:] = 1
        return self.stand("here", percept)


class WumpusNarrator(Narrator):
    WORDS: ClassVar = {
        "stench": "You smell a stench.",
        "breeze": "You feel a breeze.",
        "glitter": "You see a glitter.",
        "bump": "You bump into a wall.",
        "scream": "You hear a scream.",
        "gold": "You pick up the gold.",
    }

    def report(self, action: str | None, percept: Percept | Reading) -> str:
        sensed = [self.WORDS[name] for name, holds in percept._asdict().items() if holds]
        return " ".join(sensed) or "You sense nothing."

    def setting(self) -> str:
        rules, size = cast(WumpusRules, self.briefing.rules), self.briefing.size
        return (
            f"You are at {rules.name_of(self.briefing.start)} on a dark grid of "
            f"{f'{size} cells' if size else 'unknown size'}; (1,1) is its south-west corner. Other cells "
            f"hold a pit with a chance of about {rules.pits:.0%}. Entering a pit or the cell of the living "
            "wumpus kills you. Beside a pit you feel a breeze, and beside the wumpus you smell a stench."
        )


class CaveNarrator(WumpusNarrator):
    def introduction(self) -> str:
        return (
            f"{self.setting()} You face east; left and right turn you on the spot. The gold glitters in its "
            "own cell: grab it, walk back to (1,1) and climb out. You may climb out there without it. Your "
            f"one arrow flies straight ahead. The gold is worth {PRIZE} points; dying costs {DEATH}, each "
            f"action 1 and the arrow {-cast(CaveRules, self.briefing.rules).scoring.shot} more."
        )


class RobotNarrator(WumpusNarrator):
    def introduction(self) -> str:
        return (
            f"{self.setting()} Walking off the grid kills you too. The gold glitters in the cells beside it: "
            "step on it and walk back to (1,1). You may stop there without it. Your one arrow reaches the "
            f"next cell only. The gold is worth {PRIZE} points; dying costs {DEATH} and each action 1."
        )


class RaceNarrator(WumpusNarrator):
    def introduction(self) -> str:
        return (
            f"{self.setting()} Up is north. A rival whom you cannot sense starts in the opposite corner, and "
            "you take turns. The first to step on the paycheck sees a glitter and takes it, and wins by "
            "carrying it back to where they started."
        )


SENSES: dict[type, Senses] = {
    CaveRules: Senses(Percepts, CaveMap, CaveNarrator),
    RobotRules: Senses(RobotPercepts, RobotMap, RobotNarrator),
    RaceRules: Senses(RacePercepts, RaceMap, RaceNarrator),
}
