"""A trained policy as a bot, and its distance from the optimum."""

from collections.abc import Callable, Sequence
from os import PathLike
from statistics import fmean
from typing import Any

from fogwalk.catalog import find_bot, open_rules
from fogwalk.core.bot import Bot, BotFault, Entrant
from fogwalk.core.compiled import require_compiler
from fogwalk.core.errors import IllegalAction, InputError, quote
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Size
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import Schedule
from fogwalk.rl.observers import action_names, check_kind, find_observer
from fogwalk.rl.task import (
    action_name,
    as_size,
    check_frame,
    covering,
    declared_sizes,
    hidden_frame,
    whole_number,
)
from fogwalk.wumpus.rules.base import WumpusRules


def as_bot(
    policy: Callable[..., Any], observation: str = "percepts", frame: str | Sequence[int] | None = None
) -> type[Bot]:
    """A bot that gives `policy` what the environment would, and plays the action that it returns.

    `observation` and `frame` are as in training. A policy with a memory is a class with `__call__`: each
    game gets a new instance.
    """
    if not callable(policy):
        raise InputError(f"a policy is a function from an observation to an action, not {quote(policy)}")
    check_kind(observation)

    class PolicyBot(Bot):
        def __init__(self, briefing: Briefing) -> None:
            super().__init__(briefing)
            rules = briefing.rules
            shape = _usual_frame(briefing) if frame is None else as_size(frame, rules)
            if observation == "map" and briefing.size:
                check_frame(shape, briefing.size)
            self.observer = find_observer(rules, observation)(briefing, shape)
            self.policy = policy() if isinstance(policy, type) else policy
            self.actions = action_names(rules)
            self.action: str | None = None

        def act(self, percept: Any) -> str:
            choice = self.policy(self.observer.observe(self.action, percept))
            try:
                self.action = action_name(choice, self.actions)
            except IllegalAction as error:
                raise BotFault("illegal action", str(error)) from None
            return self.action

    PolicyBot.__name__ = name if (name := getattr(policy, "__name__", "")).isidentifier() else "policy"
    return PolicyBot


def _usual_frame(briefing: Briefing) -> Size:
    """As an environment's, so that the policy sees the shape that it was trained on."""
    rules, sizes = briefing.rules, declared_sizes(briefing.rules)
    if briefing.size is None:
        return hidden_frame(rules)
    return covering(briefing.size, *sizes) if len(sizes) > 1 and not rules.size else briefing.size


def regret(
    bot: type[Bot] | str,
    *,
    rules: str | PathLike[str] = "classic",
    games: int = 1000,
    seed: int = 0,
    **options: Any,
) -> float:
    """How many points a game the bot falls short of perfect play: 0 is the optimum.

    The solver prices each decision against the best one, so the luck of the worlds is taken out. `rules`
    is a name or a rule file, and the options are `size` and `pits`.
    """
    from fogwalk.wumpus.review import review
    from fogwalk.wumpus.review.exact import is_exact
    from fogwalk.wumpus.search.solver import is_solved, why_inexact

    if not (isinstance(bot, str) or (isinstance(bot, type) and issubclass(bot, Bot))):
        raise InputError(f"regret takes a bot's name or class, such as as_bot(policy), not {quote(bot)}")
    cave = open_rules(rules).with_options(**options)
    if not isinstance(cave, WumpusRules):
        raise InputError(f"the optimum is known for Wumpus caves, not for {cave.name}")
    for size in [cave.size] if cave.size else declared_sizes(cave):
        if not is_solved(size):
            raise InputError(f"the optimum is known for boards of up to 16 cells, not for {size}")
        if obstacle := why_inexact(cave, size):
            raise InputError(f"the optimum under {cave.name} is not known, as {obstacle}")
    require_compiler("regret")
    entrant = find_bot(cave.name, bot) if isinstance(bot, str) else Entrant(bot.__name__, bot)

    def regret_in(loop: PlayLoop) -> float:
        record = loop.play()
        if record.fault:
            raise InputError(f"{entrant.name}: {record.fault.name}: {record.fault.detail}")
        if not is_exact(record):
            raise InputError(
                f"under {cave.name} the solver cannot price every action, so there is no exact regret"
            )
        return float(sum(review(record).regrets))

    schedule = Schedule(seed, whole_number("games", games, 1, 10**9))
    return fmean(regret_in(PlayLoop(cave, world_source, [entrant])) for world_source in schedule)
