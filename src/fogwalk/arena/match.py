"""Who plays what, and the playing of one block of games in one process."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from fogwalk.arena.bots import kind_of, open_bot
from fogwalk.arena.foreign import prints_of
from fogwalk.arena.interrupts import raise_if_interrupted
from fogwalk.arena.isolation import Limits
from fogwalk.core.audit.report import Audit, audit_of
from fogwalk.core.bot import Bot, BotFault, Entrant
from fogwalk.core.game import Briefing, Rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.record import Record
from fogwalk.core.recorder import play_traced
from fogwalk.core.world_source import Schedule, WorldSource


@dataclass(frozen=True)
class Match:
    rules: Rules[Any]
    bots: tuple[str, ...]  # by seat, as `--bot` names them
    limits: Limits
    hidden: tuple[Path, ...] = ()  # what an isolated bot must not see
    adjusted: bool = False
    trace: bool = False  # whether the user asked for the bots' prints and notes
    audited: bool = False  # whether each game comes with its audit

    @property
    def is_traced(self) -> bool:
        """Whether records keep the bots' prints and notes. An audit needs them."""
        return self.trace or self.audited

    @property
    def has_file_bot(self) -> bool:
        """Whether a user's own code runs inside the process that plays, with nothing to contain it."""
        return any(kind_of(bot)[0] == "file" for bot in self.bots)

    @contextmanager
    def entrants(self) -> Iterator[list[Entrant]]:
        with ExitStack() as stack:
            yield [
                stack.enter_context(open_bot(bot, self.rules, self.limits, self.hidden)) for bot in self.bots
            ]


class Played(NamedTuple):
    record: Record
    adjusted: float | None = None
    printed: str = ""  # by an isolated bot; it comes with a block's last game
    audit: Audit | None = None


class Block(NamedTuple):
    """Games that one bot process plays in a row."""

    match: Match
    schedule: Sequence[WorldSource]


def play_each(match: Match, schedule: Sequence[WorldSource] | Schedule) -> Iterator[Played]:
    with match.entrants() as entrants:
        for number, world_source in enumerate(schedule, 1):
            raise_if_interrupted()
            loop = PlayLoop(match.rules, world_source, entrants)
            results, sys.stdout = sys.stdout, sys.stderr  # a bot's prints must not mix with results
            try:
                record = play_traced(loop) if match.is_traced else loop.play()
            finally:
                sys.stdout = results
            raise_if_interrupted()
            adjusted = match.rules.adjusted_score(record) if match.adjusted else None
            played = Played(record, adjusted, "", audit_of(record) if match.audited else None)
            if number < len(schedule):
                yield played
    yield played._replace(printed=prints_of(entrants[0]))


def forfeit_each(match: Match, schedule: Iterable[WorldSource], fault: BotFault) -> Iterator[Played]:
    """The games of a bot that cannot play: each ends in the same fault."""

    def fail(briefing: Briefing) -> Bot:
        raise BotFault(fault.name, fault.detail)

    for world_source in schedule:
        raise_if_interrupted()
        record = PlayLoop(match.rules, world_source, [Entrant(match.bots[0], fail)]).play()
        adjusted = record.score if match.adjusted else None
        yield Played(record, adjusted, audit=audit_of(record) if match.audited else None)
