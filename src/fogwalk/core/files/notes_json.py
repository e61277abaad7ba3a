"""A game's notes as JSON. Each step holds only what has changed since the step before."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.notes import MAX_NOTED_CELLS, NO_NOTES, copy_notes, count_new_cells
from fogwalk.core.scene import Notes

_BY_CELL = ("marks", "heat", "labels")  # each is a list of [x, y, value], where null takes a cell out
_WHOLE = ("route", "text")


def notes_to_json(game_notes: Iterable[Notes]) -> Iterator[dict[str, Any]]:
    previous = NO_NOTES
    for notes in game_notes:
        changes = {
            part: getattr(notes, part) for part in _WHOLE if getattr(notes, part) != getattr(previous, part)
        }
        for part in _BY_CELL:
            old, new = getattr(previous, part), getattr(notes, part)
            if new is not old and new != old:
                changes[part] = [[*cell, value] for cell, value in new.items() if old.get(cell) != value]
                changes[part] += [[*cell, None] for cell in old if cell not in new]
        yield changes
        previous = notes


def notes_from_json(steps: Iterable[Any]) -> Iterator[Notes]:
    previous, noted_cells = NO_NOTES, 0
    for number, changes in enumerate(steps):
        try:
            notes = _changed(previous, changes)
        except InputError as error:
            raise InputError(f"the notes of step {number}: {error}") from None
        noted_cells += count_new_cells(notes, previous)
        if noted_cells > MAX_NOTED_CELLS:
            raise InputError(f"the notes have more than the limit of {MAX_NOTED_CELLS:,} cells in all")
        yield notes
        previous = notes


def _changed(previous: Notes, changes: Any) -> Notes:
    """Only the changes are checked, so that a long game with a large map opens quickly."""
    if not isinstance(changes, dict):
        raise InputError(f"they must be an object, not {quote(changes)}")
    parts: dict[str, Any] = {}
    for part, change in changes.items():
        if part in _WHOLE:
            parts[part] = getattr(copy_notes(Notes(**{part: change})), part)
        elif part in _BY_CELL:
            if not isinstance(change, list) or not all(map(_is_change_to_a_cell, change)):
                raise InputError(f"{part} must be a list of [x, y, value]")
            added: Any = {part: {(x, y): value for x, y, value in change if value is not None}}
            parts[part] = getattr(previous, part) | getattr(copy_notes(Notes(**added)), part)
            for x, y, value in change:
                if value is None:
                    parts[part].pop((x, y), None)
        else:
            raise InputError(unknown("key", part, _BY_CELL + _WHOLE))
    return replace(previous, **parts) if parts else previous


def _is_change_to_a_cell(item: Any) -> bool:
    return isinstance(item, list) and len(item) == 3 and type(item[0]) is type(item[1]) is int
