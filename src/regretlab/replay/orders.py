"""Orders with rewards and resource use, as an online linear program."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab import olp
from regretlab.core.arrays import Integers
from regretlab.replay.columns import Columns, stock_of
from regretlab.replay.problem import Played, Problem

_POLICIES = {
    "action-history": olp.ActionHistory,
    "subgradient": olp.Subgradient,
    "geometric": olp.Geometric,
    "dynamic-learning": olp.DynamicLearning,
    "primal-rounding": olp.PrimalRounding,
    "first-come": olp.StaticPrices,
}
_MOST_RESOLVED_CELLS = 100_000
_MOST_STORED_ORDERS = 200_000


def read_orders(columns: Columns, reward: str, stocks: Sequence[str]) -> Problem:
    rewards = columns.numbers(reward)
    resources, stock = stock_of(columns, stocks, "resources")
    usage = columns.matrix(resources, "finite")
    best = olp.solve(rewards, usage, stock)

    def play(start: Callable[..., Any], order: Integers, rng: Generator) -> Played:
        market = olp.Recorded(rewards[order], usage[order], stock)
        # The optimum is the same in every order, so it is not solved for again.
        market.solution = best._replace(accepted=best.accepted[order, None])
        history = olp.sell(market, start(market.setting, rng), rng)
        accepted = (history.choices != olp.REFUSE).astype(np.int8)
        prices = {f"price of {name}": history.prices[:, i] for i, name in enumerate(resources)}
        return Played(rewards[order] * accepted, {**prices, "accepted": accepted})

    unfit: dict[str, str] = {}
    if usage.size > _MOST_RESOLVED_CELLS:
        slow = "solving at every order is slow on a table this large"
        unfit |= dict.fromkeys(("action-history", "primal-rounding"), slow)
    if len(usage) > _MOST_STORED_ORDERS:
        slow = "on a table this long, only first-order policies run by default"
        unfit |= dict.fromkeys(("geometric", "dynamic-learning"), slow)
    gains = rewards * best.accepted
    return Problem("revenue", "fractional optimum", gains, columns.rows, _POLICIES, play, unfit)
