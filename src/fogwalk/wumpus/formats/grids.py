"""Boards drawn as grids, top row first: fogwalk's own picture, two numeric codes and the robot's letters."""

import re
from collections.abc import Mapping
from itertools import permutations

from fogwalk.core.errors import InputError, quote
from fogwalk.core.grid import Cell
from fogwalk.core.text import MAX_TITLE_LINES, Line, Source, whole_number
from fogwalk.core.world_file import header
from fogwalk.wumpus.formats.courses import checked_size
from fogwalk.wumpus.world import Board

Legend = Mapping[str, tuple[str, ...]]  # what is written for a cell, and the things that it holds

_INITIALS = {"p": "pit", "w": "wumpus", "g": "gold"}
PICTURE: Legend = {".": ()} | {
    "".join(letters): tuple(map(_INITIALS.__getitem__, letters))
    for count in (1, 2, 3)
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


def without_prose(lines: list[Line]) -> list[Line]:
    """The lines less comments and a title. A mistyped first row is no title, and stays to be reported."""
    lines = [line for line in lines if not line.text.startswith(("#", "//"))]
    for index, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        if not _is_prose(line, lines[-1]):
            return lines[index:]
    return []


def read_picture(source: Source, lines: list[Line], max_side: int) -> Board:
    rows = [(line, line.fields) for line in lines if not line.text.startswith("#")]
    if not rows:
        raise source.error("the picture of the world is missing", lines[-1])
    return _read(source, _unpacked(rows, PICTURE), PICTURE, max_side)


def read_grid(source: Source, lines: list[Line], game: str, max_side: int) -> Board:
    rows = _list_rows(lines) if any("[" in line.text for line in lines) else [(ln, ln.fields) for ln in lines]
    written = "".join(word for _, words in rows for word in words).lower()
    if not written:
        raise source.error("the grid is empty", lines[0])
    if not written[0].isdigit():
        legend = LETTERS if written.count("e") + written.count("h") > written.count(".") else PICTURE
    elif game in NUMBERS:
        legend = NUMBERS[game]
    else:
        raise source.error(
            "a grid of numbers has two meanings; choose one with --rules robot or --rules race",
            lines[0],
        )
    return _read(source, _unpacked(rows, legend), legend, max_side)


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


def _is_prose(line: Line, last: Line) -> bool:
    words = [word.lower() for word in line.fields]
    if "[" in line.text or not any(re.search(r"[^\W\d_]{2}", word) and word not in PICTURE for word in words):
        return False
    strange = re.sub(r"[ehgwp.0-9]", "", "".join(words))
    same_shape = [len(word) for word in words] == [len(word) for word in last.fields]
    return len(strange) > (len("".join(words)) // 2 if same_shape else 1)


def _list_rows(lines: list[Line]) -> list[tuple[Line, list[str]]]:
    """The rows of a pasted Python list: its innermost brackets or, where it has one level, its strings."""
    rows: list[tuple[Line, list[str]]] = []
    nested = sum(line.text.count("[") for line in lines) > 1
    row: list[str] | None = None
    for line in lines:
        for word in re.findall(r"[][]|[\w.+-]+", line.text.partition("#")[0]):
            if word == "[":
                row = []
            elif word == "]":
                rows += [(line, row)] if row else []
                row = None
            elif row is not None and nested:
                row.append(word)
            elif row is not None:
                rows.append((line, [word]))
    return rows + ([(lines[-1], row)] if row else [])


def _unpacked(rows: list[tuple[Line, list[str]]], legend: Legend) -> list[tuple[Line, list[str]]]:
    """Where every row is one word, and not every word is one cell, each character is a cell."""
    if all(len(words) == 1 for _, words in rows) and any(words[0].lower() not in legend for _, words in rows):
        return [(line, list(words[0])) for line, words in rows]
    return rows


def _read(source: Source, rows: list[tuple[Line, list[str]]], legend: Legend, max_side: int) -> Board:
    size = checked_size(source, rows[0][0], len(rows[0][1]), len(rows), max_side)
    placed: dict[str, list[Cell]] = {"pit": [], "wumpus": [], "gold": []}
    for (line, words), cells in zip(rows, size.rows(), strict=True):
        for column, word in enumerate(words, 1):
            number = whole_number(word) if "." in word else None  # spreadsheets and numpy write 1 as 1.0
            things = legend.get(word.lower() if number is None else str(number))
            if things is None:
                symbols = " ".join(symbol for symbol in legend if len(symbol) == 1)
                raise source.error(f"{quote(word)} at column {column} is not one of: {symbols}", line)
            if column > size.width:
                raise source.error(f"{quote(word)} at column {column} is outside the {size} board", line)
            for thing in things:
                if thing != "pit" and placed[thing]:
                    raise source.error(f"a second {thing} at column {column}; a world has one", line)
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
