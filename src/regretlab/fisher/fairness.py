"""How fair an allocation is to buyers whose entitlements are their budgets."""

import numpy as np

from regretlab.core.arrays import Flags, Floats, Integers
from regretlab.jit.compiling import compiled


def envy(utilities: Floats, budgets: Floats, allocation: Floats) -> float:
    """The largest (u_i.x_k / w_k) / (u_i.x_i / w_i) - 1 over all pairs of buyers."""
    is_mixed = np.empty(len(budgets), dtype=np.bool_)
    # Of the bundles that hold a single good, only the largest for the money can be envied most.
    largest_single = np.zeros(allocation.shape[1])
    _sort_bundles(budgets, allocation, is_mixed, largest_single)
    mixed = allocation[is_mixed] / budgets[is_mixed, None]
    holders, held = np.nonzero(mixed)
    starts = np.searchsorted(holders, np.arange(len(mixed) + 1))
    best = np.empty_like(budgets)
    _best_offers(utilities, largest_single, starts, held.copy(), mixed[holders, held], best)
    return max(float((best * budgets / _enjoyed(utilities, allocation)).max()) - 1, 0.0)


def proportionality(
    utilities: Floats, budgets: Floats, capacities: Floats, allocation: Floats
) -> float:
    """The least u_i.x_i / (u_i.c w_i / sum w) over all buyers."""
    fair_shares = np.einsum("ij,j->i", utilities, capacities) * (budgets / budgets.sum())
    return float((_enjoyed(utilities, allocation) / fair_shares).min())


def _enjoyed(utilities: Floats, allocation: Floats) -> Floats:
    enjoyed: Floats = np.einsum("ij,ij->i", utilities, allocation)
    return enjoyed


@compiled
def _sort_bundles(
    budgets: Floats, allocation: Floats, is_mixed: Flags, largest_single: Floats
) -> None:
    for buyer in range(len(budgets)):
        count, last = 0, 0
        for good in range(len(largest_single)):
            if allocation[buyer, good] > 0:
                count, last = count + 1, good
        is_mixed[buyer] = count > 1
        if count == 1:
            per_coin = allocation[buyer, last] / budgets[buyer]
            largest_single[last] = max(largest_single[last], per_coin)


@compiled
def _best_offers(
    utilities: Floats,
    largest_single: Floats,
    starts: Integers,
    held: Integers,
    quantities: Floats,
    best: Floats,
) -> None:
    """Each buyer's utility for the best of all bundles. The mixed ones come as sparse rows."""
    for buyer in range(len(best)):
        highest = 0.0
        for good in range(len(largest_single)):
            highest = max(highest, utilities[buyer, good] * largest_single[good])
        for bundle in range(len(starts) - 1):
            utility = 0.0
            for entry in range(starts[bundle], starts[bundle + 1]):
                utility += utilities[buyer, held[entry]] * quantities[entry]
            highest = max(highest, utility)
        best[buyer] = highest
