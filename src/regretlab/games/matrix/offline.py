"""Equilibria of a matrix game, and how far a way of playing is from one."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Flags, Floats, as_count, as_distribution, as_floats
from regretlab.core.errors import SolverError
from regretlab.core.programs import minimise
from regretlab.games.matrix.instances import as_payoffs

_MOST_COEFFICIENTS = 20_000_000


class CorrelatedEquilibrium(NamedTuple):
    distribution: Floats
    """The probability of each [row, column]."""
    welfare: float
    """The expected sum of the two payoffs."""


def nash_gap(
    row_payoffs: ArrayLike, column_payoffs: ArrayLike, row: ArrayLike, column: ArrayLike
) -> float:
    """What the two players together would gain by best responses to these mixed strategies."""
    payoffs = as_payoffs(row_payoffs, column_payoffs)
    row = as_distribution("row", row, payoffs.row.shape[:1])
    column = as_distribution("column", column, payoffs.row.shape[1:])
    row_values, column_values = payoffs.row @ column, row @ payoffs.column
    row_gain = row @ (row_values.max() - row_values)
    return float(row_gain + column @ (column_values.max() - column_values))


def correlated_gap(
    row_payoffs: ArrayLike, column_payoffs: ArrayLike, distribution: ArrayLike, coarse: bool = False
) -> float:
    """The most that a player gains by swapping one recommended action, or all if `coarse`."""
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


def correlated_equilibrium(
    row_payoffs: ArrayLike,
    column_payoffs: ArrayLike,
    coarse: bool = False,
    maximize: bool = True,
    objective: ArrayLike | None = None,
) -> CorrelatedEquilibrium:
    """The correlated equilibrium with the most welfare, or the least, by a linear program.

    If `coarse`, a player may only ignore all recommendations for one fixed action. `objective`, a
    weight for each [row, column], is optimised in place of welfare.
    """
    row, column = as_payoffs(row_payoffs, column_payoffs)
    welfare = row + column
    weights = welfare if objective is None else as_floats("objective", objective, row.shape)
    as_count("rows times columns times their sum", row.size * sum(row.shape), 1, _MOST_COEFFICIENTS)
    gains = _deviation_gains(row, column, coarse)
    costs = (weights - np.median(weights)).reshape(1, -1)
    costs = (-1 if maximize else 1) * _balanced(costs)[0]
    found = minimise(
        costs, gains, np.zeros(gains.shape[0]), equal=(np.ones((1, row.size)), [1]), presolve=False
    )
    if found is None:
        raise SolverError("the linear program for a correlated equilibrium failed")
    joint = np.maximum(found.x, 0) / np.maximum(found.x, 0).sum()
    if (gains @ joint > 1e-9 * (1 + abs(gains) @ joint)).any():
        raise SolverError("the payoffs span too many orders of magnitude to certify an equilibrium")
    return CorrelatedEquilibrium(joint.reshape(row.shape), float(joint @ welfare.ravel()))


def _deviation_gains(row: Floats, column: Floats, coarse: bool) -> Any:
    """A sparse matrix of deviations x profiles, each deviation on a scale of its own."""
    from scipy import sparse

    profiles = np.arange(row.size).reshape(row.shape)
    blocks = []
    for payoffs, places in ((row, profiles), (column.T, profiles.T)):
        # Recommended action x action played x the other's action.
        gains = payoffs[None] - payoffs[:, None]
        columns = np.broadcast_to(places[:, None], gains.shape)
        if coarse:
            gains, columns = gains.swapaxes(0, 1), columns.swapaxes(0, 1)
        width = row.size if coarse else payoffs.shape[1]
        entries = _balanced(gains.reshape(-1, width))
        layout = (entries.ravel(), columns.ravel(), np.arange(0, entries.size + 1, width))
        blocks.append(sparse.csr_array(layout, shape=(len(entries), row.size)))
    return sparse.vstack(blocks)


def _balanced(rows: Floats) -> Floats:
    """Centre each row's magnitudes on 1. The solver ignores entries below 1e-9."""
    sizes = np.abs(rows)
    largest = sizes.max(axis=1, keepdims=True)
    smallest = np.where(sizes > 1e-14 * largest, sizes, largest).min(axis=1, keepdims=True)
    balanced: Floats = rows / np.where(largest > 0, np.sqrt(largest) * np.sqrt(smallest), 1)
    return balanced
