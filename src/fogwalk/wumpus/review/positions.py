"""The positions that `explain` is asked about: typed ones, or a step of a record."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from fogwalk.core.errors import InputError, Tell
from fogwalk.core.files.record_file import FindRules, parse_records, read_records
from fogwalk.core.files.text import MAX_FILE_BYTES, Source, explained
from fogwalk.core.record import Record
from fogwalk.core.scene import Scene
from fogwalk.core.words import plural
from fogwalk.wumpus.formats.positions import Position, read_puzzles
from fogwalk.wumpus.reasoning.belief import Belief, Impossible
from fogwalk.wumpus.reasoning.facts import Facts
from fogwalk.wumpus.reasoning.knowledge import clues_in, empty_cell, follow
from fogwalk.wumpus.reasoning.odds.prior import Prior
from fogwalk.wumpus.review.hints import Hint, hint
from fogwalk.wumpus.rules.base import WumpusRules
from fogwalk.wumpus.rules.cave import CLASSIC


class ExplainedPosition(NamedTuple):
    title: str
    scene: Scene  # what the player has seen
    hint: Hint


def read_positions(
    path: Path, find_rules: FindRules, *, pits: float | None, game: int | None, step: int | None, tell: Tell
) -> Iterator[ExplainedPosition]:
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
            found = puzzle_hint(puzzle)
        except InputError as error:
            raise source.error(str(error), puzzle.line if len(puzzles) > 1 else None) from None
        title = f"{path}, grid {number}" if len(puzzles) > 1 else str(path)
        title += f", with pits at {puzzle.pits:g}"
        yield ExplainedPosition(title, puzzle.scene(), found)


def puzzle_hint(puzzle: Position) -> Hint:
    """With no stench there is no wumpus."""
    facts = Facts(puzzle.size, puzzle.size)
    facts.has_wumpus = any(percept.stench for percept in puzzle.readings.values())
    things = ("pit", "wumpus") if facts.has_wumpus else ("pit",)
    for cell, percept in puzzle.readings.items():
        for clue in (*empty_cell(cell, "visit"), *clues_in(cell, percept)):
            if clue.thing in things:
                facts.add(clue)
    belief = Belief(facts, Prior(puzzle.pits, wumpus=facts.has_wumpus, gold=0, doors=len(puzzle.readings)))
    if belief.is_unusual:
        raise Impossible(f"these breezes are impossible when the chance of a pit is {puzzle.pits:g}")
    frontier = {
        near for cell in puzzle.readings for near in puzzle.size.around(cell)
    } - puzzle.readings.keys()
    return Hint(facts, frozenset(frontier), belief)


def _in_record(record: Record, where: str, pits: float | None, step: int | None) -> ExplainedPosition:
    if not isinstance(record.rules, WumpusRules):
        raise InputError(f"{where}: explain is for the Wumpus games, and this is {record.rules.name}")
    if step is not None and step > len(record.actions):
        raise InputError(f"{where}: there is no step {step}, as the game has {len(record.actions)} actions")
    record = replace(record, rules=record.rules.with_options(pits=pits), actions=record.actions[:step])
    *_, (step, _) = follow(record)
    scene = replace(record, actions=record.actions[:step]).final().scene(0)
    return ExplainedPosition(f"{where}, after {plural(step, 'action')}", scene, hint(record))
