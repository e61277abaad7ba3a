"""Files of what a player has felt: a position typed by hand, or the grids of a misio file."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from fogwalk.core.errors import quote
from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.grid import Cell, Size
from fogwalk.core.scene import Scene
from fogwalk.wumpus.formats.rows import refuse_huge, split_rows, unpacked, without_comments, without_title
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.world import Percept, names_sensed

MAX_SIDE = 100
_SYMBOLS = {
    "?": None,
    ".": Percept(),
    "O": Percept(),
    "B": Percept(breeze=True),
    "S": Percept(stench=True),
    "BS": Percept(stench=True, breeze=True),
    "SB": Percept(stench=True, breeze=True),
}


class Position(NamedTuple):
    """Percepts with no game around them, and so no start cell."""

    size: Size
    readings: Mapping[Cell, Percept]
    pits: float
    line: Line  # where it begins

    def scene(self) -> Scene:
        felt = {cell: tuple(sorted(names_sensed(percept))) for cell, percept in self.readings.items()}
        return Scene(self.size, felt, seen=frozenset(self.readings))


def read_puzzles(source: Source) -> list[Position]:
    refuse_huge(source)
    if source.lines[0].text.lower().startswith("fogwalk "):
        raise source.error("this is a world; explain takes what a player has seen: a position or a record")
    symbols = [symbol.lower() for symbol in _SYMBOLS]
    if not (lines := without_title(source, without_comments(source), symbols)):
        raise source.error("this is not a typed position, a misio file or a record", source.lines[0])
    if _numbers(lines[0]):
        return list(_misio(source, lines))
    rows = [words for _, words in unpacked(split_rows(source, lines, '"?" or "."'), symbols)]
    return [_puzzle(source, lines, rows, len(rows[0]), CLASSIC.pits)]


def _numbers(line: Line) -> list[int]:
    """The line's whole numbers, if it holds nothing else."""
    numbers = [number for number in map(whole_number, line.fields) if number is not None]
    return numbers if len(numbers) == len(line.fields) else []


def _misio(source: Source, lines: list[Line]) -> Iterator[Position]:
    """A count; then for each grid its rows and columns, the chance of a pit, and the rows."""
    count, *more = _numbers(lines[0])
    count, at = (1, 0) if more else (count, 1)  # one grid, cut from a file, has no count
    if count < 1:
        raise source.error(f"a misio file opens with its number of grids, not {count}", lines[0])
    for number in range(1, count + 1):
        if at + 2 >= len(lines):
            raise source.error(f"the file ends before grid {number} of {count}", lines[-1])
        head, chance = lines[at : at + 2]
        if len(sides := _numbers(head)) != 2 or min(sides) < 1:
            raise source.error(
                f"expected the rows and columns of grid {number}, found {quote(head.text)}", head
            )
        body = lines[at + 2 : (at := at + 2 + sides[0])]
        rows = [list("".join(line.fields)) for line in body]
        puzzle = _puzzle(source, body, rows, sides[1], _chance(source, chance))
        if len(body) < sides[0]:
            raise source.error(f"grid {number} ends after {len(body)} of its {sides[0]} rows", lines[-1])
        yield puzzle._replace(line=head)
    if at < len(lines):
        raise source.error(f"this line comes after the last grid; the file announces {count}", lines[at])


def _chance(source: Source, line: Line) -> float:
    text = line.text.strip(' \t,;|"').replace(",", ".")
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", text) or float(text) > 1:
        raise source.error(f"expected the chance of a pit, from 0 to 1, found {quote(line.text)}", line)
    return float(text)


def _puzzle(
    source: Source, lines: Sequence[Line], rows: list[list[str]], width: int, pits: float
) -> Position:
    size = Size(width, len(rows))
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise source.error(f"a position has sides of 1 to {MAX_SIDE} cells, and this is {size}", lines[0])
    readings: dict[Cell, Percept] = {}
    for line, words, cells in zip(lines, rows, size.rows(), strict=True):
        for column, word in enumerate(words, 1):
            if word.upper() not in _SYMBOLS:
                raise source.error(f"{quote(word)} at column {column} is not one of: ? . O B S BS", line)
        if len(words) != width:
            raise source.error(f"this row has {len(words)} cells, but the position is {width} wide", line)
        readings |= {c: p for c, word in zip(cells, words, strict=True) if (p := _SYMBOLS[word.upper()])}
    return Position(size, readings, pits, lines[0])
