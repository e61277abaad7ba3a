"""The geometry of the report's plots. Positions are in percent of the plot's width or height."""

import math
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple, Self


class Axis(NamedTuple):
    low: float
    step: float
    steps: int

    @classmethod
    def over(cls, values: Collection[float], about: int = 4) -> Self:
        """An axis that holds the values, with about that many round steps."""
        rough = (max(values) - min(values)) / about or 1
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = math.floor(min(values) / step)
        return cls(first * step, step, math.floor(max(values) / step) - first + 1)

    @property
    def ticks(self) -> list[float]:
        return [self.low + self.step * tick for tick in range(self.steps + 1)]

    def at(self, value: float) -> float:
        return round(100 * (value - self.low) / (self.step * self.steps), 2)


class Histogram(NamedTuple):
    axis: Axis
    counts: list[int]

    @property
    def labels(self) -> list[float]:
        """A few round values along the axis."""
        ticks = self.axis.ticks
        return [value for value in Axis.over(ticks, about=6).ticks if 0 <= self.axis.at(value) <= 100]


def histogram(values: Counter[float]) -> Histogram:
    axis = Axis.over(values, about=24)
    counts = [0] * axis.steps
    for value, count in values.items():
        counts[min(axis.steps - 1, int((value - axis.low) / axis.step))] += count
    return Histogram(axis, counts)
