"""Boards one step simpler than a given one, for finding the smallest on which a bot fails."""

from collections.abc import Iterator
from dataclasses import replace

from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.world import Board


def smaller_boards(rules: WumpusRules, board: Board) -> Iterator[Board]:
    """Boldest first. Each fits the rules, and has nothing on its start."""
    for smaller in _one_less(board):
        if not rules.misfit(smaller) and not any(map(smaller.contents, rules.starts(smaller))):
            yield smaller


def _one_less(board: Board) -> Iterator[Board]:
    """Less one column or row that holds at most pits; less one pit; less one of several wumpuses or golds."""
    for axis in (0, 1):
        taken = {cell[axis] for cell in (*board.wumpuses, *board.golds, board.start) if cell}
        for line in reversed(range(board.size[axis]) if board.size[axis] > 2 else ()):
            if line not in taken:
                yield _without_line(board, axis, line)
    for pit in sorted(board.pits, reverse=True):
        yield replace(board, pits=board.pits - {pit})
    for wumpus in sorted(board.wumpuses) if len(board.wumpuses) > 1 else ():
        yield replace(board, wumpuses=board.wumpuses - {wumpus})
    for gold in sorted(board.golds) if len(board.golds) > 1 else ():
        yield replace(board, golds=board.golds - {gold})


def _without_line(board: Board, axis: int, line: int) -> Board:
    def closed_up(cell: Cell) -> Cell:
        x, y = cell
        if cell[axis] <= line:
            return cell
        return (x - 1, y) if axis == 0 else (x, y - 1)

    def kept(cells: frozenset[Cell]) -> frozenset[Cell]:
        return frozenset(closed_up(cell) for cell in cells if cell[axis] != line)

    size, start = Size(*closed_up(board.size)), board.start and closed_up(board.start)
    return Board(size, kept(board.pits), kept(board.wumpuses), kept(board.golds), start, board.seed)
