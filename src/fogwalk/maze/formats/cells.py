"""Thin walls listed cell by cell: the binary `.maz`, and mms's `num`."""

from collections.abc import Mapping, Sequence

from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.files.titles import after_title
from fogwalk.core.grid import HEADINGS, Cell, Size
from fogwalk.maze.formats.checks import checked_size, need_usual_places, refuse
from fogwalk.maze.rules.tiles import OPEN, UNKNOWN, WALL, Tiling
from fogwalk.maze.rules.world import Maze, centre

BINARY = Size(16, 16)
_WHITE_SPACE = b"\0\t\n\r"


def read_binary(source: Source, max_side: int) -> list[Maze]:
    """A byte to a cell, column by column; its four low bits are the walls, clockwise from north."""
    data = source.data
    if not data[:512].strip(_WHITE_SPACE) or max(data) > 15:
        return []
    if len(data) != 256:
        raise source.error(f"a binary .maz has 256 bytes, but this has {len(data):,}")
    walls = {divmod(at, 16): [byte >> side & 1 for side in range(4)] for at, byte in enumerate(data)}
    return [_assemble(source, BINARY, walls, {})]


def write_binary(maze: Maze) -> bytes:
    need_usual_places("maz", maze)
    refuse("maz", {f"a {maze.size} maze (only {BINARY})": maze.size != BINARY})
    cells = sorted(maze.size.cells())
    return bytes(sum(wall << side for side, wall in enumerate(_walls(maze, cell))) for cell in cells)


def read_num(source: Source, max_side: int) -> list[Maze]:
    """A line to a cell: x, y, then its walls, clockwise from north."""
    walls: dict[Cell, list[int]] = {}
    lines: dict[Cell, Line] = {}
    plain = [line for line in source.lines if not line.text.startswith(("#", "//"))]
    for line in after_title(source, plain, _is_num):
        if len(line.fields) != 6:
            raise source.error("expected six numbers: x y north east south west", line)
        x, y, *sides = (source.number(field, line) for field in line.fields)
        if not (0 <= x < max_side and 0 <= y < max_side):
            raise source.error(f"under these rules x and y run from 0 to {max_side - 1}, not ({x},{y})", line)
        if not {*sides} <= {0, 1}:
            raise source.error("a wall is 1 and no wall is 0", line)
        if (x, y) in walls:
            raise source.error(f"the cell ({x},{y}) was given on line {lines[x, y].number} too", line)
        walls[x, y], lines[x, y] = sides, line
    if not walls:
        return []
    size = checked_size(source, None, max(x for x, _ in walls) + 1, max(y for _, y in walls) + 1, max_side)
    cells = ((x, y) for x in range(size.width) for y in range(size.height))
    if missing := next((cell for cell in cells if cell not in walls), None):
        raise source.error("the cell ({},{}) of this {} maze has no line".format(*missing, size))
    return [_assemble(source, size, walls, lines)]


def write_num(maze: Maze) -> str:
    need_usual_places("num", maze)
    return "".join(
        " ".join(map(str, (*cell, *_walls(maze, cell)))) + "\n" for cell in sorted(maze.size.cells())
    )


def _is_num(line: Line) -> bool:
    """Even a line that is mistyped, so that it is reported and not taken for a title."""
    return (
        len(line.fields) in (5, 6, 7) and sum(whole_number(field) is not None for field in line.fields) >= 5
    )


def _walls(maze: Maze, cell: Cell) -> list[int]:
    return [int(not maze.is_open(cell, heading)) for heading in HEADINGS]


def _assemble(
    source: Source, size: Size, walls: Mapping[Cell, Sequence[int]], lines: Mapping[Cell, Line]
) -> Maze:
    tiling = Tiling(size, thin=True)
    tiles = tiling.blank()
    for cell, sides in walls.items():
        for heading, wall in zip(HEADINGS, sides, strict=True):
            gate, state = tiling.gate(cell, heading), WALL if wall else OPEN
            if tiles[gate] not in (UNKNOWN, state):
                side, beyond = "the {} side of ({},{})".format(heading, *cell), heading.ahead(cell)
                cause = "disagrees with its neighbour" if size.holds(beyond) else "is a gap in the outer wall"
                hint = "" if lines else "; a .maz goes up each column in turn, from the bottom left"
                raise source.error(f"{side} {cause}{hint}", lines.get(cell))
            tiles[gate] = state
    return Maze(tiling, bytes(tiles), (0, 0), centre(size))
