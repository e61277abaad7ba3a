"""Finding a grid's rows in a file that a person typed, pasted or exported, and never dropping one."""

import re
from collections.abc import Collection
from string import ascii_lowercase

from fogwalk.core.files.spreadsheet import check_blanks
from fogwalk.core.files.text import Line, Source
from fogwalk.core.files.titles import (
    MAX_TITLE_LINES,
    is_cell_word,
    looks_like_world,
    skip_footer,
    skip_title,
    skipped,
)

MAX_BYTES = 2 * 2**20  # ten times the largest board, in the wordiest way to write it

Rows = list[tuple[Line, list[str]]]  # each row's line and cells

_COMMENT = re.compile(r'"*(#|//)|\| ?:?-+:? ?\|[-:| ]*$')  # or the rule under a Markdown table's first row
_TRAILING_COMMENT = re.compile(r"(?<=\s)(#(?![A-Z]{3}|N/A)|//).*")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_LIST_SHAPE = re.compile(r"w*(\[(\[[wd]+\])+\]|(\[[wd]+\])+)w*")  # w: a word, d: a number


def refuse_huge(source: Source) -> None:
    if len(source.data) > MAX_BYTES:
        raise source.error(f"larger than the limit of {MAX_BYTES >> 20} MB for Wumpus worlds and positions")


def without_comments(source: Source) -> list[Line]:
    """A row whose first cell is wrongly a `#` is no comment, and stays to be reported."""
    plain = [line for line in source.lines if not _COMMENT.match(line.text)]
    kept = list(plain)
    for line in source.lines if plain else ():
        if "#" not in line.text[:2] or not _COMMENT.match(line.text):
            continue
        if _is_spoilt(line, plain[-1]):
            kept.append(line)
        elif _shape(line) == _shape(plain[-1]) and looks_like_world(line):
            source.note(skipped(line, "a comment"))
    return [_without_trailing_comment(line) for line in sorted(kept)]


def without_title(source: Source, lines: list[Line], symbols: Collection[str]) -> list[Line]:
    """The lines from the first row on. A mistyped first row is no title, and stays to be reported."""
    for index, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        if not _is_title(line, lines[-1], symbols):
            for title in lines[:index]:
                source.note(skipped(title, "a title"))
            return lines[index:]
    return []


def split_rows(source: Source, lines: list[Line], blank: str) -> Rows:
    """Each line's words, where each line is one row and no cell of it is left blank."""
    first = lines[0].text.strip("; ")
    if ";" in first and re.search(r"\d,\d", first):
        raise source.error("both commas and semicolons part the numbers; save it without decimals", lines[0])
    if ";" in first and len(lines) == 1 and len(lines[0].fields) > first.count(";") + 1:
        raise source.error("semicolons seem to part the rows; put each row on a line of its own", lines[0])
    check_blanks(source, lines, blank)
    return [(line, line.fields) for line in lines]


def list_rows(source: Source, lines: list[Line]) -> Rows:
    """The rows of a pasted list or C array: its innermost brackets or, if it has one level, its strings."""
    name, _, value = lines[0].text.partition("=")
    if (re.search(r"[\[{]", value) or lines[0].text.endswith("=")) and "," not in name:  # board = [
        lines = [lines[0]._replace(text=value), *lines[1:]]
    tokens = [
        (line, token)
        for line in lines
        for token in re.findall(r"""[][]|[^][\s,;"'()=\\]+""", line.text.replace("{", "[").replace("}", "]"))
    ]
    shape = "".join(t if t in "[]" else "d" if t[0].isdigit() else "w" for _, t in tokens)
    spans = [tokens[slice(*row.span(1))] for row in re.finditer(r"\[([wd]+)\]", shape)]
    is_flat = shape.count("[") == 1
    if not _LIST_SHAPE.fullmatch(shape) or (is_flat and any(len(word) == 1 for _, word in spans[0])):
        raise source.error("this list is not one board with each row in brackets of its own", lines[0])
    first, *_, last = (line for line, token in tokens if token in "[]")
    skip_title(source, [line for line in lines if line.text and line.number < first.number], first)
    skip_footer(source, [line for line in lines if line.number > last.number and line.text.strip(");")], last)
    if is_flat:
        return [(line, [word]) for line, word in spans[0]]
    return [(span[0][0], [word for _, word in span]) for span in spans]


def unpacked(rows: Rows, symbols: Collection[str]) -> Rows:
    """Where a row is one word, and not every such word is one cell, each character is a cell."""
    if len(rows[0][1]) == 1 and any(len(words) == 1 and words[0].lower() not in symbols for _, words in rows):
        return [(line, list(words[0]) if len(words) == 1 else words) for line, words in rows]
    return rows


def _without_trailing_comment(line: Line) -> Line:
    return Line(line.number, _TRAILING_COMMENT.sub("", line.text).rstrip())


def _shape(line: Line) -> list[int]:
    return [len(word) for word in line.fields]


def _is_spoilt(line: Line, row: Line) -> bool:
    if _SPREADSHEET_ERROR.fullmatch(line.fields[0]):
        return True
    rest = "".join(line.fields).lstrip("#")
    return _shape(line) == _shape(row) and bool(re.fullmatch(r"[\W\dPWGBSO]*[.?0][\W\dPWGBSO]*", rest))


def _is_title(line: Line, last: Line, symbols: Collection[str]) -> bool:
    """Whether a line above a grid is prose, judged by its words and by how much it is like the last row."""
    words, width = [word.lower() for word in line.fields], len(last.fields)
    if width > 1 and words == list(ascii_lowercase[:width]):  # a spreadsheet's column letters
        return True
    has_word = any(re.search(r"[^\W\d_]{2}", word) and word not in symbols for word in words)
    opens_list = re.search(r"[\[{](?![A-Za-z]{2})|\[[eh]", line.text)
    if opens_list or not has_word or looks_like_world(line):
        return False
    if _is_row_of_words(words, width, symbols):
        return False
    # What is left is a title, or a row that is written without spaces and has a few wrong letters.
    text, same_shape = "".join(words), _shape(line) == _shape(last)
    if same_shape and (set(text) & set(".?") or len(set(text) - set(symbols)) == 1):
        return False
    strange = sum(not letter.isdigit() and letter not in symbols for letter in text)
    if same_shape:
        return strange > len(text) // 2
    return strange > (0 if words[-1].isdigit() else 1)


def _is_row_of_words(words: list[str], width: int, symbols: Collection[str]) -> bool:
    """Whether these are the cells of a row, some of them mistyped or written out in full."""
    cells = [word for word in words if word in symbols or word.isdigit()]
    if len(cells) >= max(2, width - 1) and 2 * len(cells) > len(words):
        return True
    if len(words) != width:
        return False
    if {".", "?"} & set(words) or re.fullmatch("[o0-9]+", words[0]):
        return True
    is_repeated = len(set(words)) < len(words)
    return width > 1 and (is_repeated or 2 * sum(map(is_cell_word, words)) > width)
