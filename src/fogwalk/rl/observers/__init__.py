"""What a learner observes and may do, under each rule set."""

from collections.abc import Callable
from typing import Any

from fogwalk.core.errors import InputError, unknown
from fogwalk.core.game import Rules
from fogwalk.rl.observers import maze, wumpus
from fogwalk.rl.observers.base import Observer, Senses

OBSERVATIONS = ("percepts", "map", "text")
_FAMILIES: dict[str, Callable[[Any], Senses]] = {"wumpus": wumpus.senses_of, "maze": maze.senses_of}


def check_kind(kind: str) -> str:
    if kind not in OBSERVATIONS:
        raise InputError(unknown("observation", kind, OBSERVATIONS))
    return kind


def find_observer(rules: Rules[Any], kind: str) -> type[Observer]:
    observer: type[Observer] = getattr(_senses(rules), check_kind(kind))
    return observer


def action_names(rules: Rules[Any]) -> tuple[str, ...]:
    return _senses(rules).actions(rules)


def _senses(rules: Rules[Any]) -> Senses:
    if rules.FAMILY not in _FAMILIES:
        raise InputError(f"there is no learning environment for {rules.name}")
    return _FAMILIES[rules.FAMILY](rules)
