"""fogwalk from Python."""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from numbers import Integral
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fogwalk.arena.bots import open_bot
from fogwalk.arena.isolation import Limits
from fogwalk.arena.match import Match
from fogwalk.arena.runner import blocks, fixed_block_size, play_games
from fogwalk.arena.workers import Workers
from fogwalk.catalog import open_rules
from fogwalk.core.audit.report import Audit, audit_of
from fogwalk.core.bot import Bot, Entrant
from fogwalk.core.errors import InputError, printable, quote
from fogwalk.core.files import record_file
from fogwalk.core.files.text import Source
from fogwalk.core.files.writing import writing
from fogwalk.core.game import Rules
from fogwalk.core.notes import find_warnings
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.recorder import play_traced
from fogwalk.core.world_source import Schedule, WorldSource, read_worlds

if TYPE_CHECKING:
    from fogwalk.wumpus.review import Review

BotSpec = str | PathLike[str] | type[Bot]


class Games(list[dict[str, Any]]):
    """A row for each game, as `run --json` prints it. `pandas.DataFrame(games)` makes a table of them."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.records = list(records)  # in the order played
        super().__init__(record.summary() | {"outcome": str(record.outcome)} for record in self.records)


def play(
    rules: str | PathLike[str] | Rules[Any],
    bot: BotSpec,
    *,
    seed: int = 0,
    world: Any = None,
    rival: BotSpec | None = None,
    trace: bool = False,
    **options: Any,
) -> Record:
    """Play one game and return its record, which you can step through in a notebook.

    A bot is a subclass of Bot, or anything that `--bot` takes. The world is made from the seed, unless
    one is given: a path, the text of a world file, or a world. With `trace`, the record keeps the bot's
    prints and notes. Options are the rules', such as size="6x6".
    """
    chosen = _rules(rules).with_options(**options)
    if isinstance(world, str | PathLike):
        world = read_world(chosen, world)
    source = WorldSource(f"seed-{seed}" if world is None else "world", seed, world)
    (record,) = _told(_play_here(chosen, [bot] if rival is None else [bot, rival], [source], trace))
    return record


def play_many(
    rules: str | PathLike[str] | Rules[Any],
    bot: BotSpec,
    *,
    games: int | None = None,
    seed: int = 0,
    worlds: Any = None,
    rival: BotSpec | None = None,
    trace: bool = False,
    jobs: int = 0,
    **options: Any,
) -> Games:
    """Play the games that `fogwalk run` would: one for each of the worlds given or, with none, 100.

    `worlds` is a file, a folder, a world or its text, or a list of those. `jobs` is the number of processes,
    and 0 means one for each core. A bot that is given as a class plays in this process.
    """
    chosen = _rules(rules).with_options(**options)
    files = _world_sources(chosen, worlds)
    count = (len(files) or 100) if games is None else _whole_number("games", games, least=1)
    schedule = Schedule(_whole_number("seed", seed, least=0), count, files)
    players = [bot] if rival is None else [bot, rival]
    specs = tuple(fspath(player) for player in players if isinstance(player, str | PathLike))
    if len(specs) < len(players):
        return Games(_told(_play_here(chosen, players, schedule, trace)))
    match = Match(chosen, specs, Limits(), tuple({file.path for file in files if file.path}), trace=trace)
    with Workers(_whole_number("jobs", jobs, least=0)) as workers:
        if match.has_file_bot:  # only in a worker do its sets have the same order every time
            played = workers.play_games(blocks(match, schedule, fixed_block_size(schedule)))
        else:
            played = play_games(match, schedule, workers)
        return Games(_told(game.record for game in played))


def save_records(path: str | PathLike[str], records: Record | Games | Iterable[Record]) -> None:
    """Write games to a file that `read_records`, `fogwalk replay` and `fogwalk review` open."""
    games: Any = records.records if isinstance(records, Games) else records
    with writing(Path(path)) as file:
        for record in games if isinstance(games, Iterable) else [games]:
            if not isinstance(record, Record):
                raise InputError(f"only records can be saved, such as games.records, not {quote(record)}")
            file.write(record_file.to_line(record).encode())


def read_world(rules: str | PathLike[str] | Rules[Any], source: str | PathLike[str]) -> Any:
    """The first world in a file or, if `source` is a string of several lines, in that text."""
    is_text = isinstance(source, str) and "\n" in source
    file = Source(fspath(source)) if is_text else Source.open(Path(source))
    worlds = _rules(rules).read(file)
    file.report(warnings.warn)
    return worlds[0]


def read_records(path: str | PathLike[str]) -> Iterator[Record]:
    """The games in a file of records, one at a time."""
    return record_file.read_records(Path(path), open_rules)


def review(record: Record) -> "Review":
    """Each action's regret in a Wumpus game, and its score split into skill and luck."""
    from fogwalk.wumpus.review import review

    return review(record)


def audit(record: Record) -> Audit:
    """The errors in a bot's notes, and where its points went. Play the game with `trace=True`."""
    if record.actions and not record.notes:
        raise InputError(
            "this record has kept no notes; play the game with trace=True, or run it with --trace"
        )
    return audit_of(record)


def _rules(rules: str | PathLike[str] | Rules[Any]) -> Rules[Any]:
    return rules if isinstance(rules, Rules) else open_rules(rules)


def _play_here(
    rules: Rules[Any], players: list[BotSpec], schedule: Iterable[WorldSource], trace: bool
) -> Iterator[Record]:
    with ExitStack() as stack:
        entrants = [_entrant(player, rules, stack) for player in players]
        for source in schedule:
            loop = PlayLoop(rules, source, entrants)
            yield play_traced(loop) if trace else loop.play()


def _told(records: Iterable[Record]) -> Iterator[Record]:
    """The records, with the first few distinct faults and mistakes in notes told on standard error."""
    told = set[str]()
    for record in records:
        troubles = {fault.gist: record.describe(fault) for fault in record.faults}
        troubles |= {text: f"{record.bot}, step {step}: {text}" for step, text in find_warnings(record.notes)}
        for gist, text in troubles.items():
            if gist not in told and len(told) < 5:
                told.add(gist)
                print(printable(f"note: {text}"), file=sys.stderr)
        yield record


def _world_sources(rules: Rules[Any], worlds: Any) -> list[WorldSource]:
    if worlds is None:
        return []
    sources = []
    is_many = isinstance(worlds, Iterable) and not isinstance(worlds, str) and not hasattr(worlds, "_fields")
    for number, world in enumerate(worlds if is_many else [worlds], 1):
        if isinstance(world, str) and "\n" in world:
            world = read_world(rules, world)
        if isinstance(world, str | PathLike):
            sources += read_worlds(rules, [Path(world)], warnings.warn)
        else:
            sources.append(WorldSource(f"world-{number}", world=world))
    if not sources:
        raise InputError("worlds is empty; leave it out to have the seed make them")
    return sources


def _whole_number(name: str, value: Any, least: int) -> int:
    if not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} is a whole number from {least} up, not {quote(value)}")
    return int(value)


def _entrant(player: BotSpec, rules: Rules[Any], stack: ExitStack) -> Entrant:
    if isinstance(player, str | PathLike):
        return stack.enter_context(open_bot(fspath(player), rules))
    if not isinstance(player, type):
        raise InputError(
            f"a bot is a name, a path or a subclass of Bot (the class itself), not {quote(player)}"
        )
    return Entrant(player.__name__, player)
