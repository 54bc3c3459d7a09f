"""Markets: who arrives, and the best that could be done with hindsight."""

from typing import NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count
from regretlab.core.errors import InputError, unknown_name
from regretlab.core.trials import Drawn
from regretlab.fisher.offline import optimum
from regretlab.fisher.protocol import Setting, Types, as_types, per_good

MOST_BUYERS = 100_000_000

TYPES = {
    "two-type": Types([[1, 0], [0, 1]], [1, 1], [0.5, 0.5]),
    "tied": Types([[4, 1], [1, 1], [1, 4]], [1, 1, 1], [0.25, 0.5, 0.25]),
    "tied-budgets": Types([[4, 1], [1, 1], [1, 4]], [1, 4, 1], [0.25, 0.5, 0.25]),
    "split": Types([[8, 1, 1], [8, 8, 1], [1, 8, 1], [1, 1, 8]], [1, 2, 1, 3], [0.25] * 4),
}
"""The talk's example, and three of ours in which a type is indifferent at the expected prices."""


class Arrivals(NamedTuple):
    """Buyer t has the utilities and the budget in row `rows[t]`."""

    utilities: Floats
    budgets: Floats
    rows: Integers
    follow_advice: bool = False
    """Whether the rows are the setting's types, and buyers take what a seller recommends."""


class Market(Protocol):
    """An instance of this family. What it draws includes the hindsight `optimum` and `prices`."""

    setting: Setting

    def draw(self, rng: Generator) -> Drawn: ...

    def arrivals(self, drawn: Drawn) -> Arrivals: ...


class _SeededMarket:
    """A market whose arrivals are kept as the seed of their stream."""

    setting: Setting

    def draw(self, rng: Generator) -> Drawn:
        drawn = {"stream": np.array(rng.integers(2**63))}
        welfare, prices = hindsight(self.arrivals(drawn), np.asarray(self.setting.capacities))
        return drawn | {"optimum": np.array(welfare), "prices": prices}

    def arrivals(self, drawn: Drawn) -> Arrivals:
        return self._sample(np.random.default_rng(int(drawn["stream"])))

    def _sample(self, rng: Generator) -> Arrivals:
        raise NotImplementedError


class FiniteTypes(_SeededMarket):
    """Independent buyers from a known table of types, or from one of those in `TYPES`.

    `supply` is the capacity per buyer, one number or one for each good. With `follow_advice` off,
    an indifferent buyer takes the first of its best goods, whatever the seller recommends.
    """

    def __init__(
        self,
        horizon: int,
        types: Types | dict[str, ArrayLike] | str,
        supply: ArrayLike = 1.0,
        follow_advice: bool = True,
    ) -> None:
        if isinstance(types, str) and types not in TYPES:
            raise InputError(unknown_name("table of types", types, TYPES))
        table = TYPES[types] if isinstance(types, str) else types
        checked = as_types(Types(**table) if isinstance(table, dict) else table)
        self.utilities, self.budgets, self.probabilities = checked
        self.follow_advice = bool(follow_advice)
        horizon = as_count("horizon", horizon, most=MOST_BUYERS)
        capacities = horizon * per_good("supply", supply, self.utilities.shape[1])
        mean_budget = float((self.probabilities * self.budgets).sum())
        self.setting = Setting(horizon, capacities, mean_budget, Types(*checked))

    def _sample(self, rng: Generator) -> Arrivals:
        # Regret arises near the end, so a shorter horizon gets the last buyers of a longer one.
        uniforms = rng.random(self.setting.horizon)[::-1]
        rows = np.searchsorted(self.probabilities.cumsum()[:-1], uniforms, side="right")
        return Arrivals(self.utilities, self.budgets, rows, self.follow_advice)


class Uniform(_SeededMarket):
    """Utilities uniform on [5, 10], and budgets 2, 5 or 10. Each good has p* = 17 / (3 m d)."""

    def __init__(self, horizon: int, goods: int = 5, supply: ArrayLike = 10.0) -> None:
        horizon = as_count("horizon", horizon, most=MOST_BUYERS)
        self.goods = as_count("goods", goods, most=MOST_BUYERS // horizon)
        self.setting = Setting(horizon, horizon * per_good("supply", supply, self.goods), 17 / 3)

    def _sample(self, rng: Generator) -> Arrivals:
        uniforms = rng.random((self.setting.horizon, 1 + self.goods))
        budgets = np.array([2.0, 5.0, 10.0])[(3 * uniforms[:, 0]).astype(np.int64)]
        return Arrivals(5 + 5 * uniforms[:, 1:], budgets, np.arange(len(budgets)))


def hindsight(arrivals: Arrivals, capacities: Floats) -> tuple[float, Floats]:
    """The optimal welfare and its prices. Buyers of one row are solved as one, and share alike."""
    counts = np.bincount(arrivals.rows, minlength=len(arrivals.budgets))
    came = np.flatnonzero(counts)
    pooled = counts[came] * arrivals.budgets[came]
    found = optimum(arrivals.utilities[came], pooled, capacities)
    return found.welfare - float((pooled * np.log(counts[came])).sum()), found.prices
