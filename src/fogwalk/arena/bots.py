"""From what a user wrote after `--bot` to an entrant."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign import likely_kind, open_foreign
from fogwalk.arena.isolation import Limits
from fogwalk.arena.python_bot import load_bot
from fogwalk.catalog import find_bot
from fogwalk.core.bot import Entrant
from fogwalk.core.errors import InputError
from fogwalk.core.game import Rules

_KIND_AND_REST = re.compile(r"([A-Za-z]{2,}):(.*)", re.DOTALL)  # one letter is a Windows drive
_PATH_SIGN = re.compile(r"[./\\]")


def kind_of(spec: str) -> tuple[str, str]:
    """A bot's kind and the rest: ("uci", "MyAI.py"), ("file", "bot.py") or ("built-in", "safe")."""
    if match := _KIND_AND_REST.fullmatch(spec):
        return match[1].lower(), match[2]
    return ("file" if spec.lower().endswith(".py") else "built-in"), spec


def is_isolated(spec: str) -> bool:
    return kind_of(spec)[0] not in ("built-in", "file")


@contextmanager
def open_bot(
    spec: str, rules: Rules[Any], limits: Limits | None = None, hidden: Sequence[Path] = ()
) -> Iterator[Entrant]:
    kind, what = kind_of(spec)
    if kind == "built-in" and _PATH_SIGN.search(what):
        example = f"{likely_kind(what, rules)}:{what}"
        raise InputError(
            f"{what}: a bot file ends in .py; name other people's bots as KIND:WHAT, like {example}"
        )
    if kind == "built-in":
        yield find_bot(rules.name, what)
    elif kind == "file":
        dice = random.getstate()
        try:
            yield load_bot(Path(what))._replace(name=spec)
        finally:
            random.setstate(dice)  # its games seed them, and they may be a notebook's too
    else:
        with open_foreign(kind, what, rules, limits or Limits(), hidden) as entrant:
            yield entrant._replace(name=spec)
