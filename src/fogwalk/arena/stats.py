"""Means with 95% intervals, kept up as scores arrive, in constant memory."""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from fogwalk.core.game import Outcome, Result

_Z = 1.959964
_Z_POWER = 0.841621  # for an 80% chance of seeing a true difference
_T_FOR_FEW = {1: 12.7062, 2: 4.3027, 3: 3.1824, 4: 2.7764, 5: 2.5706, 6: 2.4469, 7: 2.3646}


@dataclass
class Mean:
    """A running mean and variance (Welford's method)."""

    group: int = 1  # this many values in a row share a world, so together they are one sample
    count: int = 0
    value: float = 0.0
    _squares: float = 0.0
    _pending: list[float] = field(default_factory=list)

    def add(self, sample: float) -> None:
        if self.group > 1:
            self._pending.append(sample)
            if len(self._pending) < self.group:
                return
            sample, self._pending = sum(self._pending) / self.group, []
        self.count += 1
        change = sample - self.value
        self.value += change / self.count
        self._squares += change * (sample - self.value)

    @property
    def deviation(self) -> float:
        """Of the samples themselves (divided by n), as UCI reports it."""
        return math.sqrt(self._squares / self.count) if self.count else 0.0

    @property
    def margin(self) -> float:
        """Half the width of Student's 95% interval."""
        if self.count < 2:
            return math.inf
        return _t(self.count - 1) * self.deviation / math.sqrt(self.count - 1)

    @property
    def interval(self) -> tuple[float, float]:
        """One sample gives no interval, so both ends are then the sample."""
        margin = self.margin if self.count > 1 else 0
        return self.value - margin, self.value + margin

    @property
    def is_clear_of_zero(self) -> bool:
        return abs(self.value) > self.margin

    def samples_to_settle(self) -> int | None:
        """How many samples would probably tell this mean from zero, if it is as large as it looks."""
        if abs(self.value) < 1e-9 or self.count < 2:
            return None
        return max(self.count + 1, math.ceil(((_Z + _Z_POWER) * self.deviation / self.value) ** 2))

    def as_json(self, prefix: str = "") -> dict[str, float | None]:
        """One sample has no interval: its ends are then null."""
        low, high = self.interval if self.count > 1 else (None, None)
        return {f"{prefix}mean": self.value, f"{prefix}low": low, f"{prefix}high": high}

    @property
    def digits(self) -> int:
        """How many decimals are worth showing."""
        return 3 if 0 < self.margin < 0.5 else 1

    def format(self, sign: str = "") -> str:
        digits = self.digits
        mean = f"{self.value:{sign},.{digits}f}"
        return mean if self.count < 2 else f"{mean} ± {self.margin:,.{digits}f}"


def _t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by the Cornish-Fisher series."""
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return _T_FOR_FEW.get(freedom) or z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def ranks(means: Sequence[Mean], lower_is_better: bool) -> list[int]:
    """Each one's rank, from 1. Equal means share a rank, whatever order their scores were added in."""
    badness = [round(mean.value if lower_is_better else -mean.value, 7) for mean in means]
    order = sorted(badness)
    return [1 + bisect_left(order, value) for value in badness]


class Tally:
    """How one bot did over many games."""

    def __init__(self, tries: int = 1) -> None:
        self.games = 0
        self.score = Mean(tries)
        self.adjusted = Mean(tries)
        self.extras: dict[str, Mean] = {}
        self.outcomes: Counter[Outcome] = Counter()

    def add(self, result: Result, adjusted: float | None = None) -> None:
        outcome, score, _, extras = result
        self.games += 1
        self.score.add(score)
        self.outcomes[outcome] += 1
        if adjusted is not None:
            self.adjusted.add(adjusted)
        for name, value in extras.items():
            self.extras.setdefault(name, Mean(self.score.group)).add(value)
