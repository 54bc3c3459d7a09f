"""Learning a multiplier online. The talk leaves this open; both rules are from other work."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import as_count, as_floats, as_number
from regretlab.core.errors import InputError
from regretlab.games.pacing.protocol import PacingSetting
from regretlab.jit.compiling import compiled


class _Pacer:
    """Bids multiplier * value and, if `guarded`, no more than the money that is left."""

    def __init__(self, setting: PacingSetting, guarded: bool) -> None:
        self.left = as_number("budget", setting.budget, "positive")
        self.allowance = self.left / as_count("horizon", setting.horizon)
        if not setting.highest_value >= 0:
            raise InputError(f"highest_value must be non-negative, not {setting.highest_value}")
        # With a smaller multiplier, even winning everything would leave money unspent.
        self.least_multiplier = self.allowance / (setting.highest_value + self.allowance)
        self.guarded = bool(guarded)
        self.multiplier = 1.0

    def bid(self, value: float) -> float:
        if not 0 <= value < math.inf:
            raise InputError("value must be finite and non-negative")
        bid = self.multiplier * value
        return min(bid, max(self.left, 0.0)) if self.guarded else bid

    def pay(self, value: float, payment: float) -> None:
        if not (0 <= value < math.inf and 0 <= payment < math.inf):
            raise InputError("value and payment must be finite and non-negative")
        self.left -= payment


@compiled
class Pace(_Pacer):
    """PACE, a pacing rule for first-price auctions (Gao, Kroer and Peysakhovich).

        alpha = rho t / (value won in t rounds),   kept from rho / (highest value + rho) to 1

    Here alpha is the multiplier, and rho is the budget per round. With independent items, the
    multipliers tend to the pacing equilibrium.

    Its budgets hold only on average and in the limit, so we add a guard: if `guarded`, no bid
    exceeds the money that is left. `by_spend` divides by the money spent in place of the value won.
    That is a natural mistake, which misses the equilibrium.
    """

    def __init__(
        self, setting: PacingSetting, rng: Generator, guarded: bool = True, by_spend: bool = False
    ) -> None:
        super().__init__(setting, guarded)
        self.by_spend = bool(by_spend)
        self.rounds = 0
        self.received = 0.0

    def learn(self, value: float, won: bool, payment: float) -> None:
        self.pay(value, payment)
        self.rounds += 1
        if won:
            self.received += payment if self.by_spend else value
        if self.received > 0:
            affordable = self.allowance * self.rounds / self.received
            self.multiplier = min(max(affordable, self.least_multiplier), 1.0)


@compiled
class AdaptivePacing(_Pacer):
    """Balseiro and Gur's pacing rule for second-price auctions.

        alpha = 1 / (1 + mu),   mu <- mu + step (payment - rho), kept from 0 to highest value / rho

    Here alpha is the multiplier, and rho is the budget per round. The default `step`, 1 / (rho
    sqrt(T)), suits any unit of money. `multipliers` gives the first alpha, for all bidders or for
    each.

    It never overspends. If all use it, liquid welfare is at least half the optimum less a vanishing
    term (Gaitonde and others), whether or not the multipliers converge.
    """

    def __init__(
        self,
        setting: PacingSetting,
        rng: Generator,
        step: float | None = None,
        multipliers: ArrayLike = 1.0,
    ) -> None:
        super().__init__(setting, guarded=True)
        if step is None:
            step = 1 / (self.allowance * math.sqrt(setting.horizon))
        self.step = as_number("step", step, "non-negative")
        first = as_floats("multipliers", np.atleast_1d(multipliers), (None,), "positive")
        if first.max() > 1 or 1 < len(first) <= setting.bidder:
            raise InputError("multipliers must be at most 1, and be one number or one per bidder")
        self.multiplier = float(first[setting.bidder if len(first) > 1 else 0])
        self.shading = 1 / self.multiplier - 1
        self.most_shading = max(setting.highest_value / self.allowance, self.shading)

    def learn(self, value: float, won: bool, payment: float) -> None:
        self.pay(value, payment)
        shading = self.shading + self.step * (payment - self.allowance)
        self.shading = min(max(shading, 0.0), self.most_shading)
        self.multiplier = 1 / (1 + self.shading)
