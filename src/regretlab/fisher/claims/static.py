"""The best static prices in the talk's example, which need no simulation."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import as_count, as_each
from regretlab.core.trials import Drawn, Metrics, reports


class ExactTwoType:
    """The talk's two-type market under static prices, by sums over the binomial law of arrivals.

    Each buyer has budget 1 and wants only good 1 or only good 2, by a fair coin. There are n of
    each good. If N buyers want good 1, the optimum is N ln(n/N) + (n - N) ln(n/(n - N)).
    """

    def __init__(self, horizon: int) -> None:
        self.horizon = as_count("horizon", horizon, most=10_000_000)

    def draw(self, rng: Generator) -> Drawn:
        return {}

    def regret_and_violation(self, prices: ArrayLike) -> tuple[float, float]:
        """The expected regret, and the norm of the expected overselling."""
        from scipy.special import gammaln, softmax, xlogy

        prices = as_each("prices", prices, 2, "positive")
        counts = np.arange(self.horizon + 1.0)
        chances = softmax(-gammaln(counts + 1) - gammaln(counts[::-1] + 1))
        # Both welfares are taken less n ln 2, which would swamp their difference.
        optimum = -2 * (chances * xlogy(counts, 2 * counts / self.horizon)).sum()
        welfare = -self.horizon * np.log(2 * prices).mean()
        oversold = (chances * np.maximum(counts / prices[:, None] - self.horizon, 0)).sum(axis=1)
        return float(optimum - welfare), float(np.hypot(*oversold))

    def best_price(self) -> float:
        """The price of both goods that minimises max(regret, violation) over all pairs of prices.

        Both metrics are convex and symmetric in the log prices, so equal prices are best. Regret
        rises with the price and violation falls, so the best is where they cross.
        """
        from scipy.optimize import brentq

        def lead_of_regret(price: float) -> float:
            regret, violation = self.regret_and_violation(price)
            return regret - violation

        return float(brentq(lead_of_regret, 0.5, 2, xtol=1e-15))


@reports("regret", "violation", "price")
def best_static_trial(
    instance: ExactTwoType, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The exact metrics of the best static prices."""
    price = instance.best_price()
    regret, violation = instance.regret_and_violation(price)
    return {"regret": regret, "violation": violation, "price": price}
