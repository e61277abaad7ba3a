"""Wumpus world files. Formats are told apart by their content, never by their name."""

import re
from collections.abc import Callable

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.files.text import Line, Source
from fogwalk.core.files.titles import skip_title
from fogwalk.core.files.world_header import body
from fogwalk.wumpus.formats import course_worlds, grids, hcmus
from fogwalk.wumpus.formats.rows import refuse_huge, without_comments
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.world import Board

FORMATS: dict[str, Callable[[Board, WumpusRules], str]] = {
    "fogwalk": grids.write_picture,
    "uci": course_worlds.write_uci,
    "wsu": course_worlds.write_wsu,
    "bth": course_worlds.write_bth,
    "hcmus": hcmus.write,
    "lay": grids.write_lay,
    "numbers": grids.write_numbers,
    "letters": grids.write_letters,
}
# Each of these readers gives no boards for a file in some other format.
_WITH_KEYWORDS = {"bth": course_worlds.read_bth, "wsu": course_worlds.read_wsu, "hcmus": hcmus.read}
_HOLD_A_START = ("fogwalk", "hcmus", "lay")


def read_boards(source: Source, rules: WumpusRules) -> list[Board]:
    refuse_huge(source)
    if board := course_worlds.read_generated_uci(source, rules):
        source.format = "uci"
        return [board]
    first = source.lines[0]
    if first.text[0].isdigit() and not re.search("[A-Za-z#/]", source.text):  # numbers alone
        return _read_bare(source, source.lines, rules)
    if first.text.startswith('{"'):
        raise source.error("this is JSON, not a world; `fogwalk replay` reads records", first)
    lines = without_comments(source)
    if lines and re.match(r"(fogwalk|base) *=|\[board]", lines[0].text):
        raise source.error("this is a rule file, not a world; give it after --rules", lines[0])
    if own := body(source, lines, "cave", "robot", "race"):
        return [grids.read_picture(source, own[1], rules)]
    hcmus.refuse_gas(source, lines)
    for format, read in _WITH_KEYWORDS.items():
        if boards := read(source, lines, rules):
            source.format = format
            return boards
    return _read_bare(source, grids.without_prose(source, lines), rules)


def write_board(board: Board, format: str, rules: WumpusRules) -> str:
    if format not in FORMATS:
        raise InputError(unknown("format", format, FORMATS))
    if board.seed and format != "fogwalk":
        raise InputError(f"the {format} format cannot hold the seed that moves the wumpuses; use fogwalk")
    if board.start and board.start != rules.doors(board.size)[0] and format not in _HOLD_A_START:
        start, others = rules.name_of(board.start), ", ".join(_HOLD_A_START)
        raise InputError(f"the {format} format cannot hold a start at {start}; use one of: {others}")
    return FORMATS[format](board, rules)


def _read_bare(source: Source, lines: list[Line], rules: WumpusRules) -> list[Board]:
    """A file with no keywords: UCI's numbers, or a grid."""
    if not lines:
        raise source.error("this is not a Wumpus world in any format that fogwalk reads", source.lines[0])
    source.format = "uci"  # unless it turns out to be a grid
    if sides := re.fullmatch(r"(\d+) ?[xX×] ?(\d+)\W*", lines[0].text):  # a size as people write it
        as_uci = [lines[0]._replace(text=" ".join(sides.groups())), *lines[1:]]
        if course_worlds.is_uci(as_uci, may_be_grid=True) or len(lines) == 1:
            return [course_worlds.read_uci(source, as_uci, rules)]
        skip_title(source, lines[:1], lines[1])
        lines = lines[1:]
    if course_worlds.is_uci(lines, may_be_grid=rules.GAME in grids.NUMBERS):
        return [course_worlds.read_uci(source, lines, rules)]
    return [grids.read_grid(source, lines, rules)]
