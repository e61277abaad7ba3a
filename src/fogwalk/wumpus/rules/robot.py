"""The robot's board: compass moves, one thing to a cell, and gold that is sensed from next door."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import ClassVar, NamedTuple

from fogwalk.core.game import Briefing, Game, Outcome
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size, neighbours
from fogwalk.core.scene import Piece, Scene
from fogwalk.wumpus.rules.base import DEATH, PRIZE, WumpusRules, step_limit
from fogwalk.wumpus.rules.generate import robot_board
from fogwalk.wumpus.rules.world import START, Board

MOVES = {str(heading): heading for heading in HEADINGS}
SHOTS = {f"shoot {heading}": heading for heading in HEADINGS}


class Reading(NamedTuple):
    """What the robot is sent. As a number it is the sum of 1, 2, 4 and 8, in the order of these fields."""

    breeze: bool = False
    stench: bool = False
    glitter: bool = False  # gold in a neighbouring cell
    gold: bool = False  # gold here, which the robot has just picked up

    @property
    def number(self) -> int:
        return sum(sensed << bit for bit, sensed in enumerate(self))

    @classmethod
    def from_number(cls, number: int) -> Reading:
        return cls(*(bool(number >> bit & 1) for bit in range(4)))


@dataclass(frozen=True)
class RobotRules(WumpusRules):
    pits: float = 0.15

    GAME = "robot"
    LEGEND: ClassVar = {**WumpusRules.LEGEND, "glitter": "the gold is next door"}
    THEME = "robot"
    KEYS: ClassVar = {
        **dict(zip(("up", "right", "down", "left"), MOVES, strict=True)),
        **dict(zip("wdsa", SHOTS, strict=True)),
        "c": "stop",
    }

    @property
    def about(self) -> str:
        return (
            "Drive onto the gold and back home."
            " Your one arrow hits only the next cell, and the board's edge is fatal."
        )

    @property
    def actions(self) -> tuple[str, ...]:
        return *MOVES, *SHOTS, "stop"

    def generate(self, random: Random) -> Board:
        return robot_board(random, self.size or Size(4, 4), self.pits)

    def misfit(self, board: Board) -> str | None:
        if things := board.contents(START):
            return f"the robot starts on an empty cell, but {self.name_of(START)} holds the {things[0]}"
        for cell in filter(None, (board.wumpus, board.gold)):
            if len(things := board.contents(cell)) > 1:
                return (
                    f"robot allows one thing to a cell, but {self.name_of(cell)} holds {' and '.join(things)}"
                )
        return None

    def start(self, world: Board, players: int = 1) -> RobotGame:
        return RobotGame(self, world)


ROBOT = RobotRules("robot")


class RobotGame(Game):
    rules: RobotRules
    percept: Reading

    def __init__(self, rules: RobotRules, board: Board) -> None:
        self.rules, self.board = rules, board
        self.cell = START
        self.has_arrow, self.has_gold, self.wumpus_alive = True, False, True
        self.trail = [START]
        self.max_steps = step_limit(board.size)
        self.first_readings: dict[Cell, Reading] = {}
        self._sense()

    def briefing(self, seat: int = 0) -> Briefing:
        return Briefing(self.rules, self.board.size, START)

    def step(self, action: str) -> None:
        if action in MOVES:
            self._move(MOVES[action])
        elif action in SHOTS:
            self._shoot(SHOTS[action])
        elif action != "stop":
            raise self.illegal(action)
        elif self.cell == START:
            self.outcome = Outcome.LEFT
        self._sense()
        self.steps += 1
        self.score -= 1
        if self.outcome is None and self.steps >= self.max_steps:
            self.outcome = Outcome.EXHAUSTED

    def forfeit(self) -> None:
        self.score -= DEATH
        self.outcome = Outcome.FAULT

    def _move(self, heading: Heading) -> None:
        board, ahead = self.board, heading.ahead(self.cell)
        if board.size.holds(ahead):
            self.cell = ahead
            self.trail.append(ahead)
        if self.cell != ahead or ahead in board.pits or (ahead == board.wumpus and self.wumpus_alive):
            self.score -= DEATH
            self.outcome = Outcome.DIED
        elif ahead == START and self.has_gold:
            self.score += PRIZE
            self.outcome = Outcome.WON

    def _shoot(self, heading: Heading) -> None:
        if self.has_arrow and heading.ahead(self.cell) == self.board.wumpus:
            self.wumpus_alive = False
        self.has_arrow = False

    def _sense(self) -> None:
        board, cell = self.board, self.cell
        gold, around = None if self.has_gold else board.gold, neighbours(cell)
        stench = self.wumpus_alive and board.smelly(cell)
        self.percept = Reading(not board.pits.isdisjoint(around), stench, gold in around, gold == cell)
        self.first_readings.setdefault(cell, self.percept)
        self.has_gold |= self.percept.gold

    def scene(self, seat: int | None = None) -> Scene:
        board, seen = self.board, None if seat is None else frozenset(self.trail)
        marks = board.marks(seen or board.size.cells(), killed=not self.wumpus_alive, taken=self.has_gold)
        if seen is None and board.gold and not self.has_gold:
            for cell in board.size.around(board.gold):
                if cell not in self.first_readings and not board.deadly(cell):
                    marks[cell] = (*marks.get(cell, ()), "glitter")
        for cell, reading in self.first_readings.items():
            shown = marks.get(cell, ())
            if seen is not None and not reading.stench:  # a robot that came after the kill never knew of it
                shown = tuple(mark for mark in shown if mark not in ("stench", "dead-wumpus"))
            marks[cell] = ("start",) * (cell == START) + shown + ("glitter",) * reading.glitter
        piece = Piece(self.cell, None, tuple(self.trail), self.outcome is not Outcome.DIED)
        senses = ", ".join(name for name, sensed in self.percept._asdict().items() if sensed) or "nothing"
        carrying = [thing for thing, held in (("arrow", self.has_arrow), ("gold", self.has_gold)) if held]
        status = {"senses": f"{senses} ({self.percept.number})", "carrying": ", ".join(carrying) or "nothing"}
        return Scene(board.size, marks, [piece], seen, status={"score": self.score, **status})
