"""Which rule set a world file is for, where its content tells."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any, NamedTuple

from fogwalk.core.errors import InputError
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules


class _Attempt(NamedTuple):
    rules: Rules[Any]
    source: Source
    error: str  # empty if the rules read it


def guess_rules(source: Source, candidates: Iterable[Rules[Any]], ask: bool = True) -> Rules[Any]:
    """The rules that the file names; else the first that read it with the fewest remarks.

    A file that means different things to different games is refused, if there is someone to `ask`.
    """
    attempts = list(_attempts(source, candidates))
    named = [attempt for attempt in attempts if attempt.source.game == attempt.rules.name]
    likely = named or [attempt for attempt in attempts if attempt.source.game] or attempts
    sound = [attempt for attempt in likely if not attempt.error]
    if not sound:
        raise InputError(_causes(likely))
    if ask and named and len(sound) > 1:
        choices = " or ".join(f"--rules {attempt.rules.name}" for attempt in sound)
        raise source.error(f"this does not tell which game it is for; choose {choices}")
    return min(sound, key=lambda attempt: len(attempt.source.notes)).rules


def _attempts(source: Source, candidates: Iterable[Rules[Any]]) -> Iterator[_Attempt]:
    for rules in candidates:
        source = copy(source)  # the lines, once found, are shared
        source.notes, source.game = [], None
        try:
            rules.read(source)
        except InputError as error:
            yield _Attempt(rules, source, str(error))
        else:
            yield _Attempt(rules, source, "")


def _causes(attempts: list[_Attempt]) -> str:
    """Each distinct error once, under the first rule set to give it."""
    attempts = [each for each in attempts if "--rules" not in each.error] or attempts  # all were tried
    causes: dict[str, str] = {}
    for attempt in attempts:
        causes.setdefault(attempt.error, f"  under {attempt.rules.name}: {attempt.error}")
    if len(causes) == 1:
        return attempts[0].error
    return "\n".join([f"{attempts[0].source.name}: no rule set reads this file", *causes.values()])
