"""The bots that the server was started with. A request can name these, the built-in ones and no others."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from fogwalk.arena.bots import kind_of, open_bot
from fogwalk.catalog import find_rules, rule_names
from fogwalk.core.errors import InputError
from fogwalk.web.functions.offer import OwnBot


def own_bots(specs: Sequence[str]) -> dict[str, OwnBot]:
    """By the name that the site shows. Each is opened now, so that a mistake is reported at once."""
    bots: dict[str, OwnBot] = {}
    for spec in specs:
        (kind, what), bot = kind_of(spec), OwnBot(partial(open_bot, spec), _first_rules(spec))
        if kind != "built-in":
            short = Path(what).name if kind == "file" else spec[:200]
            bots[spec[-200:] if short in bots else short] = bot
    return bots


def _first_rules(spec: str) -> str:
    errors = []
    for name in rule_names():
        try:
            with open_bot(spec, find_rules(name)):
                return name
        except InputError as error:
            errors.append((str(error).endswith(f"not {name}"), error))  # the wrong game is no mistake
    raise min(errors, key=lambda found: found[0])[1]
