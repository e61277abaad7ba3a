"""Other people's bots, run unchanged and isolated. Each protocol is one adapter."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from fogwalk.arena.foreign.adapter import Adapter
from fogwalk.arena.foreign.choice import ChosenBot, choose
from fogwalk.arena.foreign.sources import files_under
from fogwalk.arena.isolation import Limits
from fogwalk.core.bot import Entrant
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.files.text import explained
from fogwalk.core.game import Rules

_ADAPTERS = {  # in the order in which a submission is searched for them
    "uci": "courses:Uci",
    "wsu": "courses:Wsu",
    "bth": "bth:Bth",
    "uic": "courses:Uic",
    "amazebot": "amazebot:Amazebot",
    "py": "python:Python",
    "json": "json_lines:JsonLines",
    "mms": "mms:Mms",
    "rpi": "rpi:Rpi",
}
KINDS = tuple(_ADAPTERS)


@contextmanager
def open_foreign(
    kind: str, what: str, rules: Rules[Any], limits: Limits, hidden: Iterable[Path] = ()
) -> Iterator[Entrant]:
    """An entrant whose games share one process, which is started again after a fault."""
    check_rules(kind, rules)
    adapter = adapter_for(kind)
    if not what.strip():
        raise InputError(f"{kind}: must be followed by the bot, as in {kind}:{adapter.EXAMPLE}")
    with closing(adapter(what, rules, limits, hidden)) as opened:
        yield Entrant(f"{kind}:{what}", opened)
        opened.close_gently()


def check_rules(kind: str, rules: Rules[Any]) -> None:
    if kind not in KINDS:  # only a kind that can play these rules is worth suggesting
        raise InputError(unknown("kind of bot", kind, kinds_for(rules)))
    adapter = adapter_for(kind)
    if not adapter.plays(rules):
        raise InputError(f"{kind}: bots play {' or '.join(adapter.RULES)}, not {rules.name}")


def usual_rules(kind: str) -> str:
    """The name of the rules that bots of this kind are written for."""
    return next(iter(adapter_for(kind).RULES), "classic")


def prints_of(entrant: Entrant) -> str:
    """What an isolated bot has printed, up to a cap. It is complete once the bot has been closed."""
    return str(entrant.make.prints) if isinstance(entrant.make, Adapter) else ""


def detect(folder: Path, rules: Rules[Any], kind: str | None = None, entry: str | None = None) -> ChosenBot:
    """The bot in a submission. An assignment may name its kind, and the file that is expected to hold it."""
    with explained(folder):
        files = files_under(folder)
    kinds = [kind] if kind else kinds_for(rules)
    candidates = [(kind, candidate) for kind in kinds for candidate in adapter_for(kind).candidates(files)]
    if not candidates:
        sought = "; ".join(adapter_for(kind).SOUGHT for kind in kinds)
        raise InputError(f"no bot for {rules.name} was found. Looked for: {sought}")
    if entry:
        name = Path(entry).name.lower()
        candidates = [
            (kind, one._replace(has_usual_name=one.path.name.lower() == name)) for kind, one in candidates
        ]
    return choose(candidates, folder)


def why_chosen(kind: str, what: str) -> str:
    """Which file of a folder, or which class of a file, is played and why, if there was a choice."""
    if kind == "py" and os.path.isfile(what):  # noqa: PTH113
        return str(resolve_name(f"{__name__}.python:choice_of_class")(Path(what)))
    return adapter_for(kind).choice_in(what).why if os.path.isdir(what) else ""  # noqa: PTH112 (it never raises)


def likely_kind(what: str, rules: Rules[Any]) -> str:
    """The kind to suggest to someone who named a file or folder without one."""
    path, kinds = Path(what), kinds_for(rules)
    with suppress(OSError, InputError):
        files = files_under(path if path.is_dir() else path.parent)
        for kind in kinds:
            if any(one.path.is_relative_to(path) for one in adapter_for(kind).candidates(files)):
                return kind
    return next((kind for kind in kinds if usual_rules(kind) == rules.name), "json")


def kinds_for(rules: Rules[Any]) -> list[str]:
    return [kind for kind in KINDS if adapter_for(kind).plays(rules)]


def adapter_for(kind: str) -> type[Adapter]:
    if kind not in KINDS:
        raise InputError(unknown("kind of bot", kind, KINDS))
    adapter: type[Adapter] = resolve_name(f"{__name__}.{_ADAPTERS[kind]}")
    return adapter
