"""Notes from an isolated bot, as JSON or as one printed line. Nothing in them is trusted."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from fogwalk.core.errors import printable, quote, unknown
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell, Size
from fogwalk.core.scene import Notes

MAX_CELLS = 100_000  # in one list
MAX_COORDINATE = 10_000
MAX_MARKS = 16  # different words
MAX_WORD = 24  # characters of a mark or a label
MAX_TEXT = 2000

NOTES_LINE = re.compile(r"^[ \t]*fogwalk:(.*)\n?", re.MULTILINE)
_TOKEN = re.compile(
    r"(?P<x>-?\d{1,9}) *, *(?P<y>-?\d{1,9})(?:[)\]]? *[=:] *(?P<chance>\d*\.?\d+(?:[eE]-?\d+)?))?"
    r"|(?P<mark>[A-Za-z][\w-]*)"
)
_KEYS = ("marks", "heat", "labels", "route", "text")


def from_json(data: Any) -> Notes:
    """Notes that cannot be read cost the bot nothing: their text says what is wrong."""
    try:
        return _read(data)
    except ValueError as error:
        return Notes(text=f"these notes cannot be read: {error}")


def from_line(line: str, briefing: Briefing) -> Notes:
    """Notes from a line such as `safe (1,2) (2,1) pit (3,1) odds (2,2)=0.3 # going home`."""
    words, _, text = line.partition("#")
    marks: dict[str, list[Cell]] = defaultdict(list)
    heat, mark = [], None
    for token in _TOKEN.finditer(words):
        if token["mark"]:
            if token["mark"] not in ("set", "frozenset"):  # as Python prints a set
                mark = token["mark"].lower()
            continue
        cell = _cell_labelled((int(token["x"]), int(token["y"])), briefing)
        if token["chance"]:
            heat.append([*cell, float(token["chance"])])
        elif mark is None:
            return Notes(
                text=f"these notes cannot be read: a word such as safe must come before ({token[0]})"
            )
        else:
            marks[mark].append(cell)
    route = marks.pop("route", [])
    return from_json({"marks": marks, "heat": heat, "route": route, "text": text.strip()})


def _cell_labelled(label: Cell, briefing: Briefing) -> Cell:
    """The reverse of `Rules.label`, which may shift each axis and turn it round."""
    size = briefing.size or Size(2, 2)
    (x0, y0), (x1, y1) = (briefing.rules.label(cell, size) for cell in ((0, 0), (1, 1)))
    return (label[0] - x0) * (x1 - x0), (label[1] - y0) * (y1 - y0)


def _read(data: Any) -> Notes:
    if not isinstance(data, dict):
        raise ValueError(f"expected an object, found {quote(data)}")
    for key in data.keys() - _KEYS:
        raise ValueError(unknown("key", key, _KEYS))
    by_word = data.get("marks", {})
    if not isinstance(by_word, dict) or len(by_word) > MAX_MARKS:
        raise ValueError(
            f'"marks" is an object that gives a list of cells for each of up to {MAX_MARKS} words'
        )
    marks: dict[Cell, tuple[str, ...]] = {}
    for word, cells in by_word.items():
        for cell in dict.fromkeys(_cell(x, y) for x, y in _rows(cells, word, "[x, y]")):
            marks[cell] = (*marks.get(cell, ()), _word(word))
    heat = {
        _cell(x, y): _number(chance, 0, 1)
        for x, y, chance in _rows(data.get("heat", []), "heat", "[x, y, chance]")
    }
    labels = {
        _cell(x, y): _word(text) for x, y, text in _rows(data.get("labels", []), "labels", "[x, y, text]")
    }
    route = [(_number(x), _number(y)) for x, y in _rows(data.get("route", []), "route", "[x, y]")]
    return Notes(marks, heat, labels, tuple(route), printable(str(data.get("text", ""))[:MAX_TEXT]))


def _rows(rows: Any, name: str, shape: str) -> Iterator[Any]:
    if not isinstance(rows, list) or len(rows) > MAX_CELLS:
        raise ValueError(f"{quote(name)} is a list of at most {MAX_CELLS:,} items like {shape}")
    for row in rows:
        if not isinstance(row, list | tuple) or len(row) != shape.count(",") + 1:
            raise ValueError(f"{quote(name)} has {quote(row)} in place of {shape}")
        yield row


def _number(value: Any, least: int = -MAX_COORDINATE, most: int = MAX_COORDINATE) -> float:
    if not isinstance(value, int | float) or not least <= value <= most:
        raise ValueError(f"expected a number from {least:,} to {most:,}, found {quote(value)}")
    return value


def _cell(x: Any, y: Any) -> Cell:
    if _number(x) % 1 or _number(y) % 1:
        raise ValueError(f"a cell is two whole numbers, not [{x}, {y}]")
    return int(x), int(y)


def _word(value: Any) -> str:
    return printable(str(value)[:MAX_WORD]).replace("\n", " ") or "?"
