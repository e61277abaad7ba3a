"""Boards drawn as grids, top row first: fogwalk's own picture, two numeric codes and the robot's letters."""

import re
from collections.abc import Mapping
from itertools import permutations

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.files.world_header import header
from fogwalk.core.grid import Cell
from fogwalk.wumpus.formats.courses import checked_size
from fogwalk.wumpus.formats.rows import Rows, list_rows, split_rows, unpacked, without_title
from fogwalk.wumpus.rules.world import START, Board

Legend = Mapping[str, tuple[str, ...]]  # what is written for a cell, and the things that it holds

_INITIALS = {"p": "pit", "w": "wumpus", "g": "gold", "a": "start"}
PICTURE: Legend = {".": ()} | {
    "".join(letters): tuple(map(_INITIALS.__getitem__, letters))
    for count in (1, 2, 3, 4)
    for letters in permutations(_INITIALS, count)
}
LETTERS: Legend = {"e": (), "h": ("pit",), "g": ("gold",), "w": ("wumpus",)}
NUMBERS: Mapping[str, Legend] = {
    "robot": {"0": (), "1": ("pit",), "2": ("gold",), "3": ("wumpus",)},
    "race": {
        str(code): tuple(thing for thing, bit in (("pit", 1), ("wumpus", 4), ("gold", 2)) if code & bit)
        for code in range(8)
    },
}


def without_prose(source: Source, lines: list[Line]) -> list[Line]:
    return without_title(source, lines, {*PICTURE, *LETTERS})


def read_picture(source: Source, lines: list[Line], max_side: int) -> Board:
    return _read(source, unpacked(split_rows(source, lines, '"."'), PICTURE), PICTURE, max_side)


def read_grid(source: Source, lines: list[Line], game: str, max_side: int) -> Board:
    is_list = any("[" in line.text or "{" in line.text for line in lines)
    rows = list_rows(source, lines) if is_list else [(line, line.fields) for line in lines]
    written = "".join(word for _, words in rows for word in words).lower()
    if not written:
        raise source.error("the grid is empty", lines[0])
    if 2 * sum(map(str.isdigit, written)) <= len(written) - written.count(".0"):
        legend = LETTERS if written.count("e") + written.count("h") > written.count(".") else PICTURE
    elif game in NUMBERS:
        legend = NUMBERS[game]
    else:
        raise source.error(
            "a grid of numbers has two meanings; choose one with --rules robot or --rules race",
            lines[0],
        )
    try:
        rows = rows if is_list else split_rows(source, lines, quote(next(iter(legend))))
        if not is_list:
            _check_numbering(source, rows)
        board = _read(source, unpacked(rows, legend), legend, max_side)
    except InputError:
        _refuse_numbering(source, rows)
        raise
    if legend is not PICTURE:
        source.game = "robot" if legend is LETTERS else game
    return board


def write_picture(board: Board, game: str) -> str:
    drawn = {
        cell: "".join(t[0] for t in board.contents(cell)).upper()
        for cell in {*board.pits, board.wumpus, board.gold}
        if cell
    }
    width = max(map(len, drawn.values()), default=1)
    rows = (" ".join(drawn.get(cell, ".").ljust(width) for cell in row).rstrip() for row in board.size.rows())
    return header(game) + "".join(f"{row}\n" for row in rows)


def write_numbers(board: Board, game: str) -> str:
    if game not in NUMBERS:
        raise InputError("grids of numbers are for --rules robot and race")
    return _write(board, NUMBERS[game], " ")


def write_letters(board: Board) -> str:
    return _write(board, LETTERS, "")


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


def _read(source: Source, rows: Rows, legend: Legend, max_side: int) -> Board:
    size = checked_size(source, rows[0][0], len(rows[0][1]), len(rows), max_side)
    placed: dict[str, list[Cell]] = {"pit": [], "wumpus": [], "gold": [], "start": []}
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
                if thing != "pit" and placed[thing]:
                    raise source.error(f"a second {thing} at column {column}; a world has one", line)
                if thing == "start" and cells[column - 1] != START:
                    raise source.error(
                        f'"A" at column {column} is not on the start, the bottom-left cell', line
                    )
                placed[thing].append(cells[column - 1])
        if len(words) < size.width:
            raise source.error(f"this row has {len(words)} cells, but the first has {size.width}", line)
    wumpus, gold = (next(iter(placed[thing]), None) for thing in ("wumpus", "gold"))
    return Board(size, frozenset(placed["pit"]), wumpus, gold)


def _write(board: Board, legend: Legend, separator: str) -> str:
    symbols = {things: symbol for symbol, things in legend.items()}
    for cell in filter(None, (board.wumpus, board.gold)):
        if (things := board.contents(cell)) not in symbols:
            raise InputError(f"this format cannot hold {' and '.join(things)} in one cell")
    return "".join(
        separator.join(symbols[board.contents(cell)] for cell in row) + "\n" for row in board.size.rows()
    )
