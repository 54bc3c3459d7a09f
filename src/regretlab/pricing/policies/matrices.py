"""Small symmetric matrices, for the second-order sellers."""

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import add_scaled, dot, norm

MOST_DIMENSIONS = 2000


@inlined
def add_outer(matrix: Floats, factor: float, vector: Floats) -> None:
    """matrix += factor * vector vector', keeping it exactly symmetric."""
    for row in range(len(vector)):
        _add_row(matrix[row], factor, vector[row], vector)


@entrywise
def _add_row(row: Floats, factor: float, entry: float, vector: Floats) -> None:
    row += factor * (entry * vector)


@compiled
def minimise_in_ball(point: Floats, matrix: Floats, linear: Floats, radius: float) -> None:
    """Set `point` to the x of norm at most `radius` that minimises x' A x / 2 - linear . x.

    x = (A + shift I)^-1 linear, with the least shift that brings it inside, found by bisection.
    """
    values, vectors = np.linalg.eigh(matrix)
    along = np.zeros(len(point))
    for row in range(len(point)):
        add_scaled(along, linear[row], vectors[row])
    low, high = 0.0, norm(linear) / radius
    coordinates = np.zeros(len(point))
    for attempt in range(61):
        shift = high if attempt == 60 else (low + high) / 2
        for index in range(len(point)):
            if along[index] != 0:
                coordinates[index] = along[index] / (max(values[index], 0.0) + shift)
        if norm(coordinates) > radius:
            low = shift
        else:
            high = shift
    for row in range(len(point)):
        point[row] = dot(vectors[row], coordinates)
