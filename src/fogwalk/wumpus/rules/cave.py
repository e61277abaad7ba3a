"""The Wumpus World of Russell and Norvig, and two courses' versions of it."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random
from typing import ClassVar, Literal

from fogwalk.core.game import Briefing, Game, Outcome
from fogwalk.core.grid import EAST, Cell, Size, manhattan
from fogwalk.core.scene import Piece, Scene, degrees
from fogwalk.wumpus.rules.base import DEATH, PRIZE, WumpusRules, step_limit
from fogwalk.wumpus.rules.generate import cave_board, tournament_size
from fogwalk.wumpus.rules.world import START, Board, Percept

NO_OP = "no-op"  # what the courses' engines make of an answer that is no action: it costs a point


@dataclass(frozen=True)
class CaveRules(WumpusRules):
    arrow_cost: int = 10  # on top of the action's own point
    size_told: bool = True
    limit: Literal["area", "score", "actions"] = "area"
    tournament: bool = False  # UCI's generator: mixed sizes, and pits only in the square at the start
    allows_no_op: bool = False
    lair_smells: bool = True  # while the wumpus lives; it matters only where a file puts it on the start

    GAME = "cave"
    LEGEND: ClassVar = {**WumpusRules.LEGEND, "glitter": "the gold is here"}
    KEYS: ClassVar = {
        "up": "forward",
        "left": "left",
        "right": "right",
        "s": "shoot",
        "g": "grab",
        "c": "climb",
    }

    @property
    def about(self) -> str:
        aim = "Grab the gold, go back to the ladder and climb out."
        aim += " Each action costs a point; you have one arrow."
        return aim if self.size_told else f"{aim} The cave's size is hidden."

    @property
    def actions(self) -> tuple[str, ...]:
        return "forward", "left", "right", "shoot", "grab", "climb"

    def generate(self, random: Random) -> Board:
        size = self.size or (tournament_size(random) if self.tournament else Size(4, 4))
        return cave_board(random, size, self.pits, pits_in_square=self.tournament)

    def start(self, world: Board, players: int = 1) -> CaveGame:
        return CaveGame(self, world)


CLASSIC = CaveRules("classic")
UCI = CaveRules("uci", size_told=False, limit="score", tournament=True, allows_no_op=True, lair_smells=False)
WSU = CaveRules("wsu", size_told=False, limit="actions", arrow_cost=9, allows_no_op=True)


class CaveGame(Game):
    rules: CaveRules
    percept: Percept

    def __init__(self, rules: CaveRules, board: Board) -> None:
        self.rules, self.board = rules, board
        self.cell, self.heading = START, EAST
        self.has_arrow, self.has_gold, self.wumpus_alive = True, False, True
        self.trail = [START]
        self.bumped: set[Cell] = set()  # cells beyond the edge
        self.max_steps = {"area": step_limit(board.size), "actions": 1000, "score": None}[rules.limit]
        self.sensed: dict[Cell, Percept] = {}
        self.percept = self.ambient = self._sense()

    def briefing(self, seat: int = 0) -> Briefing:
        return Briefing(self.rules, self.board.size if self.rules.size_told else None, START, EAST)

    def step(self, action: str) -> None:
        percept = None
        if action == "forward":
            percept = self._walk()
        elif action == "left":
            self.heading = self.heading.left
        elif action == "right":
            self.heading = self.heading.right
        elif action == "shoot":
            percept = self._shoot()
        elif action == "grab":
            self._grab()
        elif action == "climb":
            self._climb()
        elif action != NO_OP or not self.rules.allows_no_op:
            raise self.illegal(action)
        self.percept = percept or self.ambient  # a bump or a scream lasts one turn
        self.steps += 1
        self.score -= 1
        spent = self.steps >= self.max_steps if self.max_steps else self.score < -1000
        if spent and self.outcome is None:
            self.outcome = Outcome.EXHAUSTED

    def forfeit(self) -> None:
        self.score -= DEATH
        self.outcome = Outcome.FAULT

    def _sense(self) -> Percept:
        board, cell = self.board, self.cell
        stench = (
            board.smelly(cell) if cell != board.wumpus else self.rules.lair_smells or not self.wumpus_alive
        )
        self.sensed[cell] = Percept(stench, board.breezy(cell), cell == board.gold and not self.has_gold)
        return self.sensed[cell]

    def _walk(self) -> Percept:
        ahead = self.heading.ahead(self.cell)
        if self.board.size.holds(ahead):
            self.cell = ahead
            self.trail.append(ahead)
            self.ambient = self.sensed.get(ahead) or self._sense()
        else:
            self.bumped.add(ahead)
        if self.cell in self.board.pits or (self.cell == self.board.wumpus and self.wumpus_alive):
            self.score -= DEATH
            self.outcome = Outcome.DIED
        return self.ambient if self.cell == ahead else Percept(*self.ambient[:3], bump=True)

    def _shoot(self) -> Percept | None:
        if not self.has_arrow:
            return None
        self.has_arrow = False
        self.score -= self.rules.arrow_cost
        wumpus = self.board.wumpus
        if wumpus is None or self.heading.ahead(self.cell, manhattan(self.cell, wumpus)) != wumpus:
            return None
        self.wumpus_alive = False
        self.sensed.clear()
        self.ambient = self._sense()
        return self.ambient._replace(scream=True)

    def _grab(self) -> None:
        if self.ambient.glitter:
            self.has_gold = True
            self.ambient = self._sense()

    def _climb(self) -> None:
        if self.cell == START:
            self.score += PRIZE * self.has_gold
            self.outcome = Outcome.WON if self.has_gold else Outcome.LEFT

    def scene(self, seat: int | None = None) -> Scene:
        seen = None if seat is None else frozenset(self.trail)
        size = self.board.size if seen is None or self.rules.size_told else self._known_size()
        marks = self.board.marks(seen or size.cells(), killed=not self.wumpus_alive, taken=self.has_gold)
        marks[START] = ("start", *marks.get(START, ()))
        piece = Piece(self.cell, degrees(self.heading), tuple(self.trail), self.outcome is not Outcome.DIED)
        carrying = [thing for thing, held in (("arrow", self.has_arrow), ("gold", self.has_gold)) if held]
        senses = [name for name, sensed in self.percept._asdict().items() if sensed]
        status = {"senses": ", ".join(senses) or "nothing", "carrying": ", ".join(carrying) or "nothing"}
        return Scene(size, marks, [piece], seen, status={"score": self.score, **status})

    def _known_size(self) -> Size:
        """As far as the player has been and one cell more, unless a wall was met there."""
        sides = []
        for axis in (0, 1):
            reach = max(cell[axis] for cell in self.trail) + 1
            sides.append(reach if any(cell[axis] == reach for cell in self.bumped) else max(reach + 1, 4))
        return Size(*sides)
