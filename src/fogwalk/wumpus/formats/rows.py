"""Finding a grid's rows in a file that a person typed, pasted or exported, and never dropping one."""

import re
from collections.abc import Collection
from string import ascii_lowercase

from fogwalk.core.files.spreadsheet import check_blanks
from fogwalk.core.files.text import MAX_TITLE_LINES, Line, Source

MAX_BYTES = 2 * 2**20  # ten times the largest board, in the wordiest way to write it

Rows = list[tuple[Line, list[str]]]  # each row's line and cells

_COMMENT = re.compile(r'"*(#|//)|\| ?:?-+:? ?\|[-:| ]*$')  # or the rule under a Markdown table's first row
_TRAILING_COMMENT = re.compile(r"(?<=\s)(#(?![A-Z]{3}|N/A)|//).*")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_LIST_SHAPE = re.compile(r"w*(\[(\[[wd]+\])+\]|(\[[wd]+\])+)w*")  # w: a word, d: a number


def refuse_huge(source: Source) -> None:
    if len(source.data) > MAX_BYTES:
        raise source.error(f"larger than the limit of {MAX_BYTES >> 20} MB for Wumpus worlds and positions")


def without_comments(lines: list[Line]) -> list[Line]:
    """A row whose first cell is wrongly a `#` is no comment, and stays to be reported."""
    plain = [line for line in lines if not _COMMENT.match(line.text)]
    kept = plain + [line for line in lines if plain and "#" in line.text[:2] and _is_spoilt(line, plain[-1])]
    return [Line(number, _TRAILING_COMMENT.sub("", text).rstrip()) for number, text in sorted(kept)]


def without_title(lines: list[Line], symbols: Collection[str]) -> list[Line]:
    """The lines from the first row on. A mistyped first row is no title, and stays to be reported."""
    for index, line in enumerate(lines[: MAX_TITLE_LINES + 1]):
        if not _is_title(line, lines[-1], symbols):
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
    if value and "," not in name:
        lines = [lines[0]._replace(text=value), *lines[1:]]
    tokens = [
        (line, token)
        for line in lines
        for token in re.findall(r"[][]|[\w.+-]+", line.text.replace("{", "[").replace("}", "]"))
    ]
    shape = "".join(t if t in "[]" else "d" if t[0].isdigit() else "w" for _, t in tokens)
    spans = [tokens[slice(*row.span(1))] for row in re.finditer(r"\[([wd]+)\]", shape)]
    is_flat = shape.count("[") == 1
    if not _LIST_SHAPE.fullmatch(shape) or (is_flat and any(len(word) == 1 for _, word in spans[0])):
        raise source.error("this list is not one board with each row in brackets of its own", lines[0])
    if is_flat:
        return [(line, [word]) for line, word in spans[0]]
    return [(span[0][0], [word for _, word in span]) for span in spans]


def unpacked(rows: Rows, symbols: Collection[str]) -> Rows:
    """Where a row is one word, and not every such word is one cell, each character is a cell."""
    if len(rows[0][1]) == 1 and any(len(words) == 1 and words[0].lower() not in symbols for _, words in rows):
        return [(line, list(words[0]) if len(words) == 1 else words) for line, words in rows]
    return rows


def _shape(line: Line) -> list[int]:
    return [len(word) for word in line.fields]


def _is_spoilt(line: Line, row: Line) -> bool:
    if _SPREADSHEET_ERROR.fullmatch(line.fields[0]):
        return True
    return _shape(line) == _shape(row) and bool(re.fullmatch(r"#[\s,;]*[.?0][\W\dPWGBSO]*", line.text))


def _is_title(line: Line, last: Line, symbols: Collection[str]) -> bool:
    words, width = [word.lower() for word in line.fields], len(last.fields)
    if width > 1 and words == list(ascii_lowercase[:width]):  # a spreadsheet's column letters
        return True
    cells = [word for word in words if word in symbols or word.isdigit()]
    if re.search(r"[\[{](?![A-Za-z]{2})|\[[eh]", line.text) or not any(
        re.search(r"[^\W\d_]{2}", word) and word not in symbols for word in words
    ):
        return False
    if len(cells) >= max(2, width - 1) and 2 * len(cells) > len(words):
        return False
    if len(words) == width and ({".", "?"} & set(words) or re.fullmatch("[o0-9]+", words[0])):
        return False
    text, same_shape = "".join(words), _shape(line) == _shape(last)
    if same_shape and {".", "?"} & set(text):
        return False
    strange = sum(not letter.isdigit() and letter not in symbols for letter in text)
    typos = len(text) // 2 if same_shape else 0 if words[-1].isdigit() else 1
    return strange > typos
