"""The seller to deploy. It rations, so it never sells more than the stock."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.fisher.protocol import TYPE_AXES, Setting, as_bundle, opening_prices, supply_of
from regretlab.jit.actions import received
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import add_scaled, dot

# This much is held back, so that no rounding can oversell.
_ROUNDING = 1e-12


@compiled
class Paced:
    """The default seller. It prices so that the stock just lasts, and rations each buyer.

    There are m goods with supplies d per buyer. Of n buyers, t have been served and l are to come.
    Good j has the stock s_j left, and B_j estimates what a buyer spends on it:

        price     p_j = B_j l / s_j
        ration    q_j = (s_j - d_j (l - 1) / sqrt(n)) / l^(1/4)
        update    B_j += (w x_j - B_j) / (t + 4m + 1)

    Here w is the buyer's budget, and x_j is good j's share of what she spent. A run on one good, or
    of rich buyers, would empty the shelf before B moved. So in the price B_j is raised to

        (B_j / sum(B) + max(3/4 R_j^2 - X_j, 0)) max(sum(B), G),

    where X_j is the mean of x_j so far, R_j its mean over about the last 4m buyers, and ln G is the
    mean of their ln w less its mean deviation. With independent buyers it nearly always stays B_j.

    s_j >= d_j l / sqrt(n) throughout. So nothing is oversold, and every ration is positive. The
    policy is ours, and its loss of welfare is measured, not proved. Past the horizon, each buyer
    counts as the last.
    """

    @labelled(setting=("", "goods", "", TYPE_AXES))
    def __init__(self, setting: Setting, rng: Generator) -> None:
        supply = supply_of(setting)
        self.horizon, self.served = int(setting.horizon), 0
        self.capacities = supply * self.horizon * (1 - _ROUNDING)
        self.spending = opening_prices(setting) * supply
        self.shares, self.recent_shares = np.full((2, len(supply)), 1 / len(supply))
        self.log_budget, self.log_deviation = math.log(setting.mean_budget), 0.0
        self.sold, self.prices, self.rations = np.zeros((3, len(supply)))
        self._post()

    def price(self) -> Floats:
        return self.prices

    def ration(self) -> Floats:
        """The most that the next buyer may take of each good."""
        return self.rations

    def learn(self, bundle: Floats, budget: float = 0.0) -> None:
        """See the `bundle` bought. The `budget` matters only if the buyer could not spend it."""
        bought = as_bundle(received(self, bundle, "goods"), len(self.sold))
        if not 0 <= budget < math.inf:
            raise InputError("budget must be finite and non-negative")
        _record_sale(self.sold, bought, self.rations)
        spent = dot(self.prices, bought)
        if spent > 0:
            budget, memory = max(float(budget), spent), 4 * len(bought) + 1
            _follow(self.spending, budget / spent, self.prices, bought, self.served + memory)
            _follow(self.shares, 1 / spent, self.prices, bought, self.served + memory)
            _follow(self.recent_shares, 1 / spent, self.prices, bought, memory)
            surprise = math.log(budget) - self.log_budget
            self.log_budget += surprise / memory
            self.log_deviation += (abs(surprise) - self.log_deviation) / memory
        self.served += 1
        self._post()

    def _post(self) -> None:
        _write_offer(
            self.prices,
            self.rations,
            self.spending,
            self.shares,
            self.recent_shares,
            math.exp(self.log_budget - self.log_deviation),
            self.capacities,
            self.sold,
            self.horizon,
            max(self.horizon - self.served, 1),
        )


@inlined
def _record_sale(sold: Floats, bought: Floats, rations: Floats) -> None:
    for good in range(len(sold)):
        if bought[good] > rations[good]:
            raise InputError("bundle must not exceed the ration of any good")
    add_scaled(sold, 1.0, bought)


@inlined
def _follow(means: Floats, factor: float, prices: Floats, bought: Floats, memory: int) -> None:
    """means += (factor p x - means) / memory"""
    for good in range(len(means)):
        means[good] += (factor * prices[good] * bought[good] - means[good]) / memory


@inlined
def _write_offer(
    prices: Floats,
    rations: Floats,
    spending: Floats,
    shares: Floats,
    recent_shares: Floats,
    recent_budget: float,
    capacities: Floats,
    sold: Floats,
    horizon: int,
    left: int,
) -> None:
    budget, kept_for_each = 0.0, 1 / (horizon * math.sqrt(horizon))
    for good in range(len(prices)):
        budget += spending[good]
    for good in range(len(prices)):
        stock, least = capacities[good] - sold[good], kept_for_each * capacities[good]
        surge = max(0.75 * recent_shares[good] * recent_shares[good] - shares[good], 0.0)
        expected = (spending[good] / budget + surge) * max(budget, recent_budget)
        prices[good] = expected * left / max(stock, least)
        rations[good] = max(stock - least * (left - 1), 0.0) / math.sqrt(math.sqrt(left))
