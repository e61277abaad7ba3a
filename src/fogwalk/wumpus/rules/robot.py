"""The robot's board: compass moves, one thing to a cell, and gold that is sensed from next door."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import ClassVar

from fogwalk.core.game import Briefing, Outcome
from fogwalk.core.grid import HEADINGS, Cell, Heading, neighbours
from fogwalk.core.scene import Piece, Scene
from fogwalk.wumpus.rules.base import WumpusGame, WumpusRules
from fogwalk.wumpus.rules.generate import robot_board
from fogwalk.wumpus.rules.variant import START, Arrows, Ending, Movement, Placement, Scoring, Sensors
from fogwalk.wumpus.rules.world import Board, Reading, senses_text

MOVES = {str(heading): heading for heading in HEADINGS}
SHOTS = {f"shoot {heading}": heading for heading in HEADINGS}


@dataclass(frozen=True)
class RobotRules(WumpusRules):
    pits: float = 0.15
    placement: Placement = Placement(
        wumpus_in_pit=False, gold_in_pit=False, gold_with_wumpus=False, start_kept_empty=True
    )
    movement: Movement = Movement(heading=None, compass=tuple(MOVES), wall_kills=True, grabs_on_entry=True)
    sensors: Sensors = Sensors(bump=False, scream=False, corpse_smells=False, glitter_beside_gold=True)
    arrows: Arrows = Arrows(reach=1)
    scoring: Scoring = Scoring(shot=0)
    ending: Ending = Ending(leave_action="stop", wins_on_arrival=True)

    GAME = "robot"
    LEGEND: ClassVar = {**WumpusRules.LEGEND, "glitter": "the gold is next door"}
    PLAYER_NAME = "robot"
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
        return robot_board(random, self.size or self.placement.sizes[0][0], self.pits)

    def start(self, world: Board, players: int = 1) -> RobotGame:
        return RobotGame(self, world)


ROBOT = RobotRules("robot")


class RobotGame(WumpusGame):
    rules: RobotRules
    percept: Reading

    def __init__(self, rules: RobotRules, board: Board) -> None:
        self.rules, self.board = rules, board
        self.cell = START
        self.has_arrow, self.has_gold, self.wumpus_alive = True, False, True
        self.trail = [START]
        self.max_steps = rules.ending.action_limit(board.size)
        self.wumpus, self.gold = board.wumpus, board.gold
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
        self.score += self.rules.scoring.action
        if self.outcome is None and self.steps == self.max_steps:
            self.outcome = Outcome.EXHAUSTED

    def forfeit(self) -> None:
        self.score += self.rules.scoring.forfeit
        self.outcome = Outcome.FAULT

    def _move(self, heading: Heading) -> None:
        board, ahead = self.board, heading.ahead(self.cell)
        if board.size.holds(ahead):
            self.cell = ahead
            self.trail.append(ahead)
        if self.cell != ahead or ahead in board.pits or (ahead == self.wumpus and self.wumpus_alive):
            self.score += self.rules.scoring.death
            self.outcome = Outcome.DIED
        elif ahead == START and self.has_gold:
            self.score += self.rules.scoring.gold
            self.outcome = Outcome.WON

    def _shoot(self, heading: Heading) -> None:
        if self.has_arrow and heading.ahead(self.cell) == self.wumpus:
            self.wumpus_alive = False
        self.has_arrow = False

    def _sense(self) -> None:
        board, cell = self.board, self.cell
        gold, around = None if self.has_gold else self.gold, neighbours(cell)
        stench = self.wumpus_alive and (self.wumpus == cell or self.wumpus in around)
        self.percept = Reading(not board.pits.isdisjoint(around), stench, gold in around, gold == cell)
        self.first_readings.setdefault(cell, self.percept)
        self.has_gold |= self.percept.gold

    def scene(self, seat: int | None = None) -> Scene:
        board, seen = self.board, None if seat is None else frozenset(self.trail)
        killed, taken = () if self.wumpus_alive else board.wumpuses, board.golds if self.has_gold else ()
        marks = board.marks(seen or board.size.cells(), killed=killed, taken=taken)
        if seen is None and board.gold and not self.has_gold:
            for cell in board.size.around(board.gold):
                if cell not in self.first_readings and not board.deadly(cell):
                    marks[cell] = (*marks.get(cell, ()), "glitter")
        for cell, reading in self.first_readings.items():
            shown = marks.get(cell, ())
            if seen is not None and not reading.stench:  # a robot that came after the kill never knew of it
                shown = tuple(mark for mark in shown if mark not in ("stench", "dead-wumpus"))
            if cell == START:
                shown = ("start", *shown)
            marks[cell] = (*shown, "glitter") if reading.glitter else shown
        piece = Piece(self.cell, None, tuple(self.trail), self.outcome is not Outcome.DIED)
        senses = senses_text(self.percept)
        carrying = [thing for thing, held in (("arrow", self.has_arrow), ("gold", self.has_gold)) if held]
        status = {"senses": f"{senses} ({self.percept.number})", "carrying": ", ".join(carrying) or "nothing"}
        return Scene(board.size, marks, [piece], seen, status={"score": self.score, **status})
