"""The keys of a rule file. Each is a setting that a value of the rules declares, with its type and limits."""

from dataclasses import fields, replace
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from fogwalk.core.errors import InputError, nearest, quote, unknown
from fogwalk.core.game import parse_size
from fogwalk.core.grid import HEADINGS, Cell, Heading, Size
from fogwalk.core.words import listed
from fogwalk.wumpus.rules.cave import CaveRules
from fogwalk.wumpus.rules.variant import Arrows, Ending, Movement, Placement, Scoring, Sensors

LARGEST_NUMBER = 1_000_000  # either way from zero, where a setting has no limit of its own

# Each section of a file, with the field of the rules that it sets and that field's type.
SECTIONS: dict[str, tuple[str, Any]] = {
    "board": ("placement", Placement),
    "movement": ("movement", Movement),
    "sensors": ("sensors", Sensors),
    "arrows": ("arrows", Arrows),
    "score": ("scoring", Scoring),
    "ending": ("ending", Ending),
}
# Two ways to say one thing. While the second key of a pair has a value, the first is not used.
ALTERNATIVES = {"pits": "pit_count", "wumpuses": "wumpus_chance", "golds": "gold_chance"}

SomeRules = TypeVar("SomeRules", bound=CaveRules)


class Key(NamedTuple):
    section: str
    name: str
    part: str  # the field of the rules that holds the setting; empty if the rules hold it themselves
    field: str
    type: Any
    help: str
    least: float = -LARGEST_NUMBER
    most: float = LARGEST_NUMBER
    none: str | None = None  # the word that stands for None

    @property
    def types(self) -> tuple[Any, ...]:
        is_union = get_origin(self.type) not in (None, Literal, tuple)
        return get_args(self.type) if is_union else (self.type,)

    @property
    def words(self) -> dict[str, Any]:
        """The words that the key takes, each with the value that it stands for."""
        words: dict[str, Any] = {}
        for kind in self.types:
            if get_origin(kind) is Literal:
                words |= {word: word for word in get_args(kind)}
            elif kind is Heading:
                words |= {str(heading): heading for heading in HEADINGS}
        return words | ({self.none: None} if self.none else {})

    @property
    def choices(self) -> list[str]:
        """What the key takes, in words."""
        limits = f"from {self.least:,} to {self.most:,}"
        kinds = {
            bool: "true or false",
            int: f"a whole number {limits}",
            float: f"a number {limits}",
            Cell: "a cell like [1, 1]",
        }
        return [kinds[kind] for kind in self.types if kind in kinds] + [f'"{word}"' for word in self.words]

    def parse(self, given: object) -> Any:
        """The setting for a value in a file."""
        if self.field == "sizes":
            return _parse_sizes(given)
        if isinstance(given, str) and (word := given.strip().lower()) in self.words:
            return self.words[word]
        if type(given) is bool and bool in self.types:
            return given
        if Cell in self.types and isinstance(given, list) and _is_cell(given):
            return given[0] - 1, given[1] - 1
        if isinstance(given, int | float) and type(given) is not bool and self.least <= given <= self.most:
            if given == int(given) and {int, float} & set(self.types):
                return int(given)  # so that whole costs give whole scores
            if float in self.types:
                return given
        raise InputError(self._refusal(given))

    def _refusal(self, given: object) -> str:
        shown = str(given).lower() if type(given) is bool else quote(given)
        message = f"{self.name} is {listed(self.choices, 'or')}, not {shown}"
        if isinstance(given, str) and (word := nearest(given, self.words)):
            return f'{message}. Did you mean "{word}"?'
        if isinstance(given, str) and given.strip("-. ").replace(".", "").isdigit():
            return f"{message}. Leave out the quotation marks."
        return message

    def is_used(self, rules: CaveRules) -> bool:
        """False for the one of two alternatives that these rules do without."""
        if self.name in ALTERNATIVES:
            return getattr(rules.placement, ALTERNATIVES[self.name]) is None
        return self.name not in ALTERNATIVES.values() or getattr(rules.placement, self.name) is not None

    def value(self, rules: CaveRules) -> Any:
        """The rules' setting, as a file gives it."""
        value = getattr(getattr(rules, self.part) if self.part else rules, self.field)
        if self.field == "sizes":
            return str(value[0][0]) if len(value) == 1 else {str(size): weight for size, weight in value}
        if value is None:
            return self.none
        if isinstance(value, tuple):
            return [coordinate + 1 for coordinate in value]
        return str(value) if isinstance(value, str) else value


@cache
def all_keys() -> dict[str, dict[str, Key]]:
    """Every key, by its section and its name."""
    sections: dict[str, dict[str, Key]] = {section: {} for section in SECTIONS}
    pits = Key("board", "pits", "", "pits", float, "The chance of a pit in each cell.", least=0, most=1)
    for section, (part, value_type) in SECTIONS.items():
        types = get_type_hints(value_type)
        for field in fields(value_type):
            if field.name == ALTERNATIVES["pits"]:
                sections[section]["pits"] = pits
            if "help" in field.metadata:
                name = "size" if field.name == "sizes" else field.name
                key = Key(section, name, part, field.name, types[field.name], **field.metadata)
                sections[section][name] = key
    return sections


def find_key(section: str, name: str) -> Key:
    """`section` is empty for a key above the first section."""
    keys = all_keys().get(section, {})
    if name in keys:
        return keys[name]
    if homes := [f"[{other}]" for other, others in all_keys().items() if name in others]:
        raise InputError(f"{quote(name)} belongs under {' or '.join(homes)}")
    if name in ("fogwalk", "base"):
        raise InputError(f"{quote(name)} belongs at the top of the file, above the first section")
    if section and name in SECTIONS:
        raise InputError(f"[{name}] is a section of its own, with the keys {', '.join(all_keys()[name])}")
    if section:
        raise InputError(unknown(f"[{section}] key", name, keys))
    raise InputError(unknown("key or section", name, ["fogwalk", "base", *SECTIONS]))


def with_settings(rules: SomeRules, settings: dict[Key, Any]) -> SomeRules:
    """The rules with all the settings changed at once, since one alone may not fit the others."""
    changes: dict[str, dict[str, Any]] = {part: {} for part, _ in SECTIONS.values()}
    own = {key.field: value for key, value in settings.items() if not key.part}
    for key, value in settings.items():
        if key.part:
            changes[key.part][key.field] = value
        if key.name in ALTERNATIVES:
            changes["placement"][ALTERNATIVES[key.name]] = None
        elif key.name in ("wumpus_chance", "gold_chance"):  # the unused count must not tell equal rules apart
            count = next(name for name, other in ALTERNATIVES.items() if other == key.name)
            changes["placement"][count] = getattr(Placement, count)
        elif key.name == "pit_count":
            own["pits"] = CaveRules.pits
    parts = {part: replace(getattr(rules, part), **changed) for part, changed in changes.items()}
    return replace(rules, **own, **parts)


def _is_cell(given: list[object]) -> bool:
    return len(given) == 2 and all(type(each) is int and 1 <= each <= CaveRules.MAX_SIDE for each in given)


def _parse_sizes(given: object) -> tuple[tuple[Size, float], ...]:
    """One size, a list of equally likely sizes, or a table from each size to its weight."""
    if isinstance(given, list) and given and all(isinstance(each, str) for each in given):
        given = {each: given.count(each) for each in given}
    weights = list(given.items()) if isinstance(given, dict) and given else [(given, 1)]
    for size, weight in weights:
        if type(weight) not in (int, float) or not 0 < weight <= LARGEST_NUMBER:
            raise InputError(f"the weight of the size {quote(size)} is a number above 0, not {quote(weight)}")
    sizes = tuple((parse_size(size, CaveRules.MAX_SIDE), weight) for size, weight in weights)
    return sizes if len(sizes) > 1 else ((sizes[0][0], 1),)
