"""The best static prices in a market of two types, which need no simulation."""

import math
from functools import cached_property

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_each, as_number
from regretlab.core.trials import Drawn, Metrics, reports


class ExactTwoType:
    """The talk's two-type market under static prices, by sums over the binomial law of arrivals.

    A buyer wants only good 1, with this `chance`, or only good 2. There are n of each good. If N_j
    buyers with budget w_j want good j, the optimum is the sum of w_j N_j ln(n / N_j).
    """

    def __init__(self, horizon: int, chance: float = 0.5, budgets: ArrayLike = 1.0) -> None:
        self.horizon = as_count("horizon", horizon, most=10_000_000)
        chance = as_number("chance", chance, "positive", below=1)
        self.chances = np.array([chance, 1 - chance])
        self.budgets = as_each("budgets", budgets, 2, "positive")
        self.expected_prices = self.chances * self.budgets

    def draw(self, rng: Generator) -> Drawn:
        return {}

    @cached_property
    def _law(self) -> tuple[Floats, Floats, float]:
        """The counts of both types, their probabilities, and the regret of the expected prices."""
        from scipy.special import gammaln, softmax, xlogy

        first = np.arange(self.horizon + 1.0)
        counts, chances = np.array([first, first[::-1]]), self.chances[:, None]
        law = softmax((counts * np.log(chances) - gammaln(counts + 1)).sum(axis=0))
        counts, law = counts[:, law > 1e-30], law[law > 1e-30]
        # The welfares themselves are of order n, which would swamp their difference.
        surprises = xlogy(counts, counts / (self.horizon * chances))
        return counts, law, -float((law * self.budgets[:, None] * surprises).sum())

    def regret_and_violation(self, prices: ArrayLike) -> tuple[float, float]:
        """The expected regret, and the norm of the expected overselling."""
        prices = as_each("prices", prices, 2, "positive")
        counts, law, regret = self._law
        markups = np.log(prices / self.expected_prices)
        regret += self.horizon * float((self.expected_prices * markups).sum())
        oversold = np.maximum(counts * (self.budgets / prices)[:, None] - self.horizon, 0)
        return regret, float(np.hypot(*(law * oversold).sum(axis=1)))

    def best_prices(self) -> Floats:
        """The pair that minimises max(regret, violation). Both are convex in the log prices."""
        from scipy.optimize import minimize_scalar

        def value(tilt: float) -> float:
            return max(self.regret_and_violation(self._balanced(tilt)))

        # In an even market, symmetry settles the ratio.
        if (self.chances == 0.5).all() and np.ptp(self.budgets) == 0:
            return self._balanced(0)
        return self._balanced(minimize_scalar(value, (0, self.horizon**-0.5)).x)

    def best_price(self) -> float:
        """That of good 1. In the talk's example both goods have it."""
        return float(self.best_prices()[0])

    def _balanced(self, tilt: float) -> Floats:
        """Of prices in one ratio, the best are where rising regret meets falling violation."""
        from scipy.optimize import brentq

        def prices(markup: float) -> Floats:
            return np.asarray(self.expected_prices * np.exp([markup + tilt, markup - tilt]))

        def lead_of_regret(markup: float) -> float:
            regret, violation = self.regret_and_violation(prices(markup))
            return regret - violation

        reach = abs(tilt) + 1 - math.log(self.chances.min())
        return prices(brentq(lead_of_regret, -reach, reach, xtol=1e-15))


@reports("regret", "violation", "price")
def best_static_trial(
    instance: ExactTwoType, drawn: Drawn, start: None, world_rng: Generator, policy_rng: Generator
) -> Metrics:
    """The exact metrics of the best static prices, and the price of good 1."""
    prices = instance.best_prices()
    regret, violation = instance.regret_and_violation(prices)
    return {"regret": regret, "violation": violation, "price": prices[0]}
