"""Pacing equilibria, and the best liquid welfare in hindsight."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_count
from regretlab.core.errors import InputError, SolverError
from regretlab.core.programs import METHODS, minimise
from regretlab.games.pacing.checker import as_market, check_pacing, prices_of
from regretlab.games.pacing.first_price import solve_first_price
from regretlab.games.pacing.second_price import second_price_candidates
from regretlab.games.rules import Rule, is_first_price

TOLERANCE = 1e-8
MOST_SECOND_PRICE_VALUES = 30
_FEW_GOODS = 500


class PacingEquilibrium(NamedTuple):
    """Each bidder's multiplier, each good's price, and who gets what."""

    multipliers: Floats
    prices: Floats
    allocation: Floats
    """The shares of bidders x goods. A tied good is split as the budgets require."""
    error: float
    """The worst of `check_pacing`'s errors. It is at most 1e-8."""


def pacing_equilibrium(
    values: ArrayLike, budgets: ArrayLike, rule: Rule = "first", maximize: bool = True
) -> PacingEquilibrium:
    """Find multipliers at which each bidder either spends its budget or bids its full values.

    `values` is bidders x goods, and `budgets` has an entry for each bidder. The `rule` of payment
    is "first" or "second" price.

    At first price the multipliers and prices are unique. At second price there may be several
    equilibria, and this is the one with the most revenue or, with `maximize` off, the least. That
    problem is hard, so the table may have at most 30 values. An answer that fails `check_pacing` is
    never returned.
    """
    values, budgets = as_market(values, budgets)
    is_wanted = values.any(axis=0)
    wanted = np.ascontiguousarray(values[:, is_wanted])
    candidates: Iterable[tuple[Floats, Floats]]
    if is_first_price(rule):
        candidates = [solve_first_price(wanted, budgets)]
    elif len(budgets) == 1 or not wanted.size:
        candidates = [(np.ones(len(budgets)), np.zeros_like(wanted))]
    elif wanted.size > MOST_SECOND_PRICE_VALUES:
        limit = f"at most {MOST_SECOND_PRICE_VALUES} bidders x goods"
        raise InputError(f"a second-price equilibrium takes {limit}, not {wanted.size:,}")
    else:
        candidates = second_price_candidates(wanted, budgets, maximize)

    for multipliers, spending in candidates:
        bids = multipliers[:, None] * values
        prices = prices_of(bids, rule)
        allocation = np.zeros_like(values)
        allocation[:, is_wanted] = spending
        # A good that costs nothing goes to its only bidder.
        allocation = np.where(prices > 0, np.abs(allocation), bids)
        allocation /= np.where(allocation.any(axis=0), allocation.sum(axis=0), 1)
        error = max(check_pacing(values, budgets, multipliers, allocation, rule))
        if error <= TOLERANCE:
            return PacingEquilibrium(multipliers, prices, allocation, error)
    raise SolverError(
        f"no equilibrium was certified to {TOLERANCE:g}; "
        "the values and budgets may span too many orders of magnitude"
    )


def liquid_optimum(values: ArrayLike, budgets: ArrayLike) -> float:
    """The best liquid welfare: the most sum_i min(budget, value received) of any split of goods.

    `values` is bidders x goods, and `budgets` has an entry for each bidder. A split attains the
    answer, and a dual bound is within a relative 1e-8 of it.
    """
    values, budgets = as_market(values, budgets)
    as_count("the number of values", values.size, most=200_000_000)
    unit = min(values.max(axis=0).sum(), budgets.sum()) / values.shape[1]
    if not unit:
        return 0.0
    with suppress(SolverError):
        reached, weights = _best_split(values / unit, budgets / unit)
        bound = (1 - weights) @ budgets + (weights[:, None] * values).max(axis=0).sum()
        if bound - unit * reached <= TOLERANCE * unit * reached:
            return float(unit * reached)
    return _best_in_own_units(values, budgets)


def _best_in_own_units(values: Floats, budgets: Floats) -> float:
    """The whole program, with each amount as a share of the most that it can be.

    No coefficient is then above 1, whatever the scales of the bidders and the goods.
    """
    from scipy import sparse

    bidders, goods = np.nonzero(values)
    most = np.minimum(values[bidders, goods], budgets[bidders])
    loads = np.r_[most / budgets[bidders], most / values[bidders, goods]]
    rows = np.array([bidders, len(budgets) + goods])
    places = rows.ravel(), np.tile(np.arange(len(most)), 2)
    matrix = sparse.csr_array((loads, places), (sum(values.shape), len(most)))
    gains = most / most.max()
    for method in METHODS:
        found = minimise(-gains, matrix, np.ones(matrix.shape[0]), bounds=(0, 1), method=method)
        if found is not None:
            shares, prices = np.clip(found.x, 0, 1), found.prices
            reached = gains @ (shares / np.maximum(matrix @ shares, 1)[rows].max(axis=0))
            bound = prices.sum() + np.maximum(gains - prices @ matrix, 0).sum()
            if bound - reached <= TOLERANCE * reached:
                return float(reached * most.max())
    raise SolverError(f"the liquid welfare could not be certified to {TOLERANCE:g}")


def _best_split(values: Floats, budgets: Floats) -> tuple[float, Floats]:
    """The optimum, and the weights w in [0, 1] of its dual, sum (1 - w) B + sum_j max_i w_i v_ij.

    Weights from a quarter of the goods settle most goods' winners. The linear program gets only the
    close calls, and then any good that its own weights would give to someone else.
    """
    goods = np.arange(values.shape[1])
    weights, is_open = np.ones(len(budgets)), np.ones(values.shape, dtype=bool)
    if len(goods) > _FEW_GOODS:
        weights = _best_split(values[:, ::4], budgets / 4)[1]
        # Among bidders whose weight is 0, the higher value is the better guess.
        bids = (weights[:, None] + 1e-9) * values
        shortfalls = 1 - bids / np.maximum(bids.max(axis=0), 1e-300)
        rank = min(len(goods) + 10 * int(np.sqrt(values.size)), values.size - 1)
        is_open = shortfalls <= np.partition(shortfalls.ravel(), rank)[rank]
    while True:
        optimum, weights = _split_among(values * is_open, budgets)
        bids = weights[:, None] * values
        missed = bids.max(axis=0) - (bids * is_open).max(axis=0)
        if missed.sum() <= 1e-10 * optimum:
            return optimum, weights
        # Early weights can be far off, so only the worst misses are let in.
        worst = np.argsort(-missed)[: min(np.count_nonzero(missed), _FEW_GOODS + len(goods) // 50)]
        is_open[bids[:, worst].argmax(axis=0), worst] = True


def _split_among(values: Floats, budgets: Floats) -> tuple[float, Floats]:
    """The linear program, in which a good that only one bidder values needs no variable."""
    from scipy import sparse

    is_contested = np.count_nonzero(values, axis=0) > 1
    settled, contested = values[:, ~is_contested].sum(axis=1), values[:, is_contested]
    bidders, goods = np.nonzero(contested)
    pairs, count = np.arange(len(goods)), len(budgets)
    received = sparse.coo_array((contested[bidders, goods], (bidders, pairs)), (count, len(pairs)))
    sold = sparse.coo_array((np.ones(len(pairs)), (goods, pairs)), (contested.shape[1], len(pairs)))
    found = minimise(
        np.append(np.zeros(len(pairs)), -np.ones(count)),
        sparse.block_array([[-received, sparse.eye_array(count)], [sold, None]]),
        np.append(settled, np.ones(contested.shape[1])),
        bounds=(0, np.append(np.ones(len(pairs)), budgets)),
    )
    if found is None:
        raise SolverError("the linear program for liquid welfare failed")
    # The welfare of the split itself, since the solver's own figure may rest on its tolerances.
    shares = np.maximum(found.x[: len(pairs)], 0)
    shares /= np.maximum(np.bincount(goods, shares), 1)[goods]
    reached = float(np.minimum(settled + received @ shares, budgets).sum())
    return reached, np.minimum(found.prices[:count], 1)
