"""Records on disk: JSON Lines, a game to a line."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from io import BufferedReader, FileIO, TextIOWrapper
from pathlib import Path
from typing import Any

from fogwalk.core.errors import InputError, quote
from fogwalk.core.files.encoding import SAMPLE_BYTES, stream_encoding
from fogwalk.core.files.text import MAX_FILE_BYTES, Source, explained
from fogwalk.core.game import Rules
from fogwalk.core.record import Fault, Record

VERSION = 1
MAX_LINE = 4 * MAX_FILE_BYTES

FindRules = Callable[[str], Rules[Any]]


def to_line(record: Record) -> str:
    optional = {
        "options": record.rules.options or None,
        "name": record.name,
        "part": record.part,
        "bot": record.bot,
        "rival": record.rival,
        "seed": record.seed,
        "faults": [fault._asdict() for fault in record.faults] or None,
    }
    data = {"version": VERSION, "rules": record.rules.name}
    data |= {key: value for key, value in optional.items() if value is not None}
    return json.dumps(data | {"world": record.rules.write(record.world), "actions": record.actions}) + "\n"


def from_json(data: Any, find_rules: FindRules, default_name: str = "") -> Record:
    """The record that a parsed line describes, checked by playing it."""
    if not isinstance(data, dict):
        raise InputError('a record is a JSON object with "rules", "world" and "actions"')
    if (version := _get(data, "version", int, VERSION)) != VERSION:
        raise InputError(f"this fogwalk reads records of version {VERSION}, not {version}; upgrade it")
    rules = find_rules(_get(data, "rules", str)).with_options(**_get(data, "options", dict, {}))
    world, *others = rules.read(Source(_get(data, "world", str), "its world"))
    if others:
        raise InputError(f"its world holds {len(others) + 1} worlds; a record is of one")
    actions = _get(data, "actions", list)
    for number, action in enumerate(actions, 1):
        if not isinstance(action, str):
            raise InputError(f"action {number}: {quote(action)} is not a word")
    record = Record(
        rules,
        world,
        tuple(" ".join(action.lower().split()) for action in actions),
        name=_get(data, "name", str, default_name),
        bot=_get(data, "bot", str, "someone"),
        rival=_get(data, "rival", str, None),
        seed=_get(data, "seed", int, None),
        part=_get(data, "part", int, None),
        faults=tuple(map(_fault, _get(data, "faults", list, []))),
    )
    rules.check_players(1 if record.rival is None else 2)
    if len(record.faults) > rules.MAX_PLAYERS:
        raise InputError("the record has more faults than players")
    _ = record.result
    return record


def parse_records(
    lines: Iterable[str], name: str, find_rules: FindRules, only: int | None = None
) -> Iterator[Record]:
    """The records in some lines, one at a time, so that their number does not matter; or only the Nth."""
    games = 0
    for number, line in enumerate(lines, 1):
        try:
            if (data := _parse(line, may_be_title=number == 1)) is ...:
                continue
            games += 1
            if only not in (None, games):
                continue
            record = from_json(data, find_rules, Path(name).name)
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
        yield record
        if only:
            return
    if not games:
        raise InputError(f"{name}: no records in this file")
    if only is not None:
        raise InputError(f"{name}: there is no game {only}; the last is game {games}")


def read_records(path: Path, find_rules: FindRules, only: int | None = None) -> Iterator[Record]:
    with explained(path), BufferedReader(FileIO(path), SAMPLE_BYTES) as file:
        text = TextIOWrapper(file, stream_encoding(file), errors="replace")
        yield from parse_records(iter(lambda: text.readline(MAX_LINE + 1), ""), str(path), find_rules, only)


def _parse(line: str, may_be_title: bool) -> Any:
    """The line's JSON, or `...` for a blank line, a comment or a title."""
    if len(line) > MAX_LINE:
        raise InputError(f"longer than the limit of {MAX_LINE >> 20} MB for one game")
    line = line.strip("\ufeff\x1a \t\r\n")
    if not line or line.startswith(("#", "```")) or (may_be_title and not re.search(r'[{}\["]', line)):
        return ...
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.lower()}, column {error.colno}"
    except (RecursionError, ValueError):
        cause = "nested too deeply, or a number too long"
    raise InputError(f"not a record ({cause}); records are JSON, one whole game to a line")


def _get(data: dict[str, Any], key: str, kind: type, default: Any = ...) -> Any:
    value = data.get(key)
    if value is None and default is ...:
        raise InputError(f'the key "{key}" is missing')
    if value is not None and type(value) is not kind:
        wanted = {str: "text", int: "a whole number", list: "a list", dict: "an object"}[kind]
        raise InputError(f'"{key}" must be {wanted}, not {quote(value)}')
    return default if value is None else value


def _fault(data: Any) -> Fault:
    if not isinstance(data, dict):
        raise InputError(f"a fault is an object, not {quote(data)}")
    name, detail = _get(data, "name", str), _get(data, "detail", str, "")
    return Fault(name, detail, _get(data, "step", int), _get(data, "seat", int, 0))
