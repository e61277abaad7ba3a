"""Watching bots, and replaying and reviewing records."""

from contextlib import ExitStack
from dataclasses import replace
from itertools import islice
from typing import Annotated, Any

from fogwalk.core.errors import InputError
from fogwalk.core.files.record_file import parse_records, to_line
from fogwalk.core.files.text import Source
from fogwalk.core.record import Record
from fogwalk.web.families import family_of
from fogwalk.web.functions.offer import OFFER
from fogwalk.web.functions.replay import Replay, listing, play_and_replay, replay_of
from fogwalk.web.functions.requests import Word
from fogwalk.web.functions.setups import Setup

MAX_LISTED = 200  # games of an opened file


def watch_bots(setup: Setup, bots: Annotated[list[Word], range(1, 3)]) -> dict[str, Any]:
    """Let some bots play a game; they are given by seat."""
    rules = setup.chosen_rules()
    with ExitStack() as stack:
        entrants = [stack.enter_context(OFFER.open_bot(rules, name))._replace(name=name) for name in bots]
        record, shown = play_and_replay(rules, setup.world_source(), entrants)
    game = {"replay": shown, "record": to_line(replace(record, notes=(), prints=()))}
    if any(name in OFFER.own_bots for name in bots):  # only a built-in bot's notes can be had again
        game["traced"] = to_line(record)
    return game


def replay(record: str) -> Replay:
    return replay_of(read_record(record))


def review(record: str, seat: Annotated[int, range(2)] = 0) -> dict[str, Any] | None:
    game = read_record(record)
    return family_of(game.rules).review(game, seat if game.rival is not None else 0)


def list_records(source: Source) -> dict[str, Any]:
    notes: list[str] = []
    found = parse_records(source.text.split("\n"), source.name, OFFER.rules, tell=notes.append)
    records: list[Record] = []
    try:
        records.extend(islice(found, MAX_LISTED + 1))
    except InputError as error:  # such as a last line that was cut off
        if not records:
            raise
        notes.append(f"Only the games before this line are shown: {error}.")
    if len(records) > MAX_LISTED:
        notes.append(f"These are the first {MAX_LISTED} games of the file.")
    games = [listing(record) | {"record": to_line(record)} for record in records[:MAX_LISTED]]
    return {"games": games, "note": " ".join(notes)}


def read_record(line: str) -> Record:
    return next(parse_records([line], "the record", OFFER.rules))
