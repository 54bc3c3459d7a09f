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
    """The law of the noise in valuations."""
    context_bound: float = 1.0
    """The largest norm that a context can have."""
    weight_bound: float = 1.0
    """The largest norm that the true weights can have, B."""


class Policy(Protocol):
    """A seller. It is started as `Policy(setting, rng, **parameters)`."""

    estimate: Floats
    """The current estimate of the true weights, which an adaptive adversary may look at."""

    def price(self, context: Floats) -> float:
        """The price to post for this `context`."""

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        """See whether the good with this `context` was `sold` at this `price`."""


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""
