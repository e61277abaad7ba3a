"""A Scene as text for a terminal. Colour helps, but the characters alone tell everything."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from rich.text import Text

from fogwalk.core.grid import EAST, NORTH, SOUTH, WEST, Cell, Heading
from fogwalk.core.scene import Notes, Piece, Point, Scene, percent

Label = Callable[[Cell], Cell]

_MARKS = {
    "wall": ("█", "bright_black"),
    "pit": ("P", "bold blue"),
    "wumpus": ("W", "bold red"),
    "dead-wumpus": ("x", "red"),
    "gold": ("G", "bold yellow"),
    "taken-gold": ("g", "yellow"),
    "goal": ("G", "bold green"),
    "start": ("S", "green"),
    "recharger": ("R", "bold yellow"),
    "breeze": ("~", "cyan"),
    "stench": ("!", "magenta"),
    "glitter": ("*", "yellow"),
    "safe": ("+", "green"),
    "finding": ("?", "bold reverse red"),
}
_SEAT_STYLES = ("bold bright_cyan", "bold bright_magenta")
_FOG, _LINE = ("░", "bright_black"), "bright_black"
_ASCII = str.maketrans("█░│─┌┐└┘├┤┬┴┼↑↓↕→←↔▲▶▼◀◥◢◣◤•", "#:|-+++++++++^v:><=^>v</\\/\\.")
_ROOMY_UP_TO = 12  # columns of two-line cells that fit in 80 characters


def draw(
    scene: Scene,
    notes: Notes | None = None,
    label: Label | None = None,
    *,
    room: tuple[int, int] | None = None,
    maze_axes: bool = False,
    ascii_only: bool = False,
) -> Text:
    """The board, cut down to the part around the player if `room` (columns, lines) cannot hold it."""
    picture = _Picture(scene, notes or Notes(), room)
    lines = picture.solid(label if maze_axes else None) if picture.is_solid else picture.ruled(label)
    text = Text("\n", no_wrap=True, overflow="crop").join(lines)
    if ascii_only:
        text.plain = text.plain.translate(_ASCII)
    return text


def fits(scene: Scene, room: tuple[int, int]) -> bool:
    picture = _Picture(scene, Notes(), room)
    return (len(picture.columns), len(picture.rows)) == scene.size


def legend(scene: Scene, notes: Notes | None = None) -> Text:
    """What the symbols in this scene stand for."""
    every = [*scene.marks.values(), *(notes.marks.values() if notes else ())]
    used = {mark for marks in every for mark in marks} - {"wall"}
    order = [mark for mark in _MARKS if mark in used] + sorted(used - set(_MARKS))
    return Text("  ").join(
        Text.assemble(_symbol(mark), " ", (mark.replace("-", " "), "dim")) for mark in order
    )


def _symbol(mark: str) -> tuple[str, str]:
    return _MARKS.get(mark) or (mark[:1].upper() if mark[:1].isprintable() else "?", "bold")


def _figure(piece: Piece) -> tuple[str, str]:
    if not piece.alive:
        return "X", "bold reverse red"
    shape = "@&"[piece.seat % 2] if piece.facing is None else "▲◥▶◢▼◣◀◤"[round(piece.facing / 45) % 8]
    return shape, _SEAT_STYLES[piece.seat % 2]


def _cell(point: Point) -> Cell:
    return int(point[0] + 0.5), int(point[1] + 0.5)


def _walked(points: Sequence[Point]) -> list[Cell]:
    """The cells that a line through the points crosses, judged by the middle of each half step."""
    cells = [_cell(point) for point in points[:1]]
    for (x, y), (to_x, to_y) in pairwise(points):
        halves = round(2 * max(abs(to_x - x), abs(to_y - y)))
        for share in ((half + 0.5) / halves for half in range(halves)):
            if (cell := _cell((x + share * (to_x - x), y + share * (to_y - y)))) != cells[-1]:
                cells.append(cell)
    return cells


def _heat_style(chance: float) -> str:
    return "black on " + ("#a8dba8" if chance == 0 else f"#f0{int(230 - 150 * chance):02x}60")


class _Picture:
    def __init__(self, scene: Scene, notes: Notes, room: tuple[int, int] | None) -> None:
        self.scene, self.notes = scene, notes
        self.pieces = {_cell(piece.at): piece for piece in reversed(scene.pieces)}
        walks = [(_walked(piece.trail), _SEAT_STYLES[piece.seat % 2]) for piece in scene.pieces]
        self.trodden = {cell: style for walk, style in walks for cell in walk}
        self.crossed = {step: style for walk, style in walks for step in pairwise(walk)}
        self.route = set(_walked(notes.route))
        is_maze = any("goal" in marks or "wall" in marks for marks in scene.marks.values())
        self.is_solid = is_maze and scene.walls is None
        self.is_roomy = not is_maze and scene.size.width <= _ROOMY_UP_TO
        if room and (room[0] < 6 * scene.size.width + 4 or room[1] < 3 * scene.size.height + 2):
            self.is_roomy = False  # small cells are better than a part of the board
        self.cell_width = 5 if self.is_roomy else 3 if is_maze else 4
        pitch = (2, 1) if self.is_solid else (self.cell_width + 1, 3 if self.is_roomy else 2)
        centre = _cell(scene.pieces[0].at) if scene.pieces else (0, 0)
        self.columns, self.rows = (
            self._window(scene.size[axis], centre[axis], room and (room[axis] - (4, 2)[axis]) // pitch[axis])
            for axis in (0, 1)
        )

    @staticmethod
    def _window(side: int, centre: int, fits: int | None) -> range:
        shown = side if fits is None else min(side, max(3, fits))
        first = min(max(0, centre - shown // 2), side - shown)
        return range(first, first + shown)

    def _marks(self, cell: Cell) -> list[str]:
        return list(dict.fromkeys((*self.scene.marks.get(cell, ()), *self.notes.marks.get(cell, ()))))

    def _in_fog(self, cell: Cell) -> bool:
        return self.scene.seen is not None and cell not in self.scene.seen

    def solid(self, label: Label | None) -> Iterator[Text]:
        """Two characters to a cell, for mazes whose walls are cells."""
        edge = "──" * len(self.columns)
        margin = "   " if label else ""
        yield Text(f"{margin}┌{edge}┐", _LINE)
        for y in reversed(self.rows):
            number = f"{label((0, y))[1]:>2} " if label else ""
            blocks = (self._block((x, y)) for x in self.columns)
            yield Text.assemble((number, "dim"), ("│", _LINE), *blocks, ("│", _LINE))
        yield Text(f"{margin}└{edge}┘", _LINE)
        if label:
            every = 1 if self.columns[-1] < 10 else 2  # numbers of two digits would touch
            numbers = (str(label((x, 0))[0]).ljust(2 * every) for x in self.columns[::every])
            yield Text(f"{margin} {''.join(numbers)}".rstrip(), "dim")

    def _block(self, cell: Cell) -> tuple[str, str]:
        marks = self._marks(cell)
        if cell in self.pieces or marks:
            symbol, style = _figure(self.pieces[cell]) if cell in self.pieces else _symbol(marks[0])
            return symbol + (symbol if marks[:1] == ["wall"] else " "), style
        if cell in self.trodden:
            return "• ", self.trodden[cell]
        if cell in self.route:
            return "o ", "yellow"
        return (_FOG[0] * 2, _FOG[1]) if self._in_fog(cell) else ("  ", "")

    def ruled(self, label: Label | None) -> Iterator[Text]:
        """Cells with lines between them; arrows in the lines show where the players passed."""
        margin = "   " if label else ""
        for y in reversed(self.rows):
            yield Text(margin) + self._rule(y, NORTH)
            cells = [self._inside((x, y)) for x in self.columns]
            for part, insides in enumerate(zip(*cells, strict=True)):
                line = Text()
                line.append(f"{label((0, y))[1]:>2} " if label and part == 0 else margin, "dim")
                for x, inside in zip(self.columns, insides, strict=True):
                    line += self._side((x, y), WEST, arrows=part == 0) + inside
                yield line + self._side((self.columns[-1], y), EAST, arrows=False)
        yield Text(margin) + self._rule(self.rows[0], SOUTH)
        if label:
            numbers = (str(label((x, 0))[0]).center(self.cell_width) for x in self.columns)
            yield Text(f"{margin} {' '.join(numbers)}".rstrip(), "dim")

    def _inside(self, cell: Cell) -> list[Text]:
        symbols = [_symbol(mark) for mark in self._marks(cell)]
        figure = [_figure(self.pieces[cell])] if cell in self.pieces else []
        caption = [(self.notes.labels[cell], "bold")] if cell in self.notes.labels else []
        if not caption and cell in self.notes.heat and cell not in self.trodden:
            caption = [(percent(self.notes.heat[cell]), _heat_style(self.notes.heat[cell]))]
        below = figure or caption or ([("o", "yellow")] if cell in self.route else [])
        parts = (
            [below, symbols]
            if self.is_roomy
            else [figure + symbols if figure else caption or symbols or below]
        )
        heated = caption and not figure and cell in self.notes.heat
        fill = _FOG if self._in_fog(cell) and not caption else (" ", "")
        lines = []
        for part in parts:
            text = Text.assemble(*part)[: self.cell_width]
            spare = self.cell_width - len(text)
            line = Text.assemble(
                (fill[0] * (spare // 2), fill[1]), text, (fill[0] * (spare - spare // 2), fill[1])
            )
            if heated:
                line.stylize(_heat_style(self.notes.heat[cell]))
            lines.append(line)
        return lines

    def _has_line(self, cell: Cell, heading: Heading) -> bool:
        walls, beyond = self.scene.walls, heading.ahead(cell)
        if walls is None or not self.scene.size.holds(beyond):
            return True
        return (cell, heading) in walls or (beyond, heading.back) in walls

    def _arrow(self, cell: Cell, heading: Heading, arrows: str) -> tuple[str, str] | None:
        """`arrows` holds the symbols for out, in, and both ways."""
        out, back = (
            self.crossed.get((cell, heading.ahead(cell))),
            self.crossed.get((heading.ahead(cell), cell)),
        )
        return (arrows[bool(out) + 2 * bool(back) - 1], out or back or "") if out or back else None

    def _side(self, cell: Cell, heading: Heading, arrows: bool) -> Text:
        arrow = self._arrow(cell, heading, "←→↔") if arrows else None
        return Text.assemble(arrow or ("│" if self._has_line(cell, heading) else " ", _LINE))

    def _rule(self, y: int, heading: Heading) -> Text:
        is_top = heading is NORTH and y == self.rows[-1]
        first, between, last = "└┴┘" if heading is SOUTH else "┌┬┐" if is_top else "├┼┤"
        if self.scene.walls is not None:
            first = between = last = "+"
        line = Text()
        for x in self.columns:
            stroke = "─" if self._has_line((x, y), heading) else " "
            middle = (heading is NORTH and self._arrow((x, y), NORTH, "↑↓↕")) or (stroke, _LINE)
            left = (first if x == self.columns[0] else between) + stroke * ((self.cell_width - 1) // 2)
            line += Text.assemble((left, _LINE), middle, (stroke * (self.cell_width // 2), _LINE))
        return line + Text.assemble((last, _LINE))
