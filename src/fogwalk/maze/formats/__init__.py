"""Maze files. Formats are told apart by their content, since `.maz` and `.map` each name two."""

from collections.abc import Callable

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.files.text import Source
from fogwalk.maze.formats import cells, drawing, mohawk, movingai, picture
from fogwalk.maze.rules.world import Maze

FORMATS: dict[str, Callable[[Maze], str | bytes]] = {
    "fogwalk": picture.write,
    "amazebot": mohawk.write,
    "micromouse": drawing.write_micromouse,
    "maz": cells.write_binary,
    "num": cells.write_num,
    "map": drawing.write_map,
    "movingai": movingai.write_map,
}
# Each reader gives no mazes for a file in some other format. The binary one must come first.
_READERS = (
    ("maz", cells.read_binary),
    ("fogwalk", picture.read),
    ("amazebot", mohawk.read),
    ("movingai", movingai.read_map),
    ("movingai", movingai.read_scenario),
    ("micromouse", drawing.read),
    ("num", cells.read_num),
)


def read_mazes(source: Source, max_side: int) -> list[Maze]:
    for format, read in _READERS:
        if mazes := read(source, max_side):
            source.format = drawing.format_of(source) if format == "micromouse" else format
            return mazes
    hint = ' If you typed it, put "fogwalk maze 1" above it.' if "#" in source.lines[-1].text else ""
    raise source.error(
        f"this is not a maze in any format that fogwalk reads.{hint}".rstrip("."), source.lines[0]
    )


def write_beside(maze: Maze, format: str, name: str) -> dict[str, str]:
    """A Moving AI map keeps its start and goal in a second file."""
    return {f"{name}.scen": movingai.write_scenario(maze, name)} if format == "movingai" else {}


def write_maze(maze: Maze, format: str) -> str | bytes:
    if format not in FORMATS:
        raise InputError(unknown("format", format, FORMATS))
    return FORMATS[format](maze)
