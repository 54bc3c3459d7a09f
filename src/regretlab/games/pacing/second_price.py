"""Second-price pacing equilibria, by the mixed-integer program of Conitzer and others."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.programs import minimise

_ATTEMPTS = 20


def second_price_candidates(
    values: Floats, budgets: Floats, maximize: bool
) -> Iterator[tuple[Floats, Floats]]:
    """Multipliers and spending, best revenue first, for goods that somebody values.

    The integer program is not accurate enough at ties, so it just picks who wins, who sets the
    price and who runs out. A linear program then finds the numbers. If the caller rejects them,
    that pattern is ruled out and the next is tried.
    """
    program = _Program(values, budgets)
    costs = np.zeros(program.size)
    costs[program.prices] = (-1 if maximize else 1) * program.units / program.units.max()
    is_whole = np.arange(program.size) >= program.exhausted[0]
    for _ in range(_ATTEMPTS):
        matrix, ceilings = np.vstack(program.rows), np.concatenate(program.ceilings)
        rough = minimise(costs, matrix, ceilings, bounds=(0, 1), is_whole=is_whole)
        if rough is None:
            return
        pattern = np.round(rough.x) * is_whole
        bounds = pattern, np.where(is_whole, pattern, 1)
        found = np.clip((minimise(costs, matrix, ceilings, bounds=bounds) or rough).x, 0, 1)
        yield found[program.multipliers], found[program.spends] * program.most
        program.rows.append(((2 * pattern - 1) * is_whole)[None])
        program.ceilings.append(np.array([pattern.sum() - 1]))


class _Program:
    """The constraints. Each variable is an array of column numbers, and is scaled to [0, 1]."""

    def __init__(self, values: Floats, budgets: Floats) -> None:
        self.size = 0
        self.rows: list[Floats] = []
        self.ceilings: list[Floats] = []
        bidders, goods = values.shape
        self.units = values.max(axis=0)
        self.most = np.minimum(budgets[:, None], self.units)
        self.multipliers, self.prices, highest = map(self.variable, (bidders, goods, goods))
        self.spends = self.variable(bidders, goods)
        self.exhausted = self.variable(bidders)
        is_top, wins, sets_price = (self.variable(bidders, goods) for _ in range(3))

        of_budget, of_price = self.most / budgets[:, None], self.most / self.units
        for bidder, (spends, weights) in enumerate(zip(self.spends, of_budget, strict=True)):
            self.at_most(1, *zip(weights, spends, strict=True))
            self.at_most(0, (1, self.exhausted[bidder]), *zip(-weights, spends, strict=True))
        self.at_most(-1, (-1, self.multipliers), (-1, self.exhausted))
        for sign in (1, -1):
            self.at_most(0, (-sign, self.prices), *zip(sign * of_price, self.spends, strict=True))
            self.at_most(sign, *((sign, row) for row in wins))
            self.at_most(sign, *((sign, row) for row in sets_price))

        bid = values / self.units, self.multipliers[:, None]
        minus_bid = -bid[0], bid[1]
        self.at_most(0, (1, self.spends), (-1, is_top))
        self.at_most(0, bid, (-1, highest))
        self.at_most(1, (1, highest), minus_bid, (1, is_top))
        self.at_most(0, bid, (-1, self.prices), (-1, wins))
        self.at_most(1, (1, self.prices), minus_bid, (1, sets_price))
        self.at_most(0, (1, wins), (-1, is_top))
        self.at_most(1, (1, wins), (1, sets_price))

    def variable(self, *shape: int) -> Any:
        columns = self.size + np.arange(np.prod(shape)).reshape(shape)
        self.size += columns.size
        return columns

    def at_most(self, ceiling: float, *terms: tuple[Any, Any]) -> None:
        """Require sum of weight * variable <= ceiling, for each entry after broadcasting."""
        shape = np.broadcast_shapes(*(np.shape(part) for term in terms for part in term))
        rows = np.zeros((int(np.prod(shape)), self.size))
        for term in terms:
            weights, columns = (np.broadcast_to(part, shape).ravel() for part in term)
            rows[np.arange(len(rows)), columns] += weights
        self.rows.append(rows)
        self.ceilings.append(np.full(len(rows), float(ceiling)))
