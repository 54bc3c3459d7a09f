"""A jointly private allocation, coupled over time so that it seldom changes."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats, as_number, require
from regretlab.core.errors import InputError
from regretlab.core.labels import in_order, labelled
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import sample_index

_MOST_GOODS = 3
_MOST_PRICES = 2_000_000


class PrivateAllocation:
    """An (`epsilon`, `delta`)-jointly private allocation of up to three goods.

    `values` is players x goods, with entries in [0, 1]. Each good has `supply` copies. Two things
    are drawn:

    - Prices q on the grid 0, 1/`levels`, ..., 1, in proportion to exp(-epsilon F(q) / 4). The dual
      F(q) = sum_i max(0, max_j v_ij - q_j) + supply sum_j q_j is at least the optimum. One player
      changes it by at most 1, so the prices are epsilon/2-private.
    - For each good a cutoff k, in proportion to exp(-a |c(k) - (supply - margin)|), where c(k) of
      the first k players demand it. One player changes c by at most 1, and for at most two goods.
      With a = epsilon / 8, or epsilon / 4 for one good, the cutoffs are epsilon/2-private.

    A player gets its best good at these prices if it stands before that good's cutoff. That depends
    only on what was drawn and its own values, so all that the others get is epsilon-private in one
    player's values. The exception is a cutoff that lets in more than the supply, when the last are
    turned away. The margin makes the chance of that at most delta / (1 + exp(epsilon)).

    The first `supply` players can always be served, so no cutoff is lower. If the margin would take
    the whole supply, or there is enough for all, that is the cutoff, and prices get all of epsilon.

    The guarantee is for the allocation at one time, not for its history. This stands in for the
    talk's private algorithm, whose law cannot be tabulated for a coupling.
    """

    @labelled(values="players items")
    def __init__(
        self,
        values: ArrayLike,
        supply: int,
        epsilon: float,
        rng: Generator,
        levels: int = 100,
        delta: float = 1e-6,
    ) -> None:
        self.values = _as_values(values, (None, None))
        players, goods = self.values.shape
        as_count("the number of goods", goods, most=_MOST_GOODS)
        self.supply = as_count("supply", supply)
        self.epsilon = as_number("epsilon", epsilon, "non-negative")
        self.delta = as_number("delta", delta, "positive", below=1)
        self._steepness = self.epsilon / (4 * min(goods, 2))
        odds = np.logaddexp(0, self.epsilon) + math.log(goods * players) - math.log(self.delta)
        self.margin = float(np.ceil(odds / self._steepness)) if self._steepness else math.inf
        """The copies of each good that the cutoffs aim to hold back."""
        self._draws_cutoffs = self.margin < self.supply < players
        levels = as_count("levels", levels)
        as_count("the number of price vectors", (levels + 1) ** goods, most=_MOST_PRICES)
        self.rng = rng
        self.grid = np.indices((levels + 1,) * goods).reshape(goods, -1) / levels
        """Goods x price vectors."""
        self.duals = self.supply * self.grid.sum(axis=0)
        _add_surpluses(self.duals, 1.0, self.values, self.grid)
        self.distribution = self._law()
        self.chosen = sample_index(self.distribution, rng.random())
        self._cutoff_laws = self._laws_of_cutoffs(self._demands(self.chosen))
        self._cutoffs = [sample_index(law, rng.random()) for law in self._cutoff_laws]

    @property
    def prices(self) -> Floats:
        return self.grid[:, self.chosen].copy()

    @property
    def items(self) -> Integers:
        """Each player's good, or -1."""
        return self._serve(self._demands(self.chosen), self._cutoffs)

    def allocate(self, chosen: int) -> tuple[Integers, float]:
        """The goods handed out at one price vector with fresh cutoffs, and their total value."""
        demands = self._demands(chosen)
        cutoffs = [sample_index(law, self.rng.random()) for law in self._laws_of_cutoffs(demands)]
        served = np.flatnonzero((items := self._serve(demands, cutoffs)) >= 0)
        return items, float(self.values[served, items[served]].sum())

    def replace(self, slot: int, values: ArrayLike) -> float:
        """Give `slot` to a player with these values. Return the chance that prices had to change.

        Prices and cutoffs then have their new law exactly. Each changed with the total variation
        distance of its laws, which for prices is at most tanh(epsilon / 2). The values must not
        depend on them.
        """
        slot = as_count("slot", slot, 0, len(self.values) - 1)
        values = in_order(self, values, "items")
        row = _as_values(values, self.values.shape[1:])
        _add_surpluses(self.duals, -1.0, self.values[slot : slot + 1], self.grid)
        self.values[slot] = row
        _add_surpluses(self.duals, 1.0, self.values[slot : slot + 1], self.grid)
        before, self.distribution = self.distribution, self._law()
        self.chosen = self._coupled(self.chosen, before, self.distribution)
        laws = self._laws_of_cutoffs(self._demands(self.chosen))
        self._cutoffs = list(map(self._coupled, self._cutoffs, self._cutoff_laws, laws))
        self._cutoff_laws = laws
        return float(np.maximum(self.distribution - before, 0).sum())

    def _coupled(self, held: int, before: Floats, after: Floats) -> int:
        """Keep `held` with probability min(1, after / before), or else draw from the excess."""
        if self.rng.random() * before[held] <= after[held]:
            return held
        excess = np.maximum(after - before, 0)
        return sample_index(excess, excess.sum() * self.rng.random()) if excess.any() else held

    def _law(self) -> Floats:
        return _favouring_least(self.duals, self.epsilon / (4 if self._draws_cutoffs else 2))

    def _laws_of_cutoffs(self, demands: Integers) -> list[Floats]:
        if not self._draws_cutoffs:
            return [np.ones(1)] * len(self.grid)
        counts = (np.append(0, np.cumsum(demands == good)) for good in range(len(self.grid)))
        target = self.supply - self.margin
        return [_favouring_least(np.abs(count - target), self._steepness) for count in counts]

    def _demands(self, chosen: int) -> Integers:
        return _best_goods(self.values, self.grid[:, chosen].copy())

    def _serve(self, demands: Integers, cutoffs: list[int]) -> Integers:
        items = np.full(len(demands), -1)
        for good, cutoff in enumerate(cutoffs):
            admitted = np.flatnonzero(demands[: max(cutoff, self.supply)] == good)
            items[admitted[: self.supply]] = good
        return items


def _favouring_least(scores: Floats, steepness: float) -> Floats:
    # The floor avoids subnormal numbers, which are slow.
    weights: Floats = np.exp(np.maximum(steepness * (scores.min() - scores), -600))
    return weights / float(weights.sum())


def _as_values(values: ArrayLike, shape: tuple[int | None, ...]) -> Floats:
    table = as_floats("values", values, shape, "non-negative")
    require("values", table, table <= 1, "at most 1")
    return table


@compiled
def _add_surpluses(duals: Floats, sign: float, values: Floats, grid: Floats) -> None:
    if values.shape[1] != len(grid) or len(duals) != grid.shape[1]:
        raise InputError("the values and the duals must match the grid of prices")
    # With fewer than three goods the last is repeated, so that one loop vectorises for all.
    second, third = min(1, len(grid) - 1), len(grid) - 1
    for player in range(len(values)):
        one, two, three = values[player, 0], values[player, second], values[player, third]
        for index in range(len(duals)):
            surplus = max(one - grid[0, index], two - grid[second, index])
            duals[index] += sign * max(max(surplus, three - grid[third, index]), 0.0)


@compiled
def _best_goods(values: Floats, prices: Floats) -> Integers:
    """Each player's best good, or -1 if none is worth more than its price."""
    if values.shape[1] != len(prices):
        raise InputError("the values must have a column for each good")
    demands = np.full(len(values), -1)
    for player in range(len(values)):
        best = 0.0
        for good in range(len(prices)):
            if values[player, good] - prices[good] > best:
                demands[player], best = good, values[player, good] - prices[good]
    return demands
