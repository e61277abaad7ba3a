"""A Scene as pixels, for videos. Every picture is one size, whatever the board's."""

from math import cos, radians, sin

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from fogwalk.core.grid import Cell
from fogwalk.core.scene import Piece, Point, Scene

SIDE, MARGIN = 512, 8
BACKGROUND, FLOOR, FOG, LINE, INK = "#ffffff", "#f7f3e8", "#c3c8d2", "#a9aebb", "#2b2f3a"
FILLS = {"wall": INK, "goal": "#6cc387", "start": "#cfe3f7", "recharger": "#f2c230"}
DISCS = {  # a colour, a radius in cells and a letter
    "pit": (INK, 0.38, ""),
    "wumpus": ("#c8382e", 0.3, "W"),
    "dead-wumpus": ("#b59490", 0.3, "x"),
    "gold": ("#e0a800", 0.2, "G"),
}
HINTS = {"breeze": ("#2f8fc4", -0.3), "stench": ("#8b4fb0", 0.3), "glitter": ("#e0a800", 0.0)}
SEATS, DEAD = ("#1565d8", "#d81b7a"), "#ff5a36"


def paint(scene: Scene, seen: set[Cell]) -> NDArray[np.uint8]:
    """Floor that no player has seen is greyed."""
    canvas = _Canvas(scene)
    for cell in scene.size.cells():
        canvas.cell(cell, scene.marks.get(cell, ()), cell in seen)
    for (x, y), heading in scene.walls or ():
        middle_x, middle_y, along_x, along_y = x + heading.dx / 2, y + heading.dy / 2, heading.dy, heading.dx
        canvas.line([(middle_x + along_x * end, middle_y + along_y * end) for end in (-0.5, 0.5)], INK, 0.12)
    for piece in scene.pieces:
        canvas.piece(piece)
    return np.array(canvas.image)


class _Canvas:
    def __init__(self, scene: Scene) -> None:
        self.size = scene.size
        self.scale = (SIDE - 2 * MARGIN) / max(scene.size)
        self.image = Image.new("RGB", (SIDE, SIDE), BACKGROUND)
        self.pen = ImageDraw.Draw(self.image)

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        across, up = x + (1 - self.size.width) / 2, y + (1 - self.size.height) / 2
        return SIDE / 2 + across * self.scale, SIDE / 2 - up * self.scale

    def box(self, x: float, y: float, radius: float) -> tuple[float, float, float, float]:
        return *self.pixel(x - radius, y + radius), *self.pixel(x + radius, y - radius)

    def line(self, points: list[Point], colour: str, width: float) -> None:
        self.pen.line([self.pixel(*point) for point in points], colour, max(1, round(width * self.scale)))

    def cell(self, cell: Cell, marks: tuple[str, ...], seen: bool) -> None:
        x, y = cell
        fill = next((FILLS[mark] for mark in marks if mark in FILLS), FLOOR if seen else FOG)
        self.pen.rectangle(self.box(x, y, 0.5), fill, LINE if self.scale >= 40 else None)
        for colour, offset in (HINTS[mark] for mark in marks if mark in HINTS):
            self.pen.ellipse(self.box(x + offset, y + 0.36, 0.06), colour)
        for colour, radius, letter in (DISCS[mark] for mark in marks if mark in DISCS):
            self.pen.ellipse(self.box(x, y, radius), colour)
            font = ImageFont.load_default(max(1, radius * self.scale * 1.2))
            self.pen.text(self.pixel(x, y), letter, BACKGROUND, font, anchor="mm")

    def piece(self, piece: Piece) -> None:
        colour, (x, y) = SEATS[piece.seat % 2], piece.at
        self.line(list(piece.trail), colour, 0.04)
        colour, radius = colour if piece.alive else DEAD, max(0.26, 7 / self.scale)
        if piece.facing is None:
            self.pen.ellipse(self.box(x, y, radius * 0.8), colour, BACKGROUND)
        else:
            angles = (radians(piece.facing + turn) for turn in (0, 140, 220))
            corners = [self.pixel(x + radius * sin(angle), y + radius * cos(angle)) for angle in angles]
            self.pen.polygon(corners, colour, BACKGROUND)
