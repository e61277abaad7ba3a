"""The rule sets and bots that a request may name. A name is never taken for a path."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from fogwalk.catalog import bot_names, find_bot, find_rules, rule_names
from fogwalk.core.bot import Entrant
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Rules


class OwnBot(NamedTuple):
    open: Callable[[Rules[Any]], AbstractContextManager[Entrant]]
    rules: str  # the first rule set that it can play


@dataclass
class Offer:
    own_bots: Mapping[str, OwnBot] = field(default_factory=dict)

    def rule_names(self) -> list[str]:
        return rule_names()

    def rules(self, name: str) -> Rules[Any]:
        if name.lower() not in self.rule_names():
            raise InputError(unknown("rule set", name, self.rule_names()))
        return find_rules(name.lower())

    def bot_names(self, rules: Rules[Any]) -> list[str]:
        """The built-in bots that can run here."""
        return bot_names(rules.name)

    def bot(self, rules: Rules[Any], name: str) -> Entrant:
        if name.lower() not in self.bot_names(rules):
            raise InputError(unknown(f"{rules.name} bot", name, self.bot_names(rules)))
        return find_bot(rules.name, name)

    def open_bot(self, rules: Rules[Any], name: str) -> AbstractContextManager[Entrant]:
        """A built-in bot, or one that the site was started with."""
        if name in self.own_bots:
            return self.own_bots[name].open(rules)
        return nullcontext(self.bot(rules, name))

    def install(self) -> None:
        """Make this the offer of every function in this process."""
        vars(OFFER).update(vars(self))


OFFER = Offer()
