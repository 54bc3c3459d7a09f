"""The best that can be done when all orders are known."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats
from regretlab.core.errors import SolverError
from regretlab.core.exact import MOST_COEFFICIENTS, maximise_exactly
from regretlab.core.programs import METHODS, minimise
from regretlab.olp.certificate import JITTER, TOLERANCE, certify
from regretlab.olp.interior import MOST_KEPT, solve_from_inside
from regretlab.olp.protocol import Usage, as_orders, require_shapes
from regretlab.olp.solver.program import empty_program, require_room, store
from regretlab.olp.solver.simplex import renew, settle, write_shares
from regretlab.olp.sparse_orders import as_rows

_FIRST_SAMPLE = 2000
_SAMPLE_GROWTH = 8
_MOST_CELLS_WITHOUT_COMPILING = 100_000
_CUBE_PER_ENTRY = 15_000
_FIRST_RESOURCES = 32
_FEWEST_USERS, _RESOURCES_PER_OPTION = 12, 7


class Solution(NamedTuple):
    """The optimum of the linear program of a list of orders, in which orders may be split."""

    value: float
    prices: Floats
    """The multiplier of each resource. Ties can make them one choice among several."""
    accepted: Floats
    """The share taken, in the shape of `rewards`. At most one order per resource is split."""
    gap: float
    """The dual value at `prices` less `value`, which bounds the distance from the optimum."""


def solve(rewards: ArrayLike, usage: ArrayLike, stock: ArrayLike) -> Solution:
    """Solve the linear program of a list of orders that are all known.

        maximise  sum_t r_t x_t   subject to  sum_t a_t x_t <= b,  0 <= x <= 1

    Here r is `rewards`, a is `usage`, as orders x resources, and b is `stock`.

    With rewards as orders x options and usage as orders x options x resources, the shares of an
    order's options sum to at most 1. Usage may also be a SciPy sparse table, with a row for each
    option of each order. Rewards and usage may be negative. The answer is feasible and optimal to a
    relative 1e-9. Otherwise `SolverError` is raised.
    """
    found = optimum(*as_orders(rewards, usage, stock))
    return found._replace(accepted=found.accepted.reshape(np.shape(rewards)))


def optimum(rewards: Floats, usage: Usage, stock: Floats, is_only_one: bool = False) -> Solution:
    """The certified solution of arrays that have been checked.

    `is_only_one` says that the process will solve no other program. A small one then goes to HiGHS,
    which finishes before our simplex would have been compiled.
    """
    require_shapes(rewards, usage, stock)
    for solver in _solvers(rewards, usage, is_only_one):
        try:
            prices, accepted = solver(rewards, usage, stock)
        except SolverError:
            continue
        value, gap, is_certified = certify(rewards, usage, stock, prices, accepted)
        if is_certified:
            return Solution(value, prices, accepted, gap)
    raise SolverError(
        f"the solution is not accurate to {TOLERANCE:g}; the orders may be too badly scaled"
    )


def _solvers(
    rewards: Floats, usage: Usage, is_only_one: bool
) -> Iterator[Callable[..., tuple[Floats, Floats]]]:
    """The one that is likely to be fastest comes first."""
    is_dense, resources = isinstance(usage, np.ndarray), usage.shape[-1]
    if is_dense:
        require_room(*usage.shape)
    method: str | None = "highs-ipm"
    if not (is_dense and is_only_one and usage.size <= _MOST_CELLS_WITHOUT_COMPILING):
        rows = _rows_unless_simplex(usage)
        if rows is None or isinstance(rows, np.ndarray):
            method = None if rows is None else "highs-ds"
            if resources > 2 * _FIRST_RESOURCES and rewards.size <= 4 * resources:
                yield _by_scarce_resources
        if rows is not None and _suits_interior(rows):
            yield lambda rewards, _, stock: solve_from_inside(rewards, rows, stock)
    if method:
        yield partial(_by_highs, method)
    if is_dense:
        yield _by_simplex
    yield from (partial(_by_highs, other) for other in METHODS if other != method)
    if is_dense and (resources + len(rewards)) * rewards.size <= MOST_COEFFICIENTS:
        yield _in_whole_numbers


def _suits_interior(rows: Any) -> bool:
    options, resources = rows.shape
    # Resources that have few users, or far outnumber them, repeat each other's limits and stall it.
    if rows.size < _FEWEST_USERS * resources or resources > _RESOURCES_PER_OPTION * options:
        return False
    # With a few entries for each of many resources, dense equations are the slower way.
    return bool(min(resources, options // 3) ** 3 <= min(_CUBE_PER_ENTRY * rows.size, MOST_KEPT**3))


def _rows_unless_simplex(usage: Usage) -> Any:
    """A row for each option, sparse if most is zero, or None if the simplex is the fastest.

    Its time is cubic in the resources and it gains nothing from zeros, but it screens the orders.
    """
    if not isinstance(usage, np.ndarray):
        return usage
    rows = usage.reshape(-1, usage.shape[2])
    options, resources = rows.shape
    if resources < 64 or 4 * resources**2 < options:
        return None
    if np.count_nonzero(usage != 0) < usage.size / 4:
        return as_rows(usage)
    return None if resources < 110 or resources**2 < 8 * options else rows


def _by_scarce_resources(rewards: Floats, usage: Floats, stock: Floats) -> tuple[Floats, Floats]:
    """With few orders, few resources run out. Solve for those that are overdrawn, until none is."""
    rows, prices = usage.reshape(-1, len(stock)), np.zeros(len(stock))
    scarce, shares = np.zeros(0, np.int64), (rewards > 0) / rewards.shape[1]
    units = np.maximum(stock, rows.max(axis=0))
    units[units == 0] = 1
    while True:
        excess = (shares.ravel() @ rows - stock) / units
        excess[scarce] = -np.inf
        if not (overdrawn := int((excess > 0).sum())) and len(scarce):
            return prices, shares
        # Those that are nearly overdrawn would only cost another pass.
        added = min(2 * overdrawn + 1, _FIRST_RESOURCES, len(stock) - len(scarce))
        if len(scarce) and len(scarce) + overdrawn > 2 * _FIRST_RESOURCES:
            raise SolverError("too many resources run out for this to be quick")
        scarce = np.append(scarce, np.argsort(-excess, kind="stable")[:added])
        prices[scarce], shares = _by_simplex(rewards, usage.take(scarce, axis=2), stock[scarce])


def _by_simplex(rewards: Floats, usage: Floats, stock: Floats) -> tuple[Floats, Floats]:
    program = empty_program(len(rewards), rewards.shape[1], len(stock), JITTER)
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


def _by_highs(method: str, rewards: Floats, usage: Usage, stock: Floats) -> tuple[Floats, Floats]:
    """The prices and the shares. HiGHS's tolerances are absolute, so all is scaled to 1."""
    from scipy import sparse

    rows, size = as_rows(usage), len(stock)
    options, resources, uses = np.arange(rewards.size), rows.indices, rows.data
    owners = np.repeat(options, np.diff(rows.indptr))
    # Each share is measured against the most that the stock allows, where that is known.
    is_limited = (stock > 0) & (np.bincount(resources[uses < 0], minlength=size) == 0)
    binding = np.flatnonzero(uses > np.where(is_limited, stock, np.inf)[resources])
    most, units = np.ones(rewards.size), np.zeros(size)
    np.minimum.at(most, owners[binding], stock[resources[binding]] / uses[binding])
    gains, uses = rewards.ravel() * most, uses * most[owners]
    np.maximum.at(units, resources, np.abs(uses))
    money, units[units == 0] = np.abs(gains).max() or 1.0, 1
    matrix = sparse.csc_array((uses / units[resources], resources, rows.indptr), rows.shape[::-1])
    ceilings = stock / units
    if rewards.shape[1] > 1:
        one_each = sparse.csc_array((most, (options // rewards.shape[1], options)))
        matrix = sparse.vstack([matrix, one_each], format="csc")
        ceilings = np.append(ceilings, np.ones(len(rewards)))
    # Options that only pad an order are left out, but HiGHS needs one at least.
    is_offered = (gains > 0) | (np.diff(rows.indptr) > 0) | (options == 0)
    if not is_offered.all():
        matrix, gains, most = matrix[:, is_offered], gains[is_offered], most[is_offered]
    bounds = np.column_stack([np.zeros_like(most), 1 / most])
    found = minimise(-gains / money, matrix, ceilings, bounds=bounds, method=method, presolve=False)
    if found is None:
        raise SolverError("HiGHS found no optimum")
    prices = np.maximum(-found.ineqlin.marginals[:size], 0)
    # An order far larger than the stock would magnify a price that is a hair too low.
    scarce = np.unique(resources[binding])
    prices[scarce] += TOLERANCE * max(-found.fun, 0) / (2 * size) / ceilings[scarce]
    shares = np.zeros(rewards.size)
    shares[is_offered] = np.clip(found.x * most, 0, 1)
    return prices * money / units, shares.reshape(rewards.shape)
