"""The exact optimum of the consumption problem, which is the value of a matrix game."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats
from regretlab.core.programs import minimax


class Optimum(NamedTuple):
    """The least value of a consumption problem, and a point of the simplex that attains it."""

    value: float
    point: Floats


def optimum(matrix: ArrayLike) -> Optimum:
    """Solve a consumption problem exactly: the least max_j (A'p)_j over p in the simplex.

    A is the `matrix`, of qualities x goods.
    """
    return Optimum(*minimax(as_floats("matrix", matrix, (None, None)).T))
