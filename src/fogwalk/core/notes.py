"""Taking a copy of a bot's notes, which may hold anything, as plain values of a bounded size."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from operator import index
from typing import Any, TypeVar

from fogwalk.core.errors import InputError, printable, quote
from fogwalk.core.grid import Cell
from fogwalk.core.scene import Notes, Point

T = TypeVar("T")

MARKS = (
    *("safe", "pit", "wumpus", "gold", "wall", "dead-wumpus", "taken-gold"),
    *("breeze", "stench", "glitter", "start", "goal", "recharger"),
)
NO_NOTES = Notes()
FAILED = "Its notes failed: "  # begins the text that takes the place of notes that could not be had

MAX_PART_CELLS = 300_000  # in each of marks, heat and labels
MAX_NOTED_CELLS = 5_000_000  # in a game, counting each step in which they change
MAX_ROUTE = 20_000
MAX_COORDINATE = 1024
MAX_MARKS_IN_A_CELL = 8
MAX_WORD = 40  # characters of a mark or a label
MAX_TEXT = 2000


def copy_notes(notes: object, previous: Notes = NO_NOTES) -> Notes:
    """A copy that the bot cannot change later. It shares with `previous` whatever is the same."""
    if not isinstance(notes, Notes):
        raise InputError(f"notes() must return a fogwalk.Notes, not {quote(notes)}")
    route = tuple(map(_point, _limited("route", notes.route, MAX_ROUTE)))
    copy = Notes(
        _copy_cells("marks", notes.marks, previous.marks, _marks),
        _copy_cells("heat", notes.heat, previous.heat, _chance),
        _copy_cells("labels", notes.labels, previous.labels, _word),
        previous.route if route == previous.route else route,
        "" if notes.text is None else str(notes.text)[:MAX_TEXT],
    )
    return previous if copy == previous else copy


def count_new_cells(notes: Notes, previous: Notes) -> int:
    """How much more memory these notes take, beside the ones before."""
    parts = ("marks", "heat", "labels", "route")
    return sum(
        len(getattr(notes, part)) for part in parts if getattr(notes, part) is not getattr(previous, part)
    )


def find_warnings(game_notes: Iterable[Notes]) -> Iterator[tuple[int, str]]:
    """What looks like a mistake in a game's notes, each once, with the step where it first appears."""
    seen, previous, has_failed = set(MARKS), NO_NOTES, False
    for step, notes in enumerate(game_notes):
        if notes.text.startswith(FAILED) and not has_failed:
            has_failed = True
            yield step, "its notes failed: " + notes.text.removeprefix(FAILED)
        if notes.marks is not previous.marks and len(seen) < 200:
            new = {mark for marks in notes.marks.values() for mark in marks} - seen
            seen |= new
            for mark in sorted(new)[:200]:
                if meant := probably_meant(mark):
                    yield step, f'the mark {quote(mark)} means nothing to fogwalk. Did you mean "{meant}"?'
        previous = notes


def probably_meant(mark: str) -> str | None:
    """The known mark that an unknown one is a misspelling of. A word such as "unsafe" or "pit?" is none."""
    word = mark.strip().lower().replace("_", "-").replace(" ", "-")
    if mark in MARKS or not word.replace("-", "").isalpha():
        return None
    for known in get_close_matches(word, MARKS, n=3, cutoff=0.66):
        is_swapped = sorted(word) == sorted(known)
        is_close = word[0] == known[0] and abs(len(word) - len(known)) <= 1
        if is_swapped or (is_close and get_close_matches(word, [known], cutoff=0.75)):
            return known
    return None


def _copy_cells(
    part: str, cells: object, previous: Mapping[Cell, T], convert: Callable[[Any], T]
) -> Mapping[Cell, T]:
    if not isinstance(cells, Mapping):
        raise InputError(f"{part} must be a dict with cells (x, y) as its keys, not {quote(cells)}")
    if len(cells) > MAX_PART_CELLS:
        raise InputError(f"{part} has more than {MAX_PART_CELLS:,} cells")
    try:
        if cells == previous:
            return previous
        copy = {}
        for cell, value in cells.items():
            old = previous.get(cell)
            if old is not None and old == value:
                copy[cell if type(cell[0]) is type(cell[1]) is int else _cell(cell)] = old
            else:
                copy[_cell(cell)] = convert(value)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"in {part}, {error}") from None
    return previous if copy == previous else copy


def _limited(what: str, items: Any, limit: int) -> list[Any]:
    if not isinstance(items, Iterable):
        raise InputError(f"{what} must be a list, not {quote(items)}")
    kept = [item for item, _ in zip(items, range(limit + 1), strict=False)]
    if len(kept) > limit:
        raise InputError(f"{what} can have at most {limit:,} items")
    return kept


def _cell(cell: Any) -> Cell:
    try:
        x, y = map(index, cell)
    except (TypeError, ValueError):
        raise InputError(f"a cell is two whole numbers (x, y), not {quote(cell)}") from None
    return x, y


def _point(point: Any) -> Point:
    try:
        x, y = map(float, point)
        if abs(x) <= MAX_COORDINATE and abs(y) <= MAX_COORDINATE and not isinstance(point, str):
            return int(x) if x.is_integer() else x, int(y) if y.is_integer() else y
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"a route is a list of cells (x, y) on the board, and {quote(point)} is not one")


def _marks(marks: Any) -> tuple[str, ...]:
    if isinstance(marks, str):  # ("pit") without its comma
        return (_word(marks),)
    words = tuple(map(_word, _limited("a cell's marks", marks, MAX_MARKS_IN_A_CELL)))
    return tuple(sorted(words)) if isinstance(marks, set | frozenset) else words


def _word(word: object) -> str:
    return printable(str(word)[:MAX_WORD].replace("\n", " "))[:MAX_WORD]


def _chance(chance: Any) -> float:
    if isinstance(chance, str) or not hasattr(chance, "__float__") or not -1e-9 <= chance <= 1 + 1e-9:
        raise InputError(f"a chance is a number from 0 to 1, not {quote(chance)}")
    return min(1.0, max(0.0, float(chance)))
