"""Equilibria of a matrix game, and how far a way of playing is from one."""

import math
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Flags, Floats, Integers, as_count, as_distribution, as_floats
from regretlab.core.errors import SolverError
from regretlab.core.exact import MOST_COEFFICIENTS, as_fractions, maximise_exactly
from regretlab.core.labels import labelled
from regretlab.core.programs import METHODS, minimise
from regretlab.games.matrix.instances import Payoffs, as_payoffs

_MOST_COEFFICIENTS = 20_000_000


class CorrelatedEquilibrium(NamedTuple):
    """The joint distribution that `correlated_equilibrium` finds, and its welfare."""

    distribution: Floats
    """The probability of each [row, column]."""
    welfare: float
    """The expected sum of the two payoffs."""


@labelled(row_payoffs="rows columns", column_payoffs="rows columns", row="rows", column="columns")
def nash_gap(
    row_payoffs: ArrayLike, column_payoffs: ArrayLike, row: ArrayLike, column: ArrayLike
) -> float:
    """What the two players together would gain by best responses to these mixed strategies.

    `row_payoffs` and `column_payoffs` are the two players' tables, both as rows x columns. `row`
    and `column` are the strategies.
    """
    payoffs = as_payoffs(row_payoffs, column_payoffs)
    row = as_distribution("row", row, payoffs.row.shape[:1])
    column = as_distribution("column", column, payoffs.row.shape[1:])
    return gap_of(payoffs, row, column)


def gap_of(payoffs: Payoffs, row: Floats, column: Floats) -> float:
    """`nash_gap`, unchecked."""
    row_values, column_values = payoffs.row @ column, row @ payoffs.column
    row_gain = row @ (row_values.max() - row_values)
    return float(row_gain + column @ (column_values.max() - column_values))


@labelled(row_payoffs="rows columns", column_payoffs="rows columns", distribution="rows columns")
def correlated_gap(
    row_payoffs: ArrayLike, column_payoffs: ArrayLike, distribution: ArrayLike, coarse: bool = False
) -> float:
    """How far a joint `distribution` is from a correlated equilibrium.

    It is the most that a player gains by swapping one recommended action for another or, if
    `coarse`, all of them for one fixed action. `row_payoffs`, `column_payoffs` and `distribution`
    are all rows x columns.
    """
    row, column = as_payoffs(row_payoffs, column_payoffs)
    joint = as_distribution("distribution", distribution, row.shape)
    gains = []
    for earned in (joint @ row.T, joint.T @ column):  # recommended action x action played
        swaps = earned - earned.diagonal()[:, None]
        gains.append((swaps.sum(axis=0) if coarse else swaps).max())
    return float(max(gains))


def dominated_rows(row_payoffs: Floats) -> Flags:
    """Which rows pay strictly less than some other row, whatever the column."""
    return np.array([(row_payoffs > row).all(axis=1).any() for row in row_payoffs])


@labelled(row_payoffs="rows columns", column_payoffs="rows columns", objective="rows columns")
def correlated_equilibrium(
    row_payoffs: ArrayLike,
    column_payoffs: ArrayLike,
    coarse: bool = False,
    maximize: bool = True,
    objective: ArrayLike | None = None,
) -> CorrelatedEquilibrium:
    """The correlated equilibrium with the most welfare or, with `maximize` off, the least.

    If `coarse`, a player may only ignore all recommendations for one fixed action. `objective`, a
    weight for each [row, column], is optimised in place of welfare.

    `row_payoffs` and `column_payoffs` are the two players' tables, both as rows x columns.
    """
    row, column = as_payoffs(row_payoffs, column_payoffs)
    welfare = row + column
    weights = welfare if objective is None else as_floats("objective", objective, row.shape)
    as_count("rows times columns times their sum", row.size * sum(row.shape), 1, _MOST_COEFFICIENTS)
    joint = _best_joint(row, column, coarse, weights if maximize else -weights)
    return CorrelatedEquilibrium(joint.reshape(row.shape), float(joint @ welfare.ravel()))


def _best_joint(row: Floats, column: Floats, coarse: bool, weights: Floats) -> Floats:
    """By HiGHS if that can be certified, else exactly, else with near ties taken for ties."""
    costs = _balanced((np.median(weights) - weights).reshape(1, -1))[0]
    gains = _deviation_gains(row, column, coarse, _balanced)
    is_small = math.prod(gains.shape) <= MOST_COEFFICIENTS
    # At a near tie, an error within the certificate's tolerance can change the optimum by much.
    has_near_tie = abs(gains.data).max(initial=0) > 1e3
    if not (is_small and has_near_tie) and (joint := _certified(costs, gains)) is not None:
        return joint
    if is_small:
        return _exact_joint(row, column, coarse, weights)
    joint = _certified(_typical(costs[None])[0], _deviation_gains(row, column, coarse, _typical))
    if joint is None:
        raise SolverError("the payoffs span too many orders of magnitude to certify an equilibrium")
    return joint


def _certified(costs: Floats, gains: Any) -> Floats | None:
    """A distribution from which no deviation gains, and whose cost meets the dual bound."""
    sizes, typical = abs(gains), np.median(abs(costs))
    for joint, bound in _candidates(costs, gains):
        is_optimal = costs @ joint - bound <= 1e-9 * (typical + abs(costs) @ joint)
        if is_optimal and (gains @ joint <= 1e-9 * (1 + sizes @ joint)).all():
            return joint
    return None


def _candidates(costs: Floats, gains: Any) -> Iterator[tuple[Floats, float]]:
    """Distributions, each with a bound on the least cost of an equilibrium."""
    # The best profile is often an equilibrium itself.
    yield 1.0 * (np.arange(len(costs)) == costs.argmin()), costs.min()
    total = (np.ones((1, len(costs))), [1])
    for method in METHODS:
        found = minimise(
            costs, gains, np.zeros(gains.shape[0]), total, method=method, presolve=False
        )
        if found is not None:
            weights = np.maximum(found.x, 0)
            yield weights / weights.sum(), (costs + found.prices @ gains).min()


def _exact_joint(row: Floats, column: Floats, coarse: bool, weights: Floats) -> Floats:
    blocks = []
    for entries, columns in _deviations(as_fractions(row), as_fractions(column), coarse):
        blocks.append(np.zeros((len(entries), row.size), object))
        np.put_along_axis(blocks[-1], columns, entries, axis=1)
    matrix = np.vstack([*blocks, np.ones(row.size, object)])
    # With positive gains, the probabilities reach their ceiling of 1.
    gains = as_fractions(weights.ravel())
    return maximise_exactly(gains - gains.min() + 1, matrix, np.eye(len(matrix))[-1])[0]


def _deviations(row: Floats, column: Floats, coarse: bool) -> Iterator[tuple[Floats, Integers]]:
    """For each player, a row of gains for each deviation, and the profile of each entry."""
    profiles = np.arange(row.size).reshape(row.shape)
    for payoffs, places in ((row, profiles), (column.T, profiles.T)):
        # Recommended action x action played x the other's action.
        gains = payoffs[None] - payoffs[:, None]
        columns = np.broadcast_to(places[:, None], gains.shape)
        if coarse:
            gains, columns = gains.swapaxes(0, 1), columns.swapaxes(0, 1)
        width = row.size if coarse else payoffs.shape[1]
        yield gains.reshape(-1, width), columns.reshape(-1, width)


def _deviation_gains(
    row: Floats, column: Floats, coarse: bool, scaled: Callable[[Floats], Floats]
) -> Any:
    """A sparse matrix of deviations x profiles, each deviation on a scale of its own."""
    from scipy import sparse

    gains, columns = zip(*_deviations(row, column, coarse), strict=True)
    widths = np.concatenate([np.full(len(block), block.shape[1]) for block in gains])
    entries = np.concatenate([scaled(block) for block in gains], axis=None)
    layout = entries, np.concatenate(columns, axis=None), np.append(0, widths.cumsum())
    matrix = sparse.csr_array(layout, shape=(len(widths), row.size))
    matrix.eliminate_zeros()
    return matrix


def _typical(rows: Floats) -> Floats:
    """Scale all rows so that the upper quartile of their magnitudes is 1."""
    sizes = np.abs(rows[rows != 0])
    return rows / float(np.quantile(sizes, 0.75)) if sizes.size else rows


def _balanced(rows: Floats) -> Floats:
    """Centre each row's magnitudes on 1. The solver ignores tiny entries."""
    sizes = np.abs(rows)
    largest = sizes.max(axis=1, keepdims=True)
    smallest = np.where(sizes > 1e-14 * largest, sizes, largest).min(axis=1, keepdims=True)
    balanced: Floats = rows / np.where(largest > 0, np.sqrt(largest) * np.sqrt(smallest), 1)
    return balanced
