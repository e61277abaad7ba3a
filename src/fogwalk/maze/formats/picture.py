"""fogwalk's own maze file: a picture that a person can type, with wall cells or with thin walls."""

from dataclasses import replace

from fogwalk.core.files.spreadsheet import check_blanks
from fogwalk.core.files.text import Line, Source
from fogwalk.core.files.world_header import body, header
from fogwalk.core.grid import NORTH, Cell
from fogwalk.maze.formats import drawing
from fogwalk.maze.formats.checks import block_rows, block_tiles, checked_size, heading_named, refuse, rows_of
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling
from fogwalk.maze.rules.world import Maze

GAME = "maze"
LEGEND = {"#": WALL} | dict.fromkeys(".SGR*", OPEN)  # * is a start inside the goal


def read(source: Source, max_side: int) -> list[Maze]:
    own = body(source, [line for line in source.lines if not line.text.startswith("//")], GAME)
    if own is None:
        return []
    lines = own[1]
    settings = [line for line in lines if line.text.lower().lstrip('"').startswith("facing")]
    if len(settings) > 1:
        raise source.error("the start's facing is given twice", settings[1])
    rows = [line for line in lines if line not in settings]
    if not rows:
        raise source.error("the picture of the maze is missing", own[1][-1])
    if drawing.is_top(rows[0]):
        maze = drawing.read_from(source, rows[0], max_side, settings)
    else:
        maze = _read_blocks(source, rows, max_side)
    for line in settings:
        word = line.text.lower().partition("facing")[2].strip(' \t:=,;"')
        maze = replace(maze, heading=heading_named(source, word, line))
    return [maze]


def write(maze: Maze) -> str:
    top = header(GAME) + ("" if maze.heading is NORTH else f"facing {maze.heading}\n")
    if maze.thin:
        return top + drawing.draw(maze, post="+", marked=True)
    refuse("fogwalk", {"a recharger at the start or in the goal": maze.recharger in {maze.start, *maze.goal}})
    rows = block_rows(maze, ".", "#")
    marks = dict.fromkeys(maze.goal, "G") | {maze.start: "*" if maze.start in maze.goal else "S"}
    for (x, y), mark in (marks | ({maze.recharger: "R"} if maze.recharger else {})).items():
        rows[-1 - y][x] = mark
    return top + "".join("".join(row) + "\n" for row in rows)


def _read_blocks(source: Source, lines: list[Line], max_side: int) -> Maze:
    rows = rows_of(lines)
    size = checked_size(source, lines[0], len(rows[0][1]), len(rows), max_side)
    check_blanks(source, lines, '"."')
    tiles = block_tiles(source, rows, size, LEGEND)

    def marked(marks: str) -> list[tuple[Cell, Line]]:
        return [
            ((x, size.height - 1 - down), line)
            for down, (line, text) in enumerate(rows)
            if any(mark in text for mark in marks)
            for x, sign in enumerate(text)
            if sign in marks
        ]

    starts, goal, rechargers = marked("Ss*"), marked("Gg*"), marked("Rr")
    for thing, places in (("start", starts), ("recharger", rechargers)):
        if len(places) > 1:
            raise source.error(
                f"a second {thing} at column {places[1][0][0] + 1}; a maze has one", places[1][1]
            )
    if not starts or not goal:
        raise source.error("mark the goal's cells with G" if starts else "mark the start with S", lines[0])
    recharger = rechargers[0][0] if rechargers else None
    return Maze(Tiling(size), bytes(tiles), starts[0][0], frozenset(dict(goal)), NORTH, recharger)
