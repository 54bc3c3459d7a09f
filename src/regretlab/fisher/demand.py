"""What a buyer takes at given prices. `buy` writes the bundle and returns its utility."""

import math

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import compiled
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import fill, first_reaching, set_single


@compiled
class LinearDemand:
    """Utility u.x. All is spent on the best good for the money, or on the first of several."""

    def buy(self, bundle: Floats, utilities: Floats, budget: float, prices: Floats) -> float:
        best = _write_worth(bundle, utilities, prices)
        chosen = first_reaching(bundle, best)
        set_single(bundle, chosen, budget / prices[chosen])
        return budget * best


@entrywise
def _write_worth(worth: Floats, utilities: Floats, prices: Floats) -> float:
    """Write the utility for the money, and return the highest."""
    worth[:] = utilities / prices
    return np.max(worth)


@compiled
def buy_within(
    bundle: Floats, utilities: Floats, budget: float, prices: Floats, rations: Floats
) -> float:
    """Utility u.x. Take each ration in order of utility for the money, while the money lasts."""
    fill(bundle, 0.0)
    utility = 0.0
    for _ in range(len(bundle)):
        chosen, best = 0, 0.0
        for good in range(len(bundle)):
            value = utilities[good] / prices[good]
            if value > best and bundle[good] < rations[good]:
                chosen, best = good, value
        if best == 0:
            break
        bundle[chosen] = min(budget / prices[chosen], rations[chosen])
        utility += utilities[chosen] * bundle[chosen]
        budget -= prices[chosen] * bundle[chosen]
        if bundle[chosen] < rations[chosen] or budget <= 0:
            break
    return utility


@compiled
class ConcaveDemand:
    """Constant elasticity of substitution s, with positive weights a = u / sum(u).

        utility    (sum_j a_j x_j^r)^(1/r),  r = 1 - 1/s
        spending   in proportion to a_j^s p_j^(1 - s)

    At s = 1 the utility is Cobb and Douglas's, the product of x_j^a_j.
    """

    def __init__(self, elasticity: float) -> None:
        self.elasticity = float(elasticity)

    def buy(self, bundle: Floats, utilities: Floats, budget: float, prices: Floats) -> float:
        total_weight = 0.0
        for good in range(len(bundle)):
            total_weight += utilities[good]
        cost, log_cobb_douglas = 0.0, 0.0
        for good in range(len(bundle)):
            weight = utilities[good] / total_weight
            log_value = math.log(weight / prices[good])
            bundle[good] = math.exp(self.elasticity * log_value)
            cost += prices[good] * bundle[good]
            log_cobb_douglas += weight * log_value
        for good in range(len(bundle)):
            bundle[good] *= budget / cost
        if self.elasticity == 1:
            return budget * math.exp(log_cobb_douglas)
        return budget * math.exp(math.log(cost) / (self.elasticity - 1))
