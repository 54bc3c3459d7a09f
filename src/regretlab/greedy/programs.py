"""A zero-sum game solved by SciPy's HiGHS, outside the round loops."""

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.core.errors import SolverError


def minimax(costs: Floats) -> tuple[float, Floats]:
    """The least max(costs @ x) over distributions x, and an x that attains it."""
    from scipy.optimize import linprog

    replies, actions = costs.shape
    found = linprog(
        c=np.append(np.zeros(actions), 1),
        A_ub=np.column_stack([costs, -np.ones(replies)]),
        b_ub=np.zeros(replies),
        A_eq=[np.append(np.ones(actions), 0)],
        b_eq=[1],
        bounds=[(0, None)] * actions + [(None, None)],
    )
    if not found.success:
        raise SolverError(f"a zero-sum game was not solved: {found.message}")
    distribution: Floats = np.maximum(found.x[:-1], 0)
    return float(found.fun), distribution / float(distribution.sum())
