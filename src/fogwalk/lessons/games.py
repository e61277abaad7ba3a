"""Playing a learner's bot, and deciding whether it beats another."""

from collections.abc import Callable, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from fogwalk.catalog import find_bot
from fogwalk.core.bot import Bot
from fogwalk.core.errors import IllegalAction, quote
from fogwalk.core.game import Briefing, Game, Rules
from fogwalk.core.seeds import derive
from fogwalk.lessons.code import Code, Mistake

Maker = Callable[[Briefing], Bot]

CLEAR_LEAD = 3  # standard errors. It is more than the usual 2 because the lead is looked at several times.


def learners(code: Code, name: str) -> Maker:
    return lambda briefing: code.bot(name, briefing)


def built_in(rules: Rules[Any], name: str) -> Maker:
    return find_bot(rules.name, name).make


def dice(*purpose: object) -> Random:
    """The same in every run, so that the same file always gets the same verdict."""
    return Random(derive("lessons", *purpose))


def play(
    rules: Rules[Any],
    world: Any,
    makers: Sequence[Maker],
    watch: Callable[[Game, str], None] | None = None,
    seed: int = 0,
) -> Game:
    """The finished game. `watch` sees each action before it is carried out, and may raise Mistake."""
    game = rules.start(world, len(makers))
    try:
        bots = []
        for seat, make in enumerate(makers):
            told = game.briefing(seat)
            own_seed = derive(seed, seat)
            bots.append(make(Briefing(rules, told.size, told.start, told.heading, told.goal, own_seed)))
        while game.outcome is None:
            action = bots[game.seat].act(game.percept)
            if not isinstance(action, str) or action not in rules.actions:
                actions = ", ".join(rules.actions)
                raise Mistake(
                    f"Your bot chose {quote(action)}, which is not an action. Choose from: {actions}."
                )
            if watch:
                watch(game, action)
            game.step(str(action))
    except IllegalAction as error:
        raise Mistake(str(error), game.scene()) from None
    except Mistake as mistake:
        mistake.picture = mistake.picture or game.scene()
        raise
    return game


class Lead(NamedTuple):
    """By how much one bot is ahead of another, on the same worlds."""

    mean: float
    error: float  # the standard error of that mean
    worlds: int

    @property
    def is_clear(self) -> bool:
        return self.mean > CLEAR_LEAD * self.error

    def in_words(self, rival: str, decimals: int = 0) -> str:
        side = "more" if self.mean >= 0 else "less"
        return (
            f"On the same {self.worlds:,} worlds, your bot scored {abs(self.mean):,.{decimals}f} {side} than"
            f" {rival} in an average game. Luck could explain up to {CLEAR_LEAD * self.error:,.{decimals}f}."
        )


def measure_lead(difference: Callable[[int], float], batch: int, most: int) -> Lead:
    """Play batches until the lead is clear, or there is none. `difference` gets a world's number."""
    differences: list[float] = []
    while True:
        differences += map(difference, range(len(differences), len(differences) + batch))
        lead = Lead(fmean(differences), stdev(differences) / sqrt(len(differences)), len(differences))
        is_hopeless = lead.mean + lead.error <= 0 or (lead.mean <= 0 and lead.worlds >= 2 * batch)
        if lead.is_clear or is_hopeless or lead.worlds >= most:
            return lead
