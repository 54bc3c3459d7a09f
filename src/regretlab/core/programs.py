"""Linear and mixed-integer programs, solved by SciPy's HiGHS to tight tolerances."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats
from regretlab.core.errors import SolverError

_OPTIONS = {
    "primal_feasibility_tolerance": 1e-10,
    "dual_feasibility_tolerance": 1e-10,
    "mip_feasibility_tolerance": 1e-9,
    "mip_rel_gap": 1e-9,
}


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

    with warnings.catch_warnings():
        # SciPy does not know the tolerance for integers, and says that it passes it on.
        warnings.filterwarnings("ignore", "Unrecognized options", OptimizeWarning)
        # At near ties, presolving can take a feasible program for an infeasible one.
        for presolves in (presolve, not presolve):
            options = _OPTIONS | {"presolve": presolves}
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
    """The least max(costs @ x) over distributions x, and an x that attains it."""
    replies, actions = costs.shape
    # The solver's tolerances are absolute.
    scaled = (costs - costs.min()) / (np.ptp(costs) or 1)
    found = minimise(
        np.append(np.zeros(actions), 1),
        np.column_stack([scaled, -np.ones(replies)]),
        np.zeros(replies),
        equal=([np.append(np.ones(actions), 0)], [1]),
    )
    if found is None:
        raise SolverError("the linear program for a zero-sum game failed")
    distribution: Floats = np.maximum(found.x[:-1], 0)
    distribution /= distribution.sum()
    return float((costs @ distribution).max()), distribution
