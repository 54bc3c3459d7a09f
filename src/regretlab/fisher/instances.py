"""Markets: who arrives, and the best that could be done with hindsight."""

import math
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import (
    Floats,
    Integers,
    as_count,
    as_each,
    as_floats,
    as_number,
    as_option,
)
from regretlab.core.errors import InputError, unknown_name
from regretlab.core.labels import labelled
from regretlab.core.trials import Drawn
from regretlab.fisher.offline import concave_optimum, optimum
from regretlab.fisher.protocol import TYPE_AXES, Setting, Types, as_buyers, as_types, require_shapes
from regretlab.jit.draws import split_uniforms, write_many_uniforms

MOST_BUYERS = 100_000_000
_FEW_TYPES = 12

TYPES = {
    "two-type": Types([[1, 0], [0, 1]], [1, 1], [0.5, 0.5]),
    "tied": Types([[4, 1], [1, 1], [1, 4]], [1, 1, 1], [0.25, 0.5, 0.25]),
    "tied-budgets": Types([[4, 1], [1, 1], [1, 4]], [1, 4, 1], [0.25, 0.5, 0.25]),
    "split": Types([[8, 1, 1], [8, 8, 1], [1, 8, 1], [1, 1, 8]], [1, 2, 1, 3], [0.25] * 4),
}
"""The built-in tables of types, by name.

"two-type" is the talk's example. In the other three, a type is indifferent between goods at the
expected equilibrium's prices.
"""


class Arrivals(NamedTuple):
    """Buyer t has the utilities and the budget in row `rows[t]`."""

    utilities: Floats
    budgets: Floats
    rows: Integers
    follow_advice: bool = False
    """Whether the rows are the setting's types, and buyers take what a seller recommends."""
    elasticity: float = math.inf
    """Of substitution between goods. It is infinite for linear utilities."""


class Market(Protocol):
    """An instance of this family. What it draws includes the hindsight `optimum` and `prices`."""

    setting: Setting

    def draw(self, rng: Generator) -> Drawn: ...

    def arrivals(self, drawn: Drawn) -> Arrivals: ...


class SeededMarket:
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


class FiniteTypes(SeededMarket):
    """Independent buyers from a known table of types.

    `supply` is the capacity per buyer, one number or one for each good. With `follow_advice` off,
    an indifferent buyer takes the first of its best goods, whatever the seller recommends.

    `types` is a `Types`, a dict of its fields, or the name of a table: "two-type", the talk's
    example, or "tied", "tied-budgets" or "split", in which a type is indifferent.
    """

    @labelled(types=TYPE_AXES, supply="goods")
    def __init__(
        self,
        horizon: int,
        types: Types | dict[str, ArrayLike] | str,
        supply: ArrayLike = 1.0,
        follow_advice: bool = True,
    ) -> None:
        checked = as_types(_look_up(types))
        self.utilities, self.budgets, self.probabilities = checked
        self.follow_advice = bool(follow_advice)
        horizon = as_count("horizon", horizon, most=MOST_BUYERS)
        capacities = horizon * as_each("supply", supply, self.utilities.shape[1], "positive")
        mean_budget = float((self.probabilities * self.budgets).sum())
        self.setting = Setting(horizon, capacities, mean_budget, Types(*checked))

    def _sample(self, rng: Generator) -> Arrivals:
        write_many_uniforms(uniforms := np.empty(self.setting.horizon), rng)
        bounds = self.probabilities.cumsum()[:-1]
        if len(bounds) < _FEW_TYPES:  # Counting has no branch to mispredict, as a search has.
            rows = (uniforms >= bounds[:, None]).sum(axis=0, dtype=np.uint8)
        else:
            rows = np.searchsorted(bounds, uniforms, side="right")
        # Regret arises near the end, so a shorter horizon gets the last buyers of a longer one.
        rows = rows[::-1].astype(np.int64)
        return Arrivals(self.utilities, self.budgets, rows, self.follow_advice)


def _look_up(types: Types | dict[str, Any] | str) -> Types:
    """A study gives a table by its name, or as a mapping."""
    if isinstance(types, str):
        return TYPES[as_option("table of types", types, TYPES)]
    if isinstance(types, dict):
        for key in types.keys() - Types._fields:
            raise InputError(f"in types: {unknown_name('key', key, Types._fields)}")
        return Types(*(types.get(key, []) for key in Types._fields))
    return types


class Uniform(SeededMarket):
    """Independent buyers with utilities uniform on [5, 10], and budgets of 2, 5 or 10.

    There are m = `goods` goods. `supply`, d, is the capacity per buyer: one number, or one for each
    good. If it is one number, the expected equilibrium prices each good at 17 / (3 m d).

    With a `drift`, each good is in fashion in turn: buyer t's utility for good j is multiplied by
    exp(drift cos(2 pi (t/n - j/m))). An `elasticity` of substitution from 0.1 to 10 makes utilities
    concave, with 1 for Cobb-Douglas.
    """

    def __init__(
        self,
        horizon: int,
        goods: int = 5,
        supply: ArrayLike = 10.0,
        drift: float = 0.0,
        elasticity: float = math.inf,
    ) -> None:
        horizon = as_count("horizon", horizon, most=MOST_BUYERS)
        self.goods = as_count("goods", goods, most=MOST_BUYERS // horizon)
        self.drift = as_number("drift", drift, "non-negative")
        if elasticity != math.inf and not 0.1 <= as_number("elasticity", elasticity) <= 10:
            raise InputError(f"elasticity must be from 0.1 to 10, or infinite, not {elasticity:g}")
        self.elasticity = elasticity
        self.setting = Setting(
            horizon, horizon * as_each("supply", supply, self.goods, "positive"), 17 / 3
        )

    def _sample(self, rng: Generator) -> Arrivals:
        wealth, utilities = split_uniforms(rng, self.setting.horizon, self.goods, 5.0, 5.0)
        budgets = np.array([2.0, 5.0, 10.0]).take((3 * wealth).astype(np.int64))
        rows = np.arange(len(budgets))
        if self.drift:
            phases = rows[:, None] / len(rows) - np.arange(self.goods) / self.goods
            utilities *= np.exp(self.drift * np.cos(2 * np.pi * phases))
        return Arrivals(utilities, budgets, rows, elasticity=self.elasticity)


class Sampled(SeededMarket):
    """The base class for a market of your own. Subclass it and define `sample`.

    `supply` is the capacity per buyer of each good, and `mean_budget` is the seller's estimate of
    the buyers' mean budget.
    """

    def __init__(self, horizon: int, supply: ArrayLike, mean_budget: float = 1.0) -> None:
        self.horizon = as_count("horizon", horizon, most=MOST_BUYERS)
        self.supply = as_floats("supply", supply, (None,), "positive")
        mean_budget = as_number("mean_budget", mean_budget, "positive")
        self.setting = Setting(self.horizon, self.horizon * self.supply, mean_budget)

    def sample(self, rng: Generator) -> tuple[ArrayLike, ArrayLike]:
        """Utilities as `horizon` buyers x goods, and their budgets, in order of arrival."""
        raise NotImplementedError(f"{type(self).__name__} must define sample(rng)")

    def _sample(self, rng: Generator) -> Arrivals:
        utilities, budgets = self.sample(rng)
        utilities = as_floats("sampled utilities", utilities, (self.horizon, len(self.supply)))
        return Arrivals(*as_buyers(utilities, budgets), np.arange(self.horizon))


class Recorded(SeededMarket):
    """A market of your own buyers, given as tables.

    `utilities` is buyers x goods. `budgets` has an entry for each buyer, and `capacities` for each
    good. The buyers arrive in the order of the rows or, with `shuffle`, in a random order for each
    seed.

    The seller is told their mean budget. With `reveal_types` it is also told the distinct rows and
    how often each occurs, which `AdaptiveEquilibrium` needs.
    """

    @labelled(utilities="buyers goods", budgets="buyers", capacities="goods")
    def __init__(
        self,
        utilities: ArrayLike,
        budgets: ArrayLike,
        capacities: ArrayLike,
        shuffle: bool = False,
        reveal_types: bool = False,
    ) -> None:
        utilities, budgets = as_buyers(utilities, budgets)
        capacities = as_floats("capacities", capacities, utilities.shape[1:], "positive")
        self.shuffle = bool(shuffle)
        self.setting = Setting(len(budgets), capacities, float(budgets.mean()))
        self.in_order = Arrivals(utilities, budgets, np.arange(len(budgets)))
        if reveal_types:
            distinct, rows = np.unique(np.c_[utilities, budgets], axis=0, return_inverse=True)
            rows = rows.ravel()
            self.in_order = Arrivals(distinct[:, :-1].copy(), distinct[:, -1].copy(), rows, True)
            types = Types(*self.in_order[:2], np.bincount(rows) / len(rows))
            self.setting = self.setting._replace(types=types)

    def _sample(self, rng: Generator) -> Arrivals:
        rows = self.in_order.rows
        return self.in_order._replace(rows=rng.permutation(rows) if self.shuffle else rows)


def hindsight(arrivals: Arrivals, capacities: Floats) -> tuple[float, Floats]:
    """The optimal welfare and its prices. Buyers of one row are solved as one, and share alike."""
    require_shapes(arrivals.utilities, arrivals.budgets, capacities)
    counts = np.bincount(arrivals.rows, minlength=len(arrivals.budgets))
    came = np.flatnonzero(counts)
    utilities, pooled = arrivals.utilities[came], counts[came] * arrivals.budgets[came]
    if arrivals.elasticity == math.inf:
        prices, _, welfare, _ = optimum(utilities, pooled, capacities)
    else:
        welfare, prices = concave_optimum(utilities, pooled, capacities, arrivals.elasticity)
    return welfare - float((pooled * np.log(counts[came])).sum()), prices
