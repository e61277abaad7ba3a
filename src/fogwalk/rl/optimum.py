"""A bot's distance from perfect play."""

from collections.abc import Iterator
from os import PathLike
from statistics import fmean
from typing import Any, NamedTuple

from fogwalk.arena.stats import Mean
from fogwalk.catalog import find_bot, open_rules
from fogwalk.core.bot import Bot, Entrant
from fogwalk.core.compiled import require_compiler
from fogwalk.core.errors import InputError, quote
from fogwalk.core.game import Rules
from fogwalk.core.play_loop import PlayLoop
from fogwalk.core.world_source import Schedule
from fogwalk.rl.task import declared_sizes, whole_number
from fogwalk.wumpus.rules.base import WumpusRules


class Interval(NamedTuple):
    """A mean, and the ends of its 95% interval."""

    mean: float
    low: float
    high: float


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
    schedule = Schedule(seed, whole_number("games", games, 1, 10**9))
    return fmean(_regrets(bot, open_rules(rules).with_options(**options), schedule))


def regret_interval(
    bot: type[Bot] | str,
    *,
    rules: str | PathLike[str] = "classic",
    games: int = 1000,
    seed: int = 0,
    **options: Any,
) -> Interval:
    """The same as `regret`, with its 95% interval."""
    schedule, mean = Schedule(seed, whole_number("games", games, 2, 10**9)), Mean()
    for one in _regrets(bot, open_rules(rules).with_options(**options), schedule):
        mean.add(one)
    return Interval(mean.value, max(0.0, mean.value - mean.margin), mean.value + mean.margin)


def why_no_optimum(rules: Rules[Any]) -> str | None:
    """None if the best play is known on every board that these rules make."""
    from fogwalk.wumpus.search.solver import is_solved, why_inexact

    if not isinstance(rules, WumpusRules):
        return f"the optimum is known for Wumpus caves, not for {rules.name}"
    for size in [rules.size] if rules.size else declared_sizes(rules):
        if not is_solved(size):
            return f"the optimum is known for boards of up to 16 cells, not for {size}"
        if obstacle := why_inexact(rules, size):
            return f"the optimum under {rules.name} is not known, as {obstacle}"
    return None


def _regrets(bot: type[Bot] | str, rules: Rules[Any], schedule: Schedule) -> Iterator[float]:
    from fogwalk.wumpus.review import review
    from fogwalk.wumpus.review.exact import is_exact

    if not (isinstance(bot, str) or (isinstance(bot, type) and issubclass(bot, Bot))):
        raise InputError(f"regret takes a bot's name or class, such as as_bot(policy), not {quote(bot)}")
    if obstacle := why_no_optimum(rules):
        raise InputError(obstacle)
    require_compiler("regret")
    entrant = find_bot(rules.name, bot) if isinstance(bot, str) else Entrant(bot.__name__, bot)
    for world_source in schedule:
        record = PlayLoop(rules, world_source, [entrant]).play()
        if record.fault:
            raise InputError(f"{entrant.name}: {record.fault.name}: {record.fault.detail}")
        if not is_exact(record):
            raise InputError(
                f"under {rules.name} the solver cannot price every action, so there is no exact regret"
            )
        yield float(sum(review(record).regrets))
