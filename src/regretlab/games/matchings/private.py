"""A jointly private allocation, coupled over time so that it seldom changes."""

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats, as_number, require
from regretlab.core.compiling import compiled
from regretlab.core.vectors import sample_index

_MOST_GOODS = 3
_MOST_PRICES = 2_000_000


class PrivateAllocation:
    """Private prices for up to three goods with `supply` copies each, and values in [0, 1].

    The dual F(q) = sum_i max(0, max_j v_ij - q_j) + supply sum_j q_j is at least the optimum, and
    one player changes it by at most 1. Prices on the grid 0, 1/`levels`, ..., 1 are drawn in
    proportion to exp(-epsilon F / 2), which is epsilon-private. Each player then demands its best
    good, so the demands are jointly private. An over-demanded good serves its first demanders,
    which is not private, but lets a replacement move at most two others at fixed prices.

    This stands in for the talk's private algorithm, whose law cannot be tabulated for a coupling.
    """

    def __init__(
        self, values: ArrayLike, supply: int, epsilon: float, rng: Generator, levels: int = 100
    ) -> None:
        self.values = _as_values(values, (None, None))
        goods = as_count("the number of goods", self.values.shape[1], most=_MOST_GOODS)
        self.supply = as_count("supply", supply)
        self.epsilon = as_number("epsilon", epsilon, "non-negative")
        levels = as_count("levels", levels)
        as_count("the number of price vectors", (levels + 1) ** goods, most=_MOST_PRICES)
        self.rng = rng
        self.grid = np.indices((levels + 1,) * goods).reshape(goods, -1) / levels
        """Goods x price vectors."""
        self.duals = self.supply * self.grid.sum(axis=0)
        _add_surpluses(self.duals, 1.0, self.values, self.grid)
        self.distribution = self._law()
        self.chosen = sample_index(self.distribution, rng.random())

    @property
    def prices(self) -> Floats:
        return self.grid[:, self.chosen].copy()

    @property
    def items(self) -> Integers:
        """Each player's good, or -1."""
        return self.allocate(self.chosen)[0]

    def allocate(self, chosen: int) -> tuple[Integers, float]:
        """The goods handed out at one price vector of the grid, and their total value."""
        items = np.full(len(self.values), -1)
        stock = np.full(len(self.grid), self.supply)
        return items, _serve(items, stock, self.values, self.grid[:, chosen].copy())

    def replace(self, slot: int, values: ArrayLike) -> float:
        """Give `slot` to a player with these values. Return the chance that prices had to change.

        The coupling keeps the prices with probability min(1, new law / old law), and otherwise
        draws from the excess of the new law. They then have the new law exactly, and changed with
        the total variation distance, at most tanh(epsilon / 2). The values must not depend on them.
        """
        slot = as_count("slot", slot, 0, len(self.values) - 1)
        row = _as_values(values, self.values.shape[1:])
        _add_surpluses(self.duals, -1.0, self.values[slot : slot + 1], self.grid)
        self.values[slot] = row
        _add_surpluses(self.duals, 1.0, self.values[slot : slot + 1], self.grid)
        before, self.distribution = self.distribution, self._law()
        excess = np.maximum(self.distribution - before, 0)
        distance = float(excess.sum())
        if self.rng.random() * before[self.chosen] > self.distribution[self.chosen] and distance:
            self.chosen = sample_index(excess, distance * self.rng.random())
        return distance

    def _law(self) -> Floats:
        # The floor avoids subnormal numbers, which are slow.
        exponents = np.maximum(self.epsilon / 2 * (self.duals.min() - self.duals), -600)
        weights: Floats = np.exp(exponents)
        return weights / float(weights.sum())


def _as_values(values: ArrayLike, shape: tuple[int | None, ...]) -> Floats:
    table = as_floats("values", values, shape, "non-negative")
    require("values", table, table <= 1, "at most 1")
    return table


@compiled
def _add_surpluses(duals: Floats, sign: float, values: Floats, grid: Floats) -> None:
    # With fewer than three goods the last is repeated, so that one loop vectorises for all.
    second, third = min(1, len(grid) - 1), len(grid) - 1
    for player in range(len(values)):
        one, two, three = values[player, 0], values[player, second], values[player, third]
        for index in range(len(duals)):
            surplus = max(one - grid[0, index], two - grid[second, index])
            duals[index] += sign * max(max(surplus, three - grid[third, index]), 0.0)


@compiled
def _serve(items: Integers, stock: Integers, values: Floats, prices: Floats) -> float:
    welfare = 0.0
    for player in range(len(values)):
        wanted, best = -1, 0.0
        for good in range(len(prices)):
            if values[player, good] - prices[good] > best:
                wanted, best = good, values[player, good] - prices[good]
        if wanted >= 0 and stock[wanted] > 0:
            stock[wanted] -= 1
            items[player] = wanted
            welfare += values[player, wanted]
    return welfare
