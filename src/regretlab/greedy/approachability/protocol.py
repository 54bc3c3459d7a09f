"""What the player knows and does.

In each round she mixes her actions by x, the opponent picks a reply y, and she gets the vector
r(x, y) = sum_a x_a payoffs[a, y]. She wants the average of these near the target set S, in the
maximum norm. She can have that if and only if each mix of replies has an x that puts r in S.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.greedy.approachability.targets import Target


class Setting(NamedTuple):
    """What the player knows in advance."""

    horizon: int
    """The number of rounds, T."""
    payoffs: Floats
    """Actions x replies x the d coordinates."""
    target: Target


class Policy(Protocol):
    """A player. It is started as `Policy(setting, rng, **parameters)`."""

    def mix(self) -> Floats:
        """The probability of each action in this round."""

    def learn(self, payoff: Floats) -> None:
        """See the vector `payoff` of that mix against the opponent's reply."""


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""
