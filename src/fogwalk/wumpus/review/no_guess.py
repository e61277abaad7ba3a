"""Boards that reasoning alone wins, graded by the deepest deduction that they need."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Outcome
from fogwalk.core.grid import Cell, distances, neighbours
from fogwalk.wumpus.reasoning.knowledge import Knowledge
from fogwalk.wumpus.reasoning.routes import nearest, shot_at_wumpus, way_home
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.world import Board


class Difficulty(NamedTuple):
    difficulty: str
    deduction: str


GRADES = (
    Difficulty("easy", "the neighbours of a cell with no breeze and no stench are safe"),
    Difficulty("medium", "no breeze on one side of a cell and no stench on another make it safe"),
    Difficulty("hard", "there is one wumpus, or a known number, so a stench elsewhere clears a cell"),
    Difficulty("fiendish", "pin a thing down to one cell, such as the wumpus, to shoot it"),
)
DIFFICULTIES = tuple(each.difficulty for each in GRADES)
EFFORT = 3_000_000  # cells drawn or weighed, before the search for one board gives up
GENERAL_EFFORT = 5  # times more, where the textbook's short cuts do not hold
OVERHEAD = 30  # what a board or an action counts for, in cells


def grade(rules: WumpusRules, board: Board) -> Difficulty | None:
    """None if the board cannot be won without a guess. A race must be winnable from both doors."""
    return _Grader(rules).grade(board)


def no_guess_board(rules: WumpusRules, random: Random, difficulty: str | None = None) -> Board:
    """The first of the rules' own boards that needs no guess, and is of that difficulty if one is given.

    Where those are rare, as on a large board, the wumpus and the gold are moved to within reach.
    """
    possible = DIFFICULTIES[:-1] if rules.arrows.count == 0 else DIFFICULTIES
    if rules.movement.wumpus_moves_every:
        raise InputError(f"{rules.name} has no no-guess worlds, as its wumpuses move at random")
    if difficulty is not None and difficulty.lower() not in possible:
        raise InputError(unknown(f"{rules.name} difficulty", difficulty, possible))
    grader = _Grader(rules)
    while grader.effort < EFFORT:
        board = rules.generate(random)
        may_move = rules.has_one_still_wumpus and rules.MAX_PLAYERS == 1  # a race must stay fair
        if may_move and grader.effort > EFFORT / 10:
            board = _within_reach(board, rules.starts(board)[0], random)
        found = grader.grade(board)
        if found and (difficulty is None or found.difficulty == difficulty.lower()):
            return board
    wanted = f"{difficulty} board" if difficulty else "board"
    pits = (
        f"pits at {rules.pits}" if rules.placement.pit_count is None else f"{rules.placement.pit_count} pits"
    )
    raise InputError(
        f"no {wanted} turns up that needs no guess, with {pits};"
        " try another size, difficulty or chance of pits"
    )


def _within_reach(board: Board, start: Cell, random: Random) -> Board:
    """The same pits, with the wumpus and the gold on ground that the breezes let a player reach."""
    calm = distances([start], lambda c: board.size.holds(c) and c not in board.pits and not board.breezy(c))
    ground = sorted({near for cell in calm for near in board.size.around(cell)} - board.pits - {start})
    if len(ground) < 2:
        return board
    wumpus, gold = random.sample(ground, 2)
    return replace(board, wumpuses=frozenset([wumpus]), golds=frozenset([gold]))


class _Grader:
    """Plays the real game, and makes a deeper deduction only when no shallower one opens a cell."""

    def __init__(self, rules: WumpusRules) -> None:
        self.rules, self.effort = rules, 0

    def grade(self, board: Board) -> Difficulty | None:
        self.effort += OVERHEAD + board.size.width * board.size.height
        if board.golds <= board.pits or self.rules.movement.wumpus_moves_every:
            return None
        deepest = 0
        for seat in range(self.rules.MAX_PLAYERS):
            if (depth := self._depth(board, seat)) is None:
                return None
            deepest = max(deepest, depth)
        return GRADES[deepest]

    def _depth(self, board: Board, seat: int) -> int | None:
        game = self.rules.start(board, seat + 1)
        knowledge, deepest = Knowledge(game.briefing(seat)), 0
        plan: list[str] = []
        while game.outcome is None:
            if game.seat != seat:
                game.step(self.rules.ending.leave_action)
                continue
            knowledge.sense(game.percept)
            if not plan:
                if (found := _next_plan(knowledge, deepest)) is None:
                    return None
                deepest, plan = found
            knowledge.do(plan[0])
            game.step(plan.pop(0))
            self.effort += (OVERHEAD + len(knowledge.frontier)) * (
                1 if knowledge.is_simple else GENERAL_EFFORT
            )
        return deepest if game.result(seat).outcome is Outcome.WON else None


def _next_plan(knowledge: Knowledge, deepest: int) -> tuple[int, list[str]] | None:
    if knowledge.has_gold and knowledge.rules.ending.can_leave:
        return deepest, [*way_home(knowledge).actions, "climb"]  # the other games end on arrival
    if knowledge.on_gold:
        return deepest, ["grab"]
    safe = knowledge.safe_frontier()
    for depth in range(deepest, len(GRADES)):
        if route := nearest(knowledge, {cell for cell in safe if _SHOWS_SAFE[depth](knowledge, cell)}):
            return depth, list(route.actions)
    shot = shot_at_wumpus(knowledge)
    return (len(GRADES) - 1, list(shot.actions)) if shot else None


def grade_of_safe_cell(knowledge: Knowledge, cell: Cell) -> Difficulty:
    """The simplest deduction that shows a safe cell to be safe."""
    return next(grade for grade, shows in zip(GRADES, _SHOWS_SAFE, strict=True) if shows(knowledge, cell))


def _is_beside_quiet(knowledge: Knowledge, cell: Cell) -> bool:
    around = (knowledge.readings.get(near) for near in neighbours(cell))
    return any(reading and not reading.breeze and not reading.stench for reading in around)


_SHOWS_SAFE: tuple[Callable[[Knowledge, Cell], bool], ...] = (
    _is_beside_quiet,
    lambda knowledge, cell: cell in knowledge.pit_free and cell in knowledge.wumpus.ruled_out,
    lambda knowledge, cell: cell in knowledge.pit_free and not knowledge.is_threatened(cell),
    lambda knowledge, cell: True,
)
