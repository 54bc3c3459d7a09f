"""The check of a solution, from the caller's own numbers and none of the solver's state."""

from typing import Any

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.jit.compiling import uncounted
from regretlab.olp.sparse_orders import listed

TOLERANCE = 1e-9
JITTER = 1e-11
"""It keeps tied orders from stalling the simplex, and is well within the tolerance."""

_ROUNDING = 1e-14
_NONE = np.zeros(0, np.int64)


def certify(
    rewards: Floats, usage: Any, stock: Floats, prices: Floats, accepted: Floats
) -> tuple[float, float, bool]:
    """The value, the gap, and whether the shares are feasible and optimal."""
    if isinstance(usage, np.ndarray):
        starts, resources, uses = _NONE, _NONE, usage.ravel()
    else:
        _, _, starts, resources, uses = listed(rewards, usage)
    sums = np.zeros((3, len(stock)))
    return _certify(rewards, starts, resources, uses, stock, prices, accepted, sums)


@uncounted
def _certify(
    rewards: Floats, starts: Integers, resources: Integers, uses: Floats, stock: Floats,
    prices: Floats, accepted: Floats, sums: Floats,
) -> tuple[float, float, bool]:  # fmt: skip
    """The entries are those of `SparseOrders`. Without `starts`, `uses` is the whole table."""
    used, turnover, largest = sums[0], sums[1], sums[2]
    value = dual = takings = richest = 0.0
    is_feasible, is_sparse = True, len(starts) > 0
    for order in range(len(rewards)):
        highest = taken = 0.0
        for option in range(rewards.shape[1]):
            share, surplus = accepted[order, option], rewards[order, option]
            value += share * surplus
            takings += share * abs(surplus)
            richest = max(richest, surplus)
            taken += share
            row = order * rewards.shape[1] + option
            start = starts[row] if is_sparse else row * len(stock)
            for place in range(starts[row + 1] - start if is_sparse else len(stock)):
                resource = resources[start + place] if is_sparse else place
                use = uses[start + place]
                surplus -= use * prices[resource]
                used[resource] += share * use
                turnover[resource] += share * abs(use)
                largest[resource] = max(largest[resource], abs(use))
            highest = max(highest, surplus)
        dual += highest
        is_feasible &= taken <= 1 + TOLERANCE
    for resource in range(len(stock)):
        dual += stock[resource] * prices[resource]
        allowed = TOLERANCE * turnover[resource] + _ROUNDING * largest[resource]
        is_feasible &= used[resource] - stock[resource] <= allowed
    # An optimum of zero has no relative error, so the richest order sets a floor.
    is_optimal = abs(dual - value) <= TOLERANCE * takings + 10 * JITTER * richest
    return value, max(dual - value, 0.0), is_feasible and is_optimal
