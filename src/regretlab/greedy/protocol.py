"""What a learner knows and does.

An adversary fixes objectives f_1, ..., f_T with values in [0, 1]. In round t the learner plays a
feasible point x_t and earns f_t(x_t). With full information it then sees all of f_t. Under bandit
feedback it sees only what it earned.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator

from regretlab.greedy.objectives import Objective
from regretlab.greedy.problems import Point, Problem


class Setting(NamedTuple):
    """What a learner knows in advance."""

    horizon: int
    """The number of rounds, T."""
    problem: Problem
    """The feasible points, and the offline greedy algorithm for them."""


class Policy(Protocol):
    """A learner with full information. It is started as `Policy(setting, rng, **parameters)`."""

    def choose(self) -> Point:
        """The point to play in this round."""

    def learn(self, objective: Objective) -> None:
        """See the round's whole `objective`."""


class BanditPolicy(Protocol):
    """A learner under bandit feedback. It is started as `Policy(setting, rng, **parameters)`."""

    def choose(self) -> Point:
        """The point to play in this round."""

    def observe(self, reward: float) -> None:
        """See the `reward` of that point."""


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""
