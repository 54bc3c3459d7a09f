"""Contexts with valuations, as contextual pricing.

Features are standardised, and the noise law and the bounds come from a least-squares fit of the
whole table. So this is a comparison of sellers; its output is not a private release.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.random import Generator

from regretlab import pricing
from regretlab.core.arrays import Floats, Integers, as_number
from regretlab.core.errors import InputError
from regretlab.replay.columns import Columns
from regretlab.replay.pairs import Names
from regretlab.replay.problem import Played, Problem
from regretlab.replay.rising_prices import best_rising_prices

_LEAST_ROWS_FOR_EACH_WEIGHT = 5


def read_valuations(columns: Columns, names: Names, epsilon: float) -> Problem:
    if names.arrival or names.item:
        raise InputError("--arrival and --item do not apply to valuations")
    epsilon = as_number("--epsilon", epsilon, "positive")
    valuations = columns.numbers(columns.value(names.value, "valuation"))
    features = columns.matrix(
        columns.rest("features", may_be_none=True), "finite", is_empty_zero=False
    )
    spreads = features.std(axis=0)
    standardised = (features - features.mean(axis=0)) / np.where(spreads > 0, spreads, np.inf)
    contexts = np.c_[np.ones(len(features)), standardised]
    if len(contexts) < (least := _LEAST_ROWS_FOR_EACH_WEIGHT * contexts.shape[1]):
        raise InputError(f"{columns.table.name} needs {least} rows or more to fit its features")

    weights = np.linalg.lstsq(contexts, valuations)[0]
    size = math.sqrt(np.mean(valuations**2))
    if size == 0:
        raise InputError(f"{columns.table.name}: every valuation is 0")
    deviation = max(float(np.std(valuations - contexts @ weights)), 1e-3 * size)
    law = pricing.Logistic(deviation * math.sqrt(3) / math.pi)
    setting = pricing.Setting(
        len(contexts),
        contexts.shape[1],
        law,
        context_bound=float(np.linalg.norm(contexts, axis=1).max()),
        weight_bound=1.5 * max(size, float(np.linalg.norm(weights))),
    )
    columns.table.notes.append(
        f"Sellers are told the bounds, and logistic noise of deviation {deviation:.3g}, from a fit "
        f"of the whole table. So the output is not private, even at epsilon = {epsilon:g}."
    )

    def play(start: Callable[..., Any], order: Integers, rng: Generator) -> Played:
        if start is _single_price:
            posted = _single_price(valuations)
        else:
            posted = pricing.sell(contexts[order], valuations[order], start(setting, rng)).prices
        sold = (posted <= valuations[order]).astype(np.int8)
        return Played(posted * sold, {"price": posted, "sold": sold})

    policies: dict[str, Callable[..., Any]] = {
        "wary-filter": partial(pricing.WaryFilter, epsilon=epsilon),
        "private-filter": partial(pricing.PrivateFilter, epsilon=epsilon),
        "private-leader": partial(pricing.PrivateLeader, epsilon=epsilon),
        "private-descent": partial(pricing.GradientDescent, epsilon=epsilon),
        "filter-without-privacy": partial(pricing.PrivateFilter, epsilon=math.inf),
        "best-single-price": _single_price,
    }
    # Rounding keeps buyers with equal features together, whatever the order of the sums.
    prices, benchmark = best_rising_prices(np.round(contexts @ weights / size, 10), valuations)
    best = prices * (prices <= valuations)
    return Problem("revenue", benchmark, best, columns.rows, policies, play)


def _single_price(valuations: Floats) -> Floats:
    """The best price for all buyers alike, in hindsight. It takes no learning and no features."""
    return best_rising_prices(np.zeros(len(valuations)), valuations)[0]
