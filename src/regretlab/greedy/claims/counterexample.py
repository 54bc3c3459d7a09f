"""A greedy algorithm that is robust to local errors, but not extended robust."""

import numpy as np

from regretlab.core.arrays import Integers
from regretlab.greedy.objectives import Objective
from regretlab.greedy.problems import Point, Problem
from regretlab.greedy.worlds import Arrivals
from regretlab.jit.compiling import compiled


@compiled
class Matching(Problem):
    """Name two equal symbols. Any first one will do, and the second stage copies it.

    Offline this is exact. Online, the second stage's distribution is fixed before the first stage
    draws, so they match once in m rounds, although both stages' errors are small.
    """

    def __init__(self, symbols: int = 8) -> None:
        super().__init__(stages=2, choices=symbols)
        self.point = np.zeros(2, dtype=np.int64)

    def probe(self, chosen: Integers, stage: int, index: int) -> Point:
        self.point[0] = chosen[0] if stage else index
        self.point[1] = index
        return self.point

    def is_feasible(self, point: Point) -> bool:
        return bool(0 <= point[0] < self.choices and 0 <= point[1] < self.choices)


@compiled
class Equality(Objective):
    """1 if the two symbols are equal, else 0."""

    def value(self, point: Point) -> float:
        return 1.0 if point[0] == point[1] else 0.0


def matching(horizon: int, symbols: int = 8) -> Arrivals:
    """`Matching` in every round, against the optimum."""
    return Arrivals(Matching(symbols), Equality(), horizon, optimum=1)
