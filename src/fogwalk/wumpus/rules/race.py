"""The race: two players, one paycheck, and Trudy. It is won by carrying the paycheck out of one's door."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from random import Random
from typing import ClassVar

from fogwalk.core.errors import InputError, quote
from fogwalk.core.game import Briefing, Outcome, Result
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size, distances
from fogwalk.core.scene import Piece, Scene
from fogwalk.wumpus.rules.base import WumpusGame, WumpusRules
from fogwalk.wumpus.rules.generate import fair_board, wild_board
from fogwalk.wumpus.rules.variant import Arrows, Ending, Movement, Placement, Scoring
from fogwalk.wumpus.rules.world import Board, Percept, senses_text

MOVES = dict(zip(("up", "right", "down", "left"), HEADINGS, strict=True))
GIVE_UP = "give up"
MAX_IDLE_TURNS = 100  # turns without progress before a draw


@dataclass(frozen=True)
class RaceRules(WumpusRules):
    pits: float = 0.1
    placement: Placement = Placement(sizes=((Size(5, 5), 1),), start_kept_empty=True)
    movement: Movement = Movement(heading=None, compass=tuple(MOVES), grabs_on_entry=True)
    arrows: Arrows = Arrows(count=0)
    scoring: Scoring = Scoring(action=0, shot=0, death=-1, gold=1)
    ending: Ending = Ending(max_actions=None, leave_action=GIVE_UP, leave_anywhere=True, wins_on_arrival=True)
    wild: bool = field(default=False, metadata={"help": "Boards with no promise of fairness."})

    GAME = "race"
    GOLD_NAME = "paycheck"
    THEME = "office"
    OPTIONS = ("pits", "wild")
    MAX_PLAYERS = 2
    KEYS: ClassVar = {**{move: move for move in MOVES}, "g": GIVE_UP}

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.wild, bool):
            raise InputError(f"wild is true or false, not {quote(self.wild)}")

    @property
    def about(self) -> str:
        return (
            "Find the paycheck and carry it out of your door before your colleague does."
            " You cannot see each other."
        )

    @property
    def actions(self) -> tuple[str, ...]:
        return *MOVES, GIVE_UP

    def doors(self, size: Size) -> tuple[Cell, ...]:
        """The bot starts bottom-right; its rival starts top-left, and moves first."""
        return (size.width - 1, 0), (0, size.height - 1)

    def generate(self, random: Random) -> Board:
        size = self.size or self.placement.sizes[0][0]
        return (wild_board if self.wild else fair_board)(random, size, self.pits, self.doors(size))

    def start(self, world: Board, players: int = 1) -> RaceGame:
        return RaceGame(self, world, players)


RACE = RaceRules("race")


@dataclass
class Runner:
    trail: list[Cell]
    visited: set[Cell]
    percept: Percept
    steps: int = 0
    out: Outcome | None = None  # died, faulted, or left by giving up
    way_home: dict[Cell, int] = field(default_factory=dict)  # moves over own ground, once it has the paycheck
    nearest_home: int = 0

    @property
    def cell(self) -> Cell:
        return self.trail[-1]


class RaceGame(WumpusGame):
    rules: RaceRules
    percept: Percept

    def __init__(self, rules: RaceRules, board: Board, players: int) -> None:
        self.rules, self.board = rules, board
        self.holder: int | None = None
        self.winner: int | None = None
        self.idle_turns = 0
        self.runners = [
            Runner([door], {door}, self._sense(door)) for door in rules.doors(board.size)[:players]
        ]
        self.seat = players - 1
        self.percept = self.runners[self.seat].percept

    def briefing(self, seat: int = 0) -> Briefing:
        return Briefing(self.rules, self.board.size, self.runners[seat].trail[0])

    def step(self, action: str) -> None:
        runner = self.runners[self.seat]
        if action in MOVES:
            self.idle_turns = 0 if self._move(runner, MOVES[action]) else self.idle_turns + 1
        elif action == GIVE_UP:
            runner.out = Outcome.LEFT
        else:
            raise self.illegal(action)
        runner.steps += 1
        self.steps += 1
        self._pass_turn()

    def percept_of(self, seat: int) -> Percept:
        return self.runners[seat].percept

    def forfeit(self) -> None:
        self.runners[self.seat].out = Outcome.FAULT
        self._pass_turn()

    def result(self, seat: int = 0) -> Result:
        runner, scoring = self.runners[seat], self.rules.scoring
        if runner.out in (Outcome.DIED, Outcome.FAULT):
            return Result(runner.out, scoring.death, runner.steps)
        if seat == self.winner:
            return Result(Outcome.WON, scoring.gold, runner.steps)
        if self.winner is not None:
            return Result(Outcome.LOST, -scoring.gold, runner.steps)
        return Result(Outcome.DRAW if self._is_over() else Outcome.UNFINISHED, 0, runner.steps)

    def _sense(self, cell: Cell) -> Percept:
        board = self.board
        return Percept(board.smelly(cell), board.breezy(cell), cell in board.golds and self.holder is None)

    def _move(self, runner: Runner, heading: Heading) -> bool:
        """Whether the move was progress: a new cell, or the paycheck nearer home than ever."""
        cell = heading.ahead(runner.cell)
        if not self.board.size.holds(cell):
            runner.percept = self._sense(runner.cell)._replace(bump=True)
            return False
        is_new = cell not in runner.visited
        runner.trail.append(cell)
        runner.visited.add(cell)
        runner.percept = self._sense(cell)
        if self.board.deadly(cell):
            runner.out = Outcome.DIED
        elif runner.percept.glitter:
            self.holder = self.seat
        if self.holder != self.seat:
            return is_new
        if is_new:
            runner.way_home = distances(runner.trail[:1], runner.visited.__contains__)
        elif runner.way_home[cell] >= runner.nearest_home:
            return False
        runner.nearest_home = runner.way_home[cell]
        if cell == runner.trail[0]:
            self.winner = self.seat
        return True

    def _is_over(self) -> bool:
        paycheck_lost = self.holder is not None and self.runners[self.holder].out is not None
        nobody_plays = all(runner.out for runner in self.runners)
        return self.winner is not None or paycheck_lost or nobody_plays or self.idle_turns >= MAX_IDLE_TURNS

    def _pass_turn(self) -> None:
        other = (self.seat + 1) % len(self.runners)
        if self._is_over():
            self.outcome, self.score, *_ = self.result()
        elif self.runners[other].out is None:
            self.seat = other
        self.percept = self.runners[self.seat].percept

    def scene(self, seat: int | None = None) -> Scene:
        shown = dict(enumerate(self.runners)) if seat is None else {seat: self.runners[seat]}
        seen = None if seat is None else frozenset(self.runners[seat].visited)
        board = self.board
        if seat is not None and self.holder not in (None, seat):
            board = replace(board, golds=frozenset())
        marks = board.marks(seen or board.size.cells(), taken=() if self.holder is None else board.golds)
        for door in (runner.trail[0] for runner in self.runners):
            marks[door] = ("start", *marks.get(door, ()))
        pieces = [
            Piece(runner.cell, None, tuple(runner.trail), runner.out is not Outcome.DIED, number)
            for number, runner in shown.items()
        ]
        if seat is None:
            holder = {None: "not found", 0: "with the bottom-right player", 1: "with the top-left player"}
            status = {"paycheck": holder[self.holder]}
        else:
            carrying = "the paycheck" if self.holder == seat else "nothing"
            status = {"senses": senses_text(self.runners[seat].percept), "carrying": carrying}
        return Scene(self.board.size, marks, pieces, seen, status=status)
