"""Other people's bots, run unchanged and isolated. Each protocol is one adapter."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from fogwalk.arena.foreign.adapter import Adapter
from fogwalk.arena.foreign.sources import files_under
from fogwalk.arena.isolation import Limits, containment
from fogwalk.core.bot import Entrant
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.files.text import explained
from fogwalk.core.game import Rules

__all__ = ["KINDS", "Limits", "containment", "detect", "open_foreign", "own_files", "prints_of", "rerooted"]

_ADAPTERS = {  # in the order in which a submission is searched for them
    "uci": "courses:Uci",
    "wsu": "courses:Wsu",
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
    adapter = _adapter(kind)
    if not adapter.plays(rules):
        raise InputError(f"{kind}: bots play {' or '.join(adapter.RULES)}, not {rules.name}")
    if not what.strip():
        raise InputError(f"{kind}: must be followed by the bot, as in {kind}:{adapter.EXAMPLE}")
    with closing(adapter(what, rules, limits, hidden)) as opened:
        yield Entrant(f"{kind}:{what}", opened)
        opened.dismiss()


def prints_of(entrant: Entrant) -> str:
    """What an isolated bot has printed, up to a cap. It is complete once the bot has been closed."""
    return str(entrant.make.prints) if isinstance(entrant.make, Adapter) else ""


def detect(folder: Path, rules: Rules[Any]) -> tuple[str, str]:
    """The kind and place of the bot in a student's submission."""
    with explained(folder):
        files = files_under(folder)
    fitting = {kind: adapter for kind in KINDS if (adapter := _adapter(kind)).plays(rules)}
    for kind, adapter in fitting.items():
        if entry := adapter.entry_among(files):
            return kind, str(entry)
    sought = "; ".join(adapter.SOUGHT for adapter in fitting.values())
    raise InputError(f"no bot for {rules.name} was found. Looked for: {sought}")


def own_files(kind: str, what: str) -> list[Path]:
    """The files that make up a bot, by absolute path."""
    return _adapter(kind).own_files(what)


def rerooted(kind: str, what: str, move: Callable[[Path], Path]) -> str:
    """What names the same bot once each of its own files is at `move(file)`."""
    return _adapter(kind).rerooted(what, move)


def _adapter(kind: str) -> type[Adapter]:
    if kind not in KINDS:
        raise InputError(unknown("kind of bot", kind, KINDS))
    adapter: type[Adapter] = resolve_name(f"{__name__}.{_ADAPTERS[kind]}")
    return adapter
