"""A lesson's picture, typed as rows of words, and any picture as JSON."""

from typing import Any

from fogwalk.core.errors import InputError
from fogwalk.core.grid import Size
from fogwalk.core.scene import Piece, Scene

MAX_SIDE = 64


def read_picture(text: str) -> Scene:
    """Each cell is marks joined by +. Besides: . is empty, ~ is fog, # is a wall and @ is the player."""
    rows = [line.split() for line in text.splitlines() if line.strip()]
    size = Size(len(rows[0]), len(rows))
    if any(len(row) != size.width for row in rows) or max(size) > MAX_SIDE:
        raise InputError(f"a picture has rows of equal length, and sides of at most {MAX_SIDE} cells")
    marks, pieces, fog = {}, [], set()
    for cells, row in zip(size.rows(), rows, strict=True):
        for cell, joined in zip(cells, row, strict=True):
            words = joined.replace("#", "wall").split("+")
            if "@" in words:
                pieces.append(Piece(cell))
            if "~" in words:
                fog.add(cell)
            if shown := tuple(word for word in words if word not in ("", ".", "~", "@")):
                marks[cell] = shown
    return Scene(size, marks, pieces, frozenset(size.cells()) - fog if fog else None)


def picture_as_json(scene: Scene) -> dict[str, Any]:
    """Cells are counted from (0, 0) at the bottom left, as in a learner's Python."""
    return {
        **scene.size._asdict(),
        "marks": [{"cell": cell, "marks": marks} for cell, marks in sorted(scene.marks.items())],
        "players": [{"cell": piece.at, "trail": list(piece.trail)} for piece in scene.pieces],
        "seen": None if scene.seen is None else sorted(scene.seen),
    }
