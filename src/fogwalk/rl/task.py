"""The arguments that every environment takes, checked and put together."""

import warnings
from collections.abc import Sequence
from operator import index
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any

from fogwalk.catalog import open_rules
from fogwalk.core.errors import IllegalAction, InputError, quote, unknown
from fogwalk.core.files.text import Source
from fogwalk.core.game import Briefing, Rules, parse_size
from fogwalk.core.grid import Size
from fogwalk.core.world_source import read_worlds
from fogwalk.rl.observers import action_names, find_observer
from fogwalk.rl.observers.base import Observer
from fogwalk.wumpus.rules.base import WumpusRules


class Task:
    """A rule set, the worlds that it is played on, and the way in which it is observed."""

    def __init__(
        self,
        choices: Sequence[str],
        /,
        rules: str | PathLike[str],
        *,
        observation: str = "percepts",
        worlds: Any = None,
        frame: str | Sequence[int] | None = None,
        **options: Any,
    ) -> None:
        found = _open(rules, choices)
        if options.get("size") is not None and worlds is not None:
            raise InputError("size is for generated worlds: give worlds or a size, not both")
        options = {name: plain(value) for name, value in options.items()}
        self.rules = found.with_options(**options)
        self.told = self.rules.as_told()
        self.observation, self.observer = observation, find_observer(self.rules, observation)
        self.actions = action_names(self.rules)
        self.given = [] if worlds is None else _read(self.rules, worlds)
        sample = self.draw(Random(0))
        sizes = [world.size for world in self.given] or (
            [] if self.rules.size else declared_sizes(self.rules)
        )
        self.largest = covering(sample.size, *sizes)
        usual = self.largest if self.told.start(sample).briefing().size else hidden_frame(self.rules)
        self.frame = usual if frame is None else as_size(frame, self.rules)
        self.space: Any = self.observer.space(self.rules, self.frame)
        self.percepts: Any = find_observer(self.rules, "percepts").space(self.rules, self.frame)
        if observation == "map":
            check_frame(self.frame, self.largest)

    def draw(self, random: Random) -> Any:
        return random.choice(self.given) if self.given else self.rules.generate(random)

    def follow(self, briefing: Briefing) -> Observer:
        return self.observer(briefing, self.frame)


def _open(rules: Any, choices: Sequence[str]) -> Rules[Any]:
    """One of the choices, or a rule file for the same game."""
    if isinstance(rules, str) and rules.lower() in choices:
        return open_rules(rules)
    if isinstance(rules, PathLike) or (isinstance(rules, str) and rules.lower().endswith(".toml")):
        found = open_rules(rules)
        if not isinstance(found, type(open_rules(choices[0]))):
            raise InputError(f"{rules}: a rule file describes a cave, so it is played in fogwalk/Wumpus-v0")
        return found
    raise InputError(unknown("rule set for this environment", rules, choices))


def declared_sizes(rules: Rules[Any]) -> list[Size]:
    """The sizes that the rules' own generator draws from, where they list them."""
    return [size for size, _ in rules.placement.sizes] if isinstance(rules, WumpusRules) else []


def covering(*sizes: Size) -> Size:
    return Size(*map(max, zip(*sizes, strict=True)))


def hidden_frame(rules: Rules[Any]) -> Size:
    """Where rules hide the size, the shape of the map must not give it away."""
    return covering(Size(8, 8), *declared_sizes(rules))


def plain(value: Any) -> Any:
    """Sweeps hand over numpy's numbers and arrays, where the rules expect Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def as_size(size: Any, rules: Rules[Any]) -> Size:
    return parse_size(plain(size), rules.MAX_SIDE)


def check_frame(frame: Size, size: Size) -> None:
    if size.width > frame.width or size.height > frame.height:
        raise InputError(f'a map with a frame of {frame} cannot hold a world of {size}; pass frame="{size}"')


def action_name(action: Any, names: Sequence[str]) -> str:
    """An action is its number or, which suits a language model, its name."""
    if isinstance(action, str):
        if (name := action.strip().lower()) not in names:
            raise IllegalAction(unknown("action", action, names))
        return name
    try:
        if (number := index(action)) >= 0:
            return names[number]
    except (TypeError, IndexError):
        pass
    raise IllegalAction(f"an action is a whole number from 0 to {len(names) - 1}, not {quote(action)}")


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    if type(number := plain(value)) is not int or not least <= number <= most:
        limit = f"{most:,}" if most < 2**40 else f"2**{most.bit_length() - 1}"
        raise InputError(f"{name} is a whole number from {least} to {limit}, not {quote(value)}")
    return number


def _read(rules: Rules[Any], worlds: Any) -> list[Any]:
    found, world_type = [], type(rules.generate(Random(0)))
    for item in worlds if isinstance(worlds, list | tuple) else [worlds]:
        if isinstance(item, str) and "\n" in item:
            source = Source(item)
            found += rules.read(source)
            source.report(warnings.warn)
        elif isinstance(item, str | PathLike):
            found += [world_source.world for world_source in read_worlds(rules, [Path(item)], warnings.warn)]
        elif isinstance(item, world_type):  # through its text, which the rules check
            found += rules.read(Source(rules.write(item)))
        else:
            raise InputError(f"a world is a path, the text of a world file or a world, not {quote(item)}")
    found = [world for world in found if _is_playable(rules, world)]
    if not found:
        raise InputError("worlds holds none to play; leave it out to have them generated")
    return found


def _is_playable(rules: Rules[Any], world: Any) -> bool:
    if is_over := rules.start(world).outcome is not None:
        warnings.warn("skipped a world that is won before the first action", stacklevel=1)
    return not is_over
