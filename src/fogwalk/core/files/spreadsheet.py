"""Grids that came from a spreadsheet, where a cell may be left blank and so vanish from its row."""

from itertools import compress, count, takewhile

from fogwalk.core.files.text import Line, Source, plain_lines
from fogwalk.core.grid import Size

_SEPARATORS = ",;\t|"


def check_blanks(source: Source, rows: list[Line], blank: str) -> None:
    """Refuse a blank cell, which would shift its neighbours. `blank` is what to write in it instead."""
    untrimmed = plain_lines(source.text)
    texts = [_with_margins(row, untrimmed[row.number - 1]) for row in rows]
    for separator in _SEPARATORS:
        if not (table := _filled_cells(texts, separator)):
            continue
        used = sorted({column for cells in set(table) for column in compress(count(), cells)})
        if separator != "\t":  # a picture may be lined up with several tabs
            used = list(range(used[0], used[-1] + 1))
        for row, cells in zip(rows, table, strict=True):
            if gaps := [column for column in used if column < len(cells) and not cells[column]]:
                raise source.error(f"column {gaps[0] + 1} is empty; write {blank} there", row)
        if len(table[0]) > 1:
            width = max(len(used), min(map(len, table)))
            sheet = Size(width, len(rows) + _blank_rows(untrimmed, rows, separator))
            _check_margin(source, rows[0], Size(len(used), len(rows)), sheet, blank)


def _with_margins(row: Line, untrimmed: str) -> str:
    """The row with the tabs around it back, but not a comment that was cut from it."""
    before, _, after = untrimmed.partition(row.text)
    return before + row.text if after.strip() else untrimmed


def _filled_cells(texts: list[str], separator: str) -> list[bytes]:
    """A flag for each cell of each row; nothing if this is not what parts the cells."""
    if not any(separator in text for text in texts):
        return []
    table, is_parted, is_long = [], False, False
    for text in texts:
        if separator == "|":  # a Markdown table has a bar at each end
            text = text.strip().removeprefix("|").removesuffix("|")
        cells = [cell.strip(' \t"') for cell in text.split(separator)]
        table.append(bytes(map(bool, cells)))
        is_parted |= sum(table[-1]) > 1
        is_long |= max(map(len, cells)) > 2  # a whole row in one cell
    return table if is_parted or not is_long else []


def _blank_rows(untrimmed: list[str], rows: list[Line], separator: str) -> int:
    """How many rows of separators alone lie among the grid's rows or next to them."""

    def is_blank(text: str) -> bool:
        return separator in text and not text.strip(f' "{separator}')

    first, last = rows[0].number - 1, rows[-1].number
    above = len([*takewhile(is_blank, reversed(untrimmed[:first]))])
    if first > above and _is_title(untrimmed[first - above - 1]):
        above = 0  # they part the title from the grid
    below = len([*takewhile(is_blank, untrimmed[last:])])
    return above + below + sum(map(is_blank, untrimmed[first:last]))


def _is_title(text: str) -> bool:
    """Any words but Excel's `sep=` and fogwalk's header, after which the grid comes at once."""
    return any(map(str.isalpha, text)) and not text.lower().lstrip('"').startswith(("sep=", "fogwalk"))


def _check_margin(source: Source, first: Line, grid: Size, sheet: Size, blank: str) -> None:
    """A wholly blank row or column is most often a margin, but hardly where it makes the grid square."""
    if sheet.width == sheet.height and grid.width != grid.height:
        raise source.error(
            f"this grid is {sheet} with its blank rows and columns, and {grid} without;"
            f" write {blank} in their cells, or delete them",
            first,
        )
    if sheet != grid:
        source.note(f"blank rows and columns were left out, so the grid is {grid}; {blank} would keep them")
