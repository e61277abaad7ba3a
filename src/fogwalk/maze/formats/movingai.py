"""The Moving AI benchmarks: a map holds walls, and a scenario file beside it holds starts and goals."""

import os
import re
from collections import Counter
from contextlib import suppress
from heapq import heappop, heappush
from math import inf, sqrt
from pathlib import Path
from unicodedata import normalize

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.encoding import decode
from fogwalk.core.files.text import Line, Source, plain_lines
from fogwalk.core.files.titles import after_title
from fogwalk.core.grid import NORTH, Cell
from fogwalk.maze.formats.checks import block_rows, block_tiles, checked_size, need_walls, refuse, rows_of
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling
from fogwalk.maze.rules.world import Maze, regions

LEGEND = dict.fromkeys(".GS", OPEN) | dict.fromkeys("@OTW", WALL)  # swamp can be entered; water cannot
MAX_MAPS = 16  # that one scenario file may name

Walls = tuple[Tiling, bytes]


def read_map(source: Source, max_side: int) -> list[Maze]:
    """One maze: on the one route written beside it, or else corner to corner of its largest floor."""
    walls = _read_walls(source, max_side)
    if walls is None:
        return []
    if own := _own_route(source, max_side):
        return own
    tiling, tiles = walls
    region = regions(tiles, tiling.stride)
    largest = Counter(filter(None, region)).most_common(1)
    if not largest:
        raise source.error("this map has no floor")
    floor = [tile for tile, first in enumerate(region) if first == largest[0][0]]
    diagonal = [tile % tiling.stride - tile // tiling.stride for tile in floor]
    start, goal = (tiling.cell(floor[diagonal.index(end(diagonal))]) for end in (min, max))
    return [Maze(tiling, tiles, start, frozenset([goal]))]


def read_scenario(source: Source, max_side: int) -> list[Maze]:
    """A maze for each row. All the rows on one map share its tiles."""
    lines = after_title(source, source.lines, _opens_scenario)
    if len(lines) == 1:
        raise source.error("no scenarios follow this line", lines[0])
    maps: dict[str, Walls] = {}
    mazes = []
    for line in lines[1:]:
        name, (width, height, *places) = _scenario_row(source, line)
        if name not in maps:
            if source.beside and maps:
                source.note(f"the rows for other maps than {Path(source.beside.name).name} are left out")
                continue
            if len(maps) == MAX_MAPS:
                raise source.error(f"a scenario file may name at most {MAX_MAPS} maps", line)
            maps[name] = _map_beside(source, line, name, max_side)
        tiling, tiles = maps[name]
        if (width, height) != tiling.size:
            raise source.error(f"this row is for a {width}x{height} map, but {name} is {tiling.size}", line)
        start, goal = ((x, height - 1 - down) for x, down in (places[:2], places[2:]))
        if not (tiling.size.holds(start) and tiling.size.holds(goal)):
            raise source.error(f"the start or the goal is outside the {tiling.size} map", line)
        if WALL in (tiles[tiling.index(start)], tiles[tiling.index(goal)]):
            source.note("rows that start or end on a blocked cell are left out")
        else:
            mazes.append(Maze(tiling, tiles, start, frozenset([goal])))
    if lines and not mazes:
        raise source.error("every row starts or ends on a blocked cell", lines[1])
    return mazes


def write_map(maze: Maze) -> str:
    """The walls. Only what `write_scenario` can add to them is accepted."""
    need_walls("movingai", maze, thin=False)
    unusual = {
        "a goal of several cells": len(maze.goal) > 1,
        "a recharger": maze.recharger,
        f"a start facing {maze.heading}": maze.heading is not NORTH,
    }
    refuse("movingai", unusual)
    rows = map("".join, block_rows(maze, ".", "@"))
    return "\n".join(
        ["type octile", f"height {maze.size.height}", f"width {maze.size.width}", "map", *rows, ""]
    )


def write_scenario(maze: Maze, map_name: str) -> str:
    (goal,), top = maze.goal, maze.size.height - 1
    length = octile_length(maze, goal) or 0
    places = maze.start[0], top - maze.start[1], goal[0], top - goal[1]
    row = int(length // 4), _as_text(map_name), *maze.size, *places, round(length, 8)
    return "version 1\n" + "\t".join(map(str, row)) + "\n"


def octile_length(maze: Maze, goal: Cell) -> float | None:
    """The length that a scenario states: eight ways to move, and no cutting past a corner."""
    tiles, compass, end = maze.tiles, maze.tiling.compass, maze.tiling.index(goal)
    queue = [(0.0, maze.tiling.index(maze.start))]
    best: dict[int, float] = {}
    while queue:
        length, tile = heappop(queue)
        if tile == end:
            return length
        for way, offset in enumerate(compass):
            passed = (compass[way - 1], offset, compass[way - 7]) if way % 2 else (offset,)
            further = length + sqrt(1 + way % 2)
            if further < best.get(tile + offset, inf) and all(tiles[tile + step] == OPEN for step in passed):
                best[tile + offset] = further
                heappush(queue, (further, tile + offset))
    return None


def _own_route(source: Source, max_side: int) -> list[Maze]:
    """A scenario of one row, as `write_scenario` leaves it, belongs to the map that it is named after."""
    path = source.path and source.path.with_name(f"{source.path.name}.scen")
    if not (source.path and path and path.is_file()):
        return []
    with suppress(InputError):  # the map is sound whatever lies beside it
        scenario = Source.open(path)
        rows = after_title(scenario, scenario.lines, _opens_scenario)[1:3]
        names = [_scenario_row(scenario, line)[0] for line in rows]
        if [*map(_spelling, names)] == [_spelling(_as_text(source.path.name))]:
            mazes = read_scenario(scenario, max_side)
            _pass_on_notes(source, scenario)
            return mazes
    source.note("a map alone is crossed from corner to corner; its .scen file holds the other routes")
    return []


def _opens_scenario(line: Line) -> bool:
    return re.fullmatch(r"version1([.,]0*)?", _squeezed(line)) is not None


def _pass_on_notes(source: Source, other: Source) -> None:
    """Report what was left out of a file that was read for this one."""
    for note in other.notes:
        source.note(f"in {Path(other.name).name}, {note}")


def _squeezed(line: Line) -> str:
    return "".join(line.fields).lower() if len(line.text) < 4096 else ""


def _read_walls(source: Source, max_side: int) -> Walls | None:
    lines = after_title(source, source.lines, lambda line: _squeezed(line) == "typeoctile")
    if not lines:
        return None
    sides: dict[str, int] = {}
    for line in lines[1:3]:
        if len(line.fields) != 2 or line.fields[0].lower() not in {"height", "width"} - {*sides}:
            raise source.error(f"expected the map's height and width, found {quote(line.text)}", line)
        sides[line.fields[0].lower()] = source.number(line.fields[1], line)
    if len(lines) < 4 or _squeezed(lines[3]) != "map":
        raise source.error('expected "height", "width" and "map" on the lines below this', lines[0])
    size = checked_size(source, lines[1], sides["width"], sides["height"], max_side)
    if len(lines) - 4 != size.height:
        raise source.error(f"the map has {len(lines) - 4} rows, but its height is {size.height}", lines[-1])
    return Tiling(size), bytes(block_tiles(source, rows_of(lines[4:]), size, LEGEND))


def _scenario_row(source: Source, line: Line) -> tuple[str, list[int]]:
    """The map's base name, which may hold spaces, and the six whole numbers after it."""
    fields, first = [cell.strip(' "') for cell in line.text.split("\t")], 2
    if len(fields) != 9 or not all(fields):  # without tabs, the name runs to its suffix or the first number
        fields = line.fields
        first = next((at for at, field in enumerate(fields) if at > 1 and field.isdigit()), len(fields))
        first = next((at + 1 for at, field in enumerate(fields) if field.lower().endswith(".map")), first)
    if len(fields) - first not in (7, 8):  # a decimal comma splits the length in two
        raise source.error(
            "expected a bucket, a map, its width and height, a start, a goal and a length", line
        )
    name = re.split(r"[/\\]", " ".join(fields[1:first]))[-1]
    return name, [source.number(field, line) for field in fields[first : first + 6]]


def _as_text(file_name: str) -> str:
    """Where the locale is not UTF-8, Python gives a name's other letters as escaped bytes."""
    return decode(os.fsencode(file_name))


def _spelling(name: str) -> list[str]:
    """What is left of a file's name in a scenario's row, however the file system stores its accents."""
    return Line(0, " ".join(plain_lines(normalize("NFC", name))).lower()).fields


def _map_beside(source: Source, line: Line, name: str, max_side: int) -> Walls:
    map_file = source.beside or _open_beside(source, line, name)
    walls = _read_walls(map_file, max_side)
    _pass_on_notes(source, map_file)
    if walls is None:
        raise source.error(f"{quote(name)} is not a Moving AI map", line)
    return walls


def _open_beside(source: Source, line: Line, name: str) -> Source:
    if source.path is None:
        raise source.error(f"a scenario needs its map, {quote(name)}; open the two files together", line)
    folder, wanted = sorted(source.path.parent.iterdir()), _spelling(name)
    alike = [path for path in folder if _spelling(_as_text(path.name)) == wanted]
    path = min(alike, key=lambda path: path.name != name, default=None)
    if path is None or not path.is_file():
        raise source.error(f"the map {quote(name)} is not in the same folder as this scenario", line)
    return Source.open(path)
