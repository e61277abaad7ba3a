"""Options that several commands share, so that each has one name and one meaning."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fogwalk.catalog import find_rules
from fogwalk.core.errors import InputError
from fogwalk.core.game import Rules

MAX_GAMES = 10**9

Json = Annotated[bool, Option("--json", help="Print JSON Lines and nothing else.")]
Seed = Annotated[int, Option(min=0, metavar="S", help="The same seed gives the same worlds and games.")]
Jobs = Annotated[int, Option(min=0, max=1024, metavar="N", help="Processes to use; 0 is one for each core.")]
Games = Annotated[int | None, Option(min=1, max=MAX_GAMES, metavar="N", help="How many games to play.")]
Worlds = Annotated[
    list[Path] | None,
    Argument(metavar="WORLD", help="World files, or folders of them. With none, --seed makes the worlds."),
]
Animate = Annotated[bool, Option("--animate", help="Show the game move by move.")]
Format = Annotated[
    str,
    Option(
        metavar="NAME",
        callback=lambda name: name.lower(),
        help="The file format: fogwalk's own, or a course's or contest's.",
    ),
]
Pits = Annotated[float | None, Option(metavar="P", help="The chance of a pit in each cell.")]

Command = Callable[..., None]


def grouped(name: str, build: Callable[..., Any]) -> Callable[[Command], Command]:
    """Give a command the options that `build` takes; it receives what `build` makes of them as `name`."""
    group = inspect.signature(build).parameters

    def decorate(command: Command) -> Command:
        @wraps(command)
        def wrapper(**arguments: Any) -> None:
            built = build(**{option: arguments.pop(option) for option in group})
            command(**arguments, **{name: built})

        own = [
            parameter
            for parameter in inspect.signature(command).parameters.values()
            if parameter.name != name
        ]
        every = sorted([*own, *group.values()], key=lambda parameter: parameter.name != "rules")
        named = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in every]
        wrapper.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
        return wrapper

    return decorate


_RulesName = Annotated[
    str,
    Option(
        "--rules",
        metavar="R",
        help="classic, uci, wsu, robot, race, amazebot, amazebot-2012 or micromouse.",
    ),
]


def _plain_rules(rules: _RulesName) -> Rules[Any]:
    return find_rules(rules)


def _rules(
    rules: _RulesName,
    size: Annotated[str | None, Option(metavar="WxH", help="The size of generated worlds.")] = None,
    pits: Pits = None,
    wild: Annotated[bool | None, Option("--wild", help="Race: boards with no promise of fairness.")] = None,
    family: Annotated[
        str | None, Option(metavar="NAME", help="AMazeBot: generate mazes of one family.")
    ] = None,
    battery: Annotated[int | None, Option(metavar="N", help="AMazeBot: the energy at the start.")] = None,
    half_steps: Annotated[
        bool | None, Option("--half-steps", help="Micromouse: score in half steps.")
    ] = None,
) -> Rules[Any]:
    found = find_rules(rules)
    options = {
        "size": size,
        "pits": pits,
        "wild": wild,
        "family": family,
        "battery": battery,
        "half_steps": half_steps,
    }
    for name, value in options.items():
        if value is not None and name not in found.OPTIONS + found.GENERATOR_OPTIONS:
            raise InputError(f"--{name.replace('_', '-')} does not apply to {found.name}")
    return found.with_options(**options)


takes_rules = grouped("rules", _rules)
takes_plain_rules = grouped("rules", _plain_rules)  # for commands that neither generate nor play
