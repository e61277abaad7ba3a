"""What one player has done and sensed, under any of the Wumpus rule sets."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Self

from fogwalk.core.game import Briefing, Outcome
from fogwalk.core.grid import Cell, Heading, Size, neighbours
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.facts import Clue, Facts, Sense, Thing
from fogwalk.wumpus.rules import race, robot
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.cave import CaveRules
from fogwalk.wumpus.rules.race import RaceGame, RaceRules
from fogwalk.wumpus.rules.robot import Reading, RobotRules
from fogwalk.wumpus.rules.world import Percept

Sensed = Percept | Reading
THINGS: tuple[Thing, ...] = ("pit", "wumpus", "gold")


class Knowledge(Facts):
    """Call `sense` with each percept, the first included, and `do` with each action."""

    def __init__(self, briefing: Briefing) -> None:
        rules, size = briefing.rules, briefing.size
        assert isinstance(rules, WumpusRules)
        largest = Size(rules.MAX_SIDE, rules.MAX_SIDE)
        super().__init__(size or Size(1, 1), size or largest, exclusive=isinstance(rules, RobotRules))
        self.rules, self.size = rules, size  # the size as told: None where it is hidden
        self.start = self.cell = briefing.start
        self.heading = briefing.heading  # None where moves are by compass
        self.is_race = isinstance(rules, RaceRules)
        self.moves: Mapping[str, Heading] = (
            race.MOVES if self.is_race else {} if self.heading else robot.MOVES
        )
        self.has_arrow, self.has_gold = not self.is_race, False
        self.steps = 0
        self.visited: set[Cell] = set()
        self.frontier: set[Cell] = set()  # unvisited cells beside visited ones, unless known to be wall
        self.readings: dict[Cell, Sensed] = {}  # the latest in each cell
        self._action = ""  # done, with its result not yet sensed
        for door in rules.doors(self.bounds):
            for clue in empty_cell(door, "door" if self.moves else "start"):
                self.add(clue)
        self._arrive(self.start)

    def copy(self) -> Self:
        twin = super().copy()
        twin.visited, twin.frontier = self.visited.copy(), self.frontier.copy()
        twin.readings = self.readings.copy()
        return twin

    def after(self, action: str, percept: Sensed | None) -> Self:
        """What would be known after surviving this action and sensing this."""
        twin = self.copy()
        twin.do(action)
        twin.sense(percept)
        return twin

    def do(self, action: str) -> None:
        """Note an action. Nothing changes until `sense` is told what came of it."""
        self._action = action

    def sense(self, percept: Sensed | None) -> None:
        """None stands for no reading, except on the robot's start, which is then taken to be quiet."""
        action, self._action = self._action, ""
        if action:
            self.steps += 1
            self._carry_out(action, percept)
        elif percept is None and not self.steps:
            percept = Reading()
        if percept is None or (self.readings.get(self.cell) == percept and self.aim is None):
            return
        self.readings[self.cell] = percept
        for clue in clues_in(self.cell, percept, self._unsmelled()):
            if clue.thing != "gold" or not self.has_gold:
                self.add(clue, self.steps)
        if self.moves:  # these games pick the gold up on entry
            self.has_gold |= percept.gold if isinstance(percept, Reading) else percept.glitter

    def target(self, action: str) -> Cell | None:
        """The cell that this action walks into, if it is a move. It may lie beyond the edge."""
        heading = self.heading if action == "forward" else self.moves.get(action)
        return heading.ahead(self.cell) if heading else None

    def safe_frontier(self) -> set[Cell]:
        return self.safe_among(self.frontier)

    def _unsmelled(self) -> Cell | None:
        """The cell, if any, that a stench here says nothing of: the robot's target, or a scentless lair."""
        if self.cell == self.start and isinstance(self.rules, CaveRules) and not self.rules.lair_smells:
            return None if self.screamed else self.start
        return self.aim

    def _carry_out(self, action: str, percept: Sensed | None) -> None:
        if ahead := self.target(action):
            self._walk(ahead, bumped=isinstance(percept, Percept) and percept.bump)
        elif self.heading is None:
            if action in robot.SHOTS and self.has_arrow:
                self.has_arrow, self.aim = False, robot.SHOTS[action].ahead(self.cell)
        elif action == "left":
            self.heading = self.heading.left
        elif action == "right":
            self.heading = self.heading.right
        elif action == "grab":
            self.has_gold |= self.readings[self.cell].glitter
        elif action == "shoot" and self.has_arrow:
            self.has_arrow = False
            flight = (self.heading.ahead(self.cell, far) for far in range(max(self.bounds)))
            hit = isinstance(percept, Percept) and percept.scream
            area = frozenset(filter(self.bounds.holds, flight))
            self.add(Clue("scream", self.cell, hit, "wumpus", area), self.steps)

    def _walk(self, ahead: Cell, bumped: bool) -> None:
        if bumped and self.bounds.holds(ahead):
            self.add(Clue("bump", self.cell, True, "pit", frozenset([ahead])), self.steps)
            self.frontier = set(filter(self.bounds.holds, self.frontier))
        elif not bumped:
            self.cell = ahead
        if self.cell not in self.visited or self.cell == self.start:
            self._arrive(self.cell)
            no_pit, no_wumpus, _ = empty_cell(self.cell, "visit")
            self.add(no_pit, self.steps)
            if not self.screamed and self.cell != self.aim:
                self.add(no_wumpus, self.steps)

    def _arrive(self, cell: Cell) -> None:
        self.visited.add(cell)
        self.frontier.discard(cell)
        self.frontier |= _around(cell, self.bounds) - self.visited
        if not self.least.holds(cell):
            self.least = Size(max(self.least.width, cell[0] + 1), max(self.least.height, cell[1] + 1))


def follow(record: Record, seat: int = 0) -> Iterator[tuple[int, Knowledge]]:
    """What a seat knew before each of its actions, with that action's index in the record; then what it
    knew after the last, unless that killed it. It is one object, which moves on."""
    knowledge, is_news = None, True
    for step, game in enumerate(record.replay()):
        knowledge = knowledge or Knowledge(game.briefing(seat))
        runner = game.runners[seat] if isinstance(game, RaceGame) else None
        if (runner.out if runner else game.outcome) is Outcome.DIED:
            return
        if is_news:
            knowledge.sense(runner.percept if runner else game.percept)
        is_news = game.seat == seat
        if step == len(record.actions):
            yield step, knowledge
        elif is_news:
            yield step, knowledge
            knowledge.do(record.actions[step])


def knowledge_at(record: Record, seat: int = 0, step: int | None = None) -> Knowledge:
    """What a seat knew after that many of the record's actions; by default, the last that it knew."""
    for index, knowledge in follow(record, seat):
        if step is not None and index >= step:
            return knowledge
    return knowledge


@lru_cache(maxsize=2**14)
def empty_cell(cell: Cell, sense: Sense) -> tuple[Clue, ...]:
    """No pit, no wumpus and no gold here."""
    return tuple(Clue(sense, cell, False, thing, frozenset([cell])) for thing in THINGS)


@lru_cache(maxsize=2**14, typed=True)
def clues_in(cell: Cell, percept: Sensed, unsmelled: Cell | None = None) -> tuple[Clue, ...]:
    here, around = frozenset([cell]), frozenset(neighbours(cell))
    hazards = (
        Clue("breeze", cell, percept.breeze, "pit", around),
        Clue("stench", cell, percept.stench, "wumpus", (around | here) - {unsmelled}),
    )
    if isinstance(percept, Percept):
        return *hazards, Clue("glitter", cell, percept.glitter, "gold", here)
    nearby = Clue("glitter", cell, percept.glitter, "gold", around)
    return *hazards, nearby, Clue("gold", cell, percept.gold, "gold", here)


@lru_cache(maxsize=2**14)
def _around(cell: Cell, bounds: Size) -> frozenset[Cell]:
    return frozenset(bounds.around(cell))
