"""Options that several commands share, so that each has one name and one meaning."""

import inspect
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fogwalk.catalog import find_rules

MAX_GAMES = 10**9

Json = Annotated[bool, Option("--json", help="Print JSON Lines and nothing else.")]
Seed = Annotated[int, Option(min=0, metavar="S", help="The same seed gives the same worlds and games.")]
Jobs = Annotated[int, Option(min=0, max=1024, metavar="N", help="Processes to use; 0 is one for each core.")]
Games = Annotated[int | None, Option(min=1, max=MAX_GAMES, metavar="N", help="How many games to play.")]
Worlds = Annotated[
    list[Path] | None,
    Argument(
        metavar="[WORLD]...", help="World files, or folders of them. With none, --seed makes the worlds."
    ),
]
Pits = Annotated[float | None, Option(metavar="P", help="The chance of a pit in each cell.")]

_RULES = Annotated[
    str,
    Option(
        "--rules", metavar="R", help="classic, uci, wsu, robot, race, amazebot, amazebot-2012 or micromouse."
    ),
]
_RULE_OPTIONS = {
    "size": Annotated[str | None, Option(metavar="WxH", help="The size of generated worlds.")],
    "pits": Pits,
    "wild": Annotated[bool | None, Option("--wild", help="Race: boards with no promise of fairness.")],
    "family": Annotated[str | None, Option(metavar="NAME", help="AMazeBot: generate mazes of one family.")],
    "battery": Annotated[int | None, Option(metavar="N", help="AMazeBot: the energy at the start.")],
    "half_steps": Annotated[bool | None, Option("--half-steps", help="Micromouse: score in half steps.")],
}


def takes_rules(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--rules` and the rules' options; it receives them as one argument, `rules`."""

    @wraps(command)
    def wrapper(*, rules: str, **arguments: Any) -> None:
        options = {name: arguments.pop(name) for name in _RULE_OPTIONS}
        command(rules=find_rules(rules).with_options(**options), **arguments)

    named = inspect.Parameter.KEYWORD_ONLY
    own = [p.replace(kind=named) for p in inspect.signature(command).parameters.values() if p.name != "rules"]
    parameters = [
        inspect.Parameter("rules", named, annotation=_RULES),
        *own,
        *(
            inspect.Parameter(name, named, default=None, annotation=kind)
            for name, kind in _RULE_OPTIONS.items()
        ),
    ]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
