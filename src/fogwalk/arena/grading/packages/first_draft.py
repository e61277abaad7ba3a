"""A commented assignment file for a teacher to start from."""

import json
import re
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean
from typing import Any, NamedTuple

from fogwalk.arena.foreign import check_rules, kinds_for, usual_rules
from fogwalk.arena.foreign.starters import STARTERS, language_named, starter_files
from fogwalk.arena.grading.assignment import secret_path
from fogwalk.arena.grading.packages.kit import model_bot
from fogwalk.arena.grading.reports.report import render
from fogwalk.catalog import find_bot, open_rules, rule_names
from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Rules
from fogwalk.core.options import Option, options_of
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import Schedule

SAMPLE_ACTIONS = 20_000  # that the model bot plays, to suggest a goal
COMMENT_COLUMN = 28


class DraftChoices(NamedTuple):
    title: str
    interface: str | None
    language: str | None
    due: datetime | None


def first_draft(path: Path, rules: Rules[Any], choices: DraftChoices) -> str:
    title, interface, language, due = choices
    interface = _interface_for(rules, interface, language)
    language = language_named(language or STARTERS[interface][0])
    rival = model_bot(rules.name) if rules.MAX_PLAYERS > 1 else None
    floor, goal, actions = _sample_scores(rules, rival)
    is_quick = actions < 100
    usual = options_of(open_rules(rules.argument))
    example_due = datetime.now().astimezone().replace(hour=23, minute=59, second=59) + timedelta(weeks=2)
    text = render(
        "assignment.toml",
        title=_toml(title),
        rules=_toml(_named_from(path.parent, rules)),
        rival=rival,
        options=[
            (name, _toml(_example(option)), option.help, option.value != usual[name].value)
            for name, option in options_of(rules).items()
        ],
        interface=interface,
        interfaces=", ".join(kinds_for(rules)),
        language=language,
        languages=", ".join(STARTERS[interface]),
        entry=next(iter(starter_files(interface, language))),
        public=100 if is_quick else 20,
        secret=1000 if is_quick else 100,
        secret_file=secret_path(path).name,
        due=due and due.isoformat(timespec="seconds"),
        example_due=example_due.isoformat(timespec="seconds"),
        floor=floor,
        goal=goal,
        model=model_bot(rules.name),
    )
    return re.sub(r"^(.*?\S) {4}#", lambda line: f"{line[1]:<{COMMENT_COLUMN}}  #", text, flags=re.MULTILINE)


def _named_from(folder: Path, rules: Rules[Any]) -> str:
    if rules.argument.lower() in rule_names():
        return rules.name
    rule_file = Path(rules.argument).resolve()
    if not rule_file.is_relative_to(folder.resolve()) or rule_file.suffix.lower() != ".toml":
        raise InputError(
            f"{rules.argument}: put the rule file beside the assignment, with a name that ends in .toml"
        )
    return rule_file.relative_to(folder.resolve()).as_posix()


def _interface_for(rules: Rules[Any], interface: str | None, language: str | None) -> str:
    """The one that was asked for, or else the course's own."""
    if interface:
        if (interface := interface.lower().removesuffix(":")) not in STARTERS:
            raise InputError(unknown("interface", interface, STARTERS))
        check_rules(interface, rules)
        return interface
    own = [kind for kind in STARTERS if kind not in ("py", "json") and usual_rules(kind) == rules.name]
    return next(
        kind for kind in [*own, "py", "json"] if not language or language_named(language) in STARTERS[kind]
    )


def _sample_scores(rules: Rules[Any], rival: str | None) -> tuple[str, str, float]:
    """A score that earns nothing, one that a sensible bot reaches, and the length of that bot's games."""
    bots = [find_bot(rules.name, name) for name in (model_bot(rules.name), rival) if name]
    scores, actions = [], 0
    for source in Schedule(1, 1000):
        record = PlayLoop(rules, source, bots).play()
        scores.append(record.score)
        actions += len(record.actions)
        if actions > SAMPLE_ACTIONS and len(scores) >= 5:
            break
    goal = float(f"{mean(scores):.2g}")
    span = abs(goal) or 1
    floor = goal + span if rules.LOWER_IS_BETTER else goal - span
    return f"{floor:g}", f"{goal:g}", actions / len(scores)


def _example(option: Option) -> object:
    if option.value is not None:
        return option.value
    return "8x8" if option.name == "size" else next(iter(option.choices), option.kind())


def _toml(value: object) -> str:
    if isinstance(value, bool | int | float):
        return json.dumps(value)
    return json.dumps(str(value), ensure_ascii=False)
