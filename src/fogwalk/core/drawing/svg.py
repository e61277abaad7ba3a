"""A Scene as SVG, for notebooks. The pages draw with the same symbols and colours, which are in art/."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from html import escape
from importlib.resources import files

from fogwalk.core.errors import printable
from fogwalk.core.grid import Cell, Heading
from fogwalk.core.scene import Notes, Piece, Point, Scene, percent

_CORNERS = {"breeze": (8, 7), "stench": (68, 7), "start": (7, 69), "glitter": (68, 68)}  # of small signs
_EDGES = {"north": "h100", "west": "v100", "south": "m0 100h100", "east": "m100 0v100"}
_LONGEST_SIDE = 560  # pixels


@cache
def symbols() -> dict[str, str]:
    """The markup of each picture, by name."""
    sheet = (files("fogwalk.core.drawing") / "art/symbols.svg").read_text("utf-8")
    return {found[1]: found[0] for found in re.finditer(r'<symbol id="art-(.+?)".+?</symbol>', sheet, re.S)}


@cache
def board_style() -> str:
    return (files("fogwalk.core.drawing") / "art/board.css").read_text("utf-8")


def shared_art() -> str:
    """The style and symbols, once for a page of many boards that are drawn without them."""
    return f'<svg width="0" height="0" style="position:absolute">{_art(symbols())}</svg>'


def _art(names: Iterable[str]) -> str:
    style = re.sub(r"light-dark\((#\w+), #\w+\)", r"\1", board_style())
    return f"<style>{style}</style>{''.join(symbols()[name] for name in sorted(names))}"


def draw_svg(
    scene: Scene, theme: str | None = None, notes: Notes | None = None, with_art: bool = True
) -> str:
    """The board as a whole SVG document. Without a theme it is drawn as the cave or maze it appears to be."""
    picture = _Picture(scene, theme or _apparent_theme(scene), notes or Notes())
    body = "".join(picture.layers())
    width, height = (100 * side + 2 * picture.margin for side in scene.size)
    scale = min(0.72, _LONGEST_SIDE / max(width, height))
    title = ", ".join([f"A {scene.size} board", *(f"{key}: {value}" for key, value in scene.status.items())])
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="board {escape(picture.theme)}" role="img"'
        f' width="{width * scale:.0f}" height="{height * scale:.0f}"'
        f' viewBox="{-picture.margin} {-picture.margin} {width} {height}">'
        f"<title>{escape(printable(title))}</title>{_art(picture.used) if with_art else ''}{body}</svg>"
    )


def _apparent_theme(scene: Scene) -> str:
    if scene.walls is not None:
        return "mouse"
    return "maze" if any("goal" in marks or "wall" in marks for marks in scene.marks.values()) else "cave"


class _Picture:
    def __init__(self, scene: Scene, theme: str, notes: Notes) -> None:
        marks = dict(scene.marks)
        for cell in filter(scene.size.holds, notes.marks):
            marks[cell] = tuple(dict.fromkeys((*marks.get(cell, ()), *notes.marks[cell])))
            if theme == "maze" and scene.seen is not None and cell in scene.seen:  # its floor says so already
                marks[cell] = tuple(mark for mark in marks[cell] if mark != "safe")
        self.scene, self.theme, self.notes = replace(scene, marks=marks), theme, notes
        self.is_tiled = theme not in ("maze", "mouse")
        self.margin = 5 if self.is_tiled else 24
        self.used: set[str] = set()

    def layers(self) -> Iterator[str]:
        scene, margin = self.scene, self.margin
        width, height = (100 * side for side in scene.size)
        yield f'<rect class="frame" x="{-margin}" y="{-margin}" rx="16"'
        yield f' width="{width + 2 * margin}" height="{height + 2 * margin}"/>'
        yield self._cells("floor", scene.size.cells())
        if scene.seen is not None:
            yield self._cells("fog", (cell for cell in scene.size.cells() if cell not in scene.seen))
        for ground in ("goal", "wall"):
            yield self._cells(ground, (cell for cell, marks in scene.marks.items() if ground in marks))
        if scene.walls is not None:
            yield self._edges(scene.walls, f"M0 0H{width}V{height}H0z")
        for piece in scene.pieces:
            line = "L".join("{:g} {:g}".format(*self._corner(point, 50)) for point in piece.trail)
            yield f'<path class="trail seat-{piece.seat}" d="M{line}"/>' if line else ""
        for cell, marks in sorted(scene.marks.items()):
            yield from self._marks(cell, [mark for mark in marks if mark not in ("wall", "goal", "finding")])
        if goal := [cell for cell, marks in scene.marks.items() if "goal" in marks]:
            xs, ys = zip(*goal, strict=True)
            yield self._centred("goal", (sum(xs) / len(xs), sum(ys) / len(ys)), 60 * len(goal) ** 0.5)
        yield from self._notes()
        yield from map(self._piece, scene.pieces)
        outline = f'fill="none" stroke="#d03030" stroke-width="{8 if self.is_tiled else 30}"'
        yield from (self._square(cell, outline) for cell, marks in scene.marks.items() if "finding" in marks)

    def _notes(self) -> Iterator[str]:
        notes, holds = self.notes, self.scene.size.holds
        for cell, chance in notes.heat.items():
            if chance > 0 and holds(cell):
                yield self._square(cell, f'fill="#e0503c" opacity="{chance / 2:.2f}"')
        if line := "L".join("{:g} {:g}".format(*self._corner(point, 50)) for point in notes.route):
            yield f'<path class="route" d="M{line}"/>'
        odds = notes.heat.items() if self.is_tiled else ()
        captions = {
            cell: percent(chance) for cell, chance in odds if 0 < chance < 1 or cell not in notes.marks
        }
        style = f'font-size="{20 if self.is_tiled else 60}" fill="#20232c"'
        for cell, caption in {**captions, **notes.labels}.items():
            if holds(cell):
                x, y = self._corner(cell, 50)
                yield f'<text x="{x:g}" y="{y + 42:g}" {style}>{escape(printable(caption[:8]))}</text>'

    def _square(self, cell: Cell, style: str) -> str:
        x, y = self._corner(cell, 4)
        return f'<rect x="{x:g}" y="{y:g}" width="92" height="92" rx="10" {style}/>'

    def _corner(self, point: Point, inset: float = 0) -> Point:
        return 100 * point[0] + inset, 100 * (self.scene.size.height - 1 - point[1]) + inset

    def _cells(self, kind: str, cells: Iterable[Cell]) -> str:
        if self.is_tiled:
            tile = "m13 3h74q10 0 10 10v74q0 10-10 10h-74q-10 0-10-10v-74q0-10 10-10z"
            outline = "".join("M{:g} {:g}".format(*self._corner(cell)) + tile for cell in cells)
        else:
            outline = "".join(
                "M{:g} {:g}".format(*self._corner(first)) + f"h{100 * length}v100h-{100 * length}z"
                for first, length in _runs(cells)
            )
        return f'<path class="{kind}" d="{outline}"/>' if outline else ""

    def _edges(self, walls: Iterable[tuple[Cell, Heading]], border: str) -> str:
        lines = ("M{:g} {:g}".format(*self._corner(cell)) + _EDGES[side] for cell, side in sorted(walls))
        return f'<path class="edges" d="{border}{"".join(lines)}"/>'

    def _marks(self, cell: Cell, marks: Sequence[str]) -> Iterator[str]:
        """Signs go in the corners of a tile; things share its middle."""
        x, y = self._corner(cell)
        things = [mark for mark in marks if not (self.is_tiled and mark in _CORNERS)]
        side = (76 if self.is_tiled else 100) if len(things) == 1 else 54
        for index, thing in enumerate(things):
            shift = (100 - side) / 2 if len(things) == 1 else 5 + 36 * index / (len(things) - 1)
            yield self._use(thing, x + shift, y + shift, side)
        for sign in (mark for mark in marks if mark not in things):
            yield self._use(sign, x + _CORNERS[sign][0], y + _CORNERS[sign][1], 24)

    def _piece(self, piece: Piece) -> str:
        side = 56 if self.is_tiled else 150 if self.theme == "maze" else 100
        if not piece.alive:
            return self._centred("fallen", piece.at, 0.7 * side)
        figure = "rival" if piece.seat else "player"
        if piece.facing is None:
            return self._centred(figure, piece.at, side)
        turn = '<g transform="rotate({:g} {:g} {:g})">'.format(piece.facing, *self._corner(piece.at, 50))
        if self.is_tiled:
            return f"{self._centred(figure, piece.at, side)}{turn}{self._centred('facing', piece.at, 90)}</g>"
        return f"{turn}{self._centred('turning', piece.at, side)}</g>"

    def _centred(self, mark: str, at: Point, side: float) -> str:
        return self._use(mark, *self._corner(at, 50 - side / 2), side)

    def _use(self, mark: str, x: float, y: float, side: float) -> str:
        name = next((name for name in (f"{self.theme}-{mark}", mark) if name in symbols()), None)
        if name is None and mark == "rival":
            return self._use("player", x, y, side)
        if name is None:
            letter = escape(printable(mark)[:1].upper())
            return f'<text class="letter" x="{x + side / 2:g}" y="{y + side / 2 + 16:g}">{letter}</text>'
        self.used.add(name)
        return f'<use href="#art-{name}" x="{x:g}" y="{y:g}" width="{side:g}" height="{side:g}"/>'


def _runs(cells: Iterable[Cell]) -> Iterator[tuple[Cell, int]]:
    """Each unbroken row of cells, as its first cell and its length: a large maze stays a small picture."""
    chosen = set(cells)
    for x, y in sorted(cell for cell in chosen if (cell[0] - 1, cell[1]) not in chosen):
        length = 1
        while (x + length, y) in chosen:
            length += 1
        yield (x, y), length
