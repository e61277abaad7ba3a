"""The Wumpus World of Russell and Norvig, and every course's version of it."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from random import Random
from typing import Any, ClassVar

from fogwalk.core.game import Briefing, Outcome, already_over
from fogwalk.core.grid import EAST, Cell, manhattan
from fogwalk.core.scene import Scene
from fogwalk.wumpus.rules.base import WumpusGame, WumpusRules
from fogwalk.wumpus.rules.cave_pictures import CavePictures
from fogwalk.wumpus.rules.conflicts import check_cave
from fogwalk.wumpus.rules.generate import cave_board
from fogwalk.wumpus.rules.variant import NO_OP
from fogwalk.wumpus.rules.world import Board

KEYS = {
    "up": "forward",
    "left": "left",
    "right": "right",
    "s": "shoot",
    "g": "grab",
    "c": "climb",
    "space": NO_OP,
}


@dataclass(frozen=True)
class CaveRules(WumpusRules):
    GAME = "cave"
    LEGEND: ClassVar = {**WumpusRules.LEGEND, "glitter": "the gold is here"}

    def __post_init__(self) -> None:
        super().__post_init__()
        check_cave(self)

    @cached_property
    def actions(self) -> tuple[str, ...]:
        actions = ["forward", "left", "right", "shoot", "grab"]
        if self.ending.can_leave or not self.movement.pit_kills:
            actions.append("climb")
        if self.movement.no_op == "offered":
            actions.append(NO_OP)
        return tuple(actions)

    @property
    def KEYS(self) -> dict[str, str]:  # type: ignore[override]  # the keys follow the actions
        return {key: action for key, action in KEYS.items() if action in self.actions}

    @property
    def about(self) -> str:
        aims = {
            "leaving": "Grab the gold, go back to the ladder and climb out.",
            "any gold": "Find the gold and grab it.",
            "all gold": "Grab all the gold.",
            "all gold and wumpuses": "Grab all the gold and kill every wumpus.",
        }
        if self.placement.count("gold") == 0:
            aims = dict.fromkeys(aims, "There is no gold. Score what you can.")
            aims["all gold and wumpuses"] = "Kill every wumpus."
        sentences = [aims[self.ending.won_by]]
        if self.ending.can_leave and "climb out" not in sentences[0]:
            sentences.append("You may also climb out at the ladder.")
        arrows = {0: "no arrow", 1: "one arrow", None: "unlimited arrows"}
        sentences.append(f"You have {arrows.get(self.arrows.count, f'{self.arrows.count} arrows')}.")
        if cost := -self.scoring.of_action("forward"):
            sentences.append(f"A step {'costs' if cost > 0 else 'earns'} {abs(cost):g}.")
        if not self.movement.pit_kills:
            sentences.append("A pit does not kill, but you must climb out of it.")
        if self.movement.wumpus_moves_every:
            sentences.append("Wumpuses move.")
        if not self.sensors.size_told:
            sentences.append("The cave's size is hidden.")
        return " ".join(sentences)

    @cached_property
    def action_scores(self) -> dict[str, float]:
        """Every legal action, with what it adds to the score whatever comes of it."""
        legal = self.actions if self.movement.no_op == "illegal" else (*self.actions, NO_OP)
        return {action: self.scoring.of_action(action) for action in legal}

    def generate(self, random: Random) -> Board:
        return cave_board(random, self)

    def start(self, world: Board, players: int = 1) -> CaveGame:
        return CaveGame(self, world)


CLASSIC = CaveRules("classic")  # the defaults; each course is a rule file in formats/courses


class CaveGame(WumpusGame, checks_the_end=True):
    rules: CaveRules
    percept: Any  # of the rules' `percept_type`
    _pictures: CavePictures | None = None

    def __init__(self, rules: CaveRules, board: Board) -> None:
        self.rules, self.board = rules, board
        self.start = self.cell = rules.starts(board)[0]
        self.heading = rules.movement.heading or EAST
        self.arrows = rules.arrows.count  # None for unlimited
        self.in_pit = False
        self.wumpuses = sorted(board.wumpuses)  # the live ones; moving ones may meet in a cell
        self.corpses: list[Cell] = []
        self.taken: set[Cell] = set()  # where gold was picked up
        self.trail = [self.start]
        self.bumped: set[Cell] = set()  # cells beyond the edge
        self.sensed: dict[Cell, Any] = {}  # the latest percept in each cell, without bump or scream
        self.max_steps = rules.ending.action_limit(board.size)
        # Read on every step, so kept at hand.
        self._action_scores, self._min_score = rules.action_scores, rules.ending.min_score
        self._percept_type: Any = rules.percept_type
        self._moves_every = rules.movement.wumpus_moves_every
        self._is_unchanged = rules.movement.pit_kills  # so a cell still gives the percept that it gave
        if self._moves_every:
            self._dice = Random(board.seed)
        self.percept = self.ambient = self._sense()

    @property
    def has_arrow(self) -> bool:
        return self.arrows != 0

    @property
    def has_gold(self) -> bool:
        return bool(self.taken)

    @property
    def wumpus_alive(self) -> bool:
        """False once the last one has been killed."""
        return bool(self.wumpuses) or not self.corpses

    def briefing(self, seat: int = 0) -> Briefing:
        size = self.board.size if self.rules.sensors.size_told else None
        return Briefing(self.rules, size, self.start, self.rules.movement.heading)

    def step(self, action: str) -> None:
        if self.outcome is not None:
            raise already_over(self.outcome)
        try:
            self.score += self._action_scores[action]
        except (KeyError, TypeError):
            raise self.illegal(action) from None
        event = None  # a bump or a scream, which lasts one turn
        if action == "forward":
            event = self._walk()
        elif action == "left":
            self.heading = self.heading.left
        elif action == "right":
            self.heading = self.heading.right
        elif action == "shoot":
            event = self._shoot()
        elif action == "grab":
            self._grab()
        elif action == "climb":
            self._climb()
        self.steps += 1
        if self._moves_every and self.steps % self._moves_every == 0 and self.outcome is None:
            self._move_wumpuses()
        self.percept = _with_event(self.ambient, event) if event else self.ambient
        is_spent = self.steps == self.max_steps or (
            self._min_score is not None and self.score < self._min_score
        )
        if is_spent and self.outcome is None:
            self.outcome = Outcome.EXHAUSTED

    def forfeit(self) -> None:
        self.score += self.rules.scoring.forfeit
        self.outcome = Outcome.FAULT

    def smells(self, cell: Cell) -> bool:
        """Whether there is a stench in this cell now."""
        x, y = cell
        for wumpus_x, wumpus_y in self.wumpuses:
            distance = abs(x - wumpus_x) + abs(y - wumpus_y)
            if distance == 1 or (distance == 0 and self.rules.sensors.stench_on_wumpus):
                return True
        if self.corpses and self.rules.sensors.corpse_smells:
            return any(manhattan(cell, corpse) <= 1 for corpse in self.corpses)
        return False

    def _sense(self) -> Any:
        board, cell = self.board, self.cell
        glitter = cell in board.golds and cell not in self.taken
        percept: Any = _percept(self._percept_type, self.smells(cell), board.breezy(cell), glitter)
        if self.corpses and self.rules.sensors.death_told:
            percept = percept._replace(wumpus_dead=True)
        if self.in_pit:
            percept = percept._replace(in_pit=True)
        self.sensed[cell] = percept
        return percept

    def _walk(self) -> str | None:
        if self.in_pit:
            return None
        ahead, event = self.heading.ahead(self.cell), None
        if self.board.size.holds(ahead):
            self.cell = ahead
            self.trail.append(ahead)
            if ahead in self.board.pits and not self.rules.movement.pit_kills:
                self.in_pit = True
                self.score += self.rules.scoring.pit
            self.ambient = (self._is_unchanged and self.sensed.get(ahead)) or self._sense()
        else:
            self.bumped.add(ahead)
            event = "bump" if self.rules.sensors.bump else None
        if self.cell in self.wumpuses or (self.cell in self.board.pits and self.rules.movement.pit_kills):
            self._die()
        return event

    def _shoot(self) -> str | None:
        if self.arrows == 0:
            return None
        if self.arrows is not None:
            self.arrows -= 1
        self.score += self.rules.scoring.shot
        # The archer's own cell counts, as a file may put a wumpus on the start.
        for cell in (self.cell, *self.rules.arrows.flight(self.cell, self.heading, self.board.size)):
            if cell in self.wumpuses:
                self._kill(cell)
                return "scream" if self.rules.sensors.scream else None
        return None

    def _kill(self, cell: Cell) -> None:
        self.wumpuses.remove(cell)
        self.corpses.append(cell)
        self.score += self.rules.scoring.kill
        self._is_unchanged = False
        self.ambient = self._sense()
        self._end_if_won()

    def _grab(self) -> None:
        if self.ambient.glitter:
            self.taken.add(self.cell)
            self.score += self.rules.scoring.pickup
            self.ambient = self._sense()
            self._end_if_won()

    def _climb(self) -> None:
        if self.in_pit:
            self.in_pit = False
            self.ambient = self._sense()
        elif self.cell == self.start and self.rules.ending.can_leave:
            self.score += self.rules.scoring.leave
            self._end(Outcome.WON if self.taken else Outcome.LEFT)

    def _move_wumpuses(self) -> None:
        self.wumpuses = [self._dice.choice(self.board.size.around(cell)) for cell in self.wumpuses]
        self._is_unchanged = False
        self.ambient = self._sense()
        if self.cell in self.wumpuses:
            self._die()

    def _end_if_won(self) -> None:
        has_all = self.taken == self.board.golds
        wins = {
            "any gold": self.has_gold,
            "all gold": self.has_gold and has_all,
            "all gold and wumpuses": has_all and not self.wumpuses,
        }
        if wins.get(self.rules.ending.won_by):
            self._end(Outcome.WON)

    def _end(self, outcome: Outcome) -> None:
        self.score += self.rules.scoring.gold * len(self.taken)
        self.outcome = outcome

    def _die(self) -> None:
        self.score += self.rules.scoring.death
        self.outcome = Outcome.DIED

    def scene(self, seat: int | None = None) -> Scene:
        self._pictures = self._pictures or CavePictures()
        return self._pictures.draw(self, is_fogged=seat is not None)


@cache  # looking one up is quicker than making it
def _percept(kind: Any, stench: bool, breeze: bool, glitter: bool) -> Any:
    return kind(stench, breeze, glitter)


@lru_cache(typed=True)
def _with_event(percept: Any, event: str) -> Any:
    return percept._replace(**{event: True})
