"""Rule files: a course's cave as a few lines of TOML. The built-in courses are such files too."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.text import Source
from fogwalk.core.files.toml_file import TomlFile
from fogwalk.wumpus.formats.rule_keys import (
    ALTERNATIVES,
    SECTIONS,
    Key,
    SomeRules,
    all_keys,
    find_key,
    with_settings,
)
from fogwalk.wumpus.rules.cave import CaveRules
from fogwalk.wumpus.rules.variant import RuleConflict

VERSION = 1
SUFFIX = ".toml"
COURSES = Path(__file__).with_name("courses")


@dataclass(frozen=True)
class FileRules(CaveRules):
    """Rules from a user's file. Their name ends in .toml, so it is never that of a built-in rule set."""

    base: str = "classic"
    path: str = field(default="", compare=False)  # empty if they came from a record

    @cached_property
    def definition(self) -> dict[str, Any]:
        return {"fogwalk": VERSION, "base": self.base} | settings_of(self)

    @property
    def argument(self) -> str:
        return self.path or self.name


class _Mistake(InputError):
    """A mistake in the data of a rule file, with the key to blame, such as ("board", "size")."""

    def __init__(self, message: str, place: tuple[str, ...]) -> None:
        super().__init__(message)
        self.place = place


@cache
def course(name: str) -> CaveRules:
    """The rules in one of the files that come with fogwalk."""
    data = TomlFile(Source((COURSES / f"{name}{SUFFIX}").read_text("utf-8"))).data
    base = course(data["base"]) if "base" in data else CaveRules(name)
    return _changed(CaveRules(**_fields_of(base, name)), data)


def read_rules(source: Source) -> FileRules:
    file = TomlFile(source)
    if not file.data:
        raise source.error("the file is empty; `fogwalk rules classic` prints one to start from")
    try:
        return from_definition(Path(source.name).stem + SUFFIX, file.data, str(source.path or ""))
    except _Mistake as mistake:
        raise source.error(str(mistake), file.line_of(*mistake.place)) from None


def from_definition(name: str, data: Mapping[str, Any], path: str = "") -> FileRules:
    """The rules for the data of a rule file, which is also what a record holds."""
    with _blaming("fogwalk"):
        _check_version(data.get("fogwalk", VERSION))
    with _blaming("base"):
        base = _base(data.get("base", "classic"))
    name = name.removesuffix(SUFFIX) + SUFFIX
    return _changed(FileRules(**_fields_of(base, name), base=base.name, path=path), data)


def settings_of(rules: CaveRules) -> dict[str, dict[str, Any]]:
    """Every setting of the rules, by section, as a file gives it."""
    return {
        section: {name: key.value(rules) for name, key in keys.items() if key.is_used(rules)}
        for section, keys in all_keys().items()
    }


def write_rules(rules: CaveRules) -> str:
    """The rules as a file to start from: every key, with a comment that says what it means."""
    base = rules.base if isinstance(rules, FileRules) else rules.name
    lines = [
        "# A fogwalk rule file. Change what you like, and play it with: fogwalk play --rules FILE",
        "",
        f"fogwalk = {VERSION}  # the version of this format",
        f'base = "{base}"  # a key that you delete has the value that it has there',
    ]
    for section, keys in all_keys().items():
        lines += ["", f"[{section}]"]
        for key in keys.values():
            lines.append(f"# {_comment(key)}")
            if key.is_used(rules):
                lines.append(f"{key.name} = {_as_toml(key.value(rules))}")
            else:
                lines.append(f"# {key.name} = {0.1 if float in key.types else 3}")
    return "\n".join(lines) + "\n"


def _comment(key: Key) -> str:
    if key.field == "sizes":
        return 'The width and height. For a mix, give each size a weight: { "4x4" = 3, "5x5" = 1 }.'
    if not key.words:
        return key.help
    words = ", ".join(f'"{word}"' for word in key.words)
    return f"{key.help}\n# {'One of' if len(key.choices) == len(key.words) else 'It may also be'}: {words}."


def _as_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f'"{key}" = {each}' for key, each in value.items()) + " }"
    return json.dumps(value)


@contextmanager
def _blaming(*place: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise _Mistake(str(error), place) from None


def _check_version(version: object) -> None:
    if type(version) is int and version > VERSION:
        raise InputError(f"this fogwalk reads rule files of version {VERSION}, not {version}; upgrade it")
    if version != VERSION:
        raise InputError(f"fogwalk is the version of the format, which is {VERSION}, not {quote(version)}")


def _base(name: object) -> CaveRules:
    names = sorted(path.stem for path in COURSES.glob(f"*{SUFFIX}"))
    if str(name).strip().lower() not in names:
        raise InputError(f"{unknown('base', name, names)} A rule file always describes a cave.")
    return course(str(name).strip().lower())


def _fields_of(rules: CaveRules, name: str) -> dict[str, Any]:
    return {each.name: getattr(rules, each.name) for each in fields(CaveRules)} | {"name": name}


def _changed(rules: SomeRules, data: Mapping[str, Any]) -> SomeRules:
    settings = _settings(data)
    given = {f"{key.part}.{key.field}": (key.section, key.name) for key in settings}
    try:
        return with_settings(rules, settings)
    except RuleConflict as conflict:
        places = [given[key] for key in conflict.keys if key in given]
        raise _Mistake(
            f"{conflict} (see {_names(conflict.keys)})", places[0] if places else ("base",)
        ) from None


def _settings(data: Mapping[str, Any]) -> dict[Key, Any]:
    settings = {}
    for section, table in data.items():
        if section in ("fogwalk", "base"):
            continue
        with _blaming(section):
            if section not in SECTIONS:
                find_key("", section)  # it says what is wrong
            if not isinstance(table, dict):
                keys = ", ".join(all_keys()[section])
                raise InputError(f"write [{section}] on a line of its own, and its keys below it: {keys}")
        for name, value in table.items():
            with _blaming(section, name):
                key = find_key(section, name)
                settings[key] = key.parse(value)
    for one, other in ALTERNATIVES.items():
        if {one, other} <= data.get("board", {}).keys():
            raise _Mistake(f"give either {one} or {other}, not both", ("board", other))
    return settings


def _names(settings: tuple[str, ...]) -> str:
    """Settings such as "placement.sizes", as a file calls them."""
    keys = {f"{key.part}.{key.field}": key for keys in all_keys().values() for key in keys.values()}
    return ", ".join(f"[{keys[name].section}] {keys[name].name}" for name in settings if name in keys)
