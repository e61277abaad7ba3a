"""Names to rule sets and bots. Nothing is imported until it is asked for.

Another package adds its own through the entry-point groups `fogwalk.rules` (named as the rule set) and
`fogwalk.bots` (named RULES.BOT).
"""

import json
import os
from collections.abc import Mapping
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any

from fogwalk.core.bot import Entrant
from fogwalk.core.errors import InputError, prefixed, unknown
from fogwalk.core.files.text import Source
from fogwalk.core.game import Rules
from fogwalk.core.lazy import load

_COURSES = ("classic", "uci", "wsu", "bth", "uic", "hcmus")  # each is a file in wumpus/formats/courses
_RULE_FILES = "fogwalk.wumpus.formats.rule_file"
_HANDOUTS = {
    "wumpus": "fogwalk.wumpus.formats.handout:handout",
    "maze": "fogwalk.maze.formats.handout:handout",
}
_RULES = {
    "classic": "fogwalk.wumpus.rules.cave:CLASSIC",  # its file holds the defaults, so it need not be read
    "robot": "fogwalk.wumpus.rules.robot:ROBOT",
    "race": "fogwalk.wumpus.rules.race:RACE",
    "amazebot": "fogwalk.maze.rules.amazebot:AMAZEBOT",
    "amazebot-2012": "fogwalk.maze.rules.amazebot_2012:AMAZEBOT_2012",
    "micromouse": "fogwalk.maze.rules.micromouse:MICROMOUSE",
}
_RANDOM = {"random": "fogwalk.core.bot:RandomBot"}
_CAVE_BOTS = {
    "random": "fogwalk.wumpus.bots.random:CaveRandom",
    "safe": "fogwalk.wumpus.bots.safe:SafeCave",
    "expert": "fogwalk.wumpus.bots.expert.cave:CaveExpert",
}
_MAZE_BOTS = {
    "random": "fogwalk.maze.bots.random:RandomWalker",
    "wall-follower": "fogwalk.maze.bots.wall_follower:WallFollower",
    "mapper": "fogwalk.maze.bots.mapper:Mapper",
    "replanner": "fogwalk.maze.bots.replanner:Replanner",
    "expert": "fogwalk.maze.bots.expert.bot:MazeExpert",
}
_BOTS = {
    **dict.fromkeys(
        ("classic", "uci", "wsu"), _CAVE_BOTS | {"logician": "fogwalk.wumpus.bots.logician:Logician"}
    ),
    "robot": {
        **_RANDOM,
        "sweeper": "fogwalk.wumpus.bots.sweeper:Sweeper",
        "safe": "fogwalk.wumpus.bots.safe:SafeRobot",
        "expert": "fogwalk.wumpus.bots.expert.robot:RobotExpert",
    },
    "race": {
        "nick": "fogwalk.wumpus.bots.colleagues:Nick",
        "ki": "fogwalk.wumpus.bots.colleagues:Ki",
        "fooker": "fogwalk.wumpus.bots.colleagues:Fooker",
        "expert": "fogwalk.wumpus.bots.expert.race:RaceExpert",
    },
    "amazebot": _MAZE_BOTS,
    "amazebot-2012": _MAZE_BOTS,
    "micromouse": _MAZE_BOTS | {"expert": "fogwalk.maze.bots.mouse_expert:MouseExpert"},
}


def rule_names() -> list[str]:
    return list(dict.fromkeys([*built_in_rule_names(), *_plugged("fogwalk.rules")]))


def built_in_rule_names() -> list[str]:
    return list(dict.fromkeys([*_COURSES, *_RULES]))


def bot_names(rules: str) -> list[str]:
    return list(_bots(rules))


def open_rules(name: str | PathLike[str], definition: Mapping[str, Any] | None = None) -> Rules[Any]:
    """The rules with this name, or in the rule file at this path. A name wins over a file of that name."""
    if definition is not None or (isinstance(name, str) and not _is_path(name)):
        return find_rules(str(name), definition)
    rules: Rules[Any] = load(_RULE_FILES).read_rules(Source.open(Path(name)))
    return rules


def find_rules(name: str, definition: Mapping[str, Any] | None = None) -> Rules[Any]:
    """The rules with this name, or with the definition that a record holds. This opens no user's file."""
    if definition is not None:
        return _defined(name, json.dumps(definition))
    target = _RULES.get(name.lower())
    if target is None and name.lower() in _COURSES:
        course: Rules[Any] = load(_RULE_FILES).course(name.lower())
        return course
    if (target := target or _plugged("fogwalk.rules").get(name.lower())) is None:
        raise InputError(unknown("rule set", name, rule_names()))
    rules: Rules[Any] = load(target)
    return rules


def find_bot(rules: str, name: str) -> Entrant:
    target = _own_bots(rules).get(name.lower()) or _bots(rules).get(name.lower())
    if target is None:
        raise InputError(unknown(f"{rules} bot", name, bot_names(rules)))
    return Entrant(name.lower(), load(target))


def rule_file_text(rules: Rules[Any]) -> str | None:
    """The rules as a commented rule file; None for a game that no rule file can describe."""
    return load(_RULE_FILES).write_rules(rules) if _is_cave(rules.name) else None


def rules_in_prose(rules: Rules[Any]) -> str:
    """The rules in plain words, as Markdown: a title, then headings with a list below each."""
    if rules.FAMILY in _HANDOUTS:
        sections = load(_HANDOUTS[rules.FAMILY])(rules)
    else:
        sections = {"What you can do": [f"`{action}`" for action in rules.actions]}
    parts = [f"# The rules of {rules.name.removesuffix('.toml')}", rules.about]
    for heading, points in sections.items():
        parts += [f"## {heading}", "\n".join(f"- {point}" for point in points)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _is_path(name: str) -> bool:
    if name.lower() in _RULES or name.lower() in _COURSES or name.lower() in _plugged("fogwalk.rules"):
        return False
    return name.lower().endswith(".toml") or Path(name).name != name or os.path.isfile(name)  # noqa: PTH113


def _is_cave(name: str) -> bool:
    return name in _COURSES or name.endswith(".toml")


@lru_cache(32)
def _defined(name: str, definition: str) -> Rules[Any]:
    """Every record of a run holds the same definition, so it is checked once."""
    with prefixed("in its rules,"):
        rules: Rules[Any] = load(_RULE_FILES).from_definition(name, json.loads(definition))
    return rules


def _own_bots(rules: str) -> dict[str, str]:
    return _BOTS.get(rules) or (_CAVE_BOTS if _is_cave(rules) else {})


def _bots(rules: str) -> dict[str, str]:
    prefix = f"{rules}."
    plugged = _plugged("fogwalk.bots").items()
    added = {name.removeprefix(prefix): target for name, target in plugged if name.startswith(prefix)}
    return (_own_bots(rules) or _RANDOM) | added


@cache
def _plugged(group: str) -> dict[str, str]:
    from importlib.metadata import entry_points  # slow, and the built-in names need none of it

    return {entry.name.lower(): entry.value for entry in entry_points(group=group)}
