"""Sellers that solve no linear program."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_each, as_number
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.olp.protocol import Setting, fits
from regretlab.olp.seller import Seller, best_option
from regretlab.olp.solver.program import REFUSE

# Prices must climb from zero, which favours long steps. This was a good compromise across markets.
_STEP_FACTOR = 4


@compiled
class StaticPrices(Seller):
    """The same prices for every order. At the default of zero, it takes whatever fits.

        take the option with the largest r - a.p, if that is positive and the option fits

    Here r is an option's reward and a its usage. `prices`, p, is one number or one for each
    resource.

    With d the stock per order, the best prices minimise d.p + E(r - a.p)^+. At those, regret is
    O(sqrt(n)) if rewards have a density (Li and Ye). If a share of the orders ties at those prices,
    it refuses them and loses order n.
    """

    def __init__(self, setting: Setting, rng: Generator, prices: ArrayLike = 0.0) -> None:
        super().__init__(setting)
        self.prices = as_each("prices", prices, len(self.stock), "non-negative")


@compiled
class Subgradient(Seller):
    """One projected subgradient step on the prices after each order (Li, Sun and Ye).

        x_t = 1 if r_t > a_t.p, else 0
        p  <- max(0, p + `step` (a_t x_t - d) / sqrt(n))

    Order t of n has reward r_t and usage a_t, and d is the stock per order. With m resources,
    regret and violation are O(m sqrt(n)). The step uses x_t whether or not the order fits the
    stock, but only with `may_oversell` is such an order taken. A given `step` assumes data of order
    1. By default each resource has its own, taken from the orders so far, so that no decision
    depends on units:

        step_i = 4 mean(r^+) mean|a_i| / (mean(a_i^2)^(3/2) sqrt(m))
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        step: float | None = None,
        may_oversell: bool = False,
    ) -> None:
        super().__init__(setting)
        self.may_oversell = bool(may_oversell)
        self.scales_itself = step is None
        given = 0.0 if step is None else as_number("step", step, "non-negative")
        self.steps = np.full_like(self.stock, given / math.sqrt(self.horizon))
        self.pace = _STEP_FACTOR / math.sqrt(self.horizon * len(self.stock))
        self.total_reward = 0.0
        self.total_usage, self.total_squares = np.zeros((2, len(self.stock)))

    def _decide(self, rewards: Floats, usage: Floats) -> int:
        if self.scales_itself:
            self._scale_steps(rewards, usage)
        return _subgradient_step(
            self.prices, self.steps, self.supply, self.stock, rewards, usage, self.may_oversell
        )

    def _scale_steps(self, rewards: Floats, usage: Floats) -> None:
        self.total_reward += _tally(self.total_usage, self.total_squares, rewards, usage)
        scale = self.pace * self.total_reward / math.sqrt(self.arrived)
        _write_steps(self.steps, scale, self.total_usage, self.total_squares)


@inlined
def _subgradient_step(
    prices: Floats, steps: Floats, supply: Floats, stock: Floats, rewards: Floats, usage: Floats,
    may_oversell: bool,
) -> int:  # fmt: skip
    """Decide and move the prices. As two calls, they take a third longer from Python."""
    # x = 1 if r > a.p. What does not fit gives way to the best option that does.
    wanted = best_option(rewards, usage, prices, stock, False)
    if wanted == REFUSE:
        _follow_demand(prices, steps, 0.0, supply)
        return REFUSE
    is_allowed = may_oversell or fits(usage, wanted, stock)
    option = wanted if is_allowed else best_option(rewards, usage, prices, stock, True)
    _follow_demand(prices, steps, usage[wanted], supply)
    return option


@entrywise
def _follow_demand(prices: Floats, steps: Floats, demand: Floats | float, supply: Floats) -> None:
    prices[:] = np.maximum(prices + steps * (demand - supply), 0)


@inlined
def _tally(total_usage: Floats, total_squares: Floats, rewards: Floats, usage: Floats) -> float:
    """Add the order's largest use of each resource to the totals, and return its best reward."""
    for resource in range(len(total_usage)):
        largest = 0.0
        for option in range(len(rewards)):
            largest = max(largest, abs(usage[option, resource]))
        total_usage[resource] += largest
        total_squares[resource] += largest * largest
    highest = 0.0
    for option in range(len(rewards)):
        highest = max(highest, rewards[option])
    return highest


@inlined
def _write_steps(steps: Floats, scale: float, total_usage: Floats, total_squares: Floats) -> None:
    for resource in range(len(steps)):
        squares = total_squares[resource]
        if squares != 0:
            steps[resource] = scale * total_usage[resource] / (squares * math.sqrt(squares))
