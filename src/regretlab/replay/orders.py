"""Orders with rewards and resource use, as an online linear program."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy import sparse

from regretlab import olp
from regretlab.core.arrays import Floats, Integers
from regretlab.olp.offline import optimum
from regretlab.olp.protocol import Usage, as_orders, picked
from regretlab.replay.columns import Columns
from regretlab.replay.pairs import Names, find_pairs, require_cells, zeros
from regretlab.replay.problem import Played, Problem
from regretlab.replay.stocks import stocked_columns, stocked_items

_POLICIES = {
    "planner": olp.Planner,
    "action-history": olp.ActionHistory,
    "subgradient": olp.Subgradient,
    "geometric": olp.Geometric,
    "dynamic-learning": olp.DynamicLearning,
    "primal-rounding": olp.PrimalRounding,
    "first-come": olp.StaticPrices,
}
_UNFIT = dict.fromkeys(
    ("action-history", "geometric", "dynamic-learning", "primal-rounding"),
    "solving programs is slow on first use and on large tables",
)
_ORDERS = ("order", "impression", "query")
_OPTIONS = ("option", "advertiser", "bidder")


class _Orders(NamedTuple):
    rewards: Floats
    """Orders x options. An order with fewer options is padded with ones that earn nothing."""
    usage: Usage
    resources: list[str]
    stock: Floats
    lines: Integers
    """The file's row of each option, or 0 for padding."""


def read_orders(columns: Columns, names: Names, stock: Sequence[str]) -> Problem:
    rewards, usage, resources, amounts, lines = _read(columns, names, stock)
    best = optimum(*as_orders(rewards, usage, amounts), is_only_one=True)

    def play(start: Callable[..., Any], order: Integers, rng: Generator) -> Played:
        market = olp.Recorded(*picked(rewards, usage, order), amounts)
        # The optimum is the same in every order, so it is not solved for again.
        market.solution = best._replace(accepted=best.accepted[order])
        history = olp.sell(market, start(market.setting, rng), rng)
        taken = np.where(history.choices == olp.REFUSE, 0, lines[order, history.choices])
        decisions: dict[str, Any] = {
            f"price of {name}": history.prices[:, i] for i, name in enumerate(resources)
        }
        decisions["accepted"] = (taken > 0).astype(np.int8)
        if rewards.shape[1] > 1:
            decisions["row accepted"] = np.ma.masked_equal(taken, 0)
        return Played(rewards[order, history.choices] * (taken > 0), decisions)

    gains = (rewards * best.accepted).sum(axis=1)
    return Problem("revenue", "fractional optimum", gains, lines[:, 0], _POLICIES, play, _UNFIT)


def _read(columns: Columns, names: Names, stock: Sequence[str]) -> _Orders:
    rewards = columns.numbers(columns.value(names.value, "reward", "bid"))
    rows = columns.rows
    pairs = find_pairs(columns, names, _ORDERS, _OPTIONS, needs_items=False)
    if pairs is None:
        columns.require_one_row_each("order", "option")
        resources, amounts = stocked_columns(columns, stock, "resources")
        usage: Usage = columns.matrix(resources, "finite")
        return _Orders(rewards[:, None], usage[:, None], resources, amounts, rows[:, None])

    options = pd.Series(pairs.arrivals).groupby(pairs.arrivals).cumcount().to_numpy()
    places, shape = (pairs.arrivals, options), (len(pairs.firsts), int(options.max()) + 1)
    offers, lines = zeros(columns, *shape), np.zeros(shape, dtype=np.int64)
    if pairs.names and not columns.data():
        columns.table.notes.append("Each option is paid for from its own item's stock.")
        resources, amounts = pairs.names, stocked_items(pairs.names, stock, "item")
        # The decisions hold each price at each order.
        require_cells(columns, shape[0], len(resources))
        entries = np.ravel_multi_index(places, shape), pairs.items
        usage = sparse.csr_array((rewards, entries), (offers.size, len(resources)))
    else:
        resources, amounts = stocked_columns(columns, stock, "resources")
        usage = zeros(columns, *shape, len(resources))
        usage[places] = columns.matrix(resources, "finite")
    offers[places], lines[places] = rewards, rows
    return _Orders(offers, usage, resources, amounts, lines)
