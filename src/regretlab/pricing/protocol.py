"""What a seller knows and does.

In each round a good with context x arrives. Its buyer values it at x.theta* + z, with z drawn from
a known law. The seller posts a price and sees only whether it sold.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.pricing.laws import Law


class Setting(NamedTuple):
    """What a seller knows in advance."""

    horizon: int
    """The number of rounds, T."""
    dimension: int
    """The length of a context, d."""
    law: Law
    context_bound: float = 1.0
    """No context has a larger norm, X."""
    weight_bound: float = 1.0
    """The true weights theta* have no larger norm, B."""


class Policy(Protocol):
    """A seller. It is started as `Policy(setting, rng, **parameters)`."""

    estimate: Floats
    """The current estimate of theta*, which an adaptive adversary may look at."""

    def price(self, context: Floats) -> float: ...

    def learn(self, context: Floats, price: float, sold: bool) -> None: ...


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""
