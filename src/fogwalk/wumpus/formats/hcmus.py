"""HCMUS's maps: the side of the board, then its rows from the top, with a dot between two cells."""

import re

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.files.titles import MAX_TITLE_LINES, after_title
from fogwalk.core.grid import Cell
from fogwalk.wumpus.formats.builder import BoardBuilder
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.variant import Thing
from fogwalk.wumpus.rules.world import Board

_THINGS: dict[str, Thing] = {"P": "pit", "W": "wumpus", "G": "gold", "C": "gold"}  # C is a chest
_LATER_THINGS = {
    "P_G": "poisonous gas",
    "W_H": "a whiff of gas",
    "H_P": "a healing potion",
    "G_L": "a potion's glow",
}
_LATER_THING = re.compile("|".join(_LATER_THINGS), re.IGNORECASE)
_PADDING = ' \t,;"'


def refuse_gas(source: Source, lines: list[Line]) -> None:
    """Later editions of the course add these. Read letter by letter, P_G would be a pit with gold."""
    for line in lines if "_" in source.text else ():
        if "." in line.text and (found := _LATER_THING.search(line.text)):
            what = _LATER_THINGS[found[0].upper()]
            raise source.error(
                f"{quote(found[0])} is {what}; fogwalk does not play maps with gas or potions", line
            )


def read(source: Source, lines: list[Line], rules: WumpusRules) -> list[Board]:
    """No boards for a file in some other format."""
    rows = [line for line in lines[: MAX_TITLE_LINES + 3] if _is_row(line)]
    lines = after_title(source, lines, lambda line: _opens(line, rows)) if rows else []
    if not lines:
        return []
    source.game = "hcmus"
    side = whole_number(lines[0].text.strip(_PADDING))
    rows = lines if side is None else lines[1:]
    side = len(rows) if side is None else side
    builder = BoardBuilder(source, rules, lines[0], side, side)
    if len(rows) != side:
        raise source.error(f"this map has {len(rows)} rows, but its first line says {side}", rows[-1])
    marked = {}
    for line, cells in zip(rows, builder.size.rows(), strict=True):
        words = line.text.strip(_PADDING).upper().split(".")
        if len(words) != side:
            raise source.error(f"this row has {len(words)} cells, but the map is {builder.size}", line)
        for cell, word in zip(cells, words, strict=True):
            marked[cell] = _read_cell(builder, cell, word, line)
    board = builder.board()
    _check_percepts(source, rules, board, marked)
    return [board]


def write(board: Board, rules: WumpusRules) -> str:
    if board.size.width != board.size.height:
        raise InputError(f"the hcmus format holds square boards only, and this one is {board.size}")
    start = rules.starts(board)[0]

    def word(cell: Cell) -> str:
        things = "".join(thing[0].upper() for thing in board.contents(cell))
        return (("A" if cell == start else "") + things + _percepts(board, cell)) or "-"

    rows = [".".join(map(word, row)) for row in board.size.rows()]
    return "\n".join([str(board.size.width), *rows]) + "\n"


def _is_row(line: Line) -> bool:
    """Dots between cells, and a dash or a percept, which no picture of fogwalk's own has."""
    text = line.text.strip(_PADDING).upper()
    is_cells = re.fullmatch(r"[-ABCGPSW/,. ]+", text) and re.search(r"[-A-Z] ?\. ?[-A-Z]", text)
    return bool(is_cells and re.search("[-BS]", text))


def _opens(line: Line, rows: list[Line]) -> bool:
    """The line with the side or, in a map that has none, the first row."""
    return line in rows or whole_number(line.text.strip(_PADDING)) is not None


def _read_cell(builder: BoardBuilder, cell: Cell, word: str, line: Line) -> str:
    """Place the cell's things, and return the percepts that are marked in it."""
    letters = re.sub(r"[\s/,]", "", word)
    if not letters:
        builder.source.note(f"the blank cell {builder.rules.name_of(cell)} was read as empty")
    for letter in letters:
        if letter in _THINGS:
            builder.add(_THINGS[letter], cell, line)
        elif letter == "A":
            builder.set_start(cell, line)
        elif letter not in "BS-":
            cause = f"{quote(word)} in cell {cell[0] + 1} of this row is not made of: - A P W G B S"
            raise builder.source.error(cause, line)
    return "".join(letter for letter in "BS" if letter in letters)


def _percepts(board: Board, cell: Cell) -> str:
    beside = {thing for near in board.size.around(cell) for thing in board.contents(near)}
    return "".join(letter for letter, thing in (("B", "pit"), ("S", "wumpus")) if thing in beside)


def _check_percepts(source: Source, rules: WumpusRules, board: Board, marked: dict[Cell, str]) -> None:
    """A map may mark no percepts at all. If it marks any, they should follow from its things."""
    wrong = [cell for cell in marked if not board.deadly(cell) and marked[cell] != _percepts(board, cell)]
    if wrong and any(marked.values()):
        cells = ", ".join(map(rules.name_of, wrong[:3])) + (" and more" if len(wrong) > 3 else "")
        source.note(f"B and S do not match the pits and wumpuses at {cells}; fogwalk works them out itself")
