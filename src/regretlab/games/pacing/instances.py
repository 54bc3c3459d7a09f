"""Streams of items for bidders with budgets."""

import functools
from typing import NamedTuple, Protocol

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, Integers, as_count, as_floats, as_number
from regretlab.core.labels import labelled
from regretlab.core.trials import Drawn
from regretlab.games.pacing.checker import as_market
from regretlab.games.pacing.offline import pacing_equilibrium
from regretlab.games.rules import Rule, is_first_price

_MOST_VALUES = 200_000_000


class Arrivals(NamedTuple):
    """The item of round t is worth `values[rows[t]]` to the bidders."""

    values: Floats
    rows: Integers
    budgets: Floats
    """For the whole horizon."""


class PacedMarket(Protocol):
    """An instance for `pacing_trial`. What it draws may include equilibrium `multipliers`."""

    rule: Rule

    def draw(self, rng: Generator) -> Drawn: ...

    def arrivals(self, drawn: Drawn, rng: Generator) -> Arrivals: ...


class SymmetricBidders:
    """A pacing market of n = `bidders` bidders with independent values, uniform on [0, 1].

    Each has `allowance`, rho, to spend per round. The `rule` of payment is "first" or "second"
    price. The equilibrium multiplier is (n + 1) rho at first price and n (n + 1) rho / (n - 1) at
    second price, or 1 if that is less.
    """

    def __init__(self, horizon: int, bidders: int, allowance: float, rule: Rule) -> None:
        self.bidders = as_count("bidders", bidders, least=2)
        self.horizon = as_count("horizon", horizon, most=_MOST_VALUES // self.bidders)
        self.allowance = as_number("allowance", allowance, "positive")
        self.rule = rule
        paying_rank = self.bidders if is_first_price(rule) else self.bidders - 1
        self.multiplier = min(1.0, allowance * self.bidders * (self.bidders + 1) / paying_rank)

    def draw(self, rng: Generator) -> Drawn:
        return {"multipliers": np.full(self.bidders, self.multiplier)}

    def arrivals(self, drawn: Drawn, rng: Generator) -> Arrivals:
        budgets = np.full(self.bidders, self.allowance * self.horizon)
        return Arrivals(rng.random((self.horizon, self.bidders)), np.arange(self.horizon), budgets)


class ItemTypes:
    """A pacing market in which each item is a random column of `values`, as bidders x types.

    `allowances` has what each bidder may spend per round. The `rule` of payment is "first" or
    "second" price.
    """

    def __init__(self, horizon: int, values: ArrayLike, allowances: ArrayLike, rule: Rule) -> None:
        self.horizon = as_count("horizon", horizon, most=_MOST_VALUES)
        self.values, self.allowances = as_market(values, allowances)
        is_first_price(rule)
        self.rule = rule

    def draw(self, rng: Generator) -> Drawn:
        return {"values": self.values, "allowances": self.allowances}

    def arrivals(self, drawn: Drawn, rng: Generator) -> Arrivals:
        values = np.ascontiguousarray(drawn["values"].T)
        rows = rng.integers(len(values), size=self.horizon)
        return Arrivals(values, rows, self.horizon * drawn["allowances"])


class RandomItemTypes(ItemTypes):
    """`ItemTypes` with a random table of `bidders` bidders and `types` types for each seed.

    Values are uniform on [0, 1], and allowances on [0.1, 0.7] / bidders. The `rule` of payment is
    "first" or "second" price.
    """

    def __init__(self, horizon: int, bidders: int, types: int, rule: Rule) -> None:
        shape = as_count("bidders", bidders), as_count("types", types)
        super().__init__(horizon, np.ones(shape), np.ones(shape[0]), rule)

    def draw(self, rng: Generator) -> Drawn:
        bidders, types = self.values.shape
        drawn = _solved_market(int(rng.integers(2**63)), bidders, types, self.rule)
        return {name: array.copy() for name, array in drawn.items()}


@functools.lru_cache(maxsize=1)
def _solved_market(seed: int, bidders: int, types: int, rule: Rule) -> Drawn:
    """A sweep draws the same market for each horizon, and its equilibrium is costly."""
    rng = np.random.default_rng(seed)
    values, allowances = rng.random((bidders, types)), rng.uniform(0.1, 0.7, bidders) / bidders
    multipliers = pacing_equilibrium(values / types, allowances, rule).multipliers
    return {"values": values, "allowances": allowances, "multipliers": multipliers}


@labelled(values="rounds bidders", budgets="bidders")
def recorded_arrivals(values: ArrayLike, budgets: ArrayLike) -> Arrivals:
    """Check a table of auctions x bidders, in order, and the bidders' budgets."""
    table = as_floats("values", values, (None, None), "non-negative")
    budgets = as_floats("budgets", budgets, table.shape[1:], "positive")
    return Arrivals(table, np.arange(len(table)), budgets)
