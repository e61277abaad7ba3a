"""Options that several commands share, so that each has one name and one meaning."""

import inspect
import sys
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, wraps
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from fogwalk.catalog import open_rules, rule_names
from fogwalk.core.errors import InputError
from fogwalk.core.game import Rules
from fogwalk.core.options import Option as RuleOption
from fogwalk.core.options import options_of

MAX_GAMES = 10**9

Json = Annotated[bool, Option("--json", help="Print JSON Lines and nothing else.")]
Seed = Annotated[int, Option(min=0, metavar="S", help="The same seed gives the same worlds and games.")]
Jobs = Annotated[int, Option(min=0, max=1024, metavar="N", help="Processes to use; 0 is one for each core.")]
Games = Annotated[int | None, Option(min=1, max=MAX_GAMES, metavar="N", help="How many games to play.")]
Worlds = Annotated[
    list[Path] | None,
    Argument(metavar="WORLD", help="World files, or folders of them. With none, --seed makes the worlds."),
]
RecordTo = Annotated[Path | None, Option(metavar="FILE", help="Save what is played, to replay or review.")]
Records = Annotated[Path, Argument(metavar="RECORDS", help="A file of games, as `run --record` writes.")]
OneGame = Annotated[int | None, Option(min=1, metavar="N", help="Only the Nth game of a file of records.")]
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

# A command asks several times, and a rule file must be read once: it may be a pipe, or change meanwhile.
rules_given = cache(open_rules)


def grouped(
    name: str, build: Callable[..., Any], parameters: Sequence[Parameter] = ()
) -> Callable[[Command], Command]:
    """Give a command the options that `build` takes; it receives what `build` makes of them as `name`."""
    group = {each.name: each for each in parameters or inspect.signature(build).parameters.values()}

    def decorate(command: Command) -> Command:
        @wraps(command)
        def wrapper(**arguments: Any) -> None:
            built = build(**{option: arguments.pop(option, None) for option in group})
            command(**arguments, **{name: built})

        own = {
            each.name: each for each in inspect.signature(command).parameters.values() if each.name != name
        }
        every = sorted((own | group).values(), key=lambda parameter: parameter.name != "rules")
        named = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in every]
        wrapper.__signature__ = inspect.Signature(named)  # type: ignore[attr-defined]
        wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in named}
        return wrapper

    return decorate


RulesName = Annotated[
    str,
    Option(
        "--rules",
        metavar="R",
        help="A rule set, such as classic, robot or amazebot, or a rule file. `fogwalk rules` lists them.",
    ),
]
_RULES = Parameter("rules", Parameter.KEYWORD_ONLY, annotation=RulesName)


def _with_options(rules: str, **flags: object) -> Rules[Any]:
    found = rules_given(rules)
    options = options_of(found)
    given = {name: value for name, value in flags.items() if value is not None}
    for name in given:
        if name not in options:
            raise InputError(f"--{name.replace('_', '-')} does not apply to {found.name}")
    return found.with_options(**{name: options[name].parse(value) for name, value in given.items()})


takes_plain_rules = grouped("rules", _with_options, [_RULES])  # for commands that neither generate nor play


def takes_rules(command: Command) -> Command:
    """Give a command `--rules`, and a flag for each option that a rule set declares."""
    return grouped("rules", _with_options, [_RULES, *_option_flags(command)])(command)


def takes_optional_rules(command: Command) -> Command:
    """The same, for a command that can get its rules elsewhere. With `--rules ""` it receives None."""
    return grouped("rules", _if_given, [_RULES, *_option_flags(command)])(command)


def _if_given(rules: str, **flags: object) -> Rules[Any] | None:
    for name, value in flags.items():
        if not rules and value is not None:
            raise InputError(f"--{name.replace('_', '-')} is an option of the rules, so it needs --rules")
    return _with_options(rules, **flags) if rules else None


def _option_flags(command: Command) -> list[Parameter]:
    own = inspect.signature(command).parameters
    rule_sets = _rule_sets_in_question(own)
    users: dict[str, dict[str, RuleOption]] = {}  # by the option's name, then the rule set's
    for rules in rule_sets:
        for option in options_of(rules).values():
            users.setdefault(option.name, {})[rules.name] = option
    return [_flag(options, len(rule_sets)) for name, options in users.items() if name not in own]


def _rule_sets_in_question(own: Collection[str]) -> list[Rules[Any]]:
    """Importing every rule set is slow, so it is done only for `--help` or a flag that is still unknown."""
    words = [part for word in sys.argv[1:] for part in word.split("=", 1)]
    rule_sets = _loaded(words[words.index("--rules") + 1 :][:1] if "--rules" in words else [])
    flags = {word.lstrip("-").replace("-", "_") for word in words if word.startswith("-")}
    if rule_sets and flags <= {*own, *options_of(rule_sets[0])}:
        return rule_sets
    return list({rules.name: rules for rules in rule_sets + _loaded(rule_names())}.values())


def _loaded(names: Sequence[str]) -> list[Rules[Any]]:
    rule_sets = []
    for name in names:
        with suppress(Exception):  # it is reported when the command asks for these rules, and only then
            rule_sets.append(rules_given(name))
    return rule_sets


def _flag(users: dict[str, RuleOption], rule_sets: int) -> Parameter:
    """A value stays text until the rules are known, as two rule sets may give one name different types."""
    option = next(iter(users.values()))
    text = option.help if len(users) == rule_sets else f"{option.help} For {', '.join(users)}.".strip()
    annotation: Any
    if option.kind is bool:
        switch = f"{option.flag}/--no-{option.flag[2:]}"
        annotation = Annotated[bool | None, Option(switch, help=text, show_default=False)]
    else:
        metavar = option.metadata.get("metavar", "NAME" if option.kind is str else "N")
        annotation = Annotated[str | None, Option(option.flag, metavar=metavar, help=text)]
    return Parameter(option.name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
