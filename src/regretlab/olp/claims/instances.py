"""Hard markets, and a fixed list of orders."""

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
    """2B orders for B = `stock` units, worth 3, 2 or 1. A share `middle` is worth 2.

    At the default share of 1 / sqrt(B), no policy can tell in time whether to take those.
    """

    def __init__(self, stock: int, middle: float | None = None) -> None:
        self.stock = as_count("stock", stock)
        super().__init__(2 * self.stock, 0.5, 1)
        middle = self.stock**-0.5 if middle is None else middle
        middle = as_number("middle", middle, "non-negative", most=1)
        self.probabilities = np.array([(1 - middle) / 2, middle, (1 - middle) / 2])
        """Of the rewards 1, 2 and 3."""

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        rewards = rng.choice([1.0, 2.0, 3.0], self.setting.horizon, p=self.probabilities)
        return rewards, np.ones_like(rewards)
