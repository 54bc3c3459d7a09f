"""Closed convex target sets. A player needs only a set's furthest point in each direction."""

from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats, as_number, require
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.core.programs import minimax
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import add_scaled, dot, norm, set_scaled


class Target(Protocol):
    """A closed convex set S."""

    dimension: int

    def near(self, lowest: Floats, highest: Floats) -> "Target":
        """A bounded convex part of S that has a nearest point for each payoff in this range."""

    def write_furthest(self, point: Floats, direction: Floats) -> None:
        """Set `point` to an s in S that maximises direction.s. S must be bounded."""

    def distance(self, point: Floats) -> float:
        """The distance to S in the maximum norm."""


@compiled
class Box:
    """The target set `lower` <= s <= `upper`.

    A bound may be infinite, so `Box([0, 0])` is the non-negative orthant.
    """

    @labelled(lower="coordinates", upper="coordinates")
    def __init__(self, lower: ArrayLike, upper: ArrayLike = np.inf) -> None:
        try:
            self.lower, self.upper = np.array(np.broadcast_arrays(lower, upper), dtype=np.float64)
        except (TypeError, ValueError):
            raise InputError("lower and upper must be numbers, in vectors of one length") from None
        if self.lower.ndim != 1 or not self.lower.size:
            raise InputError("lower or upper must be a vector, with an entry for each coordinate")
        has_points = (self.lower <= self.upper) & (self.lower < np.inf) & (self.upper > -np.inf)
        require("lower", self.lower, has_points, "at most upper, with a number between them")
        self.dimension = len(self.lower)

    def near(self, lowest: Floats, highest: Floats) -> "Box":
        return Box(*np.clip([lowest, highest], self.lower, self.upper))

    def write_furthest(self, point: Floats, direction: Floats) -> None:
        _write_corner(point, direction, self.lower, self.upper)

    def distance(self, point: Floats) -> float:
        return float(np.abs(point - np.clip(point, self.lower, self.upper)).max())


@compiled
class Ball:
    """The target set of the points within a Euclidean `radius` of `centre`."""

    def __init__(self, centre: ArrayLike, radius: float) -> None:
        self.centre = as_floats("centre", centre, (None,))
        self.radius = as_number("radius", radius, "non-negative")
        self.dimension = len(self.centre)

    def near(self, lowest: Floats, highest: Floats) -> "Ball":
        return self

    def write_furthest(self, point: Floats, direction: Floats) -> None:
        length = norm(direction)
        set_scaled(point, self.radius / length if length > 0 else 0.0, direction)
        add_scaled(point, 1.0, self.centre)

    def distance(self, point: Floats) -> float:
        from scipy.optimize import brentq

        gaps = np.abs(point - self.centre)

        def excess(step: float) -> float:
            return float(np.linalg.norm(np.maximum(gaps - step, 0))) - self.radius

        longest = gaps.max()
        return float(brentq(excess, 0, longest, xtol=1e-14 * longest)) if excess(0) > 0 else 0.0


@compiled
class Hull:
    """The target set that is the convex hull of the rows of `vertices`."""

    def __init__(self, vertices: ArrayLike) -> None:
        self.vertices = as_floats("vertices", vertices, (None, None))
        self.dimension = self.vertices.shape[1]

    def near(self, lowest: Floats, highest: Floats) -> "Hull":
        return self

    def write_furthest(self, point: Floats, direction: Floats) -> None:
        set_scaled(point, 1.0, self.vertices[_furthest(self.vertices, direction)])

    def distance(self, point: Floats) -> float:
        offsets = (self.vertices - point).T
        return max(0.0, minimax(np.vstack([offsets, -offsets]))[0])


@inlined
def _write_corner(point: Floats, direction: Floats, lower: Floats, upper: Floats) -> None:
    for index in range(len(point)):
        point[index] = upper[index] if direction[index] > 0 else lower[index]


@inlined
def _furthest(vertices: Floats, direction: Floats) -> int:
    furthest, reach = 0, -np.inf
    for vertex in range(len(vertices)):
        height = dot(vertices[vertex], direction)
        if height > reach:
            furthest, reach = vertex, height
    return furthest
