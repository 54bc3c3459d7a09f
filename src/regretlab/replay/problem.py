"""What each kind of table offers to a replay."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from regretlab.core.arrays import Floats, Integers


class Played(NamedTuple):
    """One policy on one order of the arrivals. Arrays have an entry for each arrival."""

    gains: Floats
    decisions: Mapping[str, NDArray[Any]]
    remarks: Mapping[str, float] = {}
    """Further results, such as how much was oversold."""
    is_oversold: bool = False
    """Such a result ranks below every feasible one."""


@dataclass(frozen=True)
class Problem:
    """A table that has been read and solved with hindsight."""

    measure: str
    """What a gain is, such as revenue."""
    benchmark: str
    """What the hindsight solution is, and so how far it can be trusted as an optimum."""
    best_gains: Floats
    """The hindsight solution's gain from each arrival."""
    rows: Integers
    """Each arrival's row in the file."""
    policies: Mapping[str, Callable[..., Any]]
    """The first that fits is the one to deploy, and the last is the trivial baseline."""
    play: Callable[[Callable[..., Any], Integers, Generator], Played]
    """Given a policy's class, the order of the arrivals and the policy's generator."""
    unfit: Mapping[str, str] = field(default_factory=dict)
    """The policies that are skipped, each with the reason. Those in `policies` can be asked for."""
    total_weight: float = 0.0
    """The sum of the weights, if gains are weighted logarithms."""
    own: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    """The user's policies, by import path."""

    @property
    def default(self) -> str:
        return next(name for name in self.policies if name not in self.unfit)

    @property
    def baseline(self) -> str:
        return list(self.policies)[-1]

    @property
    def scale(self) -> float:
        """A loss of a hundredth of this is about 1% of the hindsight result."""
        return self.total_weight or abs(float(self.best_gains.sum()))

    def share(self, total: float) -> float:
        """`total` over the hindsight result. For logarithms, the ratio of geometric means."""
        best = float(self.best_gains.sum())
        return math.exp((total - best) / self.total_weight) if self.total_weight else total / best

    def run(self, policy: str, seed: int, index: int, shuffle: bool) -> tuple[Integers, Played]:
        """The order of the arrivals in run `index`, which all policies share, and the result."""
        order = np.arange(len(self.rows))
        if shuffle:
            np.random.default_rng([seed, index, 0]).shuffle(order)
        start = self.own.get(policy) or self.policies[policy]
        return order, self.play(start, order, np.random.default_rng([seed, index, 1]))
