"""Names to rule sets and bots. Nothing is imported until it is asked for.

Another package adds its own through the entry-point groups `fogwalk.rules` (named as the rule set) and
`fogwalk.bots` (named RULES.BOT).
"""

from functools import cache
from pkgutil import resolve_name
from typing import Any

from fogwalk.core.bot import Entrant
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Rules

_RULES = {
    "classic": "fogwalk.wumpus.rules.cave:CLASSIC",
    "uci": "fogwalk.wumpus.rules.cave:UCI",
    "wsu": "fogwalk.wumpus.rules.cave:WSU",
    "bth": "fogwalk.wumpus.rules.cave:BTH",
    "uic": "fogwalk.wumpus.rules.cave:UIC",
    "hcmus": "fogwalk.wumpus.rules.cave:HCMUS",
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
    "expert": "fogwalk.wumpus.bots.expert:CaveExpert",
}
_MAZE_BOTS = {
    "random": "fogwalk.maze.bots.random:RandomWalker",
    "wall-follower": "fogwalk.maze.bots.wall_follower:WallFollower",
    "mapper": "fogwalk.maze.bots.mapper:Mapper",
    "replanner": "fogwalk.maze.bots.replanner:Replanner",
    "expert": "fogwalk.maze.bots.expert.bot:MazeExpert",
}
_BOTS = {
    "classic": _CAVE_BOTS,
    "uci": _CAVE_BOTS,
    "wsu": _CAVE_BOTS,
    "bth": _CAVE_BOTS,
    "uic": _CAVE_BOTS,
    "hcmus": _CAVE_BOTS,
    "robot": {
        **_RANDOM,
        "sweeper": "fogwalk.wumpus.bots.sweeper:Sweeper",
        "safe": "fogwalk.wumpus.bots.safe:SafeRobot",
        "expert": "fogwalk.wumpus.bots.expert:RobotExpert",
    },
    "race": {
        "nick": "fogwalk.wumpus.bots.colleagues:Nick",
        "ki": "fogwalk.wumpus.bots.colleagues:Ki",
        "fooker": "fogwalk.wumpus.bots.colleagues:Fooker",
        "expert": "fogwalk.wumpus.bots.expert:RaceExpert",
    },
    "amazebot": _MAZE_BOTS,
    "amazebot-2012": _MAZE_BOTS,
    "micromouse": _MAZE_BOTS | {"expert": "fogwalk.maze.bots.mouse_expert:MouseExpert"},
}


def rule_names() -> list[str]:
    return list(_RULES | _plugged("fogwalk.rules"))


def built_in_rule_names() -> list[str]:
    return list(_RULES)


def bot_names(rules: str) -> list[str]:
    return list(_bots(rules))


def find_rules(name: str) -> Rules[Any]:
    target = _RULES.get(name.lower()) or _plugged("fogwalk.rules").get(name.lower())
    if target is None:
        raise InputError(unknown("rule set", name, rule_names()))
    rules: Rules[Any] = resolve_name(target)
    return rules


def find_bot(rules: str, name: str) -> Entrant:
    target = _BOTS.get(rules, {}).get(name.lower()) or _bots(rules).get(name.lower())
    if target is None:
        raise InputError(unknown(f"{rules} bot", name, bot_names(rules)))
    return Entrant(name.lower(), resolve_name(target))


def _bots(rules: str) -> dict[str, str]:
    prefix = f"{rules}."
    plugged = _plugged("fogwalk.bots").items()
    added = {name.removeprefix(prefix): target for name, target in plugged if name.startswith(prefix)}
    return _BOTS.get(rules, _RANDOM) | added


@cache
def _plugged(group: str) -> dict[str, str]:
    from importlib.metadata import entry_points  # slow, and the built-in names need none of it

    return {entry.name.lower(): entry.value for entry in entry_points(group=group)}
