"""Linear and mixed-integer programs, solved by SciPy's HiGHS to tight tolerances."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats
from regretlab.core.errors import SolverError
from regretlab.core.exact import MOST_COEFFICIENTS, maximise_exactly

METHODS = ("highs-ds", "highs-ipm")
"""Where the answer of one cannot be certified, that of the other often can."""

_OPTIONS = {
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
    "small_matrix_value": 1e-12,
    "ipm_iteration_limit": 300,
}
_WHOLE_OPTIONS = {"mip_feasibility_tolerance": 1e-9, "mip_rel_gap": 1e-9}


def minimise(
    costs: ArrayLike,
    matrix: Any,
    ceilings: ArrayLike,
    equal: tuple[Any, Any] = (None, None),
    bounds: Any = (0, None),
    is_whole: ArrayLike | None = None,
    method: str = "highs",
    presolve: bool = True,
) -> Any:
    """Minimise costs . x with matrix x <= ceilings and equal[0] x = equal[1].

    Return SciPy's result, or None if it found no optimum.
    """
    from scipy.optimize import OptimizeWarning, linprog

    # At near ties either method can go on for ever.
    pivots = 2000 + 20 * (np.size(costs) + np.size(ceilings))
    limits = {"simplex_iteration_limit": pivots} if is_whole is None else _WHOLE_OPTIONS
    with warnings.catch_warnings():
        # SciPy does not know all of HiGHS's options, and says that it passes them on.
        warnings.filterwarnings("ignore", "Unrecognized options", OptimizeWarning)
        # At near ties, presolving can take a feasible program for an infeasible one.
        for presolves in (presolve, not presolve):
            options = _OPTIONS | limits | {"presolve": presolves}
            found = linprog(
                costs,
                matrix,
                ceilings,
                *equal,
                bounds,
                method,
                options=options,
                integrality=is_whole,
            )
            if found.success:
                return found
    return None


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
            equal=([np.append(np.ones(actions), 0)], [1]),
            method=method,
        )
        if found is not None:
            yield found.x[:-1], -found.ineqlin.marginals
    if costs.size <= MOST_COEFFICIENTS:
        yield maximise_exactly(np.ones(actions), costs + 1, np.ones(replies))
