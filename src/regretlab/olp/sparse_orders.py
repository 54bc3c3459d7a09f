"""Orders without their zeros, for markets in which an option uses few of the resources."""

from typing import Any, NamedTuple

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.jit.compiling import uncounted
from regretlab.jit.vectors import fill

_MOST_ENTRIES = 2**21


class SparseOrders(NamedTuple):
    """Options are numbered through all the orders, and entries through all the options."""

    firsts: Integers
    """Each order's first option, and where the last order ends."""
    rewards: Floats
    """Of each option."""
    starts: Integers
    """Each option's first entry, and where the last option ends."""
    resources: Integers
    """Of each entry."""
    uses: Floats
    """Of each entry."""


def as_rows(usage: Any) -> Any:
    """Checked usage, dense or sparse, as a CSR array with a row for each option of each order."""
    from scipy import sparse

    if not isinstance(usage, np.ndarray):
        return usage
    # SciPy's own conversion takes several times as long.
    places, size = np.flatnonzero(usage != 0), usage.shape[-1]
    starts = np.searchsorted(places, np.arange(0, usage.size + 1, size))
    return sparse.csr_array((usage.take(places), places % size, starts), (len(starts) - 1, size))


def listed(rewards: Floats, usage: Any) -> SparseOrders:
    """Orders that have been checked."""
    rows = as_rows(usage)
    return SparseOrders(
        np.arange(0, rewards.size + 1, rewards.shape[1], dtype=np.int64),
        rewards.ravel(),
        rows.indptr.astype(np.int64),
        rows.indices.astype(np.int64),
        rows.data,
    )


def empty_orders(orders: int, options: int, resources: int) -> SparseOrders:
    """Room for this many orders, or for fewer if they would take much memory."""
    entries = max(min(orders * options * resources, _MOST_ENTRIES), 4 * options * resources)
    options = min(orders * options, entries)
    return SparseOrders(
        np.zeros(orders + 1, np.int64),
        np.zeros(options),
        np.zeros(options + 1, np.int64),
        np.zeros(entries, np.int64),
        np.zeros(entries),
    )


@uncounted
def spread(usage: Floats, orders: SparseOrders, order: int) -> None:
    """Write one of the `listed` orders as options x resources."""
    for offered in range(len(usage)):
        fill(usage[offered], 0.0)
        option = orders.firsts[order] + offered
        for entry in range(orders.starts[option], orders.starts[option + 1]):
            usage[offered, orders.resources[entry]] = orders.uses[entry]


@uncounted
def append(orders: SparseOrders, count: int, rewards: Floats, usage: Floats) -> int:
    """Add an order after the first `count`, and return the new count. The oldest make room."""
    while (
        count + 1 >= len(orders.firsts)
        or orders.firsts[count] + len(rewards) > len(orders.rewards)
        or orders.starts[orders.firsts[count]] + usage.size > len(orders.uses)
    ):
        count = _drop_older_half(orders, count)
    option = orders.firsts[count]
    for offered in range(len(rewards)):
        entry, could_gain = orders.starts[option], rewards[offered] > 0
        for resource in range(usage.shape[1]):
            if usage[offered, resource] != 0:
                orders.resources[entry], orders.uses[entry] = resource, usage[offered, resource]
                could_gain |= usage[offered, resource] < 0
                entry += 1
        if could_gain:
            orders.rewards[option], orders.starts[option + 1] = rewards[offered], entry
            option += 1
    orders.firsts[count + 1] = option
    return count + 1


@uncounted
def _drop_older_half(orders: SparseOrders, count: int) -> int:
    dropped = (count + 1) // 2
    first, last = orders.firsts[dropped], orders.firsts[count]
    start, stop = orders.starts[first], orders.starts[last]
    for entry in range(start, stop):
        orders.resources[entry - start] = orders.resources[entry]
        orders.uses[entry - start] = orders.uses[entry]
    for option in range(first, last):
        orders.rewards[option - first] = orders.rewards[option]
        orders.starts[option - first + 1] = orders.starts[option + 1] - start
    for order in range(dropped, count + 1):
        orders.firsts[order - dropped] = orders.firsts[order] - first
    return count - dropped
