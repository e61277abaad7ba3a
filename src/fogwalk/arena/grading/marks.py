"""From a mean score to a mark, by thresholds that the teacher sets."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from fogwalk.core.errors import InputError, quote


@dataclass(frozen=True)
class Scheme:
    thresholds: tuple[tuple[float, float], ...]  # (mean score, mark), the easiest first
    sliding: bool = False
    lower_is_better: bool = False

    @classmethod
    def parse(cls, texts: Sequence[str], sliding: bool, lower_is_better: bool) -> "Scheme":
        thresholds = sorted(map(_threshold, texts), reverse=lower_is_better)
        for (easier, less), (harder, more) in pairwise(thresholds):
            if easier == harder or more < less:
                raise InputError(
                    f"--mark {easier:g}={less:g} and --mark {harder:g}={more:g} contradict each other"
                )
        if sliding and len(thresholds) < 2:
            raise InputError("--sliding needs two thresholds or more, like --mark 0=0 --mark 200=10")
        return cls(tuple(thresholds), sliding, lower_is_better)

    @property
    def full_mark(self) -> float | None:
        return self.thresholds[-1][1] if self.thresholds else None

    def mark(self, mean: float) -> float | None:
        """The mark of the hardest threshold reached or, sliding, the share of the way to the next."""
        if not self.thresholds:
            return None
        sign = -1 if self.lower_is_better else 1
        reached = [step for step in self.thresholds if sign * mean >= sign * step[0] - 1e-9]
        if not reached:
            return 0
        score, mark = reached[-1]
        if self.sliding and len(reached) < len(self.thresholds):
            next_score, next_mark = self.thresholds[len(reached)]
            mark += (next_mark - mark) * (mean - score) / (next_score - score)
        return round(mark, 2)


def _threshold(text: str) -> tuple[float, float]:
    try:
        score, mark = map(float, text.split("="))
    except ValueError:
        score = mark = math.nan
    if not math.isfinite(score + mark):
        raise InputError(f"--mark takes a mean score and its mark, like 200=10, not {quote(text)}")
    return score, mark
