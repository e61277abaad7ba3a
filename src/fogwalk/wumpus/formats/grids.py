"""Boards drawn as grids, top row first: fogwalk's picture, Arizona's .lay, and the robot's and race's."""

import re
from collections.abc import Mapping
from itertools import permutations
from typing import Literal

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.files.world_header import header
from fogwalk.core.grid import Cell
from fogwalk.wumpus.formats.builder import BoardBuilder
from fogwalk.wumpus.formats.rows import Rows, list_rows, split_rows, unpacked, without_title
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.variant import Thing
from fogwalk.wumpus.rules.world import Board

Mark = Thing | Literal["start"]
Legend = Mapping[str, tuple[Mark, ...]]  # what is written for a cell, and the things that it holds

_INITIALS: dict[str, Mark] = {"p": "pit", "w": "wumpus", "g": "gold", "a": "start"}
PICTURE: Legend = {".": ()} | {
    "".join(letters): tuple(map(_INITIALS.__getitem__, letters))
    for count in (1, 2, 3, 4)
    for letters in permutations(_INITIALS, count)
}
LETTERS: Legend = {"e": (), "h": ("pit",), "g": ("gold",), "w": ("wumpus",)}
_BITS: dict[Mark, int] = {"pit": 1, "wumpus": 4, "gold": 2}
NUMBERS: Mapping[str, Legend] = {
    "robot": {"0": (), "1": ("pit",), "2": ("gold",), "3": ("wumpus",)},
    "race": {str(code): tuple(thing for thing in _BITS if code & _BITS[thing]) for code in range(8)},
}
MAX_WUMPUS_SEED = 2**64 - 1


def without_prose(source: Source, lines: list[Line]) -> list[Line]:
    return without_title(source, lines, {*PICTURE, *LETTERS})


def read_picture(source: Source, lines: list[Line], rules: WumpusRules) -> Board:
    seeds = [line for line in lines if line.text.lstrip('"').lower().startswith("seed")]
    if len(seeds) > 1:
        raise source.error("the seed is given twice", seeds[1])
    if not (drawn := [line for line in lines if line not in seeds]):
        raise source.error("the picture of the world is missing", lines[-1])
    builder = _read(source, unpacked(split_rows(source, drawn, '"."'), PICTURE), PICTURE, rules)
    return builder.board(_seed(source, seeds[0]) if seeds else 0)


def read_grid(source: Source, lines: list[Line], rules: WumpusRules) -> Board:
    is_list = any("[" in line.text or "{" in line.text for line in lines)
    rows = list_rows(source, lines) if is_list else [(line, line.fields) for line in lines]
    written = "".join(word for _, words in rows for word in words).lower()
    if not written:
        raise source.error("the grid is empty", lines[0])
    if 2 * sum(map(str.isdigit, written)) <= len(written) - written.count(".0"):
        legend = LETTERS if written.count("e") + written.count("h") > written.count(".") else PICTURE
    elif rules.GAME in NUMBERS:
        legend = NUMBERS[rules.GAME]
    else:
        raise source.error(
            "a grid of numbers has two meanings; choose one with --rules robot or --rules race",
            lines[0],
        )
    try:
        rows = rows if is_list else split_rows(source, lines, quote(next(iter(legend))))
        if not is_list:
            _check_numbering(source, rows)
        builder = _read(source, unpacked(rows, legend), legend, rules)
    except InputError:
        _refuse_numbering(source, rows)
        raise
    board = builder.board()
    if legend is PICTURE:
        source.format = "lay" if "," in lines[0].text else "fogwalk"
    else:
        source.format = "letters" if legend is LETTERS else "numbers"
        source.game = "robot" if legend is LETTERS else rules.GAME
    return board


def write_picture(board: Board, rules: WumpusRules) -> str:
    drawn = _drawn(board, board.start)
    width = max(map(len, drawn.values()), default=1)
    rows = [[".".ljust(width)] * board.size.width for _ in range(board.size.height)]
    for (x, y), letters in drawn.items():
        rows[-1 - y][x] = letters.ljust(width)
    seed = f"seed {board.seed}\n" if board.seed else ""
    return header(rules.GAME) + seed + "".join([" ".join(row).rstrip() + "\n" for row in rows])


def write_lay(board: Board, rules: WumpusRules) -> str:
    drawn = _drawn(board, rules.starts(board)[0])
    return "".join(",".join(drawn.get(cell, ".") for cell in row) + "\n" for row in board.size.rows())


def write_numbers(board: Board, rules: WumpusRules) -> str:
    if rules.GAME not in NUMBERS:
        raise InputError("grids of numbers are for --rules robot and race")
    return _write(board, NUMBERS[rules.GAME], " ")


def write_letters(board: Board, rules: WumpusRules) -> str:
    return _write(board, LETTERS, "")


def _drawn(board: Board, start: Cell | None) -> dict[Cell, str]:
    """The letters of each cell that is not empty."""
    drawn = dict.fromkeys(board.pits, "P")
    for letter, cells in (("W", board.wumpuses), ("G", board.golds), ("A", [start] if start else [])):
        for cell in cells:
            drawn[cell] = drawn.get(cell, "") + letter
    return drawn


def _seed(source: Source, line: Line) -> int:
    found = re.fullmatch(r'"?seed[\s:=,;"]*([0-9]{1,20})[\s,;"]*', line.text, re.IGNORECASE)
    if not found or int(found[1]) > MAX_WUMPUS_SEED:
        raise source.error(f'expected "seed" and a whole number below 2^64, found {quote(line.text)}', line)
    return int(found[1])


def _numbered_edge(rows: Rows) -> str | None:
    """The edge of the grid, "row" or "column", whose cells count upwards as an export's numbering does."""
    first_column = [words[0] for _, words in rows if len(words) == len(rows[-1][1]) > 1]
    for edge, words in {"row": rows[0][1], "column": first_column}.items():
        if len(words) > 2 and any(words == [str(n + first) for n in range(len(words))] for first in (0, 1)):
            return edge
    return None


def _refuse_numbering(source: Source, rows: Rows) -> None:
    """Name the cause, where an export numbered the columns or the rows."""
    if edge := _numbered_edge(rows):
        counted = "columns" if edge == "row" else "rows"
        cause = f"the first {edge} numbers the {counted}; delete it, so that only cells are left"
        raise source.error(cause, rows[0][0]) from None


def _check_numbering(source: Source, rows: Rows) -> None:
    """0 1 2 3 may be cells too. It is numbering in an exported table that is square without it."""
    if edge := _numbered_edge(rows):
        more_rows = len(rows) - len(rows[-1][1])
        if more_rows == (1 if edge == "row" else -1) and re.search("[,;\t]", rows[0][0].text):
            _refuse_numbering(source, rows)
        source.note(f"the first {edge} counts upwards, and was read as cells; delete it if it is numbering")


def _read(source: Source, rows: Rows, legend: Legend, rules: WumpusRules) -> BoardBuilder:
    builder = BoardBuilder(source, rules, rows[0][0], len(rows[0][1]), len(rows))
    size = builder.size
    for (line, words), cells in zip(rows, size.rows(), strict=True):
        for column, word in enumerate(words, 1):
            number = None if word.isdigit() else whole_number(word)  # spreadsheets and numpy write 1 as 1.0
            things = legend.get(word.lower() if number is None else str(number))
            if things is None:
                symbols = " ".join(symbol for symbol in legend if len(symbol) == 1)
                raise source.error(f"{quote(word)} at column {column} is not one of: {symbols}", line)
            if column > size.width:
                raise source.error(f"{quote(word)} at column {column} is outside the {size} board", line)
            for thing in things:
                if thing == "start":
                    builder.set_start(cells[column - 1], line)
                else:
                    builder.add(thing, cells[column - 1], line)
        if len(words) < size.width:
            raise source.error(f"this row has {len(words)} cells, but the first has {size.width}", line)
    return builder


def _write(board: Board, legend: Legend, separator: str) -> str:
    symbols = {things: symbol for symbol, things in legend.items()}
    for cell in board.wumpuses | board.golds:
        if (things := board.contents(cell)) not in symbols:
            raise InputError(f"this format cannot hold {' and '.join(things)} in one cell")
    return "".join(
        separator.join(symbols[board.contents(cell)] for cell in row) + "\n" for row in board.size.rows()
    )
