"""Lessons and tracks, read from folders of TOML files."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError, quote, unknown
from fogwalk.core.files.text import Source
from fogwalk.core.files.toml_file import TomlFile
from fogwalk.core.scene import Scene
from fogwalk.lessons.pictures import read_picture

BUILT_IN = Path(__file__).with_name("tracks")
TRACK_FILE = "track.toml"

# Each key with its default. A key whose default is None must be given, as text.
_TRACK_KEYS = {"title": None, "about": "", "rules": "classic", "language": "python", "file": "", "header": ""}
_LESSON_KEYS = {
    **dict.fromkeys(("title", "text", "starter", "solution", "check")),
    **{"given": "", "picture": "", "caption": "", "hints": [], "uses": []},
}


@dataclass(frozen=True)
class Track:
    name: str
    folder: Path
    title: str
    about: str
    rules: str  # what its bots play
    language: str  # python or java
    file: str  # a name to suggest for the learner's file
    header: str  # how a new file begins

    def bot_argument(self, file: str) -> str:
        """What `--bot` takes to play the learner's file."""
        return f"amazebot:{file}" if self.language == "java" else file


@dataclass(frozen=True)
class Lesson:
    name: str
    track: Track
    title: str
    text: str  # Markdown
    picture: Scene | None
    caption: str
    hints: tuple[str, ...]
    starter: str  # the code that the learner completes
    solution: str  # the same, completed, for someone who joins at a later lesson
    given: str  # finished code that follows either one
    check: str  # the name of a function in the track's checks.py
    uses: tuple[str, ...]  # earlier lessons whose code this one calls
    earlier: tuple["Lesson", ...]

    def __repr__(self) -> str:
        return f"<lesson {self.name}>"


def all_lessons(own_folders: Iterable[Path] = ()) -> dict[str, Lesson]:
    """The built-in lessons, then those of a teacher's own tracks, by name and in order."""
    lessons: dict[str, Lesson] = {}
    tracks = [_built_in(name) for name in ("maze", "maze_java", "race", "robot", "logic")]
    for track in [*tracks, *map(read_track, own_folders)]:
        for lesson in track:
            if lesson.name in lessons:
                raise InputError(f"{lesson.track.folder}: there is already a lesson {quote(lesson.name)}")
            lessons[lesson.name] = lesson
    return lessons


def find_lesson(name: str, own_folders: Iterable[Path] = ()) -> Lesson:
    lessons = all_lessons(own_folders)
    if name.lower() not in lessons:
        raise InputError(unknown("lesson", name, lessons))
    return lessons[name.lower()]


@cache
def _built_in(name: str) -> list[Lesson]:
    return read_track(BUILT_IN / name)


def read_track(folder: Path) -> list[Lesson]:
    """A lesson's file is called NUMBER-NAME.toml, and the numbers give the order."""
    if not (folder / TRACK_FILE).is_file():
        raise InputError(f"{folder}: this is not a folder of lessons, as it has no {TRACK_FILE}")
    track = _read_track_file(folder)
    numbered = []
    for path in folder.glob("*.toml"):
        if path.name != TRACK_FILE and not path.name.startswith("."):
            if not (found := re.fullmatch(r"(\d+)-(\w[\w-]*)", path.stem)):
                raise InputError(f"{path}: name a lesson's file as NUMBER-NAME.toml, like 1-first-steps.toml")
            numbered.append((int(found[1]), found[2].lower(), path))
    if not numbered:
        raise InputError(f"{folder}: it has no lesson, such as 1-first-steps.toml")
    lessons: list[Lesson] = []
    for _, name, path in sorted(numbered):
        lessons.append(_read_lesson(name, path, track, tuple(lessons)))
    return lessons


def _read_track_file(folder: Path) -> Track:
    file = TomlFile(Source.open(folder / TRACK_FILE), holds_prose=True)
    values = _values(file, _TRACK_KEYS)
    if values["language"] not in ("python", "java"):
        cause = unknown("language", values["language"], ("python", "java"))
        raise file.source.error(cause, file.line_of("language"))
    try:
        find_rules(values["rules"])
    except InputError as error:
        raise file.source.error(str(error), file.line_of("rules")) from None
    values["file"] = values["file"] or "my_bot.py"
    return Track(folder.resolve().name.lower().replace("_", "-"), folder, **values)


def _read_lesson(name: str, path: Path, track: Track, earlier: tuple[Lesson, ...]) -> Lesson:
    file = TomlFile(Source.open(path), holds_prose=True)
    values = _values(file, _LESSON_KEYS)
    for used in values["uses"]:
        if used not in (names := [lesson.name for lesson in earlier]):
            raise file.source.error(unknown("earlier lesson", used, names), file.line_of("uses"))
    try:
        values["picture"] = read_picture(values["picture"]) if values["picture"].strip() else None
    except InputError as error:
        raise file.source.error(str(error), file.line_of("picture")) from None
    return Lesson(name, track, earlier=earlier, **values)


def _values(file: TomlFile, defaults: Mapping[str, Any]) -> dict[str, Any]:
    for key, value in file.data.items():
        if key not in defaults:
            raise file.source.error(unknown("key", key, defaults), file.line_of(key))
        if isinstance(defaults[key], list):
            if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
                raise file.source.error(f'{key} is a list of texts, like ["a", "b"]', file.line_of(key))
        elif not isinstance(value, str):
            raise file.source.error(f"{key} is text in quotation marks", file.line_of(key))
    values = {**defaults, **file.data}
    for key, value in values.items():
        if value is None:
            raise file.source.error(f"the key {quote(key)} is missing")
    return {key: tuple(value) if isinstance(value, list) else value for key, value in values.items()}
