"""Wumpus world files. Formats are told apart by their content, never by their name."""

import re
from collections.abc import Callable

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.files.text import Line, Source
from fogwalk.core.files.titles import skip_title
from fogwalk.core.files.world_header import body
from fogwalk.wumpus.formats import courses, grids
from fogwalk.wumpus.formats.rows import refuse_huge, without_comments
from fogwalk.wumpus.rules.world import Board

FORMATS: dict[str, Callable[[Board, str], str]] = {
    "fogwalk": grids.write_picture,
    "uci": lambda board, game: courses.write_uci(board),
    "wsu": lambda board, game: courses.write_wsu(board),
    "bth": lambda board, game: courses.write_bth(board),
    "numbers": grids.write_numbers,
    "letters": lambda board, game: grids.write_letters(board),
}


def read_boards(source: Source, game: str, max_side: int) -> list[Board]:
    refuse_huge(source)
    if source.lines[0].text[0].isdigit() and not re.search("[A-Za-z#/]", source.text):  # numbers alone
        return _read_bare(source, source.lines, game, max_side)
    if source.lines[0].text.startswith('{"'):
        raise source.error("this is JSON, not a world; `fogwalk replay` reads records", source.lines[0])
    lines = without_comments(source)
    if own := body(source, lines, "cave", "robot", "race"):
        return [grids.read_picture(source, own[1], max_side)]
    return (
        courses.read_bth(source, lines, max_side)
        or courses.read_wsu(source, lines, max_side)
        or _read_bare(source, grids.without_prose(source, lines), game, max_side)
    )


def write_board(board: Board, format: str, game: str) -> str:
    if format not in FORMATS:
        raise InputError(unknown("format", format, FORMATS))
    return FORMATS[format](board, game)


def _read_bare(source: Source, lines: list[Line], game: str, max_side: int) -> list[Board]:
    """A file with no keywords: UCI's numbers, or a grid."""
    if not lines:
        raise source.error("this is not a Wumpus world in any format that fogwalk reads", source.lines[0])
    if sides := re.fullmatch(r"(\d+) ?[xX×] ?(\d+)\W*", lines[0].text):  # a size as people write it
        as_uci = [lines[0]._replace(text=" ".join(sides.groups())), *lines[1:]]
        if courses.is_uci(as_uci, cave=False) or len(lines) == 1:
            return [courses.read_uci(source, as_uci, max_side)]
        skip_title(source, lines[:1], lines[1])
        lines = lines[1:]
    if courses.is_uci(lines, cave=game == "cave"):
        return [courses.read_uci(source, lines, max_side)]
    return [grids.read_grid(source, lines, game, max_side)]
