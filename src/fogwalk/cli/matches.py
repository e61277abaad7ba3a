"""What the commands that play many games share: their options, and how they report."""

import gc
import os
import shlex
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from fogwalk.arena.bots import is_isolated, kind_of
from fogwalk.arena.foreign import Limits, containment, why_chosen
from fogwalk.arena.interrupts import stop_gently
from fogwalk.arena.match import Match
from fogwalk.arena.workers import Workers
from fogwalk.catalog import find_rules
from fogwalk.cli.console import note
from fogwalk.cli.options import grouped
from fogwalk.core.game import Outcome, Rules
from fogwalk.core.record import Record
from fogwalk.core.world_source import Schedule, read_worlds

BOT_HELP = "A built-in name, a .py file, or KIND:WHAT (uci, wsu, amazebot, mms, rpi, json or py)."
_LIMIT_FLAGS = {
    "--move-time": "move_seconds",
    "--game-time": "game_seconds",
    "--memory": "memory_mb",
    "--processes": "processes",
    "--tries": "tries",
}
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]


def _limits(
    move_time: Annotated[
        float, Option(metavar="SECONDS", help="For one move of a KIND:WHAT bot.")
    ] = Limits.move_seconds,
    game_time: Annotated[
        float, Option(metavar="SECONDS", help="For one of its games.")
    ] = Limits.game_seconds,
    memory: Annotated[int, Option(metavar="MB", help="For all of its processes.")] = Limits.memory_mb,
    processes: Annotated[int, Option(metavar="N", help="How many it may have.")] = Limits.processes,
    tries: Annotated[
        int, Option(metavar="N", help="Play each world N times in a row, as WSU does.")
    ] = Limits.tries,
) -> Limits:
    return Limits(move_time, game_time, memory, processes, tries)


takes_limits = grouped("limits", _limits)


def schedule_games(
    rules: Rules[Any],
    worlds: Sequence[Path] | None,
    seed: int,
    games: int | None,
    workers: Workers,
    usual: int,
    tries: int,
) -> Schedule:
    """One game for each world given or, with none, the usual number, unless `games` says otherwise."""
    stop_gently()
    gc.disable()  # the worlds last as long as the run, so looking among them for garbage is time lost
    try:
        files = read_worlds(rules, worlds or (), note, workers.spread)
        gc.freeze()
    except BaseException:
        with workers:  # reading may have started them, and the command will not get as far as ending them
            raise
    finally:
        gc.enable()
    if files and rules.size:
        note("--size is for generated worlds; these come from files")
    return Schedule(seed, games or len(files) or usual, files, tries)


def tell_interruption(stop: KeyboardInterrupt, what_is_kept: str) -> None:
    note(f"interrupted; {what_is_kept}")
    for place in getattr(stop, "__notes__", ()):
        note(place)


def reserve_standard_output() -> None:
    """Keep it for results: what a bot's libraries and child processes write there goes to standard error."""
    sys.stdout.flush()
    sys.stdout = os.fdopen(os.dup(1), "w", encoding=sys.stdout.encoding, errors="replace")
    os.dup2(2, 1)


def warn_if_uncontained(bots: Sequence[str]) -> None:
    """Say what the sandbox lacks here, and which file of a folder is played."""
    if any(map(is_isolated, bots)) and (warning := containment()):
        note(warning)
    for bot in filter(is_isolated, bots):
        if why := why_chosen(*kind_of(bot)):
            note(f"{bot}: {why}")


def outcomes_in_words(outcomes: Counter[Outcome]) -> str:
    return ", ".join(
        f"{name} {count:,} ({count / outcomes.total():.1%})" for name, count in outcomes.most_common()
    )


def repeat_command(match: Match, record: Record, path: Path | None) -> str:
    """The command that plays this one game again."""
    rules, usual = match.rules, find_rules(match.rules.name)
    first = ""
    if path and record.part:
        part = f"part-{record.part}-of-{path.name}"
        taking = [str(path), "--rules", rules.name, "--part", str(record.part), "--out", part]
        first, path = f"fogwalk convert {shlex.join(taking)} && ", Path(part)
    words = ["fogwalk", "run", *([str(path)] if path else []), "--rules", rules.name]
    for flag, bot in zip(("--bot", "--rival"), match.bots, strict=False):
        words += [flag, bot]
    for name in rules.OPTIONS + (() if path else rules.GENERATOR_OPTIONS):
        if (value := getattr(rules, name)) != getattr(usual, name):
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    for flag, name in _LIMIT_FLAGS.items():
        if (value := getattr(match.limits, name)) != getattr(Limits, name):
            words += [flag, str(value)]
    return first + shlex.join([*words, "--seed", str(record.seed)])


def tell_faults(match: Match, record: Record, schedule: Schedule, told: set[str]) -> None:
    """Show each of the first few distinct faults once, with the way to see it again."""
    for fault in record.faults:
        gist = f"{fault.seat} {fault.name} {fault.detail.partition(': ')[0]}"
        if gist not in told and len(told) < 5:
            told.add(gist)
            path = schedule.path_of(record.seed)
            note(f"{record.describe(fault)}\n  To repeat it: {repeat_command(match, record, path)}")
