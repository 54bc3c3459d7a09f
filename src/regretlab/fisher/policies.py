"""Sellers."""

import math

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Flags, Floats, Records, as_count, as_number
from regretlab.core.errors import FailedRunError, InputError, SolverError
from regretlab.core.labels import labelled
from regretlab.fisher.offline import optimum
from regretlab.fisher.protocol import (
    TYPE_AXES,
    Setting,
    as_bundle,
    as_types,
    as_utilities,
    opening_prices,
    require_kind,
    supply_of,
)
from regretlab.fisher.solver.forest import empty_forest, write_bundle
from regretlab.fisher.solver.search import TIE, admit, settle
from regretlab.jit.actions import received
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import add_scaled, is_within, set_scaled


@compiled
class StaticPrices:
    """The same prices for every buyer. By default they give each good's stock the same value.

    In some markets all static prices have regret or violation of order sqrt(n) (Jalota and Ye).

    `prices` is one number, or one for each good.
    """

    @labelled(setting=("", "goods", "", TYPE_AXES), prices="goods")
    def __init__(self, setting: Setting, rng: Generator, prices: ArrayLike | None = None) -> None:
        self.prices = opening_prices(setting, prices)

    def price(self) -> Floats:
        return self.prices

    def learn(self, bundle: Floats) -> None:
        pass


@compiled
class ExpectedEquilibrium(StaticPrices):
    """Static prices, from the equilibrium of the expected market. It needs `setting.types`.

        p = (1 + markup) * the equilibrium prices for budgets q_k w_k and capacities d

    Type k has probability q_k and budget w_k, and d is the supply per buyer. Without a `markup` it
    sells the capacities on average, and oversells by order sqrt(n).
    """

    @labelled(setting=("", "goods", "", TYPE_AXES))
    def __init__(self, setting: Setting, rng: Generator, markup: float = 0.0) -> None:
        if as_number("markup", markup) <= -1:
            raise InputError(f"markup must be above -1, not {markup:g}")
        opening = opening_prices(setting)
        utilities, budgets, probabilities = as_types(setting.types, len(opening))
        prices, allocation, _, _ = optimum(utilities, probabilities * budgets, supply_of(setting))
        self.prices = (1 + markup) * np.where(prices > 0, prices, opening)
        self.bundles = allocation / ((1 + markup) * probabilities[:, None])

    def recommend(self, kind: int) -> Floats:
        """The bundle of this type in the expected equilibrium, as far as its budget goes."""
        require_kind(kind, len(self.bundles))
        return self.bundles[kind, :]


@compiled
class AdaptiveEquilibrium:
    """Adaptive expected-equilibrium pricing, the talk's Algorithm 1. It needs `setting.types`.

        supply    d_t = (c - x_1 - ... - x_{t-1}) / (n - t + 1)
        prices    p_t = the equilibrium of the market with budgets q_k w_k and capacities d_t

    Here c holds the capacities for n buyers, x_t is buyer t's bundle, and type k has probability
    q_k and budget w_k. Once d_t differs from d = c / n by more than the share `band` in any good, d
    takes its place for the rest of the run.

    Regret is O(log n) and violation O(1) (Jalota and Ye), provided that a buyer who is indifferent
    between goods takes the bundle that `recommend` gives. At these prices some type is usually
    indifferent, and other best bundles can oversell by order n. The constants depend on the market,
    and grow without limit as a type becomes rare.
    """

    @labelled(setting=("", "goods", "", TYPE_AXES))
    def __init__(self, setting: Setting, rng: Generator, band: float = 0.5) -> None:
        if as_number("band", band, "non-negative") >= 1:
            raise InputError(f"band must be below 1, or a good could run out, not {band:g}")
        # The allowance keeps a supply that is exactly on the edge inside, however it is rounded.
        self.band = band + min(1e-12, (1 - band) / 2)
        self.supply = supply_of(setting)
        self.buyers_left = int(setting.horizon)
        self.stock = self.supply * self.buyers_left
        self.is_in_band = True
        self.prices = opening_prices(setting)
        self.bundle, self.floors = np.zeros((2, len(self.supply)))

        self.utilities, budgets, self.probabilities = as_types(setting.types, len(self.supply))
        self.is_valued = self.utilities.max(axis=0) > 0
        self.buyers, self.goods, self.links = empty_forest(
            self.probabilities * budgets, self.supply
        )
        self.queue = np.empty(len(budgets), np.int64)
        admit(self.utilities, self.buyers, self.goods, self.links, 0)
        self._solve()

    def price(self) -> Floats:
        return self.prices

    def recommend(self, kind: int) -> Floats:
        """The bundle of type `kind` in the equilibrium behind the posted prices."""
        require_kind(kind, len(self.buyers))
        share = self.probabilities[kind]
        write_bundle(self.bundle, 1 / share, self.buyers, self.goods, self.links, kind)
        return self.bundle

    def learn(self, bundle: Floats) -> None:
        bought = as_bundle(received(self, bundle, "goods"), len(self.stock))
        self.buyers_left -= 1
        if self.is_in_band and self.buyers_left > 0:
            add_scaled(self.stock, -1.0, bought)
            self.is_in_band = _share_out(
                self.goods, self.stock, self.buyers_left, self.supply, self.is_valued, self.band
            )
            self._solve()

    def _solve(self) -> None:
        if not settle(self.utilities, self.buyers, self.goods, self.links, self.queue, TIE):
            raise SolverError("the expected equilibrium was not found")
        _copy_prices(self.prices, self.goods, self.floors, 1)


@compiled
class RevealedPreference:
    """Revealed-preference pricing, the talk's Algorithm 2. It sees only purchases.

        p_{t+1} = p_t + (D / sqrt(n)) (x_t - d)

    Here x_t is buyer t's bundle, and d is the supply per buyer. `prices` are the first prices, p_1;
    by default each good's stock has the same value.

    Regret and violation are O(sqrt(n)) for positive utilities (Jalota and Ye), as long as prices
    stay positive. By default the `step` D is p_1 / (d sqrt(m)) for each of the m goods, so that no
    decision depends on the units of money or of goods.

    `guarded` turns on a guard of ours. Where the rule gives p < p_1, the posted price is then
    p_1^2 / (2 p_1 - p), which joins p smoothly at p_1 and never reaches 0. Without the guard, a
    price that falls to 1e-9 of the mean first price raises `FailedRunError`.
    """

    @labelled(setting=("", "goods", "", TYPE_AXES), prices="goods")
    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        prices: ArrayLike | None = None,
        step: float | None = None,
        guarded: bool = True,
    ) -> None:
        self.supply = supply_of(setting)
        self.first_prices = opening_prices(setting, prices)
        if step is None:
            self.steps = self.first_prices / (self.supply * math.sqrt(len(self.supply)))
        else:
            self.steps = np.full_like(self.supply, as_number("step", step, "non-negative"))
        self.steps /= math.sqrt(setting.horizon)
        self.guarded = bool(guarded)
        self.vanishing_price = 1e-9 * float(self.first_prices.mean())
        self.unguarded = self.first_prices.copy()
        self.prices = self.first_prices.copy()

    def price(self) -> Floats:
        if self.guarded:
            _guard(self.prices, self.unguarded, self.first_prices)
        elif is_within(self.unguarded, self.vanishing_price, math.inf):
            set_scaled(self.prices, 1.0, self.unguarded)
        else:
            raise FailedRunError("a price fell to zero")
        return self.prices

    def learn(self, bundle: Floats) -> None:
        bought = as_bundle(received(self, bundle, "goods"), len(self.supply))
        _follow_demand(self.unguarded, self.steps, bought, self.supply)


@entrywise
def _follow_demand(prices: Floats, steps: Floats, bought: Floats, supply: Floats) -> None:
    prices += steps * (bought - supply)


@entrywise
def _guard(posted: Floats, prices: Floats, first: Floats) -> None:
    """Post p, or p_1^2 / (2 p_1 - p) where p < p_1."""
    posted[:] = np.where(prices < first, first * (first / (2 * first - prices)), prices)


@compiled
class SampleResolve:
    """Prices from the buyers so far, whose budgets and utilities the seller gets to see.

        p_{t+1} = the equilibrium of buyers 1, ..., t with capacities t d

    Here d is the supply per buyer. It solves at t = `first_solve` and whenever t has grown by the
    factor `growth`; 1 means after every buyer. A good that nobody has valued yet keeps its price.
    The talk gives no rate.

    `guarded` turns on a guard of ours: no price falls below 1/t of the first. Without it, a small
    sample can price a good so low that the next buyer takes hundreds of times its stock.
    """

    @labelled(setting=("", "goods", "", TYPE_AXES))
    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        first_solve: int = 8,
        growth: float = 2.0,
        guarded: bool = True,
    ) -> None:
        self.growth = as_number("growth", growth, least=1)
        self.next_solve = as_count("first_solve", first_solve)
        self.prices = opening_prices(setting)
        self.floors = self.prices.copy() if guarded else np.zeros_like(self.prices)
        self.seen = self.admitted = 0
        self.utilities = np.zeros((int(setting.horizon), len(self.prices)))
        budgets = np.zeros(len(self.utilities))
        self.buyers, self.goods, self.links = empty_forest(budgets, supply_of(setting))
        self.queue = np.empty(len(budgets), np.int64)

    def price(self) -> Floats:
        return self.prices

    def learn(self, bundle: Floats) -> None:
        pass

    def observe(self, utilities: Floats, budget: float) -> None:
        values = as_utilities(received(self, utilities, "goods"), budget, len(self.prices))
        if not 0 <= self.seen < len(self.buyers):  # past the horizon, the last prices stay
            return
        set_scaled(self.utilities[self.seen], 1.0, values)
        self.buyers[self.seen]["budget"] = budget
        self.seen += 1
        if self.next_solve <= self.seen < len(self.buyers):
            self._solve()
            self.next_solve = math.ceil(min(self.growth * self.seen, len(self.buyers)))

    def _solve(self) -> None:
        sample = self.buyers[: self.seen]
        admit(self.utilities, sample, self.goods, self.links, self.admitted)
        self.admitted = self.seen
        if not settle(self.utilities, sample, self.goods, self.links, self.queue, TIE):
            raise SolverError("the equilibrium of the sample was not found")
        # The forest keeps the capacities d, and t times the goods cost 1/t as much.
        _copy_prices(self.prices, self.goods, self.floors, self.seen)


@inlined
def _share_out(
    goods: Records, stock: Floats, buyers: int, supply: Floats, is_valued: Flags, band: float
) -> bool:
    """Set each capacity to the stock for one buyer, unless one leaves the band. Say if none did."""
    is_in_band = True
    for good in range(len(stock)):
        goods[good]["capacity"] = share = stock[good] / buyers
        if is_valued[good] and abs(share / supply[good] - 1) > band:
            is_in_band = False
    if not is_in_band:
        for good in range(len(stock)):
            goods[good]["capacity"] = supply[good]
    return is_in_band


@inlined
def _copy_prices(prices: Floats, goods: Records, floors: Floats, divisor: int) -> None:
    """A good that nobody values keeps its price."""
    for good in range(len(prices)):
        if goods[good]["price"] > 0:
            prices[good] = max(goods[good]["price"], floors[good]) / divisor
