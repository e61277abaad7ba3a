"""Mohawk College's AMazeBot files: a header, rows of # and -, then the start, the goal and the recharger."""

import re
from collections import Counter

from fogwalk.core.errors import quote, unknown
from fogwalk.core.files.spreadsheet import check_blanks
from fogwalk.core.files.text import Line, Source
from fogwalk.core.files.titles import after_title
from fogwalk.core.grid import Cell, Size
from fogwalk.maze.formats.checks import (
    block_rows,
    block_tiles,
    checked_size,
    heading_named,
    need_walls,
    refuse,
    rows_of,
)
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling
from fogwalk.maze.rules.world import Maze, room

SIZE = Size(44, 44)
ROOM = 4
DEFAULTS = {"start": "(0,0,EAST)", "goal": "(40,40)", "recharger": "(43,0)"}  # as Mohawk's loader has them
_HEADER = re.compile(r"amazebot20[0-9]{2}maze", re.IGNORECASE)


def read(source: Source, max_side: int) -> list[Maze]:
    lines = after_title(source, source.lines, lambda line: _HEADER.fullmatch("".join(line.fields)))
    if not lines:
        return []
    drawn = [line for line in lines[1:] if "=" not in line.text]
    size, tiles = _read_rows(source, lines[0], drawn, max_side)
    settings = _settings(source, [line for line in lines[1:] if "=" in line.text], size, lines[-1])
    places = {key: _place(source, key, line, size) for key, line in settings.items()}
    start, recharger = places["start"], places.get("recharger")
    goal = room((places["goal"][0], places["goal"][1] - ROOM + 1), ROOM)
    if not all(map(size.holds, goal)):
        raise source.error(f"the {ROOM}x{ROOM} goal room does not fit in the {size} maze", settings["goal"])
    if start in goal:
        raise source.error("the start lies in the goal room", settings["start"])
    if recharger in {start, *goal}:
        raise source.error("the recharger lies on the start or in the goal room", settings["recharger"])
    tiling = Tiling(size)
    for cell in (start, *goal, recharger or start):
        tiles[tiling.index(cell)] = OPEN
    heading = heading_named(source, _values(settings["start"])[2].lower(), settings["start"])
    return [Maze(tiling, bytes(tiles), start, goal, heading, recharger)]


def write(maze: Maze) -> str:
    need_walls("amazebot", maze, thin=False)
    (left, bottom), top = min(maze.goal), SIZE.height - 1
    unusual = {
        f"a {maze.size} maze (only {SIZE}, as amazebot-2012 generates)": maze.size != SIZE,
        f"a goal other than a {ROOM}x{ROOM} room": maze.goal != room((left, bottom), ROOM),
        "a maze with no recharger": maze.recharger is None,
        "a start or recharger in the goal": {maze.start, maze.recharger} & maze.goal,
    }
    refuse("amazebot", unusual)
    assert maze.recharger
    lines = [
        "amazebot2012maze",
        *map("".join, block_rows(maze, "-", "#")),
        f"start = ({maze.start[0]},{top - maze.start[1]},{maze.heading.upper()})",
        f"goal = ({left},{top - bottom - ROOM + 1})",
        f"recharger = ({maze.recharger[0]},{top - maze.recharger[1]})",
    ]
    return "\n".join(lines) + "\n"


def _read_rows(source: Source, header: Line, lines: list[Line], max_side: int) -> tuple[Size, bytearray]:
    rows = rows_of(lines)
    if not rows:
        raise source.error("no rows of the maze follow this line", header)
    width = Counter(len(text) for _, text in rows).most_common(1)[0][0]
    size = checked_size(source, header, width, len(rows), max_side)
    check_blanks(source, lines, '"-"')
    for index, (line, text) in enumerate(rows):
        if len(text) == width and (odd := re.search("[^-#.]", text)):
            source.note(f"{quote(odd[0])} is read as floor, like anything but #")
            rows[index] = line, re.sub("[^#]", "-", text)
    tiles = block_tiles(source, rows, size, {"#": WALL, "-": OPEN, ".": OPEN})
    if width == SIZE.width and size != SIZE:
        raise source.error(f"the maze has {size.height} rows; AMazeBot's have {SIZE.height}", lines[-1])
    return size, tiles


def _settings(source: Source, lines: list[Line], size: Size, last: Line) -> dict[str, Line]:
    settings: dict[str, Line] = {}
    for line in lines:
        key = line.text.partition("=")[0].strip(' \t",;').lower()
        if key not in DEFAULTS:
            raise source.error(unknown("setting", key, DEFAULTS), line)
        if key in settings:
            raise source.error(f"the {key} is given twice", line)
        settings[key] = line
    for key in [key for key in DEFAULTS if key not in settings]:
        if size == SIZE:
            source.note(f"no {key} is given, so it is AMazeBot's default, {DEFAULTS[key]}")
            settings[key] = Line(last.number, f"{key} = {DEFAULTS[key]}")
        elif key != "recharger":
            raise source.error(f'a line like "{key} = {DEFAULTS[key]}" is missing below the maze', last)
    return settings


def _values(line: Line) -> list[str]:
    return re.findall(r"[^\s(),;\"']+", line.text.partition("=")[2])


def _place(source: Source, key: str, line: Line, size: Size) -> Cell:
    values = _values(line)
    if len(values) != DEFAULTS[key].count(",") + 1 or line.text.count("(") != line.text.count(")"):
        raise source.error(f'expected something like "{key} = {DEFAULTS[key]}"', line)
    x, down = (source.number(value, line) for value in values[:2])
    if not size.holds((x, down)):
        raise source.error(f"the {key} ({x},{down}) is outside the {size} maze", line)
    return x, size.height - 1 - down
