"""The duality gap of prices and an allocation, as a sum in which nothing cancels.

With b_i = max_j u_ij / p_j and r_i = u_i.x_i / (w_i b_i), the dual value less the welfare is

      sum_j p_j (c_j - sum_i x_ij)        the value of unsold goods
    + sum_ij x_ij (p_j - u_ij / b_i)      money spent above a buyer's best offer
    + sum_i w_i (r_i - 1 - ln r_i)        buyers who get too little or too much

Each term is small and not negative. Subtracting the two objectives instead would lose the gap in
their rounding, since each of them grows with the market.
"""

import math

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.errors import SolverError
from regretlab.fisher.solver.sums import column_sums
from regretlab.jit.compiling import compiled

ABSOLUTE_GAP = 1e-6
RELATIVE_GAP = 1e-14


def allowed_gap(total_budget: float) -> float:
    """1e-6, unless the budgets total more than 1e8; then 1e-14 of their total.

    A quantity is stored to about 1e-16 of itself, so rounding the exact equilibrium already leaves
    goods worth about 1e-16 of all the money unsold or oversold.
    """
    return max(ABSOLUTE_GAP, RELATIVE_GAP * total_budget)


def require_certified(gap: float, total_budget: float) -> None:
    if not gap <= allowed_gap(total_budget):
        raise SolverError(
            f"the duality gap is {gap:.3g}, above the {allowed_gap(total_budget):.3g} that "
            "certifies an equilibrium; rescale numbers that lie near the limits of floating point"
        )


def welfare_and_gap(
    utilities: Floats, budgets: Floats, capacities: Floats, prices: Floats, allocation: Floats
) -> tuple[float, float]:
    """The welfare of `allocation`, and a bound on its distance from the optimum.

    Overselling counts like underselling, so it cannot hide a loss elsewhere.
    """
    enjoyed = np.empty_like(budgets)
    gap = _buyers_gap(utilities, budgets, prices, allocation, enjoyed)
    gap += (prices * np.abs(capacities - column_sums(allocation))).sum()
    return float((budgets * np.log(enjoyed)).sum()), float(gap)


@compiled
def _buyers_gap(
    utilities: Floats, budgets: Floats, prices: Floats, allocation: Floats, enjoyed: Floats
) -> float:
    gap = 0.0
    for buyer in range(len(budgets)):
        best, utility = 0.0, 0.0
        for good in range(len(prices)):
            if utilities[buyer, good] > 0:
                best = max(best, utilities[buyer, good] / prices[good])
        for good in range(len(prices)):
            quantity = allocation[buyer, good]
            if quantity != 0:
                utility += utilities[buyer, good] * quantity
                gap += quantity * abs(prices[good] - utilities[buyer, good] / best)
        enjoyed[buyer] = utility
        surplus = utility / best / budgets[buyer] - 1
        gap += budgets[buyer] * (surplus - math.log1p(surplus))
    return gap
