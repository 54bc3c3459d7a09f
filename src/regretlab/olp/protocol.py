"""What a seller knows and does.

Orders arrive one at a time. Each has one or more options, with a reward and a use of every
resource. The seller takes one option or refuses the order, at once and for good.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.jit.compiling import inlined
from regretlab.jit.vectors import LARGEST_FLOAT, is_within


class Setting(NamedTuple):
    """What a seller knows in advance."""

    horizon: int
    """The number of orders, n."""
    stock: ArrayLike
    """The amount of each resource for the whole horizon, b = n d."""
    options: int = 1
    """The number of options in each order."""


class Policy(Protocol):
    """A seller. It is started as `Policy(setting, rng, **parameters)`.

    Taking an option that does not fit the stock is an error, unless the policy has a true attribute
    `may_oversell`. If it has an array `prices`, a recorded run keeps them as each order finds them.
    """

    def choose(self, rewards: Floats, usage: Floats) -> int:
        """The index of the option taken, or `REFUSE`. `usage` is options x resources."""


Start: TypeAlias = Callable[[Setting, Generator], Policy]
"""A class of policy, or one with parameters filled in by `functools.partial`."""


@labelled(rewards="orders", usage="orders resources", stock="resources")
def as_orders(
    rewards: ArrayLike, usage: ArrayLike, stock: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    """Check a table of orders and the stock. The orders gain an axis of options if they lack it."""
    try:
        has_options = np.ndim(rewards) == 2
    except ValueError:
        raise InputError("rewards must have the same number of options in every row") from None
    rewards = as_floats("rewards", rewards, (None, None) if has_options else (None,))
    usage = as_floats("usage", usage, (*rewards.shape, None))
    stock = as_floats("stock", stock, usage.shape[-1:], "non-negative")
    return rewards.reshape(len(usage), -1), usage.reshape(len(usage), -1, len(stock)), stock


def require_shapes(rewards: Floats, usage: Floats, stock: Floats) -> None:
    """Refuse a market whose tables do not fit each other, before machine code reads them."""
    if rewards.ndim != 2 or stock.ndim != 1 or usage.shape != (*rewards.shape, len(stock)):
        raise InputError(
            f"the market's usage has shape {usage.shape}, which does not fit rewards of shape "
            f"{rewards.shape} and stock of shape {stock.shape}"
        )


@inlined
def require_finite(rewards: Floats, usage: Floats) -> None:
    """Refuse an order before a policy has learnt anything from it."""
    for option in range(len(rewards)):
        if not math.isfinite(rewards[option]):
            raise InputError("the order's rewards must be finite")
        if not is_within(usage[option], -LARGEST_FLOAT, LARGEST_FLOAT):
            raise InputError("the order's usage must be finite")


@inlined
def fits(usage: Floats, option: int, stock: Floats) -> bool:
    does_fit = True
    for resource in range(len(stock)):
        does_fit &= usage[option, resource] <= stock[resource]
    return does_fit
