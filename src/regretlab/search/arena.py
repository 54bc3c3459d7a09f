"""Candidates of one size, compared on common seeds. No trial is run twice."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

from regretlab.core.arrays import Floats
from regretlab.search.space import Parameters, Space

Measure: TypeAlias = Callable[[Parameters, int], float]
"""The value of an instance on one seed. It is NaN if the run failed."""


class Arena:
    """The trials at one size. Unless `is_random`, one run stands for any number of seeds."""

    def __init__(self, space: Space, measure: Measure, is_random: bool) -> None:
        self.space, self.is_random = space, is_random
        self.trials = self.failures = 0
        self._measure = measure
        self._values: dict[tuple[object, ...], list[float]] = {}

    def mean(self, parameters: Parameters, seeds: int) -> float:
        """The mean over the first `seeds` seeds. A candidate that has ever failed gets -inf."""
        values = self._values.setdefault(tuple(parameters.values()), [])
        seeds = seeds if self.is_random else 1
        while len(values) < seeds and not (values and math.isnan(values[-1])):
            values.append(self._measure(parameters, len(values)))
            self.trials += 1
            self.failures += math.isnan(values[-1])
        return -math.inf if math.isnan(values[-1]) else math.fsum(values[:seeds]) / seeds

    def score(self, point: Floats, seeds: int) -> float:
        return self.mean(self.space.parameters(point), seeds)

    def ranked(self, points: Sequence[Floats], seeds: int) -> list[Floats]:
        """The distinct instances among these points, the largest mean first."""
        distinct: dict[tuple[object, ...], Floats] = {}
        for point in points:
            distinct.setdefault(tuple(self.space.parameters(point).values()), point)
        return sorted(distinct.values(), key=lambda point: -self.score(point, seeds))


def share_of(value: float, share: float) -> float:
    """What is left of a value that loses 1 - `share` of its magnitude."""
    return value - (1 - share) * abs(value)
