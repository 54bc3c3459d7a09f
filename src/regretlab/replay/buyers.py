"""Buyers with budgets and utilities, as an online Fisher market."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab import fisher
from regretlab.core.arrays import Integers
from regretlab.core.errors import InputError
from regretlab.core.wording import some
from regretlab.fisher.offline import optimum
from regretlab.replay.columns import Columns
from regretlab.replay.pairs import Names, find_pairs
from regretlab.replay.problem import Played, Problem
from regretlab.replay.stocks import stocked_columns, stocked_items
from regretlab.tables.table import words

_POLICIES = {
    "paced": fisher.Paced,
    "revealed-preference": fisher.RevealedPreference,
    "sample-resolve": fisher.SampleResolve,
    "adaptive-equilibrium": fisher.AdaptiveEquilibrium,
    "static": fisher.StaticPrices,
}
_MOST_TYPES = 200
_ROUNDING = 1e-9
_MONEY = ("budget", "money", "income", "wealth", "funds", "cash", "endowment")


def read_buyers(columns: Columns, names: Names, stock: Sequence[str]) -> Problem:
    budget = names.value or columns.find("budget")
    budgets = columns.numbers(budget, "positive") if budget else np.ones(len(columns.rows))
    if not budget:
        _require_no_budget(columns)
        columns.table.notes.append(
            "There is no column 'budget', so all buyers have equal budgets of 1. "
            "To use another column, pass --value."
        )
    if pairs := find_pairs(columns, names, ("buyer",), ("good", "item", "product")):
        numbers = columns.rest("utilities")
        if len(numbers) > 1:
            raise InputError(
                f"{columns.table.name}: the utility could be any of {some(numbers)}; "
                "name the budget with --value, and --ignore the others"
            )
        utilities = pairs.matrix(columns, columns.matrix(numbers, "non-negative")[:, 0])
        is_same = budgets == budgets[pairs.firsts][pairs.arrivals]
        columns.require(is_same, "this buyer had another budget in an earlier row")
        goods, capacities = pairs.names, stocked_items(pairs.names, stock, "good")
        budgets, rows = budgets[pairs.firsts], columns.rows[pairs.firsts]
        is_keen = utilities.max(axis=1)[pairs.arrivals] > 0
    else:
        columns.require_one_row_each("buyer", "good")
        goods, capacities = stocked_columns(columns, stock, "goods")
        utilities, rows = columns.matrix(goods, "non-negative"), columns.rows
        is_keen = utilities.max(axis=1) > 0
    columns.require(is_keen, "this buyer values no good")
    best = optimum(utilities, budgets, capacities)

    def play(start: Callable[..., Any], order: Integers, rng: Generator) -> Played:
        needs_types = getattr(start, "func", start) is fisher.AdaptiveEquilibrium
        market = fisher.Recorded(
            utilities[order], budgets[order], capacities, reveal_types=needs_types
        )
        history = fisher.sell(market, start(market.setting, rng), rng)
        decisions = {f"price of {good}": history.prices[:, j] for j, good in enumerate(goods)}
        decisions |= {f"bought of {good}": history.bundles[:, j] for j, good in enumerate(goods)}
        excess = float((history.score.violation / capacities).max())
        excess *= excess > _ROUNDING
        remarks = {"most oversold, %": 100 * excess}
        return Played(np.diff(history.welfare, prepend=0), decisions, remarks, excess > 0)

    unfit = {}
    sample = np.c_[utilities, budgets][: 100 * _MOST_TYPES]
    if len(np.unique(sample, axis=0)) > min(_MOST_TYPES, len(budgets) / 2):
        unfit["adaptive-equilibrium"] = "it is told the buyers' types, and suits a few that recur"
    gains = budgets * np.log((utilities * best.allocation).sum(axis=1))
    return Problem("welfare", "optimum", gains, rows, _POLICIES, play, unfit, float(budgets.sum()))


def _require_no_budget(columns: Columns) -> None:
    """Ask about a column that may be a budget under another name, and would pass for a good."""
    for name in (name for name in columns.unused if name not in columns.kept):
        for word in words(name).split():
            if word in _MONEY or SequenceMatcher(a=word, b="budget").ratio() > 0.8:
                raise InputError(
                    f"{columns.table.name}: {name!r} may be the budget or a good; "
                    f"say which with --value {name!r} or --keep {name!r}"
                )
