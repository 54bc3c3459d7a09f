"""Sellers that solve no linear program, and what all sellers share."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_each, as_floats, as_number
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.jit.actions import received
from regretlab.jit.compiling import compiled, inlined
from regretlab.olp.protocol import Setting, fits, require_finite
from regretlab.olp.solver.program import REFUSE

# Prices must climb from zero, which favours long steps. This was a good compromise across markets.
_STEP_FACTOR = 4


class Seller:
    """The stock, the prices, and the steps of one order. A subclass decides and learns."""

    takes_extra_orders = False

    @labelled(setting=("", "resources", ""))
    def __init__(self, setting: Setting) -> None:
        self.horizon = as_count("horizon", setting.horizon)
        self.options = as_count("options", setting.options)
        self.stock = as_floats("stock", setting.stock, (None,), "non-negative")
        self.supply = self.stock / self.horizon
        self.prices = np.zeros_like(self.stock)
        self.arrived = 0

    def accept(self, reward: float, usage: ArrayLike) -> bool:
        """Whether to take an order that has only one option."""
        uses = np.asarray(received(self, usage, "resources"), np.float64)
        return self.choose((reward,), uses[None]) != REFUSE

    def choose(self, rewards: ArrayLike, usage: ArrayLike) -> int:
        """Return the index of the option taken, or `REFUSE`, and take its usage out of `stock`."""
        offered = np.asarray(rewards, np.float64)
        uses = np.asarray(received(self, usage, "resources"), np.float64)
        if offered.shape != (self.options,):
            raise InputError("the order must have one reward for each of the setting's options")
        if uses.shape != (self.options, len(self.stock)):
            raise InputError("the order's usage must have one entry for each option and resource")
        require_finite(offered, uses)
        if self.arrived == self.horizon and not self.takes_extra_orders:
            raise InputError("more orders have arrived than the setting's horizon; use a Planner")
        self.arrived += 1
        option = self._decide(offered, uses)
        if option != REFUSE:
            take(self.stock, uses, option)
        self._learn()
        return option

    def _decide(self, rewards: Floats, usage: Floats) -> int:
        return best_option(rewards, usage, self.prices, self.stock, True)

    def _learn(self) -> None:
        pass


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
    option = wanted = best_option(rewards, usage, prices, stock, False)
    if wanted != REFUSE and not may_oversell and not fits(usage, wanted, stock):
        option = best_option(rewards, usage, prices, stock, True)
    # p <- max(0, p + step (a x - d))
    for resource in range(len(prices)):
        asked = 0.0 if wanted == REFUSE else usage[wanted, resource]
        prices[resource] = max(prices[resource] + steps[resource] * (asked - supply[resource]), 0.0)
    return option


@inlined
def best_option(
    rewards: Floats, usage: Floats, prices: Floats, stock: Floats, must_fit: bool
) -> int:
    """The option with the largest positive r - a.p, or `REFUSE`."""
    best, highest = REFUSE, 0.0
    for option in range(len(rewards)):
        cost = 0.0
        for resource in range(len(prices)):
            cost += usage[option, resource] * prices[resource]
        if rewards[option] - cost > highest and (not must_fit or fits(usage, option, stock)):
            best, highest = option, rewards[option] - cost
    return best


@inlined
def take(stock: Floats, usage: Floats, option: int) -> None:
    for resource in range(len(stock)):
        stock[resource] -= usage[option, resource]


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
