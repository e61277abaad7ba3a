"""The public surface as lines of text. To pin additions: python -m tests.promises.surface"""

import inspect
import json
import tempfile
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from random import Random

import typer

from fogwalk.arena.foreign import KINDS
from fogwalk.catalog import bot_names, find_rules, rule_names
from fogwalk.cli.app import COMMANDS, build
from tests.support import fogwalk, json_lines

PINNED = Path(__file__).with_name("surface.txt")
SAMPLES = Path(__file__).with_name("samples")
JSON_COMMANDS = [
    "run --rules classic --size 2x2 --bot safe --adjusted",
    "run --rules race --bot ki --rival nick",
    "replay records.jsonl",
    "review records.jsonl --game 1",
    "show cave.txt --rules classic",
    "show maze.txt --rules amazebot",
    "explain records.jsonl --game 1 --step 2",
    "solve --size 2x2",
    "compare --rules classic --size 2x2 --bot safe --bot random --games 9 --out {scratch}",
    "advise --resume {scratch}/log.jsonl",
    "referee robot.txt",
]
DESCRIBED = {  # classes of which only the members in the manual are public
    "Knowledge": "sense do safe_frontier sure_pits located",
    "Belief": "pit wumpus gold death wall sizes outcomes",
    "Map": "update cell heading at_goal toward charted notes",
    "Planner": "heading moves cost route",
    "Record": "rules world actions name bot rival seed outcome score steps result fault replay summary",
    "Source": "text lines error note number",
}
TYPED = {"advise": "1\nnonsense\n", "referee": "north\n"}


def python_names():
    for module in map(import_module, ("fogwalk", "fogwalk.wumpus", "fogwalk.maze", "fogwalk.rl")):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield from _described(path, value)
            if inspect.isclass(value):
                own = [vars(base) for base in value.__mro__ if base.__module__.startswith("fogwalk")]
                members = {member for space in own for member in space}
                members |= {field.name for field in fields(value)} if is_dataclass(value) else set()
                members = DESCRIBED[name].split() if name in DESCRIBED else members
                for member in (member for member in members if not member.startswith("_")):
                    found = getattr(value, member, None) if is_dataclass(value) else getattr(value, member)
                    yield from _described(f"{path}.{member}", found)


def _described(path, value):
    yield path
    function = getattr(value, "__init__", None) if inspect.isclass(value) else value
    if inspect.isfunction(function) and function.__module__ != "enum":  # that one varies with Python
        for place, parameter in enumerate(inspect.signature(function).parameters.values()):
            position = place if parameter.kind <= parameter.POSITIONAL_OR_KEYWORD else "keyword"
            yield f"{path}({position}: {parameter.name}{'' if parameter.default is parameter.empty else '='})"


def catalog():
    yield from (f"kind {kind}" for kind in KINDS)
    for name in rule_names():
        rules = find_rules(name)
        percept = rules.start(rules.generate(Random(0))).percept
        words = {"bot": bot_names(name), "action": rules.actions, "format": rules.FORMATS}
        words |= {"percept": percept._fields, "option": rules.OPTIONS + rules.GENERATOR_OPTIONS}
        yield from (f"{name} {kind} {word}" for kind in words for word in words[kind])


def flags():
    for name in COMMANDS:
        for parameter in typer.main.get_command(build(name)).commands[name].params:
            words = [word for word in parameter.opts if word.startswith("-")] or [parameter.name.upper()]
            yield from (f"fogwalk {name} {word}{' (required)' * parameter.required}" for word in words)


def json_keys():
    with tempfile.TemporaryDirectory() as scratch:
        for command in JSON_COMMANDS:
            name, *words = (word.format(scratch=scratch) for word in command.split())
            printed = fogwalk(name, *words, "--json", cwd=SAMPLES, input=TYPED.get(name, "")).stdout
            for line in printed.splitlines():
                yield from (f"fogwalk {name} --json {key}" for key in _keys(json.loads(line)))


def _keys(value):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield key
            yield from (f"{key}.{more}" for more in _keys(inner) if key != "outcomes")


def lessons():
    """Stored work names its lessons and their tracks."""
    for line in json_lines("learn"):
        yield f"lesson {line['lesson']} of track {line['track']}"


def surface():
    return {*python_names(), *catalog(), *flags(), *json_keys(), *lessons()}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines()) if PINNED.exists() else set()


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | surface())), encoding="utf-8")
