"""The exact optimum of the consumption problem, which is the value of a matrix game."""

from typing import NamedTuple

from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats
from regretlab.core.programs import minimax


class Optimum(NamedTuple):
    value: float
    point: Floats


def optimum(matrix: ArrayLike) -> Optimum:
    """The least max_j (A'p)_j over the simplex, and a p that attains it, by HiGHS.

    A is the `matrix`, of qualities x goods.
    """
    return Optimum(*minimax(as_floats("matrix", matrix, (None, None)).T))
