"""The work that the site hands to other processes."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from itertools import islice
from typing import Any

from fogwalk.arena.bots import open_bot
from fogwalk.catalog import find_bot, find_rules
from fogwalk.core.files.record_file import parse_records, to_line
from fogwalk.core.files.text import Source
from fogwalk.core.record import Record
from fogwalk.web.analysis import analyse
from fogwalk.web.film import Film, film_game, film_record, listing
from fogwalk.web.own_bots import OwnBot
from fogwalk.web.setups import Setup

MAX_LISTED = 200  # games of an opened file


def watch(setup: Setup, names: Sequence[str], own_bots: Mapping[str, OwnBot]) -> dict[str, Any]:
    """A name is a built-in bot's or one that the server was started with. It is never taken for a path."""
    rules = setup.chosen_rules()
    with ExitStack() as stack:
        entrants = [
            stack.enter_context(open_bot(own_bots[name].spec, rules))._replace(name=name)
            if name in own_bots
            else find_bot(rules.name, name)
            for name in names
        ]
        record, film = film_game(rules, setup.world_source(), entrants)
    return {"film": film, "record": to_line(record)}


def film(line: str) -> Film:
    return film_record(_record(line))


def analysis(line: str, seat: int) -> dict[str, Any] | None:
    record = _record(line)
    return analyse(record, seat if record.rival is not None else 0)


def list_records(source: Source) -> dict[str, Any]:
    records = list(islice(parse_records(source.text.split("\n"), source.name, find_rules), MAX_LISTED + 1))
    games = [listing(record) | {"record": to_line(record)} for record in records[:MAX_LISTED]]
    note = f"These are the first {MAX_LISTED} games of the file." if len(records) > MAX_LISTED else ""
    return {"games": games, "note": note}


def _record(line: str) -> Record:
    return next(parse_records([line], "the record", find_rules))
