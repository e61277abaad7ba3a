"""Luck in the race.

Fair boards, and a rival who has sensed other things, make a player's own odds inexact. So each chance is
worked out with the rest of the true board held fixed. Luck that averages zero on each such set of boards
averages zero over all.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from math import prod

from fogwalk.core.grid import Cell, distances
from fogwalk.core.record import Record
from fogwalk.wumpus.review.judge import Luck
from fogwalk.wumpus.rules.generate import FAIR_GAP, is_fair
from fogwalk.wumpus.rules.race import MOVES, RaceGame, RaceRules
from fogwalk.wumpus.rules.world import Board

ALONE = {True: 0.9, False: 0.6}  # what a search with no rival is worth, on a fair board and on a wild one


def race_luck(record: Record, seat: int) -> Luck:
    assert isinstance(record.rules, RaceRules)
    odds = RaceOdds(record.rules, record.world)
    searching = ALONE[odds.fair] if record.rival is None else 0.0
    moves = []
    for action, game in zip(record.actions, record.replay(), strict=False):
        assert isinstance(game, RaceGame)
        here, been = game.runners[game.seat].cell, set().union(*(runner.visited for runner in game.runners))
        cell = MOVES[action].ahead(here) if action in MOVES else here
        luck, mine = 0.0, game.seat == seat
        if odds.board.size.holds(cell) and cell not in been and game.result(seat).score == 0:
            value = searching if game.holder is None else 1 if game.holder == seat else -1
            if game.holder is None:
                luck += ((1 if mine else -1) - value) * odds.paycheck_surprise(cell, been)
            if mine:
                luck += (-1 - value) * odds.death_surprise(here, cell, been)
        moves.append(luck)
    return Luck(searching, 0.0, moves)


class RaceOdds:
    """A surprise is 1 if something happened and 0 if not, less its chance."""

    def __init__(self, rules: RaceRules, board: Board) -> None:
        self.board, self.pits, self.doors = board, rules.pits, rules.doors(board.size)
        self.fair = not rules.wild and is_fair(board, self.doors)
        self.hoards = set(board.size.cells()) - set(self.doors)  # where the paycheck might as well have been
        if self.fair:
            ours, theirs = (
                distances([door], lambda cell: rules.passable(board, cell)) for door in self.doors
            )
            self.hoards &= {cell for cell in ours if abs(ours[cell] - theirs[cell]) <= FAIR_GAP}

    def paycheck_surprise(self, cell: Cell, been: set[Cell]) -> float:
        if cell not in self.hoards or self.board.deadly(cell):
            return 0
        searched = {other for other in been if not self.board.deadly(other)}  # the dead pick nothing up
        return (cell == self.board.gold) - 1 / len(self.hoards - searched)

    def death_surprise(self, here: Cell, cell: Cell, been: set[Cell]) -> float:
        board, surprise = self.board, 0.0
        suspects = [near for near in board.size.around(here) if near not in been and near not in self.doors]
        if board.smelly(here) and cell in suspects:
            moved = ((1.0, replace(board, wumpuses=frozenset([lair]))) for lair in suspects)
            surprise += self._surprise(moved, been, lambda other: other.wumpus == cell)
        if board.breezy(here) and cell in suspects:
            redug = (self._redug(suspects, pits) for pits in product([False, True], repeat=len(suspects)))
            surprise += self._surprise(redug, been, lambda other: cell in other.pits)
        return surprise

    def _redug(self, cells: list[Cell], pits: tuple[bool, ...]) -> tuple[float, Board]:
        dug = self.board.pits.difference(cells).union(
            cell for cell, pit in zip(cells, pits, strict=True) if pit
        )
        return prod(self.pits if pit else 1 - self.pits for pit in pits), replace(self.board, pits=dug)

    def _surprise(
        self, boards: Iterable[tuple[float, Board]], been: set[Cell], event: Callable[[Board], bool]
    ) -> float:
        """Among those of some weighted boards that the generator allows and that nobody could tell apart."""

        def sensed(board: Board) -> list[tuple[bool, ...]]:
            return [(board.breezy(cell), board.smelly(cell), board.deadly(cell)) for cell in been]

        truth = sensed(self.board)
        alike = [
            (weight, board)
            for weight, board in boards
            if weight and sensed(board) == truth and (not self.fair or is_fair(board, self.doors))
        ]
        if all(board != self.board for _, board in alike):
            return 0
        return event(self.board) - sum(w for w, board in alike if event(board)) / sum(w for w, _ in alike)
