"""Submodular objectives on subsets and on [0, 1]^n that need not be monotone."""

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats, as_number, require
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.greedy.objectives.base import Objective
from regretlab.greedy.problems import Point
from regretlab.jit.compiling import compiled, inlined


@compiled
class Quadratic(Objective):
    """The quadratic objective f(x) = c + b.x - x.A x, on subsets or on the unit cube.

    Each case has an entry c of `constant`, a row b of `linear` and a matrix A of `curvature`. It is
    weak-DR submodular because A may have no negative entry off its diagonal, and strong-DR if the
    diagonal has none either. A directed cut with weights W has b = W 1 and A = W. Keeping f in
    [0, 1] is the caller's part.
    """

    @labelled(constant="cases", linear="cases coordinates")
    def __init__(self, constant: ArrayLike, linear: ArrayLike, curvature: ArrayLike) -> None:
        self.linear = as_floats("linear", linear, (None, None))
        cases, dimension = self.linear.shape
        super().__init__(cases)
        self.constant = as_floats("constant", constant, (cases,))
        self.curvature = as_floats("curvature", curvature, (cases, dimension, dimension))
        is_valid = (self.curvature >= 0) | np.eye(dimension, dtype=bool)
        require("curvature", self.curvature, is_valid, "non-negative")

    def value(self, point: Point) -> float:
        cases = slice(self.first, self.last)
        return _mean_quadratic(
            self.constant[cases], self.linear[cases], self.curvature[cases], np.asarray(point)
        )


@compiled
class Tents(Objective):
    """An objective on the unit cube that is the mean of a tent function g over the coordinates.

    The tent rises linearly from g(0) = 0 to g(`peak`) = 1. From there it falls linearly to
    g(1) = 0; with the peak at 1, the objective is the mean of x. It is strong-DR submodular. With g
    `squared` it is weak-DR only.
    """

    def __init__(self, peak: float, squared: bool = False) -> None:
        super().__init__()
        self.peak = as_number("peak", peak, "positive", most=1)
        self.squared = bool(squared)

    def value(self, point: Point) -> float:
        return _mean_tent(self.peak, self.squared, np.asarray(point))


@compiled
def _mean_quadratic(constant: Floats, linear: Floats, curvature: Floats, point: Point) -> float:
    if len(point) != linear.shape[1]:
        raise InputError("the point must have an entry for each column of linear")
    total = 0.0
    for case in range(len(constant)):
        total += constant[case]
        for row in range(len(point)):
            slope = linear[case, row]
            for column in range(len(point)):
                slope -= curvature[case, row, column] * point[column]
            total += slope * point[row]
    return total / len(constant)


@inlined
def _mean_tent(peak: float, squared: bool, point: Point) -> float:
    total = 0.0
    for index in range(len(point)):
        entry = point[index]
        height = entry / peak if entry <= peak else (1 - entry) / (1 - peak)
        total += height * height if squared else height
    return total / len(point)
