"""What a seller knows and does.

In each round a good with context x arrives. Its buyer values it at x.theta* + z, with z drawn from
a known law. The seller posts a price and sees only whether it sold.
"""

from typing import NamedTuple, Protocol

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
