"""Positions to explain: typed by hand, from a misio file, or at a step of a record."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.record_file import FindRules, Tell, parse_records, read_records
from fogwalk.core.files.text import MAX_FILE_BYTES, Line, Source, explained, whole_number
from fogwalk.core.grid import Cell, Size
from fogwalk.core.record import Record
from fogwalk.core.scene import Scene
from fogwalk.wumpus.formats.rows import refuse_huge, split_rows, unpacked, without_comments, without_title
from fogwalk.wumpus.reasoning.belief import Belief, Impossible
from fogwalk.wumpus.reasoning.belief.prior import Prior
from fogwalk.wumpus.reasoning.facts import Facts
from fogwalk.wumpus.reasoning.knowledge import clues_in, empty_cell, follow
from fogwalk.wumpus.review.hints import Hint, hint_for
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.cave import CLASSIC
from fogwalk.wumpus.rules.world import Percept

MAX_SIDE = 100
_SYMBOLS = {
    "?": None,
    ".": Percept(),
    "O": Percept(),
    "B": Percept(breeze=True),
    "S": Percept(stench=True),
    "BS": Percept(stench=True, breeze=True),
    "SB": Percept(stench=True, breeze=True),
}


class Position(NamedTuple):
    title: str
    scene: Scene  # what the player has seen
    hint: Hint


class Puzzle(NamedTuple):
    """Percepts with no game around them, and so no start cell. With no stench there is no wumpus."""

    size: Size
    readings: Mapping[Cell, Percept]
    pits: float
    line: Line  # where it begins

    def hint(self) -> Hint:
        facts = Facts(self.size, self.size)
        facts.has_wumpus = any(percept.stench for percept in self.readings.values())
        things = ("pit", "wumpus") if facts.has_wumpus else ("pit",)
        for cell, percept in self.readings.items():
            for clue in (*empty_cell(cell, "visit"), *clues_in(cell, percept)):
                if clue.thing in things:
                    facts.add(clue)
        belief = Belief(facts, Prior(self.pits, wumpus=facts.has_wumpus, gold=0, doors=len(self.readings)))
        if belief.is_unusual:
            raise Impossible(f"these breezes are impossible when the chance of a pit is {self.pits:g}")
        frontier = {near for cell in self.readings for near in self.size.around(cell)} - self.readings.keys()
        return Hint(facts, frozenset(frontier), belief)

    def scene(self) -> Scene:
        felt = {cell: ("breeze",) * p.breeze + ("stench",) * p.stench for cell, p in self.readings.items()}
        return Scene(self.size, felt, seen=frozenset(self.readings))


def read_positions(
    path: Path, find_rules: FindRules, *, pits: float | None, game: int | None, step: int | None, tell: Tell
) -> Iterator[Position]:
    """Every position in the file, or that of one game. `pits` overrides the chance that the file gives."""
    CLASSIC.with_options(pits=pits)  # refuses what is no chance
    with explained(path):
        is_long = path.stat().st_size > MAX_FILE_BYTES  # only records may be
    source = None if is_long else Source.open(path)
    if source is None or re.search(r"^[ \t]*\{", source.text, re.MULTILINE):
        records = (  # a pipe cannot be read twice
            parse_records(source.text.split("\n"), str(path), find_rules, game, tell)
            if source
            else read_records(path, find_rules, game, tell)
        )
        for number, record in enumerate(records, game or 1):
            yield _in_record(record, f"{path}, game {number}", pits, step)
        return
    if game is not None or step is not None:
        raise source.error("--game and --step choose from records, and this file holds none")
    puzzles = read_puzzles(source)
    source.report(tell)
    for number, puzzle in enumerate(puzzles, 1):
        puzzle = puzzle if pits is None else puzzle._replace(pits=pits)
        try:
            hint = puzzle.hint()
        except InputError as error:
            raise source.error(str(error), puzzle.line if len(puzzles) > 1 else None) from None
        title = f"{path}, grid {number}" if len(puzzles) > 1 else str(path)
        title += f", with pits at {puzzle.pits:g}"
        yield Position(title, puzzle.scene(), hint)


def read_puzzles(source: Source) -> list[Puzzle]:
    refuse_huge(source)
    if source.lines[0].text.lower().startswith("fogwalk "):
        raise source.error("this is a world; explain takes what a player has seen: a position or a record")
    symbols = [symbol.lower() for symbol in _SYMBOLS]
    if not (lines := without_title(source, without_comments(source), symbols)):
        raise source.error("this is not a typed position, a misio file or a record", source.lines[0])
    if _numbers(lines[0]):
        return list(_misio(source, lines))
    rows = [words for _, words in unpacked(split_rows(source, lines, '"?" or "."'), symbols)]
    return [_puzzle(source, lines, rows, len(rows[0]), CLASSIC.pits)]


def _in_record(record: Record, where: str, pits: float | None, step: int | None) -> Position:
    if not isinstance(record.rules, WumpusRules):
        raise InputError(f"{where}: explain is for the Wumpus games, and this is {record.rules.name}")
    if step is not None and step > len(record.actions):
        raise InputError(f"{where}: there is no step {step}, as the game has {len(record.actions)} actions")
    record = replace(record, rules=record.rules.with_options(pits=pits), actions=record.actions[:step])
    *_, (step, knowledge) = follow(record)
    scene = replace(record, actions=record.actions[:step]).final().scene(0)
    return Position(f"{where}, after {step} action{'s' * (step != 1)}", scene, hint_for(knowledge))


def _numbers(line: Line) -> list[int]:
    """The line's whole numbers, if it holds nothing else."""
    numbers = [number for number in map(whole_number, line.fields) if number is not None]
    return numbers if len(numbers) == len(line.fields) else []


def _misio(source: Source, lines: list[Line]) -> Iterator[Puzzle]:
    """A count; then for each grid its rows and columns, the chance of a pit, and the rows."""
    count, *more = _numbers(lines[0])
    count, at = (1, 0) if more else (count, 1)  # one grid, cut from a file, has no count
    if count < 1:
        raise source.error(f"a misio file opens with its number of grids, not {count}", lines[0])
    for number in range(1, count + 1):
        if at + 2 >= len(lines):
            raise source.error(f"the file ends before grid {number} of {count}", lines[-1])
        head, chance = lines[at : at + 2]
        if len(sides := _numbers(head)) != 2 or min(sides) < 1:
            raise source.error(
                f"expected the rows and columns of grid {number}, found {quote(head.text)}", head
            )
        body = lines[at + 2 : (at := at + 2 + sides[0])]
        rows = [list("".join(line.fields)) for line in body]
        puzzle = _puzzle(source, body, rows, sides[1], _chance(source, chance))
        if len(body) < sides[0]:
            raise source.error(f"grid {number} ends after {len(body)} of its {sides[0]} rows", lines[-1])
        yield puzzle._replace(line=head)
    if at < len(lines):
        raise source.error(f"this line comes after the last grid; the file announces {count}", lines[at])


def _chance(source: Source, line: Line) -> float:
    text = line.text.strip(' \t,;|"').replace(",", ".")
    if not re.fullmatch(r"([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?", text) or float(text) > 1:
        raise source.error(f"expected the chance of a pit, from 0 to 1, found {quote(line.text)}", line)
    return float(text)


def _puzzle(source: Source, lines: Sequence[Line], rows: list[list[str]], width: int, pits: float) -> Puzzle:
    size = Size(width, len(rows))
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise source.error(f"a position has sides of 1 to {MAX_SIDE} cells, and this is {size}", lines[0])
    readings: dict[Cell, Percept] = {}
    for line, words, cells in zip(lines, rows, size.rows(), strict=True):
        for column, word in enumerate(words, 1):
            if word.upper() not in _SYMBOLS:
                raise source.error(f"{quote(word)} at column {column} is not one of: ? . O B S BS", line)
        if len(words) != width:
            raise source.error(f"this row has {len(words)} cells, but the position is {width} wide", line)
        readings |= {c: p for c, word in zip(cells, words, strict=True) if (p := _SYMBOLS[word.upper()])}
    return Puzzle(size, readings, pits, lines[0])
