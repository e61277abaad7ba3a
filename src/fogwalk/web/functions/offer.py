"""The rule sets and bots that a request may name. A name is never taken for a path."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

from fogwalk.catalog import bot_names, find_bot, find_rules, rule_names
from fogwalk.core.bot import Entrant
from fogwalk.core.errors import InputError, MachineError, unknown
from fogwalk.core.game import Rules


class OwnBot(NamedTuple):
    open: Callable[[Rules[Any]], AbstractContextManager[Entrant]]
    rules: str  # the first rule set that it can play


@dataclass
class Offer:
    own_bots: Mapping[str, OwnBot] = field(default_factory=dict)
    rule_files: Mapping[str, Any] = field(default_factory=dict)  # a teacher's: each one's definition, by name
    worlds: Sequence[Mapping[str, str]] = ()  # a teacher's: the name, rules and packed world of each
    names: Sequence[str] = ()  # of the catalog's rule sets, if not all are offered
    in_browser: bool = False  # where there is neither numba nor numpy

    def rule_names(self) -> list[str]:
        return [*(self.names or rule_names()), *self.rule_files]

    def rules(self, name: str, definition: dict[str, Any] | None = None) -> Rules[Any]:
        definition = definition or self.rule_files.get(name)  # a record holds its own
        if definition is not None:
            return find_rules(name, definition)
        if name.lower() not in (self.names or rule_names()):
            raise InputError(unknown("rule set", name, self.rule_names()))
        return find_rules(name.lower())

    def bot_names(self, rules: Rules[Any]) -> list[str]:
        return bot_names(rules.name)

    def bot(self, rules: Rules[Any], name: str) -> Entrant:
        try:
            return find_bot(rules.name, name)
        except ImportError as error:
            raise MachineError(f"the bot {name} needs {error.name}, which is not installed") from None

    def playable_bots(self, rules: Rules[Any], world: Any = None) -> list[str]:
        """The built-in bots that can run here, on this world or on a usual one."""
        if not self.in_browser:
            return self.bot_names(rules)
        briefing = rules.as_told().start(world or rules.generate(Random(0))).briefing()
        playable = []
        for name in self.bot_names(rules):
            with suppress(MachineError):
                self.bot(rules, name).make(briefing)
                playable.append(name)
        return playable

    def open_bot(self, rules: Rules[Any], name: str) -> AbstractContextManager[Entrant]:
        """A built-in bot, or one that the site was started with."""
        if name in self.own_bots:
            return self.own_bots[name].open(rules)
        return nullcontext(self.bot(rules, name))

    def install(self) -> None:
        """Make this the offer of every function in this process."""
        vars(OFFER).update(vars(self))


OFFER = Offer()
