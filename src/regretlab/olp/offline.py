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
from regretlab.olp.first_order import guess_corner
from regretlab.olp.interior import MOST_KEPT, solve_from_inside
from regretlab.olp.protocol import MOST_WHOLE_CELLS, Usage, as_orders, require_shapes
from regretlab.olp.solver.program import empty_program, require_room, store
from regretlab.olp.solver.scarce_simplex import solve_on_scarce
from regretlab.olp.solver.simplex import renew, settle, write_shares
from regretlab.olp.sparse_orders import as_rows

_FIRST_SAMPLE = 2000
_SAMPLE_GROWTH = 8
_MOST_CELLS_WITHOUT_COMPILING = 100_000
# Where one solver overtakes another, as measured on random programs.
_FEW_RESOURCES, _FEW_OPTIONS, _FEW_USES = 16, 250, 2.5
_MOST_ENTRIES, _MOST_LONE_ENTRIES = 3000, 6500
_LARGEST_INVERSE, _PIVOT_WORK = 1_000_000, 1_000_000
_FEWEST_USERS, _RESOURCES_PER_OPTION, _CUBE_PER_ENTRY = 12, 7, 50_000
_FEWEST_GUESSED_USES, _MOST_GUESSED_USES, _MANY_RESOURCES, _CROWD = 1.5, 8, 500, 20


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
    found = optimum(*as_orders(rewards, usage, stock, is_to_solve=True))
    return found._replace(accepted=found.accepted.reshape(np.shape(rewards)))


def optimum(rewards: Floats, usage: Usage, stock: Floats, is_only_one: bool = False) -> Solution:
    """The certified solution of arrays that have been checked.

    `is_only_one` says that the process will solve no other program. It then goes to a solver that
    needs no compiling, unless screening would repay that.
    """
    require_shapes(rewards, usage, stock)
    if isinstance(usage, np.ndarray):
        require_room(*usage.shape)
    rows = _rows_unless_screened(usage)
    for solver in _solvers(rewards, usage, rows, is_only_one):
        try:
            prices, accepted = solver(stock)
        except SolverError:
            continue
        table = usage if rows is None else rows
        value, gap, is_certified = certify(rewards, table, stock, prices, accepted)
        if is_certified:
            return Solution(value, prices, accepted, gap)
    raise SolverError(
        f"the solution is not accurate to {TOLERANCE:g}; the orders may be too badly scaled"
    )


def _rows_unless_screened(usage: Usage) -> Any:
    """A row for each option, sparse if most is zero, or None if it pays to screen the orders.

    The simplex that screens them is cubic in the resources, and gains nothing from zeros.
    """
    if not isinstance(usage, np.ndarray):
        return usage
    resources = usage.shape[2]
    if resources <= _FEW_RESOURCES or (entries := np.count_nonzero(usage != 0)) > resources**3:
        return None
    is_sparse = usage.size > MOST_WHOLE_CELLS and entries < usage.size / 4
    return as_rows(usage) if is_sparse else usage.reshape(-1, resources)


def _solvers(
    rewards: Floats, usage: Usage, rows: Any, is_only_one: bool
) -> Iterator[Callable[[Floats], tuple[Floats, Floats]]]:
    """Each takes the stock. The one that is likely to be fastest comes first."""
    is_dense = isinstance(usage, np.ndarray)
    skips_ours = is_only_one and is_dense and usage.size <= _MOST_CELLS_WITHOUT_COMPILING
    # Orders with a use or two hardly affect each other, so a simplex takes few pivots.
    is_simple = rows is not None and rows.size < _FEW_USES * len(rewards)
    if screens_first := rows is None and not skips_ours:
        yield partial(_by_screening, rewards, usage)
    elif not skips_ours:
        if not is_only_one and _suits_simplex(rows):
            yield partial(solve_on_scarce, rewards, rows)
        if rewards.shape[1] == 1 and _suits_guessing(rows):
            yield partial(_by_highs, "simplex", rewards, rows, guesses=True)
        if not is_simple and _suits_interior(rows):
            yield partial(solve_from_inside, rewards, rows)
    for method in METHODS if is_simple or screens_first else reversed(METHODS):
        yield partial(_by_highs, method, rewards, usage if rows is None else rows)
    if is_dense and not screens_first:
        yield partial(_by_screening, rewards, usage)
    if is_dense and (usage.shape[2] + len(rewards)) * rewards.size <= MOST_COEFFICIENTS:
        yield partial(_in_whole_numbers, rewards, usage)


def _suits_simplex(rows: Any) -> bool:
    """Sparse orders exhaust most resources, and all but the smallest programs fill the inverse."""
    if isinstance(rows, np.ndarray):
        return True
    options, resources = rows.shape
    if min(options, resources) * resources > _LARGEST_INVERSE:
        return False
    most = _MOST_LONE_ENTRIES if rows.nnz < _FEW_USES * options else _MOST_ENTRIES
    return bool(options <= _FEW_OPTIONS or rows.nnz <= max(most, _PIVOT_WORK / resources))


def _suits_guessing(rows: Any) -> bool:
    """Pivots must be dear and the basis sparse. Too many orders leave too many near the margin."""
    orders, resources = rows.shape
    is_sparse = _FEWEST_GUESSED_USES <= rows.size / orders < _MOST_GUESSED_USES
    return bool(is_sparse and _MANY_RESOURCES <= resources <= orders <= _CROWD * resources)


def _suits_interior(rows: Any) -> bool:
    options, resources = rows.shape
    # Resources that have few users, or far outnumber them, repeat each other's limits and stall it.
    if rows.size < _FEWEST_USERS * resources or resources > _RESOURCES_PER_OPTION * options:
        return False
    # With a few entries for each of many resources, dense equations are the slower way.
    return bool(min(resources, options // 3) ** 3 <= min(_CUBE_PER_ENTRY * rows.size, MOST_KEPT**3))


def _by_screening(rewards: Floats, usage: Floats, stock: Floats) -> tuple[Floats, Floats]:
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


def _by_highs(
    method: str, rewards: Floats, usage: Usage, stock: Floats, guesses: bool = False
) -> tuple[Floats, Floats]:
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
    gains /= money
    start = guess_corner(gains, matrix, ceilings, 1 / most) if guesses else None
    found = minimise(
        -gains, matrix, ceilings, bounds=(0, 1 / most), method=method, presolve=False, start=start
    )
    if found is None:
        raise SolverError("HiGHS found no optimum")
    prices = found.prices[:size]
    # An order far larger than the stock would magnify a price that is a hair too low.
    scarce = np.unique(resources[binding])
    value = max(float(gains @ found.x), 0)
    prices[scarce] += TOLERANCE * value / (2 * size) / ceilings[scarce]
    shares = np.zeros(rewards.size)
    shares[is_offered] = np.clip(found.x * most, 0, 1)
    return prices * money / units, shares.reshape(rewards.shape)
