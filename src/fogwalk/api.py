"""fogwalk from Python."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any

from fogwalk.arena.bots import open_bot
from fogwalk.catalog import find_rules
from fogwalk.core.bot import Bot, Entrant
from fogwalk.core.errors import InputError, printable, quote
from fogwalk.core.files import record_file
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.world_source import WorldSource

if TYPE_CHECKING:
    from fogwalk.wumpus.review import Review

Player = str | PathLike[str] | type[Bot]


def play(
    rules: str | Rules[Any],
    bot: Player,
    *,
    seed: int = 0,
    world: Any = None,
    rival: Player | None = None,
    **options: Any,
) -> Record:
    """Play one game and return its record, which shows as a picture in a notebook.

    A bot is a subclass of Bot, or anything that `--bot` takes. The world is made from the seed, unless
    one is given: a path, the text of a world file, or a world. Options are the rules', such as size="6x6".
    """
    chosen = _rules(rules).with_options(**options)
    if isinstance(world, str | PathLike):
        world = read_world(chosen, world)
    with ExitStack() as stack:
        entrants = [_entrant(player, chosen, stack) for player in (bot, rival) if player is not None]
        source = WorldSource(f"seed-{seed}" if world is None else "world", seed, world)
        record = PlayLoop(chosen, source, entrants).play()
    for fault in record.faults:
        print(printable(f"note: {record.describe(fault)}"), file=sys.stderr)
    return record


def read_world(rules: str | Rules[Any], source: str | PathLike[str]) -> Any:
    """The first world in a file or, if `source` is a string of several lines, in that text."""
    is_text = isinstance(source, str) and "\n" in source
    file = Source(fspath(source)) if is_text else Source.open(Path(source))
    worlds = _rules(rules).read(file)
    file.report(warnings.warn)
    return worlds[0]


def read_records(path: str | PathLike[str]) -> Iterator[Record]:
    """The games in a file of records, one at a time."""
    return record_file.read_records(Path(path), find_rules)


def review(record: Record) -> "Review":
    """Each action's regret in a Wumpus game, and its score split into skill and luck."""
    from fogwalk.wumpus.review import review

    return review(record)


def _rules(rules: str | Rules[Any]) -> Rules[Any]:
    return find_rules(rules) if isinstance(rules, str) else rules


def _entrant(player: Player, rules: Rules[Any], stack: ExitStack) -> Entrant:
    if isinstance(player, str | PathLike):
        return stack.enter_context(open_bot(fspath(player), rules))
    if not isinstance(player, type):
        raise InputError(
            f"a bot is a name, a path or a subclass of Bot (the class itself), not {quote(player)}"
        )
    return Entrant(player.__name__, player)
