"""Notes from an isolated bot, as JSON or as one printed line. Nothing in them is trusted."""

import re
from collections import defaultdict
from typing import Any

from fogwalk.arena.isolation.prints import KEPT_BYTES, Prints
from fogwalk.core.errors import InputError, printable, quote, unknown
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Cell
from fogwalk.core.notes import FAILED, MAX_TEXT, copy_notes
from fogwalk.core.scene import Notes

NOTES_LINE = re.compile(r"^[ \t]*fogwalk:(.*)\n?", re.MULTILINE)
_NOTES_BYTES = re.compile(NOTES_LINE.pattern.encode(), re.MULTILINE)
_TOKEN = re.compile(
    r"(?P<x>-?\d{1,9}) *, *(?P<y>-?\d{1,9})(?:[)\]]? *[=:] *(?P<chance>\d*\.?\d+(?:[eE]-?\d+)?))?"
    r"|(?P<mark>[A-Za-z][\w-]*)"
)
_KEYS = ("marks", "heat", "labels", "route", "text")


class PrintsWithNotes(Prints):
    """`since` gives the lines of notes too. The whole text leaves them out, so they do not fill its cap."""

    def __init__(self) -> None:
        super().__init__()
        self._others = Prints()
        self._unfinished = b""  # the last line, until its end comes

    def add(self, data: bytes) -> None:
        super().add(data)
        with self._lock:
            lines, newline, rest = (self._unfinished + data).rpartition(b"\n")
            self._others.add(_NOTES_BYTES.sub(b"", lines + newline))
            if len(rest) > KEPT_BYTES and _NOTES_BYTES.match(rest):
                rest = b"fogwalk:"
            elif len(rest) > KEPT_BYTES:
                self._others.add(rest[:-KEPT_BYTES])
                rest = rest[-KEPT_BYTES:]
            self._unfinished = rest

    def __str__(self) -> str:
        with self._lock:
            return self._others.text_with(_NOTES_BYTES.sub(b"", self._unfinished))


def from_json(data: Any) -> Notes:
    """Notes that cannot be read cost the bot nothing: their text says what is wrong."""
    try:
        return copy_notes(_read(data))
    except (InputError, RecursionError) as error:
        return copy_notes(Notes(text=f"{FAILED}{error}"))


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
        cell = briefing.cell((int(token["x"]), int(token["y"])))
        if token["chance"]:
            heat.append([*cell, float(token["chance"])])
        elif mark is None:
            return Notes(text=f"{FAILED}a word such as safe must come before ({token[0]})")
        else:
            marks[mark].append(cell)
    route = marks.pop("route", [])
    return from_json({"marks": marks, "heat": heat, "route": route, "text": text.strip()})


def _read(data: Any) -> Notes:
    if not isinstance(data, dict) or not isinstance(data.get("marks", {}), dict):
        raise InputError(f'expected an object such as {{"marks": {{"safe": [[0, 1]]}}}}, found {quote(data)}')
    if strangers := sorted(data.keys() - _KEYS):
        raise InputError(unknown("key", strangers[0], _KEYS))
    marks = defaultdict(list)
    for word, cells in data.get("marks", {}).items():
        for cell in _by_cell(cells, word, "[x, y]"):
            marks[cell].append(word)
    heat = _by_cell(data.get("heat", []), "heat", "[x, y, chance]")
    labels = _by_cell(data.get("labels", []), "labels", "[x, y, text]")
    return Notes(
        {cell: tuple(words) for cell, words in marks.items()},
        heat,
        labels,
        data.get("route", ()),
        printable(str(data.get("text", ""))[:MAX_TEXT]),
    )


def _by_cell(rows: Any, name: str, shape: str) -> dict[Cell, Any]:
    """The last item of each row, by the cell that the row begins with."""
    try:
        if all(len(row) == shape.count(",") + 1 for row in rows):
            return {(row[0], row[1]): row[-1] for row in rows}
    except (TypeError, KeyError):
        pass
    raise InputError(f"{quote(name)} must be a list of items like {shape}")
