"""Markets: which orders arrive, and the best that could be done with hindsight."""

from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_each, as_floats
from regretlab.core.errors import InputError
from regretlab.core.trials import Drawn
from regretlab.jit.draws import split_uniforms
from regretlab.olp.offline import Solution, optimum
from regretlab.olp.protocol import Setting, Usage, as_orders
from regretlab.olp.solver.program import MOST_ENTRIES, MOST_RESOURCES


class Arrivals(NamedTuple):
    """Order t has the rewards and the usage in row `rows[t]`. Each row arrives once."""

    rewards: Floats
    """Rows x options."""
    usage: Usage
    rows: Integers


class Market(Protocol):
    """An instance of this family. What it draws includes the hindsight `optimum` and `prices`."""

    setting: Setting

    def draw(self, rng: Generator) -> Drawn: ...

    def arrivals(self, drawn: Drawn) -> Arrivals: ...


class SeededMarket:
    """A market whose orders are kept as the seed of their stream."""

    def __init__(self, horizon: int, supply: ArrayLike, resources: int, options: int = 1) -> None:
        self.resources = as_count("resources", resources, most=MOST_RESOURCES)
        horizon = as_count("horizon", horizon, most=MOST_ENTRIES // (options * self.resources))
        stock = horizon * as_each("supply", supply, self.resources, "non-negative")
        self.setting = Setting(horizon, stock, options)

    def draw(self, rng: Generator) -> Drawn:
        drawn = {"stream": np.array(rng.integers(2**63))}
        found = self._hindsight(drawn)
        return drawn | {"optimum": np.array(found.value), "prices": found.prices}

    def arrivals(self, drawn: Drawn) -> Arrivals:
        horizon, _, options = self.setting
        rewards, usage = self._sample(np.random.default_rng(int(drawn["stream"])))
        # Regret arises near both ends, so a shorter horizon gets both ends of a longer one.
        rows = np.concatenate((np.arange(0, horizon, 2), np.arange(1, horizon, 2)[::-1]))
        return Arrivals(
            np.ascontiguousarray(rewards).reshape(horizon, options),
            np.ascontiguousarray(usage).reshape(horizon, options, -1),
            rows,
        )

    def _hindsight(self, drawn: Drawn) -> Solution:
        return optimum(*self.arrivals(drawn)[:2], np.asarray(self.setting.stock))

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        raise NotImplementedError


class Secretary(SeededMarket):
    """One resource, of which each order uses one unit, and rewards uniform on [0, 1].

    `supply` is the stock per order. In the expected program, the optimal price is 1 - `supply`.
    """

    def __init__(self, horizon: int, supply: float = 0.5) -> None:
        super().__init__(horizon, supply, 1)

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        return rng.random(self.setting.horizon), np.ones(self.setting.horizon)


class Packing(SeededMarket):
    """Orders whose reward and use of each of `resources` resources are uniform on [0, 1].

    `supply` is the stock per order: one number, or one for each resource.
    """

    def __init__(self, horizon: int, resources: int = 4, supply: ArrayLike = 0.125) -> None:
        super().__init__(horizon, supply, resources)

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        return split_uniforms(rng, self.setting.horizon, self.resources)


class BuyAndSell(SeededMarket):
    """Orders that may also return stock, after Li and Ye's first random input.

    Rewards are uniform on [0, 10], and the use of each of `resources` resources on [-1/2, 1].
    `supply` is the stock per order: one number, or one for each resource.
    """

    def __init__(self, horizon: int, resources: int = 4, supply: ArrayLike = 0.2) -> None:
        super().__init__(horizon, supply, resources)

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        rewards, usage = split_uniforms(rng, self.setting.horizon, self.resources, -0.5, 1.5)
        return 10 * rewards, usage


class AllTied(SeededMarket):
    """Orders that all tie when every price is 1, as in Li and Ye's second random input.

    The use of each of `resources` resources is normal, and the reward is the sum of the uses. The
    resources have supplies of 0.2 and 0.3 per order, in turn.
    """

    def __init__(self, horizon: int, resources: int = 4) -> None:
        resources = as_count("resources", resources, most=MOST_RESOURCES)
        super().__init__(horizon, np.resize([0.2, 0.3], resources), resources)

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        usage = rng.normal(0.5, 1, (self.setting.horizon, self.resources))
        return usage.sum(axis=1), usage


class Coupons(SeededMarket):
    """Each user gets at most one coupon, of cost c = 1, 2, 3 or 5, from one budget.

    A coupon's reward is s (1 - exp(-l c)), where the user's s is uniform on [1, 5] and l on
    [0.1, 1]. `supply` is the budget per user.
    """

    def __init__(self, horizon: int, supply: float = 1.0) -> None:
        super().__init__(horizon, supply, 1, options=4)

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        uniforms = rng.random((self.setting.horizon, 2))
        costs = np.tile([1.0, 2.0, 3.0, 5.0], (len(uniforms), 1))
        return -(1 + 4 * uniforms[:, :1]) * np.expm1(-(0.1 + 0.9 * uniforms[:, 1:]) * costs), costs


class Couriers(SeededMarket):
    """Each parcel goes to one of three couriers. Each has a cap, and all share one cost budget.

    The courier with the best scores has the tightest cap and the highest costs.
    """

    def __init__(self, horizon: int) -> None:
        super().__init__(horizon, [0.3, 0.35, 0.5, 0.45], 4, options=3)

    def _sample(self, rng: Generator) -> tuple[Floats, Floats]:
        uniforms = rng.random((self.setting.horizon, 2, 3))
        usage = np.tile(np.eye(3, 4), (len(uniforms), 1, 1))
        usage[:, :, 3] = uniforms[:, 1] / 2 + np.array([0.5, 0.3, 0.1])
        return uniforms[:, 0] + np.array([0.4, 0.2, 0.0]), usage


class Sampled(SeededMarket):
    """The base class for a market of your own. Subclass it and define `sample`.

    `supply` is the stock per order of each resource, and each order has this many `options`.
    """

    def __init__(self, horizon: int, supply: ArrayLike, options: int = 1) -> None:
        self.supply = as_floats("supply", supply, (None,), "non-negative")
        self.options = as_count("options", options)
        super().__init__(horizon, self.supply, len(self.supply), self.options)
        self.horizon = self.setting.horizon

    def sample(self, rng: Generator) -> tuple[ArrayLike, ArrayLike]:
        """The rewards and usage of `horizon` orders as `solve` takes them, in order of arrival."""
        raise NotImplementedError(f"{type(self).__name__} must define sample(rng)")

    def arrivals(self, drawn: Drawn) -> Arrivals:
        sampled = self.sample(np.random.default_rng(int(drawn["stream"])))
        rewards, usage, _ = as_orders(*sampled, self.supply)
        if rewards.shape != (wanted := (self.horizon, self.options)):
            raise InputError(f"sample must give orders x options of {wanted}, not {rewards.shape}")
        return Arrivals(rewards, usage, np.arange(self.horizon))


class Recorded(SeededMarket):
    """A market of your own orders, given as tables.

    `rewards` has an entry for each order, `usage` is orders x resources, and `stock` has an entry
    for each resource. Options and sparse tables are given as for `solve`. The orders arrive in the
    order of the rows or, with `shuffle`, in a random order for each seed.
    """

    def __init__(
        self, rewards: ArrayLike, usage: ArrayLike, stock: ArrayLike, shuffle: bool = False
    ) -> None:
        rewards, usage, stock = as_orders(rewards, usage, stock)
        self.setting = Setting(len(rewards), stock, rewards.shape[1])
        self.in_order = Arrivals(rewards, usage, np.arange(len(rewards)))
        self.shuffle = bool(shuffle)

    def arrivals(self, drawn: Drawn) -> Arrivals:
        if not self.shuffle:
            return self.in_order
        rng = np.random.default_rng(int(drawn["stream"]))
        return self.in_order._replace(rows=rng.permutation(self.setting.horizon))

    @cached_property
    def solution(self) -> Solution:
        """The hindsight optimum, which is the same in every order of arrival."""
        return optimum(*self.in_order[:2], np.asarray(self.setting.stock))

    def _hindsight(self, drawn: Drawn) -> Solution:
        return self.solution
