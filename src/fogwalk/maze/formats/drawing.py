"""Thin walls drawn with posts, dashes and bars: the micromouse archives' text, and mms's `map`."""

import re
from collections import Counter
from collections.abc import Sequence

from fogwalk.core.errors import quote
from fogwalk.core.files.text import Line, Source, is_fence, plain_lines
from fogwalk.core.files.titles import after_title, skip_footer
from fogwalk.core.grid import NORTH, Cell
from fogwalk.maze.formats.checks import checked_size, need_usual_places, need_walls, refuse
from fogwalk.maze.rules.tiles import OPEN, WALL, Tiling
from fogwalk.maze.rules.world import Maze, centre

_POSTS = "oO+.*"
_PADDING = ' \t",;'  # what an editor or a spreadsheet may put around a row
_UNSURVEYED = "a dot between two cells is a wall that nobody surveyed; it is read as a wall"
_TOP = re.compile(rf'"?[{_POSTS}]((?:-+| +)[{_POSTS}])[-{_POSTS} ]*[{_PADDING}]*')


def is_top(line: Line) -> bool:
    return "-" in line.text and _TOP.fullmatch(line.text) is not None


def read(source: Source, max_side: int) -> list[Maze]:
    lines = after_title(source, [line for line in source.lines if not line.text.startswith("//")], is_top)
    return [read_from(source, lines[0], max_side)] if lines else []


def format_of(source: Source) -> str:
    """A drawing with plus signs for posts and no marks is mms's."""
    rows = [line.text.lstrip('"') for line in source.lines]
    is_marked = any(re.search("[SGsg]", row) for row in rows if row.startswith("|"))
    return "map" if any(row.startswith("+-") for row in rows) and not is_marked else "micromouse"


def read_from(source: Source, top: Line, max_side: int, settings: Sequence[Line] = ()) -> Maze:
    """The maze whose top wall is this line. Without marks it starts bottom-left and ends in the centre."""
    rows = _rows(source, top, settings)
    pitch = len(_TOP.findall(top.text)[0])  # characters from post to post
    length = Counter(len(row.text) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.text) != length or (length - 1) % pitch:
            raise source.error(
                f"this line has {len(row.text)} characters, which does not fit the maze's width; "
                "every line starts and ends with a post or a wall",
                row,
            )
    if len(rows) % 2 == 0 or len(rows) == 1:
        raise source.error("the drawing stops here, before the maze's bottom wall", rows[-1])
    tiling = Tiling(checked_size(source, top, length // pitch, len(rows) // 2, max_side), thin=True)
    tiles = bytearray()
    starts: list[Cell] = []
    goal: list[Cell] = []
    for up, row in enumerate(reversed(rows)):
        if up % 2 == 0:
            tiles += _post_row(source, row, pitch, border=up in (0, len(rows) - 1))
            continue
        tiles += _cell_row(source, row, pitch)
        for mark, cells in (("S", starts), ("G", goal)):
            cells += [
                (found.start() // pitch, up // 2) for found in re.finditer(mark, row.text, re.IGNORECASE)
            ]
        if len(starts) > 1:
            raise source.error("a second start; a maze has one S", row)
    return Maze(tiling, bytes(tiles), starts[0] if starts else (0, 0), frozenset(goal) or centre(tiling.size))


def write_micromouse(maze: Maze) -> str:
    need_walls("micromouse", maze, thin=True)
    refuse("micromouse", {f"a start facing {maze.heading}": maze.heading is not NORTH})
    return draw(maze, post="o", marked=True)


def write_map(maze: Maze) -> str:
    need_usual_places("map", maze)  # mms takes no notice of marks
    return draw(maze, post="+", marked=False)


def draw(maze: Maze, post: str, marked: bool) -> str:
    marks = dict.fromkeys(maze.goal, " G ") | {maze.start: "SG " if maze.start in maze.goal else " S "}
    stride, lines = maze.tiling.stride, []
    for up in reversed(range(maze.tiling.rows)):
        row = maze.tiles[up * stride : (up + 1) * stride]
        if up % 2 == 0:
            lines.append(post + "".join(("---" if tile == WALL else "   ") + post for tile in row[1::2]))
        else:
            insides = (marks.get((x, up // 2), "   ") if marked else "   " for x in range(maze.size.width))
            walls = ("|" if tile == WALL else " " for tile in row[2::2])
            lines.append("|" + "".join(inside + wall for inside, wall in zip(insides, walls, strict=True)))
    return "\n".join(lines) + "\n"


def _rows(source: Source, top: Line, settings: Sequence[Line]) -> list[Line]:
    """The drawing's lines, less any words below. `Source.lines` would take a row of bars as empty."""
    texts = plain_lines(source.text)[top.number - 1 :]
    taken = {line.number for line in settings}
    rows = [Line(number, text.expandtabs().strip(_PADDING)) for number, text in enumerate(texts, top.number)]
    rows = [row for row in rows if row.text and row.number not in taken and not _is_comment(row)]
    end = len(rows)
    while end > 1 and not re.search(rf"\||[{_POSTS}]-", rows[end - 1].text[:200]):
        end -= 1
    skip_footer(source, rows[end:], rows[end - 1])
    return rows[:end]


def _is_comment(row: Line) -> bool:
    return row.text.startswith("//") or is_fence(row.text)


def _post_row(source: Source, row: Line, pitch: int, border: bool) -> bytes:
    tiles = [WALL]
    for at in range(1, len(row.text), pitch):
        edge = row.text[at : at + pitch - 1]
        if "." in edge and not edge.strip(" ."):
            source.note(_UNSURVEYED)
            edge = "-"
        if row.text[at - 1] not in f"{_POSTS}- " or len(set(edge)) > 1 or edge[0] not in "- ":
            found = quote(row.text[at - 1 : at + pitch - 1])
            raise source.error(f"expected a post, then a wall or a gap, at column {at}; found {found}", row)
        if border and edge[0] == " ":
            raise source.error(f"the outer wall has a gap at column {at + 1}", row)
        tiles += (WALL if edge[0] == "-" else OPEN, WALL)
    return bytes(tiles)


def _cell_row(source: Source, row: Line, pitch: int) -> bytes:
    for sign in re.finditer(r"\S", row.text):
        allowed = "SGsg" if sign.start() % pitch else "|."
        if sign[0] not in allowed:
            wanted = "S, G or a space" if sign.start() % pitch else "a bar or a space"
            raise source.error(f"expected {wanted} at column {sign.end()}, found {quote(sign[0])}", row)
    if "." in row.text:
        source.note(_UNSURVEYED)
    return bytes(tile for sign in row.text[::pitch] for tile in (OPEN if sign == " " else WALL, OPEN))[:-1]
