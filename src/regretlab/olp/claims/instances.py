"""Hard markets, an auction, and a fixed list of orders."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.olp.instances import (
    Packing,
    Recorded,
    SeededMarket,
)
from regretlab.olp.solver.program import MOST_RESOURCES


class Bundles(SeededMarket):
    """Bids for bundles, as in the talk's auction. A bundle has each good by a fair coin.

    Good i is worth i / m, and a bid is its bundle's worth times the square of a uniform number.
    The stock per order rises from 1/8 for the first good to 1/4 for the last.
    """

    def __init__(self, horizon: int, resources: int = 4) -> None:
        resources = as_count("resources", resources, most=MOST_RESOURCES)
        super().__init__(horizon, np.linspace(1 / 8, 1 / 4, resources), resources)

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        uniforms = rng.random((self.setting.horizon, 1 + self.resources))
        usage = uniforms[:, 1:].round()
        worths = (usage * np.arange(1, self.resources + 1)).mean(axis=1)
        return worths * uniforms[:, 0] ** 2, usage


class Hypercube(SeededMarket):
    """Our reconstruction of Agrawal, Wang and Ye's hard case, with 2^`bits` resources.

    For each bit, orders worth 4 use the resources whose index has it set. Orders worth 3, 2 and 1
    use the others, and how many are worth 3 is a binomial count that shows only at the end.
    """

    def __init__(self, bits: int, stock: int) -> None:
        self.bits = as_count("bits", bits, most=int(math.log2(MOST_RESOURCES)))
        self.each = as_count("stock", stock, least=self.bits) // self.bits
        self.middle = math.ceil(math.sqrt(self.each / 4))
        super().__init__(self.bits * (3 * self.each + self.middle), 0.0, 2**self.bits)
        self.setting = self.setting._replace(stock=np.full(self.resources, float(stock)))

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        rewards, usage = [], []
        for bit in range(self.bits):
            is_set = np.arange(self.resources) >> bit & 1
            high = rng.binomial(2 * self.each, 0.5)
            counts = [self.each, high, self.middle, 2 * self.each - high]
            rewards.append(np.repeat([4.0, 3.0, 2.0, 1.0], counts))
            usage.append(np.repeat([is_set, *[1.0 - is_set] * 3], counts, axis=0))
        shuffled = rng.permutation(self.setting.horizon)
        jitter = 1e-6 * rng.random(len(shuffled))
        return np.concatenate(rewards)[shuffled] + jitter, np.concatenate(usage)[shuffled]


class PackingList(Recorded):
    """One fixed list of `Packing` orders, shuffled by each seed.

    With `worst_first` they come by rising reward per cost, at the list's optimal prices.
    """

    def __init__(self, horizon: int, worst_first: bool = False, resources: int = 4) -> None:
        market = Packing(horizon, resources)
        rewards, usage, _ = market.arrivals({"stream": np.array(0)})
        super().__init__(rewards, usage, market.setting.stock, shuffle=not worst_first)
        if worst_first:
            costs = (usage[:, 0] * self.solution.prices).sum(axis=1)
            rows = np.argsort(-costs / rewards[:, 0], kind="stable")
            self.in_order = self.in_order._replace(rows=rows)


class ThreeValue(SeededMarket):
    """`demand` orders for each of B = `stock` units, worth 3, 2 or 1. A share `middle` is worth 2.

    On average the stock suffices for the best orders and half of the middle ones. By default there
    are 2 sqrt(B) of those, and no policy can tell in time whether to take them.
    """

    def __init__(self, stock: int, middle: float | None = None, demand: int = 2) -> None:
        self.stock, demand = as_count("stock", stock), as_count("demand", demand, least=2)
        super().__init__(demand * self.stock, 0.0, 1)
        self.setting = self.setting._replace(stock=np.array([float(self.stock)]))
        middle = 2 / demand * self.stock**-0.5 if middle is None else middle
        middle = as_number("middle", middle, "non-negative", most=2 / demand)
        high = 1 / demand - middle / 2
        self.probabilities = np.array([1 - 1 / demand - middle / 2, middle, high])
        """Of the rewards 1, 2 and 3."""

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        rewards = rng.choice([1.0, 2.0, 3.0], self.setting.horizon, p=self.probabilities)
        return rewards, np.ones_like(rewards)
