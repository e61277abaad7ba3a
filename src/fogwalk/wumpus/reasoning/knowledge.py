"""What one player has done and sensed, under any of the Wumpus rule sets."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Self, cast

from fogwalk.core.game import Briefing, Outcome
from fogwalk.core.grid import Cell, Size, neighbours
from fogwalk.core.record import Record
from fogwalk.wumpus.reasoning.facts import Clue, Facts, Sense
from fogwalk.wumpus.rules.base import WumpusGame, WumpusRules
from fogwalk.wumpus.rules.player import Player, advance, new_player, shot_heading, step_target
from fogwalk.wumpus.rules.variant import THINGS
from fogwalk.wumpus.rules.world import Reading, Sensed

__all__ = ["Knowledge", "Sensed", "clues_in", "empty_cell", "follow", "knowledge_at"]


class Knowledge(Facts):
    """Call `sense` with each percept, the first included, and `do` with each action."""

    def __init__(self, briefing: Briefing) -> None:
        rules, size = briefing.rules, briefing.size
        assert isinstance(rules, WumpusRules)
        largest = Size(rules.MAX_SIDE, rules.MAX_SIDE)
        exclusive = rules.placement.one_thing_to_a_cell
        super().__init__(size or Size(1, 1), size or largest, exclusive=exclusive)
        self.rules, self.size = rules, size  # the size as told: None where it is hidden
        self.start = briefing.start
        self.player = new_player(rules, self.start)
        self.steps = 0
        self.visited: set[Cell] = set()
        self.frontier: set[Cell] = set()  # unvisited cells beside visited ones, unless known to be wall
        self.readings: dict[Cell, Sensed] = {}  # the latest in each cell
        self._action = ""  # done, with its result not yet sensed
        for door in rules.doors(self.bounds):
            for clue in empty_cell(door, "door" if rules.placement.start_kept_empty else "start"):
                self.add(clue)
        self._arrive(self.start)

    @property
    def player(self) -> Player:
        return Player(self.cell, self.heading, self.arrows, self.golds, self.on_gold, self.in_pit)

    @player.setter
    def player(self, player: Player) -> None:
        self.cell, self.heading, self.arrows, self.golds, self.on_gold, self.in_pit = player

    @property
    def has_arrow(self) -> bool:
        return self.arrows != 0

    @property
    def has_gold(self) -> bool:
        return self.golds > 0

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
        if not action and percept is None and not self.steps:
            percept = Reading()
        before = self.player
        self.player = advance(self.rules, before, action, percept, self.size)
        if action:
            self.steps += 1
            self._note_action(before, action, percept)
        if percept is None or (self.readings.get(self.cell) == percept and self.aim is None):
            return
        self.readings[self.cell] = percept
        is_gold_gone = before.golds or (self.golds and action == "grab")
        for clue in clues_in(self.cell, percept, self._unsmelled()):
            if clue.thing != "gold" or not is_gold_gone:
                self.add(clue, self.steps)

    def target(self, action: str) -> Cell | None:
        """The cell that this action walks into, if it is a move. It may lie beyond the edge."""
        return step_target(self.rules, self.player, action)

    def safe_frontier(self) -> set[Cell]:
        return self.safe_among(self.frontier)

    def _unsmelled(self) -> Cell | None:
        """The cell, if any, that a stench here says nothing of: the robot's target, or a scentless lair."""
        if self.cell == self.start and not self.rules.sensors.stench_on_wumpus:
            return None if self.screamed else self.start
        return self.aim

    def _note_action(self, before: Player, action: str, percept: Sensed | None) -> None:
        if ahead := step_target(self.rules, before, action):
            self._walk(ahead, bumped=self.cell != ahead)
        elif heading := shot_heading(self.rules, before, action):
            if not self.rules.sensors.scream:
                self.aim = heading.ahead(self.cell)
            else:
                area = frozenset([self.cell, *self.rules.arrows.flight(self.cell, heading, self.bounds)])
                self.add(
                    Clue("scream", self.cell, getattr(percept, "scream", False), "wumpus", area), self.steps
                )

    def _walk(self, ahead: Cell, bumped: bool) -> None:
        if bumped and self.bounds.holds(ahead):
            self.add(Clue("bump", self.cell, True, "pit", frozenset([ahead])), self.steps)
            self.frontier = set(filter(self.bounds.holds, self.frontier))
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
        if game.result(seat).outcome is Outcome.DIED:
            return
        if is_news:
            knowledge.sense(cast(WumpusGame, game).percept_of(seat))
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
    if not isinstance(percept, Reading):
        return *hazards, Clue("glitter", cell, percept.glitter, "gold", here)
    nearby = Clue("glitter", cell, percept.glitter, "gold", around)
    return *hazards, nearby, Clue("gold", cell, percept.gold, "gold", here)


@lru_cache(maxsize=2**14)
def _around(cell: Cell, bounds: Size) -> frozenset[Cell]:
    return frozenset(bounds.around(cell))
