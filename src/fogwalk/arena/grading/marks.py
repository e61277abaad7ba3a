"""From a student's results to a mark: thresholds for each part, less a penalty for lateness."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple, Self

from fogwalk.arena.grading.results import StudentResults
from fogwalk.core.errors import InputError, prefixed, quote
from fogwalk.core.game import Outcome


@dataclass(frozen=True)
class Scheme:
    thresholds: tuple[tuple[float, float], ...]  # (value, mark), the easiest first
    sliding: bool = False
    lower_is_better: bool = False

    @classmethod
    def checked(cls, pairs: Iterable[tuple[float, float]], sliding: bool, lower_is_better: bool) -> Self:
        thresholds = sorted(pairs, reverse=lower_is_better)
        for (easier, less), (harder, more) in pairwise(thresholds):
            if easier == harder or more < less:
                raise InputError(f"{easier:g}={less:g} and {harder:g}={more:g} contradict each other")
        if sliding and len(thresholds) < 2:
            raise InputError("sliding needs two thresholds or more, such as 0=0 and 200=10")
        return cls(tuple(thresholds), sliding, lower_is_better)

    @classmethod
    def parse(cls, texts: Sequence[str], sliding: bool, lower_is_better: bool) -> Self:
        """The scheme that `--mark` flags give."""
        with prefixed("--mark:"):
            return cls.checked(map(_threshold, texts), sliding, lower_is_better)

    @property
    def full_mark(self) -> float:
        return self.thresholds[-1][1]

    def mark(self, value: float) -> float:
        """The mark of the hardest threshold reached or, sliding, the share of the way to the next."""
        sign = -1 if self.lower_is_better else 1
        reached = [step for step in self.thresholds if sign * value >= sign * step[0] - 1e-9]
        if not reached:
            return 0
        last, mark = reached[-1]
        if self.sliding and len(reached) < len(self.thresholds):
            next_value, next_mark = self.thresholds[len(reached)]
            mark += (next_mark - mark) * (value - last) / (next_value - last)
        return round(mark, 2)


def _threshold(text: str) -> tuple[float, float]:
    try:
        score, mark = map(float, text.split("="))
    except ValueError:
        score = mark = math.nan
    if not math.isfinite(score + mark):
        raise InputError(f"give a mean score and its mark, like 200=10, not {quote(text)}")
    return score, mark


class Measure(NamedTuple):
    """Something that marks can be earned by."""

    meaning: str
    unit: str
    of: Callable[[StudentResults], float]


def _survival(graded: StudentResults) -> float:
    lost = graded.tally.outcomes[Outcome.DIED] + graded.tally.outcomes[Outcome.FAULT]
    return 100 - 100 * lost / graded.tally.games


def _audit(graded: StudentResults) -> float:
    """A bot that keeps no notes would pass every game in which nothing can be proved."""
    return 100 * graded.audits.passed / graded.tally.games if graded.audits.with_claims else 0


def _lessons(graded: StudentResults) -> float:
    return 100 * list(graded.lessons.values()).count("") / max(1, len(graded.lessons))


MEASURES = {
    "score": Measure("mean score", "", lambda graded: graded.tally.score.value),
    "survival": Measure("games with no death and no fault", "%", _survival),
    "audit": Measure("games that pass the audit", "%", _audit),
    "lessons": Measure("lessons passed", "%", _lessons),
}


@dataclass(frozen=True)
class Deadline:
    date: datetime  # with its time zone
    penalty: float = 0  # percent of the mark, for each day begun
    grace_minutes: float = 0

    def days_late(self, handed_in: datetime, extension_days: float = 0) -> int:
        """A time with no zone, as most sites write it, is taken to be in the deadline's."""
        delay = handed_in.replace(tzinfo=handed_in.tzinfo or self.date.tzinfo) - self.date
        allowed = timedelta(days=extension_days, minutes=self.grace_minutes)
        return max(0, math.ceil((delay - allowed) / timedelta(days=1)))

    def percent_lost(self, days_late: float) -> float:
        return min(100, self.penalty * days_late)
