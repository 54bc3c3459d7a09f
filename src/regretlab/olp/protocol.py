"""What a seller knows and does.

Orders arrive one at a time. Each has one or more options, with a reward and a use of every
resource. The seller takes one option or refuses the order, at once and for good.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Flag, Floats, Integers, as_floats
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.jit.compiling import inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import LARGEST_FLOAT, is_within

Usage: TypeAlias = Any
"""An array of orders x options x resources, or a CSR array with a row for each option."""

# Below this size, or above this share of entries, our simplex on the whole table is the faster.
_MOST_DENSE_CELLS, _MOST_SPARSE_SHARE = 1_000_000, 0.1
MOST_WHOLE_CELLS = 20_000
"""The same size for solving a program with many resources."""
_MANY_RESOURCES = 64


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
    rewards: ArrayLike, usage: ArrayLike, stock: ArrayLike, is_to_solve: bool = False
) -> tuple[Floats, Usage, Floats]:
    """Check a table of orders and the stock. The orders gain an axis of options if they lack it."""
    try:
        has_options = np.ndim(rewards) == 2
    except ValueError:
        raise InputError("rewards must have the same number of options in every row") from None
    rewards = as_floats("rewards", rewards, (None, None) if has_options else (None,))
    if hasattr(usage, "tocsr") and np.ndim(usage) == 2:
        rows = _as_sparse(usage, rewards.size)
        cells = math.prod(rows.shape)
        is_wide = is_to_solve and rows.shape[1] > _MANY_RESOURCES
        most = MOST_WHOLE_CELLS if is_wide else _MOST_DENSE_CELLS
        if cells > most and rows.nnz < _MOST_SPARSE_SHARE * cells:
            stock = as_floats("stock", stock, rows.shape[1:], "non-negative")
            return rewards.reshape(len(rewards), -1), rows, stock
        usage = as_floats("usage", rows, (None, None)).reshape(*rewards.shape, -1)
    usage = as_floats("usage", usage, (*rewards.shape, None))
    stock = as_floats("stock", stock, usage.shape[-1:], "non-negative")
    return rewards.reshape(len(usage), -1), usage.reshape(len(usage), -1, len(stock)), stock


def _as_sparse(usage: Any, options: int) -> Any:
    from scipy import sparse

    if usage.shape[0] != options:
        raise InputError(
            f"sparse usage must have {options:,} rows, one for each reward, not {usage.shape[0]:,}"
        )
    rows = sparse.csr_array(usage, dtype=np.float64, copy=True)
    try:
        rows.check_format()
    except ValueError as error:
        raise InputError(f"usage is not a valid sparse table: {error}") from None
    rows.sum_duplicates()
    rows.eliminate_zeros()
    if not (is_finite := np.isfinite(rows.data)).all():
        row, column = (axis[np.argmin(is_finite)] for axis in rows.nonzero())
        raise InputError(f"usage[{row}, {column}] must be finite, not {rows[row, column]:g}")
    return rows


def picked(rewards: Floats, usage: Usage, orders: Integers) -> tuple[Floats, Usage]:
    """The rewards and the usage of these orders."""
    if isinstance(usage, np.ndarray):
        return rewards[orders], usage[orders]
    rows = np.arange(rewards.size).reshape(rewards.shape)[orders]
    return rewards[orders], usage[rows.ravel()]


def require_shapes(rewards: Floats, usage: Usage, stock: Floats) -> None:
    """Refuse a market whose tables do not fit each other, before machine code reads them."""
    options = rewards.shape if isinstance(usage, np.ndarray) else (rewards.size,)
    if rewards.ndim != 2 or stock.ndim != 1 or usage.shape != (*options, len(stock)):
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
def fits(usage: Floats, option: int, stock: Floats) -> Flag:
    return _covers(stock, usage[option])


@entrywise
def _covers(stock: Floats, uses: Floats) -> Flag:
    return np.all(uses <= stock)
