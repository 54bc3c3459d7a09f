"""What all sellers share: the stock, the prices, and the steps of one order."""

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count, as_floats
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.jit.actions import received
from regretlab.jit.compiling import inlined
from regretlab.jit.vectors import add_scaled, dot
from regretlab.olp.protocol import Setting, fits, require_finite
from regretlab.olp.solver.program import REFUSE


class Seller:
    """It checks each order and keeps the stock. A subclass decides and learns."""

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


@inlined
def best_option(
    rewards: Floats, usage: Floats, prices: Floats, stock: Floats, must_fit: bool
) -> int:
    """The option with the largest positive r - a.p, or `REFUSE`."""
    best, highest = REFUSE, 0.0
    for option in range(len(rewards)):
        cost = dot(prices, usage[option])
        if rewards[option] - cost > highest and (not must_fit or fits(usage, option, stock)):
            best, highest = option, rewards[option] - cost
    return best


@inlined
def take(stock: Floats, usage: Floats, option: int) -> None:
    add_scaled(stock, -1.0, usage[option])
