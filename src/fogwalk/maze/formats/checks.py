"""What readers and writers of several formats check alike."""

from collections.abc import Mapping

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.text import Line, Source
from fogwalk.core.grid import HEADINGS, NORTH, Heading, Size
from fogwalk.maze.rules.tiles import WALL, Tile, Tiling
from fogwalk.maze.rules.world import Maze, centre

DrawnRow = tuple[Line, str]  # a line, and its cells with nothing between them


def checked_size(source: Source, line: Line | None, width: int, height: int, max_side: int) -> Size:
    if min(width, height) < 1 or max(width, height) > max_side:
        raise source.error(
            f"under these rules a maze's sides are 1 to {max_side}, not {width}x{height}", line
        )
    return Size(width, height)


def heading_named(source: Source, word: str, line: Line) -> Heading:
    if word not in HEADINGS:
        raise source.error(unknown("direction", word, HEADINGS), line)
    return Heading(word)


def rows_of(lines: list[Line]) -> list[DrawnRow]:
    return [(line, "".join(line.fields)) for line in lines]


def block_tiles(source: Source, rows: list[DrawnRow], size: Size, legend: Mapping[str, Tile]) -> bytearray:
    """The tiles of rows that are drawn from the top down, a character to a cell."""
    tiling = Tiling(size)
    tiles = tiling.blank()
    codes = bytes(legend.get(chr(code).upper(), 0) for code in range(128)).ljust(256, b"\0")
    for y, (line, text) in enumerate(reversed(rows)):
        row = text.encode("ascii", errors="replace").translate(codes)
        if (column := row.find(0)) >= 0:
            cause = f"{quote(text[column])} at column {column + 1} is not one of: {' '.join(legend)}"
            raise source.error(cause, line)
        if len(row) != size.width:
            hint = " (a space is not a cell)" if " " in line.text else ""
            raise source.error(
                f"this row has {len(row)} cells, but the maze is {size.width} wide{hint}", line
            )
        if len(line.text) > len(row) and 1 < len(line.fields) < len(row):
            raise source.error("this row has a gap; a space is not a cell, so draw the floor too", line)
        first = tiling.index((0, y))
        tiles[first : first + size.width] = row
    return tiles


def block_rows(maze: Maze, floor: str, wall: str) -> list[list[str]]:
    """The cells as characters, top row first."""
    firsts = (maze.tiling.index((0, y)) for y in reversed(range(maze.size.height)))
    return [[wall if t == WALL else floor for t in maze.tiles[i : i + maze.size.width]] for i in firsts]


def refuse(format: str, things: Mapping[str, object]) -> None:
    """Refuse to write a maze of which any of these things is true."""
    if lost := [thing for thing, present in things.items() if present]:
        raise InputError(f"the {format} format cannot hold {', or '.join(lost)}")


def need_walls(format: str, maze: Maze, *, thin: bool) -> None:
    if maze.thin != thin:
        cells = "wall cells (--rules micromouse boxes them in)"
        refuse(format, {cells: thin, "thin walls (--rules amazebot thickens them)": maze.thin})


def need_usual_places(format: str, maze: Maze) -> None:
    """For the micromouse formats that hold walls and nothing else."""
    need_walls(format, maze, thin=True)
    unusual = {
        "a start other than the bottom-left cell": maze.start != (0, 0),
        f"a start facing {maze.heading}": maze.heading is not NORTH,
        "a goal other than the centre": maze.goal != centre(maze.size),
    }
    refuse(format, unusual)
