"""Buyers with budgets and utilities, as an online Fisher market."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab import fisher
from regretlab.core.arrays import Integers
from regretlab.replay.columns import Columns, stock_of
from regretlab.replay.problem import Played, Problem

_POLICIES = {
    "revealed-preference": fisher.RevealedPreference,
    "sample-resolve": fisher.SampleResolve,
    "adaptive-equilibrium": fisher.AdaptiveEquilibrium,
    "static": fisher.StaticPrices,
}
_MOST_TYPES = 200


def read_buyers(columns: Columns, budget: str, stocks: Sequence[str]) -> Problem:
    budgets = columns.numbers(budget, "positive")
    goods, capacities = stock_of(columns, stocks, "goods")
    utilities = columns.matrix(goods, "non-negative")
    columns.require(utilities.max(axis=1) > 0, "this buyer values no good")
    best = fisher.equilibrium(utilities, budgets, capacities)

    def play(start: Callable[..., Any], order: Integers, rng: Generator) -> Played:
        needs_types = start is fisher.AdaptiveEquilibrium
        market = fisher.Recorded(
            utilities[order], budgets[order], capacities, reveal_types=needs_types
        )
        history = fisher.sell(market, start(market.setting, rng), rng)
        decisions = {f"price of {good}": history.prices[:, j] for j, good in enumerate(goods)}
        decisions |= {f"bought of {good}": history.bundles[:, j] for j, good in enumerate(goods)}
        oversold = {"most oversold, %": 100 * float((history.score.violation / capacities).max())}
        return Played(np.diff(history.welfare, prepend=0), decisions, oversold)

    unfit = {}
    sample = np.c_[utilities, budgets][: 100 * _MOST_TYPES]
    if len(np.unique(sample, axis=0)) > min(_MOST_TYPES, len(budgets) / 2):
        unfit["adaptive-equilibrium"] = "it is told the buyers' types, and suits a few that recur"
    columns.table.notes.append("Nothing is rationed, so overselling can beat the optimum.")
    gains = budgets * np.log((utilities * best.allocation).sum(axis=1))
    return Problem("welfare", "optimum", gains, columns.rows, _POLICIES, play, unfit, False)
