"""A trained policy as a bot, and its distance from the optimum."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from fogwalk.catalog import find_bot, find_rules
from fogwalk.core.bot import Bot, BotFault, Entrant
from fogwalk.core.errors import IllegalAction, InputError, quote
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Size
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import Schedule
from fogwalk.rl.observers import action_names, check_kind, find_observer
from fogwalk.rl.task import HIDDEN_FRAME, action_name, as_size, check_frame, whole_number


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
            shape = (briefing.size or HIDDEN_FRAME) if frame is None else as_size(frame, rules)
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


def regret(bot: type[Bot] | str, *, games: int = 1000, seed: int = 0, **options: Any) -> float:
    """How many points a game the bot falls short of perfect play under `classic`: 0 is the optimum.

    The solver prices each decision against the best one, so the luck of the worlds is taken out. Options
    are `size` and `pits`.
    """
    from fogwalk.wumpus.review import review
    from fogwalk.wumpus.search.solver import is_solved

    if not (isinstance(bot, str) or (isinstance(bot, type) and issubclass(bot, Bot))):
        raise InputError(f"regret takes a bot's name or class, such as as_bot(policy), not {quote(bot)}")
    rules: Any = find_rules("classic").with_options(**options)
    if not is_solved(size := rules.size or Size(4, 4)):
        raise InputError(f"the optimum is known for boards of up to 16 cells, not for {size}")
    entrant = find_bot(rules.name, bot) if isinstance(bot, str) else Entrant(bot.__name__, bot)

    def regret_in(loop: PlayLoop) -> float:
        record = loop.play()
        if record.fault:
            raise InputError(f"{entrant.name}: {record.fault.name}: {record.fault.detail}")
        return float(sum(review(record).regrets))

    schedule = Schedule(seed, whole_number("games", games, 1, 10**9))
    return fmean(regret_in(PlayLoop(rules, world_source, [entrant])) for world_source in schedule)
