"""The world files of three university courses: UCI's, WSU's and BTH's."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, repeat
from typing import Any

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.files.titles import MAX_TITLE_LINES, after_title
from fogwalk.core.grid import Cell, Size
from fogwalk.wumpus.formats.builder import BoardBuilder
from fogwalk.wumpus.rules.base import PLURALS, WumpusRules
from fogwalk.wumpus.rules.variant import START, Thing
from fogwalk.wumpus.rules.world import Board

THINGS: tuple[Thing, ...] = ("wumpus", "gold", "pit")

_PITS_DROPPED = "pits outside the board were dropped, as UCI's engine does"
_PAIR, _END = rb"[0-9]{1,4}[ \t][0-9]{1,4}", rb"\r?\n"
_UCI_AS_GENERATED = re.compile(rb"(?:%s%s){3}[0-9]{1,4}(?:%s%s)*(?:%s)?" % (_PAIR, _END, _END, _PAIR, _END))


def read_generated_uci(source: Source, rules: WumpusRules) -> Board | None:
    """A world just as UCI's generator writes it, under rules that can hold any such world.

    Such files come by the ten thousand. `read_uci` gives the same board, and explains all other files.
    """
    placement = rules.placement
    holds_any_board = rules.has_one_still_wumpus and placement.shares_freely and placement.start == START
    if not holds_any_board or placement.start_kept_empty or not _UCI_AS_GENERATED.fullmatch(source.data):
        return None
    sides, wumpus, gold, (count,), *pits = map(_numbers, source.data.splitlines())
    width, height = size = _size(*sides)
    if count != len(pits) or not (size.holds(wumpus) and size.holds(gold)) or max(size) > rules.MAX_SIDE:
        return None
    inside = [pit for pit in pits if pit[0] < width and pit[1] < height]
    if len(inside) < count:
        source.note(_PITS_DROPPED)
    return Board(size, frozenset(inside), _alone(wumpus), _alone(gold))


# The same few lines come up in file after file. Boards that share their parts are quicker to pickle, too.
@lru_cache(4096)
def _numbers(line: bytes) -> Any:
    return tuple(map(int, line.split()))


@lru_cache(4096)
def _alone(cell: Cell) -> frozenset[Cell]:
    return frozenset([cell])


_size = lru_cache(256)(Size)


def is_uci(lines: list[Line], may_be_grid: bool) -> bool:
    """Numbers in UCI's shape or, under rules that have no grids of numbers, in any shape but a grid's."""
    rows = [line.fields for line in lines[:4]]
    if not rows[0] or whole_number(rows[0][0]) is None:
        return False
    widths = [len(row) for row in rows]
    if widths == [2, 2, 2, 1]:
        return True
    return not may_be_grid and (widths[0] == 2 or len(set(widths)) > 1 or len(rows) == 1)


def read_uci(source: Source, lines: list[Line], rules: WumpusRules) -> Board:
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

    def place(thing: Thing, what: str) -> None:
        (x, y), line = take(2, what)
        if builder.size.holds((x, y)):
            if (x, y) not in builder.cells[thing]:  # the course's generator may repeat a pit
                builder.add(thing, (x, y), line)
        elif thing == "pit":
            source.note(_PITS_DROPPED)
        else:
            source.note(f"{what}, outside the board, was dropped, as UCI's engine does")

    (width, height), line = take(2, "the board's size")
    builder = BoardBuilder(source, rules, line, width, height)
    place("wumpus", "the wumpus")
    place("gold", "the gold")
    (count,), line = take(1, "the number of pits")
    if count < 0:
        raise source.error(f"there cannot be {count} pits", line)
    for number in range(1, count + 1):
        place("pit", f"pit {number} of {count}")
    if next(rows, None):
        source.note("lines after the last counted pit were ignored, as UCI's engine does")
    return builder.board()


def read_wsu(source: Source, lines: list[Line], rules: WumpusRules) -> list[Board]:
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
    builder = BoardBuilder(source, rules, lines[0], side, side)
    for word, line in words:
        if word not in THINGS:
            raise source.error(unknown("word", word, THINGS), line)
        cell = _counted_from_one(source, words, word, line, builder.size)
        if cell == START == rules.placement.start and not (word == "gold" and rules.placement.gold_on_start):
            raise source.error(f"the {word} cannot be on the start cell (1,1)", line)
        builder.add(word, cell, line)
    return [_whole_board(builder)]


def read_bth(source: Source, lines: list[Line], rules: WumpusRules) -> list[Board]:
    lines = after_title(source, lines, lambda line: _opens(line, "new"))
    boards = []
    builder: BoardBuilder | None = None
    for line in lines:
        first, *rest = _words(line) or [line.text]
        words = ((word, line) for word in rest)
        thing = next((thing for thing in THINGS if thing.startswith(first.lower())), None)
        if builder is None:
            if not _opens(line, "new"):
                raise source.error(f'expected "NEW" and a size, found {quote(line.text)}', line)
            side = _side(source, words, first, line)
            builder = BoardBuilder(source, rules, line, side, side)
        elif first.lower() == "end":
            boards.append(_whole_board(builder))
            builder = None
        elif thing:
            builder.add(thing, _counted_from_one(source, words, first, line, builder.size), line)
        else:
            raise source.error(f"expected W, G, P or END, found {quote(first)}", line)
        extra = [word for word, _ in words]
        if any(whole_number(word) is not None for word in extra):
            raise source.error(f"too many numbers in {quote(line.text)}; put one thing on a line", line)
        if extra:
            source.note(f"the end of line {line.number} was skipped as a remark: {quote(' '.join(extra))}")
    if builder:
        raise source.error('this map has no "END"', builder.first)
    return boards


def write_uci(board: Board, rules: WumpusRules) -> str:
    _refuse_several(board, "uci")
    places = [cell or (-1, -1) for cell in (board.wumpus, board.gold)]  # the engine drops what is outside
    rows = [board.size, *places, (len(board.pits),), *sorted(board.pits)]
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


def write_wsu(board: Board, rules: WumpusRules) -> str:
    _refuse_several(board, "wsu")
    if board.contents(START):
        raise InputError("the wsu format cannot hold a board with something on the start cell")
    if not (board.wumpuses and board.golds):
        raise InputError("the wsu format cannot hold a board without a wumpus or without gold")
    return f"size {board.size.width}\n" + _places(board, "wsu", THINGS)


def write_bth(board: Board, rules: WumpusRules) -> str:
    if any(not board.cells_of(thing) for thing in _needed(rules)):
        raise InputError("the bth format cannot hold a board without a wumpus or without gold")
    return f"NEW {board.size.width}\n" + _places(board, "bth", "WGP") + "END\n"


def _refuse_several(board: Board, format: str) -> None:
    for thing in THINGS[:2]:
        if (count := len(board.cells_of(thing))) > 1:
            raise InputError(
                f"the {format} format holds one {thing}, and this world has {count} {PLURALS[thing]};"
                " use one of: fogwalk, bth, hcmus, lay"
            )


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


def _needed(rules: WumpusRules) -> list[Thing]:
    """The things whose absence from a list means that a line is missing."""
    return [thing for thing in THINGS[:2] if rules.placement.count(thing)]


def _whole_board(builder: BoardBuilder) -> Board:
    for thing in _needed(builder.rules):
        if not builder.cells[thing]:
            raise builder.source.error(f"the world that starts here has no {thing}", builder.first)
    return builder.board()


def _places(board: Board, format: str, words: Sequence[str]) -> str:
    """A line for each thing. `words` are the format's names for the wumpus, the gold and a pit."""
    if board.size.width != board.size.height:
        raise InputError(f"the {format} format holds square boards only, and this one is {board.size}")
    return "".join(
        f"{word} {x + 1} {y + 1}\n"
        for thing, word in zip(THINGS, words, strict=True)
        for x, y in sorted(board.cells_of(thing))
    )
