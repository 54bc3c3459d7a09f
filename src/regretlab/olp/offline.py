"""The best that can be done when all orders are known."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats
from regretlab.core.errors import SolverError
from regretlab.core.exact import MOST_COEFFICIENTS, maximise_exactly
from regretlab.core.programs import METHODS, minimise
from regretlab.jit.compiling import compiled
from regretlab.olp.protocol import as_orders, require_shapes
from regretlab.olp.solver.program import Program, empty_program, store
from regretlab.olp.solver.simplex import renew, settle, write_shares

TOLERANCE = 1e-9
JITTER = 1e-11
"""It keeps tied orders from stalling the simplex, and is well within the tolerance."""

_FIRST_SAMPLE = 2000
_SAMPLE_GROWTH = 8
_ROUNDING = 1e-14


class Solution(NamedTuple):
    """The optimum of the fractional program."""

    value: float
    prices: Floats
    """The multiplier of each resource. Ties can make them one choice among several."""
    accepted: Floats
    """The share taken, in the shape of `rewards`. At most one order per resource is split."""
    gap: float
    """The dual value at `prices` less `value`, which bounds the distance from the optimum."""


def solve(rewards: ArrayLike, usage: ArrayLike, stock: ArrayLike) -> Solution:
    """Solve the linear program of a list of orders, given usage as orders x resources.

        maximise  sum_t r_t x_t   subject to  sum_t a_t x_t <= b,  0 <= x <= 1

    With rewards as orders x options and usage as orders x options x resources, the shares of an
    order's options sum to at most 1. Rewards and usage may be negative. The answer is feasible and
    optimal to a relative 1e-9. Otherwise `SolverError` is raised.
    """
    found = optimum(*as_orders(rewards, usage, stock))
    return found._replace(accepted=found.accepted.reshape(np.shape(rewards)))


def optimum(rewards: Floats, usage: Floats, stock: Floats) -> Solution:
    """The certified solution of arrays that have been checked."""
    require_shapes(rewards, usage, stock)
    program = empty_program(len(rewards), rewards.shape[1], len(stock), JITTER)
    solvers: list[Callable[..., tuple[Floats, Floats]]] = [partial(_by_simplex, program)]
    if method := _faster_method(usage):
        solvers.insert(0, partial(_by_highs, method))
    solvers += [partial(_by_highs, other) for other in METHODS if other != method]
    if (len(stock) + len(rewards)) * rewards.size <= MOST_COEFFICIENTS:
        solvers.append(_in_whole_numbers)
    for solver in solvers:
        try:
            prices, accepted = solver(rewards, usage, stock)
        except SolverError:
            continue
        value, gap, is_certified = _certify(rewards, usage, stock, prices, accepted)
        if is_certified:
            return Solution(value, prices, accepted, gap)
    raise SolverError(
        f"the solution is not accurate to {TOLERANCE:g}; the orders may be too badly scaled"
    )


def _faster_method(usage: Floats) -> str | None:
    """Our simplex keeps a dense inverse, so HiGHS is faster on many resources and few orders."""
    resources = usage.shape[2]
    columns_each = usage.size / resources**2
    if resources >= 80 and columns_each <= 100 and np.count_nonzero(usage) < usage.size / 4:
        return "highs-ipm"
    return "highs-ds" if resources >= 400 and columns_each <= 10 else None


def _by_simplex(
    program: Program, rewards: Floats, usage: Floats, stock: Floats
) -> tuple[Floats, Floats]:
    store(program, 0, rewards, usage)
    # The prices of a sample are nearly right, so few pivots have to look at every order.
    counts = [len(rewards)]
    while counts[0] > _FIRST_SAMPLE:
        counts.insert(0, counts[0] // _SAMPLE_GROWTH)
    for count in counts:
        settle(program, count, stock, count / len(rewards), count == counts[0])
    renew(program)
    settle(program, len(rewards), stock, 1.0, False)
    accepted = np.empty_like(rewards)
    write_shares(program, 0, accepted)
    return program.prices, accepted


def _in_whole_numbers(rewards: Floats, usage: Floats, stock: Floats) -> tuple[Floats, Floats]:
    one_each = np.repeat(np.eye(len(rewards)), rewards.shape[1], axis=1)
    matrix = np.vstack([usage.reshape(-1, len(stock)).T, one_each])
    shares, prices = maximise_exactly(rewards.ravel(), matrix, np.r_[stock, np.ones(len(rewards))])
    return prices[: len(stock)], shares.reshape(rewards.shape)


def _by_highs(method: str, rewards: Floats, usage: Floats, stock: Floats) -> tuple[Floats, Floats]:
    """The prices and the shares. HiGHS's tolerances are absolute, so all is scaled to 1."""
    from scipy import sparse

    (orders, options), uses = rewards.shape, usage.reshape(-1, len(stock))
    # Each share is measured against the most that the stock allows, where that is known.
    is_binding = (uses > stock) & (stock > 0) & (uses.min(axis=0) >= 0)
    most = np.divide(stock, uses, out=np.ones_like(uses), where=is_binding).min(axis=1)
    gains, uses = rewards.ravel() * most, uses * most[:, None]
    money, units = np.abs(gains).max() or 1.0, np.abs(uses).max(axis=0)
    units[units == 0] = 1
    matrix, ceilings = sparse.csr_array(uses / units).T, stock / units
    if options > 1:
        one_each = sparse.kron(sparse.eye_array(orders), np.ones(options))
        matrix = sparse.vstack([matrix, one_each @ sparse.diags_array(most)])
        ceilings = np.append(ceilings, np.ones(orders))
    bounds = np.column_stack([np.zeros_like(most), 1 / most])
    found = minimise(-gains / money, matrix, ceilings, bounds=bounds, method=method, presolve=False)
    if found is None:
        raise SolverError("HiGHS found no optimum")
    prices = np.maximum(-found.ineqlin.marginals[: len(stock)], 0)
    # An order far larger than the stock would magnify a price that is a hair too low.
    is_scarce = is_binding.any(axis=0)
    allowance = TOLERANCE * max(-found.fun, 0) / (2 * len(stock))
    prices[is_scarce] += allowance / ceilings[: len(stock)][is_scarce]
    return prices * money / units, np.clip(found.x * most, 0, 1).reshape(rewards.shape)


@compiled
def _certify(
    rewards: Floats, usage: Floats, stock: Floats, prices: Floats, accepted: Floats
) -> tuple[float, float, bool]:
    """The value and the gap, from the caller's own numbers and none of the solver's state."""
    used, turnover, largest = np.zeros(len(stock)), np.zeros(len(stock)), np.zeros(len(stock))
    value = dual = takings = richest = 0.0
    is_feasible = True
    for order in range(len(rewards)):
        highest = taken = 0.0
        for option in range(rewards.shape[1]):
            share, surplus = accepted[order, option], rewards[order, option]
            value += share * surplus
            takings += share * abs(surplus)
            richest = max(richest, surplus)
            taken += share
            for resource in range(len(stock)):
                use = usage[order, option, resource]
                surplus -= use * prices[resource]
                used[resource] += share * use
                turnover[resource] += share * abs(use)
                largest[resource] = max(largest[resource], abs(use))
            highest = max(highest, surplus)
        dual += highest
        is_feasible &= taken <= 1 + TOLERANCE
    for resource in range(len(stock)):
        dual += stock[resource] * prices[resource]
        allowed = TOLERANCE * turnover[resource] + _ROUNDING * largest[resource]
        is_feasible &= used[resource] - stock[resource] <= allowed
    # An optimum of zero has no relative error, so the richest order sets a floor.
    is_optimal = abs(dual - value) <= TOLERANCE * takings + 10 * JITTER * richest
    return value, max(dual - value, 0.0), is_feasible and is_optimal
