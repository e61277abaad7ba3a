"""Lines above or below a world that are no part of it. Each is reported, or refused if it may be a part."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

from fogwalk.core.errors import quote
from fogwalk.core.files.text import Line, Source, whole_number
from fogwalk.core.grid import HEADINGS

MAX_TITLE_LINES = 5

# The words that begin a line in some format, and those that people write in a cell.
_KEYWORDS = (
    *("pit", "hole", "wumpus", "gold", "size", "new", "end", "agent", "seed"),
    *("facing", "heading", "start", "goal", "recharger", "width", "height"),
)
_CELL_WORDS = (
    *("empty", "blank", "none", "nothing", "free", "clear", "quiet", "safe", "ok", "unknown", "visited"),
    *("breeze", "stench", "glitter", "wall", "floor", "nan", "null"),
)
_VOCABULARY = {*_KEYWORDS, *_CELL_WORDS, *HEADINGS, "at", "in", "x", "y"}
_CELL_LETTERS = re.compile(r"[pwgabso]{1,2}|[pwg]{3}|[ehgw]+|[sgr]")
_DECORATION = re.compile(r"[-=*~_]+|\d{1,4}([-/.])\d{1,2}\1\d{1,4}|20\d\d|\d\.?")  # a rule, a date, a number


def after_title(source: Source, lines: list[Line], opens: Callable[[Line], object]) -> list[Line]:
    """The lines from the one that opens a format; none if no such line is near the top."""
    for index, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        if opens(line):
            skip_title(source, lines[:index], line)
            return lines[index:]
    return []


def skip_title(source: Source, title: Iterable[Line], first: Line) -> None:
    """Leave out the lines above `first`, where the world begins."""
    _skip(source, title, "a title", f"begins on line {first.number}; move it below that line")


def skip_footer(source: Source, footer: Iterable[Line], last: Line) -> None:
    """Leave out the lines below `last`, where the world ends."""
    _skip(source, footer, "a remark", f"ends on line {last.number}; correct it")


def _skip(source: Source, lines: Iterable[Line], kind: str, advice: str) -> None:
    for line in lines:
        if looks_like_world(line):
            cause = f"{quote(line.text)} looks like part of the world, which {advice}, or delete it"
            raise source.error(cause, line)
        source.note(skipped(line, kind))


def skipped(line: Line, kind: str) -> str:
    """The note for a line that was left out."""
    return f"line {line.number} was skipped as {kind}: {quote(line.text.strip(',;'))}"


def looks_like_world(line: Line) -> bool:
    """Whether the line could be a row or a setting in some format, even a mistyped one."""
    text = line.text.lower().strip(' \t,;"')[:4096]
    if _DECORATION.fullmatch(text):
        return False
    words = re.findall(r"[^\W_]+", text)
    names = [word for word in words if whole_number(word) is None]
    if len(names) == 1 and len(words) == 3 and get_close_matches(names[0], _KEYWORDS, cutoff=0.7):
        return True  # such as "pitt 3 1"
    if re.match(r"facing\b|(start|goal|recharger)\s*=", text):
        return True
    if re.fullmatch(r"(size|new|width|height|seed)\W+\d+", text):
        return True
    if len(words) < 3 and _VOCABULARY.intersection(words):
        return False  # such as the titles "Wumpus 2" and "Safe start"
    if re.fullmatch(r"[-+#.|o@ sgrtw*]+", text) and re.search(r"[#.|@]|--", text):
        return True
    return all(is_cell_word(name) for name in names)


def is_cell_word(word: str) -> bool:
    """Whether a word, in lower case, is one that a world file might hold."""
    return word in _VOCABULARY or word.removesuffix("s") in _KEYWORDS or bool(_CELL_LETTERS.fullmatch(word))
