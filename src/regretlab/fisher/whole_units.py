"""An allocation of goods that come only in whole units. The talk leaves this open."""

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats, require
from regretlab.core.labels import labelled
from regretlab.fisher.offline import optimum
from regretlab.fisher.protocol import as_buyers

# A quantity this close below a whole number is that number, rounded.
_SLIVER = 1e-9


@labelled(utilities="buyers goods", budgets="buyers", capacities="goods")
def whole_unit_allocation(
    utilities: ArrayLike, budgets: ArrayLike, capacities: ArrayLike
) -> Floats:
    """Round the equilibrium to whole units within the capacities, which must be whole numbers.

    Every quantity is rounded down. Then each good's spare units go, one each, to those of its
    buyers whose budget times ln(utility) gains most. This is a heuristic: it need not be the best
    such allocation, and a buyer who could afford less than one unit may get nothing.

    `utilities` is buyers x goods. `budgets` has an entry for each buyer, and `capacities` for each
    good.
    """
    utilities, budgets = as_buyers(utilities, budgets)
    capacities = as_floats("capacities", capacities, utilities.shape[1:], "positive")
    require("capacities", capacities, capacities % 1 == 0, "a whole number")
    return round_to_fit(utilities, budgets, optimum(utilities, budgets, capacities).allocation)


def round_down(allocation: Floats) -> Floats:
    return np.floor(allocation + _SLIVER)


def round_to_fit(utilities: Floats, budgets: Floats, allocation: Floats) -> Floats:
    units = round_down(allocation)
    enjoyed = (utilities * units).sum(axis=1)
    for good, remainders in enumerate((allocation - units).T):
        short = np.flatnonzero(remainders > 0)
        with np.errstate(divide="ignore"):
            gains = budgets[short] * np.log1p(utilities[short, good] / enjoyed[short])
        lucky = short[np.argsort(-gains, kind="stable")[: int(remainders.sum() + 1e-6)]]
        units[lucky, good] += 1
        enjoyed[lucky] += utilities[lucky, good]
    return units
