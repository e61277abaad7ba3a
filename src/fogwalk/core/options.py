"""The options of a rule set. Flags, links and forms are all made from this one description.

A rule set names its options in OPTIONS and GENERATOR_OPTIONS. Each is a field, whose type is bool, int,
float, str or a Literal of words. The field's metadata may hold:

    help      a sentence for `--help` and for the site's form
    metavar   what `--help` calls the value
    choices   the words to choose from, or "module:name" of them if they are slow to import
    site_max  the largest number that the site accepts
"""

import sys
from collections.abc import Mapping
from contextlib import suppress
from pkgutil import resolve_name
from types import SimpleNamespace, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.game import Rules

_KIND_NAMES = {bool: "true or false", int: "a whole number", float: "a number", str: "a word"}
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


class Option(NamedTuple):
    name: str
    kind: type  # bool, int, float or str
    value: Any  # under the rules that were asked
    metadata: Mapping[str, Any]

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def help(self) -> str:
        return str(self.metadata.get("help", ""))

    @property
    def choices(self) -> list[str]:
        choices = self.metadata.get("choices", ())
        return list(resolve_name(choices) if isinstance(choices, str) else choices)

    def parse(self, given: object) -> Any:
        """The value that a flag's text, a link's text or a JSON value stands for."""
        text = str(given).strip()
        if self.kind is bool:
            if text.lower() in _YES + _NO:
                return text.lower() in _YES
        elif self.choices and text not in self.choices:
            raise InputError(unknown(self.name, text, self.choices))
        else:
            with suppress(ValueError):
                return self.kind(text)
        raise InputError(f"{self.name} is {_KIND_NAMES[self.kind]}, not {quote(given)}")

    def as_flags(self) -> list[str]:
        """The words of a command that set this option to its value."""
        if self.kind is bool:
            return [self.flag if self.value else self.flag.replace("--", "--no-", 1)]
        return [self.flag, str(self.value)]


def options_of(rules: Rules[Any]) -> dict[str, Option]:
    return {name: _option(rules, name) for name in rules.GENERATOR_OPTIONS + rules.OPTIONS}


def _option(rules: Rules[Any], name: str) -> Option:
    """A subclass that only changes a field's default keeps the metadata of its base."""
    value = getattr(rules, name)
    kind: Any = type(value)
    metadata: dict[str, Any] = {}
    for base in reversed(type(rules).__mro__):
        field = vars(base).get("__dataclass_fields__", {}).get(name)
        if field is not None and name in base.__annotations__:
            kind = _evaluate(field.type, base)
            metadata |= field.metadata
    if get_origin(kind) in (Union, UnionType):
        kind = next(part for part in get_args(kind) if part is not type(None))
    if get_origin(kind) is Literal:
        metadata["choices"] = get_args(kind)
    return Option(name, kind if kind in _KIND_NAMES else str, value, metadata)


def _evaluate(annotation: Any, owner: type) -> Any:
    """One annotation alone, since the class's others may name things that only a type checker imports."""
    holder = SimpleNamespace(__annotations__={"field": annotation})
    module = sys.modules.get(owner.__module__)
    return get_type_hints(holder, vars(module) if module else {})["field"]
