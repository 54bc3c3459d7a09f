"""Linear and mixed-integer programs, solved by HiGHS to tight tolerances."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Flags, Floats
from regretlab.core.errors import SolverError
from regretlab.core.exact import MOST_COEFFICIENTS, maximise_exactly

METHODS = ("simplex", "ipm")
"""Where the answer of one cannot be certified, that of the other often can."""

_OPTIONS = {
    "output_flag": False,
    "threads": 1,
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
    "small_matrix_value": 1e-12,
    "ipm_iteration_limit": 300,
}
_WHOLE_OPTIONS = {"mip_feasibility_tolerance": 1e-9, "mip_rel_gap": 1e-9}


class Minimum(NamedTuple):
    x: Floats
    prices: Floats
    """How fast the least cost falls as each ceiling rises."""


class Corner(NamedTuple):
    """Where the simplex starts. It need not be feasible, or even a basis."""

    is_basic: Flags
    """For each variable, and then for what each ceiling leaves over."""
    is_at_highest: Flags
    """For each variable."""


def minimise(
    costs: Floats,
    matrix: Any,
    ceilings: Floats,
    equal: tuple[Any, Any] | None = None,
    bounds: tuple[ArrayLike, ArrayLike] = (0, np.inf),
    is_whole: ArrayLike | None = None,
    method: str = "choose",
    presolve: bool = True,
    start: Corner | None = None,
) -> Minimum | None:
    """Minimise costs . x with matrix x <= ceilings and equal[0] x = equal[1], within `bounds`.

    The tables are dense or sparse. Return None if HiGHS found no optimum. A `start` needs finite
    bounds and no `equal`, and is given up if it proves to be far from the optimum.
    """
    from highspy import Highs, HighsModelStatus, HighsStatus

    model, size = Highs(), len(costs)
    # At near ties either method can go on for ever.
    pivots = 2000 + 20 * (size + len(ceilings))
    limits = {"simplex_iteration_limit": pivots} if is_whole is None else _WHOLE_OPTIONS
    for name, value in (_OPTIONS | limits | {"solver": method}).items():
        model.setOptionValue(name, value)
    lowest, highest = (np.full(size, bound, float) for bound in bounds)
    floors = np.full(len(ceilings), -np.inf)
    if start is not None:
        # With a floor under every row, a price of the wrong sign needs no first phase, which would
        # lose the start. No x within its bounds reaches these.
        floors = np.minimum(-(abs(matrix) @ np.maximum(-lowest, highest)), ceilings) - 1
    statuses = [
        model.addCols(size, costs, lowest, highest, 0, [], [], []),
        model.addRows(len(ceilings), floors, ceilings, *_entries(matrix)),
    ]
    if equal is not None:
        table, totals = equal
        statuses.append(model.addRows(table.shape[0], totals, totals, *_entries(table)))
    if is_whole is not None:
        kinds = np.asarray(is_whole, np.uint8)
        statuses.append(model.changeColsIntegrality(size, np.arange(size), kinds))
    if HighsStatus.kError in statuses:
        return None
    if start is not None:
        _start_at(model, start)
    # At near ties, presolving can take a feasible program for an infeasible one.
    for presolves in (presolve, not presolve) if start is None else (False,):
        model.setOptionValue("presolve", "on" if presolves else "off")
        # A thread's first run fixes HiGHS's number of threads, and a run that asks for another
        # fails. The caller may use HiGHS too.
        Highs.resetGlobalScheduler(True)
        model.run()
        Highs.resetGlobalScheduler(True)
        if model.getModelStatus() == HighsModelStatus.kOptimal:
            found = model.getSolution()
            prices = -np.array(found.row_dual[: len(ceilings)])
            return Minimum(np.array(found.col_value), np.maximum(prices, 0))
        model.clearSolver()
    return None


def _start_at(model: Any, start: Corner) -> None:
    from highspy import HighsBasis, HighsBasisStatus

    size, rows = model.getNumCol(), model.getNumRow()
    names = HighsBasisStatus.kLower, HighsBasisStatus.kUpper, HighsBasisStatus.kBasic
    kinds = np.where(start.is_basic, 2, np.append(start.is_at_highest, np.ones(rows, int)))
    basis, statuses = HighsBasis(), [names[kind] for kind in kinds.tolist()]
    basis.col_status, basis.row_status = statuses[:size], statuses[size:]
    model.setBasis(basis)
    # Devex pricing needs no solve for each row to begin with.
    model.setOptionValue("simplex_dual_edge_weight_strategy", 1)
    model.setOptionValue("simplex_iteration_limit", 100 + rows // 2)


def _entries(table: Any) -> tuple[int, Any, Any, Floats]:
    """The number of entries, where each row starts, and each entry's column and value."""
    if isinstance(table, np.ndarray):
        rows, columns = table.nonzero()
        return len(rows), rows.searchsorted(np.arange(len(table))), columns, table[rows, columns]
    table = table.tocsr()
    return table.nnz, table.indptr[:-1], table.indices, table.data


def minimax(costs: Floats) -> tuple[float, Floats]:
    """The least max(costs @ x) over distributions x, and an x that attains it.

    The opponent's best mix certifies it to 1e-9 of the range of the costs.
    """
    # The solver's tolerances are absolute.
    scaled = (costs - costs.min()) / (np.ptp(costs) or 1)
    for own, other in _mixes(scaled):
        mix, replies = np.maximum(own, 0), np.maximum(other, 0)
        mix, replies = mix / mix.sum(), replies / (replies.sum() or 1)
        if (scaled @ mix).max() - (replies @ scaled).min() <= 1e-9:
            return float((costs @ mix).max()), mix
    raise SolverError("the linear program for a zero-sum game failed")


def _mixes(costs: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Both players' weights, from one solver after another."""
    replies, actions = costs.shape
    for method in METHODS:
        found = minimise(
            np.append(np.zeros(actions), 1),
            np.column_stack([costs, -np.ones(replies)]),
            np.zeros(replies),
            equal=(np.append(np.ones(actions), 0)[None], [1]),
            method=method,
        )
        if found is not None:
            yield found.x[:-1], found.prices
    if costs.size <= MOST_COEFFICIENTS:
        yield maximise_exactly(np.ones(actions), costs + 1, np.ones(replies))
