"""Scenes and notes as frames: JSON that holds only what changed. board/picture.js puts them together again.

A layer maps "x,y" to a value, and null removes it. A line is [points to keep, *points to add].
Every other key replaces what was there.
"""

from collections.abc import Callable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from math import isfinite
from typing import Any

from fogwalk.core.scene import Notes, Point, Scene

Frame = dict[str, Any]

MAX_TEXT = 600  # characters of a bot's words
MAX_LABEL = 12
MAX_ROUTE = 5000


class FrameEncoder:
    """Remembers what it last gave, so that a step through a large maze takes a few bytes."""

    def __init__(self) -> None:
        self._last: dict[str, Any] = {}

    def of_scene(self, scene: Scene) -> Frame:
        pieces = [[*piece.at, piece.facing, piece.alive, piece.seat] for piece in scene.pieces]
        frame = self._values(
            size=scene.size,
            fog=scene.seen is not None,
            thin=scene.walls is not None,
            pieces=pieces,
            status=dict(scene.status),
        )
        frame |= self._layer("marks", scene.marks, _words)
        frame |= self._set("seen", scene.seen or frozenset(), _key)
        frame |= self._set("walls", scene.walls or frozenset(), lambda wall: f"{_key(wall[0])},{wall[1]}")
        for piece in scene.pieces:
            frame |= self._line(f"trail{piece.seat}", piece.trail)
        return frame

    def of_notes(self, notes: Notes) -> Frame:
        """Notes come from anybody's bot, so each value is made what it should be, or raises."""
        return {
            **self._layer("guesses", notes.marks, _words),
            **self._layer("heat", notes.heat, _chance),
            **self._layer("labels", notes.labels, lambda label: str(label)[:MAX_LABEL]),
            **self._line("route", list(notes.route)[:MAX_ROUTE][::-1]),  # its far end is what stays
            **self._values(text=str(notes.text)[:MAX_TEXT]),
        }

    def _values(self, **values: Any) -> Frame:
        changed = {name: value for name, value in values.items() if self._last.get(name) != value}
        self._last |= changed
        return changed

    def _layer(self, name: str, layer: Mapping[Any, Any], show: Callable[[Any], Any]) -> Frame:
        last = self._last.get(name, {})
        if layer == last:
            return {}
        self._last[name] = dict(layer)
        changes = {_key(cell): show(value) for cell, value in layer.items() if last.get(cell) != value}
        return {name: changes | dict.fromkeys(map(_key, last.keys() - layer.keys()))}

    def _set(self, name: str, members: AbstractSet[Any], key: Callable[[Any], str]) -> Frame:
        last = self._last.get(name, frozenset())
        if members is last or members == last:
            return {}
        self._last[name] = frozenset(members)
        return {name: {key(member): 1 if member in members else None for member in sorted(members ^ last)}}

    def _line(self, name: str, points: Sequence[Point]) -> Frame:
        last, line = self._last.get(name, ()), tuple(points)
        kept = min(len(last), len(line))
        if last[:kept] != line[:kept]:
            kept = next(index for index in range(kept) if last[index] != line[index])
        self._last[name] = line
        if kept == len(last) == len(line):
            return {}
        return {name: [kept, *([_number(x), _number(y)] for x, y in line[kept:])]}


def frame_of(scene: Scene, notes: Notes | None = None) -> Frame:
    """A whole picture, which builds on no earlier frame."""
    encoder = FrameEncoder()
    return encoder.of_scene(scene) | (encoder.of_notes(notes) if notes else {})


def _key(cell: Any) -> str:
    x, y = cell
    return f"{int(x)},{int(y)}"


def _words(marks: Sequence[str] | str) -> str:
    words = [marks] if isinstance(marks, str) else marks[:4]
    return " ".join(str(word).replace(" ", "-")[:20] for word in words)


def _chance(chance: float) -> float:
    """In hundredths, of which only a certainty is 0 or 1."""
    chance = _number(chance)
    return 0 if chance <= 0 else 1 if chance >= 1 else min(max(round(chance, 2), 0.004), 0.996)


def _number(number: float) -> float:
    if not isfinite(number):
        raise ValueError(f"{number} is not a place or a chance")
    return int(number) if number == int(number) else float(number)
