"""Reading an assignment file, and the secret file that is kept beside it."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from fogwalk.arena.foreign import KINDS, check_rules
from fogwalk.arena.foreign.starters import starter_files
from fogwalk.arena.grading.assignment import Assignment, WorldChoice, new_seed, secret_path
from fogwalk.arena.grading.marks import MEASURES, Deadline, Scheme
from fogwalk.arena.isolation import Limits
from fogwalk.arena.isolation.limits import FLAG_NAMES
from fogwalk.catalog import find_bot, open_rules
from fogwalk.core.audit.report import check_auditable
from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.text import Source
from fogwalk.core.files.toml_file import TomlFile
from fogwalk.core.files.writing import write_whole
from fogwalk.core.game import Rules
from fogwalk.core.options import options_of
from fogwalk.lessons.lesson import Lesson, all_lessons

VERSION = 1
MAX_SECRET_GAMES = 10**6
MAX_PUBLIC_GAMES = 10_000  # the kit holds a file for each

_KINDS = {str: "text in quotation marks", int: "a whole number", float: "a number", bool: "true or false"}
_KINDS |= {list: "a list in [brackets]", dict: "a [section]", date: "a date like 2027-03-01T23:59:59+01:00"}
_SCHEME_KEYS = ("thresholds", "sliding")
_LESSON_KEYS = ("names", "folder", *_SCHEME_KEYS)
_LIBRARY = re.compile(r"[A-Za-z0-9][\w.\[\],-]*(?:[<>=!~]=?[\w.*]+,?)*")


class _Section:
    """One table of the file. Its errors name the line."""

    def __init__(self, file: TomlFile, keys: Iterable[str], *path: str) -> None:
        self.file, self.path = file, path
        self.data: dict[str, Any] = file.data
        for name in path:
            self.data = self.data.get(name, {})
        known = list(keys)
        for key in self.data:
            if key not in known:
                raise self.error(key, unknown(f"key of [{'.'.join(path)}]" if path else "key", key, known))

    def section(self, name: str, keys: Iterable[str]) -> "_Section":
        self.get(name, dict, {})
        return _Section(self.file, keys, *self.path, name)

    def get(self, key: str, kind: type, default: Any = ...) -> Any:
        if key not in self.data:
            if default is ...:
                where = f"[{'.'.join(self.path)}]" if self.path else "the top of the file"
                raise self.error(key, f"{where} needs the key {quote(key)}")
            return default
        value = self.data[key]
        if not (_is_number(value) if kind is float else _is_of(kind, value)):
            raise self.error(key, f"{key} must be {_KINDS[kind]}, not {quote(value)}")
        return value

    def number(self, key: str, kind: type, low: float, high: float, default: Any) -> Any:
        if key in self.data and not low <= (value := self.get(key, kind)) <= high:
            raise self.error(key, f"{key} must be from {low:,} to {high:,}, not {value:,}")
        return self.data.get(key, default)

    def words(self, key: str) -> tuple[str, ...]:
        words = self.get(key, list, [])
        if not all(isinstance(word, str) for word in words):
            raise self.error(key, f'{key} is a list of names, like ["one", "two"]')
        return tuple(dict.fromkeys(words))

    def error(self, key: str, cause: str) -> InputError:
        return self.file.source.error(cause, self.file.line_of(*self.path, key))

    @contextmanager
    def blaming(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            raise self.error(key, str(error)) from None


def _is_number(value: object) -> bool:
    return type(value) in (int, float) and isinstance(value, int | float) and abs(value) < math.inf


def _is_of(kind: type, value: object) -> bool:
    return isinstance(value, kind) and (kind is bool or type(value) is not bool)  # true is no whole number


def read_assignment(path: Path) -> Assignment:
    file = TomlFile(Source.open(path))
    if "base" in file.data:
        raise InputError(
            f"{path}: this is a rule file; name it in an assignment, as rules = {quote(path.name, 80)}"
        )
    if "seed" in file.data and "rules" not in file.data:
        raise InputError(f"{path}: this is an assignment's secret file; give the assignment file beside it")
    keys = ("fogwalk", "title", "rules", "rival", "options", "submission", "worlds", "limits", "due", "marks")
    top = _Section(file, keys)
    if (version := top.get("fogwalk", int, VERSION)) != VERSION:
        raise top.error("fogwalk", f"this fogwalk reads assignments of version {VERSION}, not {version}")
    rules, rule_file = _rules(top, path.parent)
    rival = top.get("rival", str, None)
    with top.blaming("rival"):
        rules.check_players(2 if rival else 1)
        rival = rival and find_bot(rules.name, rival).name
    work = top.section("submission", ("interface", "language", "entry", "withhold", "libraries"))
    interface, language, entry = _interface(work, rules)
    for library in work.words("libraries"):
        if not _LIBRARY.fullmatch(library):
            raise work.error(
                "libraries", f'{quote(library)} is not a Python package, like "scipy" or "scipy>=1.13"'
            )
    worlds = top.section("worlds", ("public", "public_seed", "secret"))
    marks = top.section("marks", MEASURES)
    parts = {name: _scheme(marks, name, rules) for name in marks.data}
    if not parts:
        raise top.error("marks", "nothing earns marks; add a section such as [marks.score]")
    lessons, lesson_folder = _lessons(marks, path.parent, entry) if "lessons" in parts else ((), None)
    return Assignment(
        rules,
        replace(_limits(top.section("limits", FLAG_NAMES)), withhold=work.get("withhold", bool, True)),
        parts,
        rival,
        path,
        title=" ".join(top.get("title", str, "").split()) or path.stem,
        interface=interface,
        language=language,
        entry=entry,
        libraries=work.words("libraries"),
        public=_public_worlds(worlds, path.parent),
        secret_games=worlds.number("secret", int, 1, MAX_SECRET_GAMES, None),
        rule_file=rule_file,
        lessons=lessons,
        lesson_folder=lesson_folder,
        deadline=_deadline(top.section("due", ("date", "penalty", "grace_minutes"))),
    )


def _rules(top: _Section, folder: Path) -> tuple[Rules[Any], Path | None]:
    name = top.get("rules", str)
    rule_file = _beside(top, "rules", folder) if name.lower().endswith(".toml") else None
    with top.blaming("rules"):
        rules = open_rules(str(rule_file or name))
    known = options_of(rules)
    options = top.section("options", known)
    for option, value in options.data.items():
        with options.blaming(option):
            rules = rules.with_options(**{option: known[option].parse(value)})
    return rules, rule_file


def _beside(section: _Section, key: str, folder: Path) -> Path:
    """A path in the assignment's folder, so that it means the same inside the kit."""
    name = Path(section.get(key, str))
    if name.is_absolute() or ".." in name.parts or not name.parts:
        raise section.error(
            key, f"{quote(str(name), 80)} must lie beside this file, or in a folder beside it"
        )
    if not (folder / name).exists():
        raise section.error(key, f"{folder / name}: no such file or folder")
    return folder / name


def _interface(work: _Section, rules: Rules[Any]) -> tuple[str, str | None, str]:
    interface = work.get("interface", str).lower().removesuffix(":")
    if interface not in KINDS:
        raise work.error("interface", unknown("interface", interface, KINDS))
    with work.blaming("interface"):
        check_rules(interface, rules)
    language = work.get("language", str, None)
    with work.blaming("language"):
        usual = Path(next(iter(starter_files(interface, language))))
    entry = work.get("entry", str, usual.name)
    if Path(entry).suffix != usual.suffix or not re.fullmatch(r"[\w-]+\.\w+", entry):
        raise work.error(
            "entry", f"entry is a file's name in the starter's language, like {quote(usual.name)}"
        )
    if entry != usual.name and (interface not in ("py", "json", "mms", "rpi") or usual.suffix == ".java"):
        raise work.error("entry", f"this interface knows its agent by the name {quote(usual.name)}")
    return interface, language, entry


def _limits(section: _Section) -> Limits:
    limits = Limits()
    for key in section.data:
        change = {FLAG_NAMES[key]: section.get(key, float if key.endswith("_time") else int)}
        with section.blaming(key):
            limits = replace(limits, **change)
    return limits


def _public_worlds(section: _Section, folder: Path) -> WorldChoice:
    seed = section.number("public_seed", int, 0, 2**63, 1)
    if isinstance(section.data.get("public"), str):
        return WorldChoice(seed, None, (_beside(section, "public", folder),))
    return WorldChoice(seed, section.number("public", int, 1, MAX_PUBLIC_GAMES, 100))


def _deadline(section: _Section) -> Deadline | None:
    if not section.data:
        return None
    due = section.get("date", date)
    if not isinstance(due, datetime):
        due = datetime.combine(due, time(23, 59, 59))
    if not 2000 <= due.year < 3000:
        raise section.error("date", f"the year {due.year} cannot be meant")
    penalty = section.number("penalty", float, 0, 100, 0)
    if 0 < penalty < 1:
        raise section.error("penalty", f"penalty is in percent, so write {100 * penalty:g} for {penalty:.0%}")
    grace = section.number("grace_minutes", float, 0, 100_000, 0)
    return Deadline(due if due.tzinfo else due.astimezone(), penalty, grace)


def _lessons(marks: _Section, folder: Path, entry: str) -> tuple[tuple[Lesson, ...], Path | None]:
    section = marks.section("lessons", _LESSON_KEYS)
    own = _beside(section, "folder", folder) if "folder" in section.data else None
    with section.blaming("folder"):
        known = all_lessons([own] if own else [])
    names = [name.lower() for name in section.words("names")]
    for name in names:
        if name not in known and all(lesson.track.name != name for lesson in known.values()):
            raise section.error("names", unknown("lesson", name, known))
    lessons = tuple(each for each in known.values() if each.name in names or each.track.name in names)
    if len({lesson.track for lesson in lessons}) != 1:
        raise section.error("names", 'names lists lessons of one track, like ["race-memory"] or ["race"]')
    if (track := lessons[0].track).language != {".py": "python", ".java": "java"}.get(Path(entry).suffix):
        cause = f"these lessons are in {track.language.capitalize()}, but students hand in {quote(entry)}"
        raise section.error("names", cause)
    return lessons, own


def _scheme(marks: _Section, name: str, rules: Rules[Any]) -> Scheme:
    section = marks.section(name, _LESSON_KEYS if name == "lessons" else _SCHEME_KEYS)
    pairs, sliding = section.get("thresholds", list), section.get("sliding", bool, False)
    if not pairs or not all(
        isinstance(pair, list) and len(pair) == 2 and all(map(_is_number, pair)) for pair in pairs
    ):
        raise section.error(
            "thresholds", "thresholds are pairs of a value and its marks, like [[0, 0], [200, 10]]"
        )
    if any(mark < 0 for _, mark in pairs):
        raise section.error("thresholds", "the second number of a pair is its marks, and cannot be below 0")
    if name == "audit":
        with marks.blaming(name):
            check_auditable(rules)
    if MEASURES[name].unit == "%" and not all(0 <= value <= 100 for value, _ in pairs):
        raise section.error("thresholds", f"{name} is a percentage, from 0 to 100")
    with section.blaming("thresholds"):
        return Scheme.checked(map(tuple, pairs), sliding, name == "score" and rules.LOWER_IS_BETTER)


def write_secret(assignment: Path) -> None:
    path = secret_path(assignment)
    write_whole(path, "")
    path.chmod(0o600)
    write_whole(
        path,
        "# Keep this file to yourself, and keep it safe: it makes the worlds that marks come from.\n"
        f"seed = {new_seed()}\n\n"
        "# To mark on worlds of your own instead, name their folder:\n"
        '# worlds = "secret-worlds"\n',
    )


def read_secret(assignment: Assignment) -> WorldChoice:
    """The worlds that marks come from."""
    assert assignment.path
    path = secret_path(assignment.path)
    top = _Section(TomlFile(Source.open(path)), ("seed", "worlds"))
    seed = top.number("seed", int, 0, 2**128, None) or top.get("seed", int)
    if seed == assignment.public.seed:
        raise top.error("seed", "this is the seed of the public worlds, which every student has")
    if "worlds" in top.data:
        folder = _beside(top, "worlds", path.parent)
        if folder in assignment.public.paths:
            raise top.error("worlds", "these are the public worlds, which every student has")
        return WorldChoice(seed, None, (folder,))
    return WorldChoice(seed, assignment.secret_games or 1000)
