"""The rule files and worlds that a teacher adds to the site."""

from collections.abc import Sequence
from pathlib import Path
from random import Random
from typing import Any

from fogwalk.catalog import open_rules
from fogwalk.core.errors import InputError, Tell, prefixed
from fogwalk.core.world_source import read_worlds
from fogwalk.web.functions.offer import Offer
from fogwalk.web.functions.setups import check_size, pack

MAX_WORLDS = 500


def own_games(rule_sets: Sequence[str], paths: Sequence[Path], tell: Tell) -> Offer:
    """An offer with these rule sets, each a name or a file, and with some worlds under the first of them."""
    chosen = [open_rules(each) for each in rule_sets]
    files: dict[str, Any] = {}
    for given, rules in zip(rule_sets, chosen, strict=True):
        with prefixed(f"{given}:"):
            check_size(rules, rules.start(rules.generate(Random(0))).scene().size)
        if rules.definition and files.setdefault(rules.name, rules.definition) != rules.definition:
            raise InputError(f"{given}: another rule file is called {rules.name} too; rename one of them")
    if paths and not chosen:
        raise InputError("say which rules these worlds are for, as in --rules classic")
    worlds = []
    for source in read_worlds(chosen[0], paths, tell) if paths else ():
        with prefixed(f"{source.path}:"):
            check_size(chosen[0], chosen[0].start(source.world).scene().size)
        name = Path(source.name).stem + (f", map {source.part}" if source.part else "")
        worlds.append({"name": name, "rules": chosen[0].name, "world": pack(chosen[0], source.world)})
    if len(worlds) > MAX_WORLDS:
        raise InputError(f"the site lists up to {MAX_WORLDS} worlds, not {len(worlds):,}")
    return Offer(rule_files=files, worlds=worlds)
