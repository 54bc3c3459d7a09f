"""The equilibrium of a market whose buyers are all known."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Records, as_floats
from regretlab.core.labels import labelled
from regretlab.fisher.fairness import envy, proportionality
from regretlab.fisher.protocol import as_buyers, require_shapes
from regretlab.fisher.solver.certificate import allowed_gap, require_certified, welfare_and_gap
from regretlab.fisher.solver.forest import NONE, empty_forest
from regretlab.fisher.solver.search import TIE, admit, settle
from regretlab.fisher.solver.sums import column_sums

_MOST_ADJUSTMENTS = 2000


class Equilibrium(NamedTuple):
    """Prices at which every buyer spends its budget on its best goods, and the market clears."""

    prices: Floats
    """The prices, which are unique. A good that nobody values has price 0 and stays unsold."""
    allocation: Floats
    """The quantities, as buyers x goods. With m goods, at most m - 1 buyers take more than one."""
    welfare: float
    """The sum over the buyers of budget times the logarithm of utility."""
    gap: float
    """The absolute duality gap, which bounds the distance of `welfare` from the optimum."""
    envy: float
    """The largest share of utility that a buyer would gain from another's bundle, scaled to its
    own budget. It is 0, up to rounding, when the allocation is envy-free."""
    proportionality: float
    """The least ratio of a buyer's utility to that of its budget's share of every good. It is at
    least 1, up to rounding, when the allocation is proportional."""


class Optimum(NamedTuple):
    """An equilibrium without its measures of fairness."""

    prices: Floats
    allocation: Floats
    welfare: float
    gap: float


@labelled(utilities="buyers goods", budgets="buyers", capacities="goods")
def equilibrium(utilities: ArrayLike, budgets: ArrayLike, capacities: ArrayLike) -> Equilibrium:
    """Solve a linear Fisher market whose buyers are all known.

        maximise  sum_i w_i ln(u_i . x_i)   subject to  sum_i x_i <= c,  x >= 0

    Here u is `utilities`, as buyers x goods, w is `budgets` and c is `capacities`. This is
    Eisenberg and Gale's program, and the prices are its multipliers. The answer has an absolute
    duality gap of at most 1e-6, or of 1e-14 of the budgets if they total more than 1e8. Otherwise
    `SolverError` is raised.
    """
    utilities, budgets = as_buyers(utilities, budgets)
    capacities = as_floats("capacities", capacities, utilities.shape[1:], "positive")
    found = optimum(utilities, budgets, capacities)
    return Equilibrium(
        *found,
        envy(utilities, budgets, found.allocation),
        proportionality(utilities, budgets, capacities, found.allocation),
    )


def optimum(utilities: Floats, budgets: Floats, capacities: Floats) -> Optimum:
    """The certified equilibrium of arrays that have been checked."""
    buyers, goods, links = settled_forest(utilities, budgets, capacities)
    prices = goods["price"].copy()
    allocation = _spending(buyers, links)
    takings = column_sums(allocation)
    with np.errstate(all="ignore"):  # an overflow shows in the gap
        allocation *= capacities / np.where(takings > 0, takings, np.inf)
        welfare, gap = welfare_and_gap(utilities, budgets, capacities, prices, allocation)
    require_certified(gap, float(budgets.sum()))
    return Optimum(prices, allocation, welfare, gap)


def settled_forest(
    utilities: Floats, budgets: Floats, capacities: Floats
) -> tuple[Records, Records, Records]:
    """The solver's buyers, goods and links when it stops. Nothing is certified yet."""
    require_shapes(utilities, budgets, capacities)
    total_budget = float(budgets.sum())
    buyers, goods, links = empty_forest(budgets, capacities)
    admit(utilities, buyers, goods, links, 0)
    # A preference that is ignored as a tie adds at most its size times the budget to the gap.
    tie = min(TIE, allowed_gap(total_budget) / total_budget / 2)
    settle(utilities, buyers, goods, links, np.empty(len(budgets), np.int64), tie)
    return buyers, goods, links


def concave_optimum(
    utilities: Floats, budgets: Floats, capacities: Floats, elasticity: float
) -> tuple[float, Floats]:
    """The certified welfare and prices of buyers with `ConcaveDemand`, by adjusting prices.

    While the stock is worth the budgets, the buyers' welfare is the dual value. Shrinking all their
    bundles by the largest ratio of demand to capacity makes them feasible, which gives the gap.
    """
    total_budget = float(budgets.sum())
    weights = utilities / utilities.sum(axis=1, keepdims=True)
    appetites = weights**elasticity
    prices = 1 / capacities
    for _ in range(_MOST_ADJUSTMENTS):
        prices *= total_budget / (prices @ capacities)
        costs = appetites @ prices ** (1 - elasticity)
        pressure = (budgets / costs) @ appetites * prices**-elasticity / capacities
        gap = total_budget * float(np.log(pressure.max()))
        if gap <= allowed_gap(total_budget):
            break
        prices *= pressure ** (1 / max(elasticity, 1))
    require_certified(gap, total_budget)
    if elasticity == 1:
        log_values = (weights * np.log(weights / prices)).sum(axis=1)
    else:
        log_values = np.log(costs) / (elasticity - 1)
    return float((budgets * (np.log(budgets) + log_values)).sum()), prices


def _spending(buyers: Records, links: Records) -> Floats:
    spending = np.zeros((len(buyers), len(links)))
    at_home = buyers["budget"].copy()
    is_used = links["buyer"] != NONE
    owners, amounts = links["buyer"][is_used], links["amount"][is_used]
    np.subtract.at(at_home, owners, amounts)
    spending[np.arange(len(buyers)), buyers["home"]] = np.maximum(at_home, 0)
    spending[owners, links["good"][is_used]] = amounts
    return spending
