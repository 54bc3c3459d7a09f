"""What a bidder with a budget knows and does.

One item is sold in each round. A bidder sees its own value, bids, and learns whether it won and
what it paid. The highest positive bid wins, and a tie goes to the first bidder.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

from numpy.random import Generator


class PacingSetting(NamedTuple):
    """What a bidder knows in advance."""

    horizon: int
    budget: float
    """The money for the whole horizon."""
    highest_value: float = math.inf
    bidder: int = 0


class PacingPolicy(Protocol):
    """A bidder. It is started as `PacingPolicy(setting, rng, **parameters)`."""

    multiplier: float
    """The share of its value that it would now bid, alpha."""

    def bid(self, value: float) -> float:
        """The bid for an item of this `value`."""

    def learn(self, value: float, won: bool, payment: float) -> None:
        """See whether the item was `won`, and the `payment` for it."""


PacingStart: TypeAlias = Callable[[PacingSetting, Generator], PacingPolicy]
