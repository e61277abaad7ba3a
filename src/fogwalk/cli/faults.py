"""Telling what went wrong in a run, and how to see it again."""

import shlex
from pathlib import Path

from fogwalk.arena.isolation import Limits
from fogwalk.arena.isolation.limits import FLAG_NAMES
from fogwalk.arena.match import Match
from fogwalk.cli.console import note
from fogwalk.cli.options import rules_given
from fogwalk.core.notes import find_warnings
from fogwalk.core.options import options_of
from fogwalk.core.record import Record
from fogwalk.core.world_source import Schedule


def tell_faults(match: Match, record: Record, schedule: Schedule, told: set[str]) -> None:
    """Show each of the first few distinct faults once, with the way to see it again."""
    for fault in record.faults:
        if fault.gist not in told and len(told) < 5:
            told.add(fault.gist)
            path = schedule.path_of(record.seed)
            note(f"{record.describe(fault)}\n  To repeat it: {repeat_command(match, record, path)}")


def tell_note_warnings(record: Record, told: set[str]) -> None:
    """Show each of the first few likely mistakes in a bot's notes once."""
    for step, warning in find_warnings(record.notes):
        if warning not in told and len(told) < 5:
            told.add(warning)
            note(f"{record.bot} on {record.name}, step {step}: {warning}")


def tell_interruption(stop: KeyboardInterrupt, what_is_kept: str) -> None:
    note(f"interrupted; {what_is_kept}")
    for place in getattr(stop, "__notes__", ()):
        note(place)


def repeat_command(match: Match, record: Record, path: Path | None, command: str = "run") -> str:
    """The command that plays this one game again."""
    rules, usual = match.rules, rules_given(match.rules.argument)
    first = ""
    if path and record.part:
        part = f"part-{record.part}-of-{path.name}"
        taking = [str(path), "--rules", rules.argument, "--part", str(record.part), "--out", part]
        first, path = f"fogwalk convert {shlex.join(taking)} && ", Path(part)
    words = ["fogwalk", command, *([str(path)] if path else []), "--rules", rules.argument]
    for flag, bot in zip(("--bot", "--rival"), match.bots, strict=False):
        words += [flag, bot]
    for name, option in options_of(rules).items():
        if option.value != getattr(usual, name) and not (path and name in rules.GENERATOR_OPTIONS):
            words += option.as_flags()
    for flag, name in FLAG_NAMES.items():
        if (value := getattr(match.limits, name)) != getattr(Limits, name):
            words += ["--" + flag.replace("_", "-"), str(value)]
    return first + shlex.join([*words, "--seed", str(record.seed)])
