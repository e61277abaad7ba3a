"""CSV files, as course sites and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from fogwalk.core.errors import InputError, printable, quote
from fogwalk.core.files.text import Source
from fogwalk.core.files.writing import write_whole

MAX_TITLE_ROWS = 5

_FORMULA_SIGNS = ("=", "+", "-", "@")


class Row(NamedTuple):
    line: int
    cells: dict[str, str]  # by the column's heading

    def get(self, *headings: str) -> str:
        """The first filled cell under one of these headings, whatever their case and spacing."""
        cells = {heading_key(heading): text for heading, text in self.cells.items()}
        return next(filter(None, (cells.get(heading_key(heading)) for heading in headings)), "")


class Table(NamedTuple):
    headings: list[str]
    rows: list[Row]

    def has(self, *headings: str) -> bool:
        return set(map(heading_key, headings)) <= set(map(heading_key, self.headings))


def heading_key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.lower())


def read_table(path: Path, one_of: Sequence[str]) -> Table:
    """The table begins at the first row that has one of these headings."""
    source = Source.open(path)
    if source.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise InputError(f"{path}: this is a workbook or a zip; save the table as CSV")
    wanted = set(map(heading_key, one_of))
    found = []
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(source.text), delimiter=separator, strict=True)
        lines: list[tuple[int, list[str]]] = []
        problem = ""
        try:
            lines.extend(
                (reader.line_num, list(map(_plain, cells))) for cells in reader if "".join(cells).strip()
            )
        except csv.Error as error:
            problem = f"{path}, line {reader.line_num}: this is not a row of a CSV file ({error})"
        for place, (_, cells) in enumerate(lines[:MAX_TITLE_ROWS]):
            if wanted & set(map(heading_key, cells)):
                found.append((cells, lines[place + 1 :], problem))
                break
    if not found:
        either = " or ".join(map(quote, one_of[:4]))
        raise source.error(f"its first row must name the columns, and one must be {either}")
    headings, lines, problem = max(found, key=lambda reading: len(reading[0]))
    if problem:
        raise InputError(problem)
    for line, cells in lines:
        if any(cells[len(headings) :]):
            raise InputError(
                f'{path}, line {line}: more cells than columns; put text with a comma in "quotes"'
            )
    padded = ((line, cells + [""] * len(headings)) for line, cells in lines)
    return Table(headings, [Row(line, dict(zip(headings, cells, strict=False))) for line, cells in padded])


def _plain(cell: str) -> str:
    cell = re.sub(r"^(\d+)\.0$", r"\1", cell.strip())  # pandas writes the ID 101 as 101.0
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_SIGNS) else cell


def text_cell(text: str) -> str:
    """Text that no spreadsheet takes for a formula."""
    text = printable(text).replace("\n", " ")
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) and text != "-" else text


def write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    table = io.StringIO()
    csv.writer(table).writerows(rows)
    text = table.getvalue()
    encoding = "ascii" if text.isascii() else "utf-8-sig"  # Excel needs to be told
    write_whole(path, text.encode(encoding, "replace"))
