"""The tasks that Inspect finds: fogwalk/wumpus, fogwalk/decisions and fogwalk/maze.

A change to a prompt, to how replies are read or to a score calls for a new VERSION.
"""

import json
import warnings
from pathlib import Path
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample

from fogwalk.catalog import find_rules, open_rules
from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.record_file import from_json, to_line
from fogwalk.core.files.writing import check_writable
from fogwalk.core.game import Rules
from fogwalk.core.record import Record
from fogwalk.core.world_source import Schedule, read_worlds
from fogwalk.llm.conversation import TRIES, opening, play
from fogwalk.llm.scores import cave_scores, decision_scores, maze_scores
from fogwalk.rl.optimum import why_no_optimum
from fogwalk.rl.task import whole_number
from fogwalk.wumpus.review.exact import is_exact
from fogwalk.wumpus.review.no_guess import DIFFICULTIES

VERSION = 2
DECISIONS = Path(__file__).with_name("decisions-1.jsonl")  # never changed; another set gets another number
MAX_GAMES, MAX_CALLS = 100_000, 10_000


@task
def wumpus(
    rules: str = "classic",
    games: int | None = None,
    seed: int = 0,
    size: str | None = None,
    pits: float | None = None,
    worlds: str | None = None,
    max_calls: int = 100,
    audit: bool = False,
    records: str = "records",
) -> Task:
    """Whole games in a cave, under a rule set or a rule file."""
    cave = open_rules(str(rules))
    if cave.FAMILY != "wumpus" or cave.MAX_PLAYERS > 1:
        raise InputError(f"fogwalk/wumpus plays caves for one player, and {cave.name} is not one")
    cave = cave.with_options(size=size, pits=pits)
    starts = _starts(cave, games, seed, worlds, usual_games=100)
    exact = (worlds is not None or not why_no_optimum(cave)) and all(map(is_exact, starts))
    return _games(starts, max_calls, _flag(audit), cave_scores(exact, audit, _folder(records)))


@task
def maze(
    rules: str = "amazebot",
    games: int | None = None,
    seed: int = 0,
    size: str | None = "7x7",
    battery: int | None = None,
    family: str | None = None,
    worlds: str | None = None,
    max_calls: int = 200,
    records: str = "records",
) -> Task:
    """Whole games in a maze."""
    found = open_rules(str(rules))
    if found.FAMILY != "maze":
        raise InputError(f"fogwalk/maze plays amazebot, amazebot-2012 and micromouse, not {found.name}")
    found = found.with_options(size=size, battery=battery, family=family)
    starts = _starts(found, games, seed, worlds, usual_games=20)
    return _games(starts, max_calls, False, maze_scores(_folder(records)))


@task
def decisions(grade: str | None = None, audit: bool = False, records: str = "records") -> Task:
    """Positions in the classic cave that each have one best action, graded by the deduction behind it."""
    if grade is not None and grade not in DIFFICULTIES:
        raise InputError(unknown("grade", grade, DIFFICULTIES))
    samples = []
    for line in DECISIONS.read_text(encoding="utf-8").splitlines():
        entry = json.loads(line)
        if grade in (None, entry["grade"]):
            start = from_json(entry["start"], find_rules)
            prompt = opening(start, TRIES, _flag(audit))
            metadata = {"start": entry["start"], "grade": entry["grade"]}
            samples.append(Sample(prompt, target=entry["best"], id=start.name, metadata=metadata))
    return Task(
        dataset=MemoryDataset(samples, name=DECISIONS.stem),
        solver=play(max_calls=TRIES, single=True, audit=audit),
        scorer=decision_scores(audit, _folder(records)),
        version=VERSION,
    )


def _starts(
    rules: Rules[Any], games: int | None, seed: int, worlds: str | None, usual_games: int
) -> list[Record]:
    """Games with no actions yet, on the worlds that `fogwalk run` plays with the same arguments."""
    files = [] if worlds is None else read_worlds(rules, [Path(str(worlds))], warnings.warn)
    games = (len(files) or usual_games) if games is None else whole_number("games", games, 1, MAX_GAMES)
    starts = [
        Record(rules.as_told(), each.world_under(rules), (), each.name, seed=each.seed, part=each.part)
        for each in Schedule(whole_number("seed", seed, 0, 2**48), games, files)
    ]
    for start in starts:
        if start.final().outcome is not None:
            raise InputError(f"{start.name}: this game is over before its first action")
    return starts


def _games(starts: list[Record], max_calls: int, audit: bool, scorer: Any) -> Task:
    max_calls = whole_number("max_calls", max_calls, 1, MAX_CALLS)
    samples = [
        Sample(opening(start, max_calls, audit), id=number, metadata={"start": json.loads(to_line(start))})
        for number, start in enumerate(starts, 1)
    ]
    return Task(
        dataset=MemoryDataset(samples, name=starts[0].rules.name),
        solver=play(max_calls=max_calls, single=False, audit=audit),
        scorer=scorer,
        version=VERSION,
    )


def _flag(audit: object) -> bool:
    if not isinstance(audit, bool):
        raise InputError(f"audit is true or false, not {quote(audit)}")
    return audit


def _folder(records: str) -> str:
    """A folder that cannot be written is refused before any call is paid for."""
    check_writable(Path(str(records), "game.jsonl"))
    return str(records)
