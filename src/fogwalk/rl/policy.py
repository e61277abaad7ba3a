"""A trained policy as a bot."""

from collections.abc import Callable, Sequence
from typing import Any

from fogwalk.core.bot import Bot, BotFault
from fogwalk.core.errors import IllegalAction, InputError, quote
from fogwalk.core.game import Briefing
from fogwalk.core.grid import Size
from fogwalk.rl.observers import action_names, check_kind, find_observer
from fogwalk.rl.task import (
    action_name,
    as_size,
    check_frame,
    covering,
    declared_sizes,
    hidden_frame,
)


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
