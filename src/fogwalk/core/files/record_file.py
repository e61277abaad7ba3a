"""Records on disk: JSON Lines, a game to a line."""

import json
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from io import BufferedReader, FileIO, TextIOWrapper
from pathlib import Path
from typing import Any

from fogwalk.core.errors import InputError, Tell, prefixed, quote
from fogwalk.core.files.encoding import SAMPLE_BYTES, stream_encoding
from fogwalk.core.files.notes_json import notes_from_json, notes_to_json
from fogwalk.core.files.text import MAX_FILE_BYTES, Line, Source, explained, is_fence
from fogwalk.core.files.titles import MAX_TITLE_LINES, skipped
from fogwalk.core.game import Rules
from fogwalk.core.notes import FAILED
from fogwalk.core.record import Fault, Record

VERSION = 1
MAX_LINE = 4 * MAX_FILE_BYTES
TYPE_NAMES = {str: "text", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}

FindRules = Callable[[str, dict[str, Any] | None], Rules[Any]]  # from a name, and a definition if any


def to_line(record: Record) -> str:
    optional = {
        "rule_file": record.rules.definition,
        "options": record.rules.options or None,
        "name": record.name,
        "part": record.part,
        "bot": record.bot,
        "rival": record.rival,
        "seed": record.seed,
        "puzzle": record.puzzle or None,
        "faults": [fault._asdict() for fault in record.faults] or None,
    }
    data: dict[str, Any] = {"version": VERSION, "rules": record.rules.name}
    data |= {key: value for key, value in optional.items() if value is not None}
    data |= {"world": record.rules.write(record.world), "actions": record.actions}
    if record.prints or record.notes:
        data["bot_prints"] = record.prints
        traced = json.dumps(data | {"bot_notes": list(notes_to_json(record.notes))}) + "\n"
        if len(traced) <= MAX_LINE:
            return traced
        too_large = {"text": f"{FAILED}they are too large for a file of records"}
        data["bot_notes"] = [too_large] if record.notes else []
    return json.dumps(data) + "\n"


def from_json(data: Any, find_rules: FindRules, default_name: str = "", tell: Tell = warnings.warn) -> Record:
    """The record that a parsed line describes, checked by playing it."""
    if not isinstance(data, dict):
        raise InputError('a record is a JSON object with "rules", "world" and "actions"')
    if (version := _get(data, "version", int, VERSION)) != VERSION:
        raise InputError(f"this fogwalk reads records of version {VERSION}, not {version}; upgrade it")
    rules = find_rules(_get(data, "rules", str), _get(data, "rule_file", dict, None))
    rules = rules.with_options(**_get(data, "options", dict, {}))
    source = Source(_get(data, "world", str), "its world")
    world, *others = rules.read(source)
    for note in source.notes:
        tell(f"in a record's world, {note}")
    if others:
        raise InputError(f"its world holds {len(others) + 1} worlds; a record is of one")
    actions = _get(data, "actions", list)
    for number, action in enumerate(actions, 1):
        if not isinstance(action, str):
            raise InputError(f"action {number}: {quote(action)} is not a word")
    prints, notes = _get(data, "bot_prints", list, []), _get(data, "bot_notes", list, [])
    if len(prints) > len(actions) + 1 or len(notes) > len(actions):
        raise InputError("the record has prints or notes for more steps than it has actions")
    if not all(isinstance(printed, str) for printed in prints):
        raise InputError('"bot_prints" must be a list of texts')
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
        notes=tuple(notes_from_json(notes)),
        prints=tuple(prints),
        puzzle=_get(data, "puzzle", bool, False),
    )
    rules.check_players(1 if record.rival is None else 2)
    if len(record.faults) > rules.MAX_PLAYERS:
        raise InputError("the record has more faults than players")
    _ = record.result
    return record


def parse_records(
    lines: Iterable[str],
    name: str,
    find_rules: FindRules,
    only: int | None = None,
    tell: Tell = warnings.warn,
) -> Iterator[Record]:
    """The records in some lines, one at a time, so that their number does not matter; or only the Nth."""
    games = titles = 0
    tell_once = lru_cache(maxsize=100)(lambda note: tell(f"{name}: {note}"))
    for number, line in enumerate(lines, 1):
        with prefixed(f"{name}, line {number}:"):
            if not (text := _content(line)):
                continue
            if not games and titles < MAX_TITLE_LINES and not re.search(r'[{}\["]', text.strip('",;')):
                titles += 1
                tell_once(skipped(Line(number, text), "a title"))
                continue
            if "\ufffd" in text:
                tell_once("some letters could not be read; save the whole file as UTF-8")
            data = _parse(text)
            games += 1
            if only not in (None, games):
                continue
            record = from_json(data, find_rules, Path(name).name, tell_once)
        yield record
        if only:
            return
    if not games:
        raise InputError(f"{name}: no records in this file")
    if only is not None:
        raise InputError(f"{name}: there is no game {only}; the last is game {games}")


def read_records(
    path: Path, find_rules: FindRules, only: int | None = None, tell: Tell = warnings.warn
) -> Iterator[Record]:
    with explained(path), BufferedReader(FileIO(path), SAMPLE_BYTES) as file:
        text = TextIOWrapper(file, stream_encoding(file), errors="replace")
        yield from parse_records(
            iter(lambda: text.readline(MAX_LINE + 1), ""), str(path), find_rules, only, tell
        )


def _content(line: str) -> str:
    """The line without its margins; nothing for a blank line or a comment."""
    if len(line) > MAX_LINE:
        raise InputError(f"longer than the limit of {MAX_LINE >> 20} MB for one game")
    text = line.strip("\ufeff\x1a \t\r\n")
    return "" if text.startswith("#") or is_fence(text) else text


def _parse(line: str) -> Any:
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
        raise InputError(f'"{key}" must be {TYPE_NAMES[kind]}, not {quote(value)}')
    return default if value is None else value


def _fault(data: Any) -> Fault:
    if not isinstance(data, dict):
        raise InputError(f"a fault is an object, not {quote(data)}")
    name, detail = _get(data, "name", str), _get(data, "detail", str, "")
    return Fault(name, detail, _get(data, "step", int), _get(data, "seat", int, 0))
