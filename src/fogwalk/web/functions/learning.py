"""What the Code and Learn pages show. A visitor's code never comes here: see web/own_code."""

import re
from pathlib import Path
from typing import Any

from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Rules
from fogwalk.lessons.lesson import Lesson, all_lessons
from fogwalk.web.functions.frames import frame_of
from fogwalk.web.functions.requests import Word
from fogwalk.web.functions.setups import Setup

STARTERS = Path(__file__).parents[1] / "own_code" / "starters"


def starter(setup: Setup) -> dict[str, Any]:
    """A first bot for these rules, the world, and the first percept. Rules of one `kind` share a bot."""
    rules = setup.chosen_rules()
    game, kind = rules.start(setup.world_source().world, rules.MAX_PLAYERS), _kind(rules)
    return {
        "kind": kind,
        "source": (STARTERS / f"{kind}.py.txt").read_text("utf-8"),
        "picture": frame_of(game.scene()),
        "percept": repr(game.percept),
    }


def list_lessons() -> dict[str, Any]:
    tracks: dict[str, dict[str, Any]] = {}
    for each in _python_lessons().values():
        tracks.setdefault(each.track.name, _track(each) | {"lessons": []})
        tracks[each.track.name]["lessons"].append({"name": each.name, "title": each.title})
    return {"tracks": list(tracks.values())}


def lesson(name: Word) -> dict[str, Any]:
    lessons = _python_lessons()
    if name not in lessons:
        raise InputError(unknown("lesson", name, lessons))
    found = lessons[name]
    track = next(each for each in list_lessons()["tracks"] if each["name"] == found.track.name)
    words = {key: getattr(found, key) for key in ("name", "title", "text", "caption", "hints")}
    opens_at = re.split(r"(?<=[=(])|\n", found.starter.strip())[0]  # how a line begins, even once solved
    picture = found.picture and frame_of(found.picture)
    return words | {"track": track, "picture": picture, "opensAt": opens_at}


def _python_lessons() -> dict[str, Lesson]:
    return {name: each for name, each in all_lessons().items() if each.track.language == "python"}


def _track(first: Lesson) -> dict[str, Any]:
    words = {key: getattr(first.track, key) for key in ("name", "title", "about", "rules", "file")}
    return words | {"theme": find_rules(first.track.rules).THEME}


def _kind(rules: Rules[Any]) -> str:
    if rules.FAMILY != "wumpus":
        return "maze" if rules.FAMILY == "maze" else "other"
    if rules.MAX_PLAYERS > 1:
        return "race"
    return "cave" if "grab" in rules.actions else "robot"
