"""The exact optimum of the consumption problem, which is the value of a matrix game."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats
from regretlab.core.errors import SolverError


class Optimum(NamedTuple):
    value: float
    point: Floats


def optimum(matrix: ArrayLike) -> Optimum:
    """The least max_j (A'p)_j over the simplex, and a p that attains it, by HiGHS."""
    from scipy.optimize import linprog

    matrix = as_floats("matrix", matrix, (None, None))
    size, goods = matrix.shape
    # The solver's tolerances are absolute.
    scaled = (matrix - matrix.min()) / (np.ptp(matrix) or 1)
    result = linprog(
        np.append(np.zeros(size), 1),
        A_ub=np.column_stack([scaled.T, -np.ones(goods)]),
        b_ub=np.zeros(goods),
        A_eq=np.append(np.ones(size), 0)[None],
        b_eq=[1],
    )
    if not result.success:
        raise SolverError(f"the matrix game was not solved: {result.message}")
    point = np.maximum(result.x[:-1], 0)
    point /= point.sum()
    return Optimum(float((point @ matrix).max()), point)
