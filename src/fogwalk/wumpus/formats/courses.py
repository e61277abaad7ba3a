"""The world files of three university courses: UCI's, WSU's and BTH's."""

import re
from collections.abc import Iterator
from itertools import pairwise, repeat

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.files.titles import MAX_TITLE_LINES, after_title
from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.rules.world import START, Board

THINGS = ("wumpus", "gold", "pit")


def is_uci(lines: list[Line], cave: bool) -> bool:
    """Numbers in UCI's shape; for the cave, whose grids are letters, any numbers not in a grid's shape."""
    rows = [line.fields for line in lines[:4]]
    if not rows[0] or whole_number(rows[0][0]) is None:
        return False
    widths = [len(row) for row in rows]
    return widths == [2, 2, 2, 1] or (cave and (widths[0] == 2 or len(set(widths)) > 1 or len(rows) == 1))


def read_uci(source: Source, lines: list[Line], max_side: int) -> Board:
    rows = ((line, line.fields) for line in lines)
    if len(lines) == 1:  # UCI's C++ engine also takes a whole world on one line
        words = lines[0].fields
        cuts = [0, 2, 4, 6, *range(7, len(words), 2), len(words)]
        rows = ((lines[0], words[start:end]) for start, end in pairwise(cuts) if words[start:end])

    def take(count: int, what: str) -> tuple[list[int], Line]:
        line, words = next(rows, (lines[-1], None))
        if words is None:
            raise source.error(f"the file ends before {what}", line)
        numbers = list(map(source.number, words, repeat(line)))
        if len(numbers) != count:
            wanted = "two numbers" if count == 2 else "one number"
            raise source.error(f"expected {wanted} for {what}, found {quote(line.text)}", line)
        return numbers, line

    def place(what: str) -> Cell | None:
        (x, y), _ = take(2, what)
        if size.holds((x, y)):
            return x, y
        dropped = (
            "pits outside the board were" if what.startswith("pit") else f"{what}, outside the board, was"
        )
        source.note(f"{dropped} dropped, as UCI's engine does")
        return None

    (width, height), line = take(2, "the board's size")
    size = checked_size(source, line, width, height, max_side)
    wumpus, gold = place("the wumpus"), place("the gold")
    (count,), line = take(1, "the number of pits")
    if count < 0:
        raise source.error(f"there cannot be {count} pits", line)
    pits = frozenset(filter(None, (place(f"pit {number} of {count}") for number in range(1, count + 1))))
    if next(rows, None):
        source.note("lines after the last counted pit were ignored, as UCI's engine does")
    return Board(size, pits, wumpus, gold)


def read_wsu(source: Source, lines: list[Line], max_side: int) -> list[Board]:
    top = lines[: MAX_TITLE_LINES + 1]
    lines = after_title(source, lines, lambda line: _opens(line, "size"))
    if not lines:
        for line in top:
            if re.fullmatch(r"(wumpus|gold)\W+\d+\W+\d+\W*", line.text, re.IGNORECASE):
                raise source.error(f'"size" and a number must come before {quote(line.text)}', line)
        return []
    words = ((word.lower(), line) for line in lines for word in _words(line))
    next(words)
    if (side := _side(source, words, "size", lines[0])) < 2:
        side = 2
        source.note("a size under 2 was raised to 2, as WSU's engine does")
    size = checked_size(source, lines[0], side, side, max_side)
    placed: dict[str, list[Cell]] = {thing: [] for thing in THINGS}
    for word, line in words:
        if word not in placed:
            raise source.error(unknown("word", word, THINGS), line)
        cell = _counted_from_one(source, words, word, line, size)
        if cell == START:
            raise source.error(f"the {word} cannot be on the start cell (1,1)", line)
        if word != "pit" and placed[word]:
            raise source.error(f"a second {word}; a world has one", line)
        placed[word].append(cell)
    return [_board(source, lines[0], size, placed)]


def read_bth(source: Source, lines: list[Line], max_side: int) -> list[Board]:
    lines = after_title(source, lines, lambda line: _opens(line, "new"))
    boards = []
    opening: Line | None = None
    for line in lines:
        first, *rest = _words(line) or [line.text]
        words = ((word, line) for word in rest)
        thing = next((thing for thing in THINGS if thing.startswith(first.lower())), None)
        if opening is None:
            if not _opens(line, "new"):
                raise source.error(f'expected "NEW" and a size, found {quote(line.text)}', line)
            opening, side = line, _side(source, words, first, line)
            size = checked_size(source, line, side, side, max_side)
            placed: dict[str, list[Cell]] = {thing: [] for thing in THINGS}
        elif first.lower() == "end":
            boards.append(_board(source, opening, size, placed))
            opening = None
        elif thing:
            if thing != "pit" and placed[thing]:
                raise source.error(f"a second {thing}; these rules have one", line)
            placed[thing].append(_counted_from_one(source, words, first, line, size))
        else:
            raise source.error(f"expected W, G, P or END, found {quote(first)}", line)
        extra = [word for word, _ in words]
        if any(whole_number(word) is not None for word in extra):
            raise source.error(f"too many numbers in {quote(line.text)}; put one thing on a line", line)
        if extra:
            source.note(f"the end of line {line.number} was skipped as a remark: {quote(' '.join(extra))}")
    if opening:
        raise source.error('this map has no "END"', opening)
    return boards


def write_uci(board: Board) -> str:
    places = [cell or (-1, -1) for cell in (board.wumpus, board.gold)]  # the engine drops what is outside
    rows = [board.size, *places, (len(board.pits),), *sorted(board.pits)]
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def write_wsu(board: Board) -> str:
    if board.contents(START):
        raise InputError("the wsu format cannot hold a board with something on the start cell")
    return f"size {board.size.width}\n" + _places(board, "wsu", *THINGS)


def write_bth(board: Board) -> str:
    return f"NEW {board.size.width}\n" + _places(board, "bth", "W", "G", "P") + "END\n"


def checked_size(source: Source, line: Line, width: int, height: int, max_side: int) -> Size:
    if min(width, height) < 1 or max(width, height) > max_side:
        raise source.error(f"a board's sides run from 1 to {max_side}, but this is {width}x{height}", line)
    return Size(width, height)


def _words(line: Line) -> list[str]:
    """The words of a line such as "pit 3 1", "pit: 3, 1" or "pit = (3,1)"."""
    return Line(line.number, re.sub(r"[:=()]", " ", line.text)).fields


def _opens(line: Line, keyword: str) -> bool:
    first, *rest = _words(line)[:2] or [""]
    return first.lower() == keyword and (not rest or rest[0].lstrip("+-")[:1].isdigit())


def _side(source: Source, words: Iterator[tuple[str, Line]], after: str, line: Line) -> int:
    """The side of a square board, written as "4" or "4x4"."""
    word, line = next(words, ("", line))
    side, *others = re.split("[xX×]", word) if word[:1].isdigit() else [word]
    if others not in ([], [side]):
        raise source.error(f"this format holds square boards only, so {quote(word)} cannot be its size", line)
    return _next_number(source, iter([(side, line)] if side else []), after, line)


def _next_number(source: Source, words: Iterator[tuple[str, Line]], after: str, line: Line) -> int:
    if (word := next(words, None)) is None:
        raise source.error(f"a number is missing after {quote(after)}", line)
    return source.number(*word)


def _counted_from_one(
    source: Source, words: Iterator[tuple[str, Line]], what: str, line: Line, size: Size
) -> Cell:
    x, y = (_next_number(source, words, what, line) for _ in "xy")
    if not size.holds((x - 1, y - 1)):
        raise source.error(f"{quote(what)} at ({x},{y}) is outside the {size} board", line)
    return x - 1, y - 1


def _board(source: Source, opening: Line, size: Size, placed: dict[str, list[Cell]]) -> Board:
    for thing in ("wumpus", "gold"):
        if not placed[thing]:
            raise source.error(f"the world that starts here has no {thing}", opening)
    return Board(size, frozenset(placed["pit"]), placed["wumpus"][-1], placed["gold"][-1])


def _places(board: Board, format: str, wumpus: str, gold: str, pit: str) -> str:
    if board.size.width != board.size.height:
        raise InputError(f"the {format} format holds square boards only, and this one is {board.size}")
    if board.wumpus is None or board.gold is None:
        raise InputError(f"the {format} format cannot hold a board without a wumpus or without gold")
    places = [(wumpus, board.wumpus), (gold, board.gold), *((pit, cell) for cell in sorted(board.pits))]
    return "".join(f"{word} {x + 1} {y + 1}\n" for word, (x, y) in places)
