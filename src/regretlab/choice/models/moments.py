"""Maximising p.u + f(p) over the simplex, for f(p) = tr (W' (diag p - p p') W)^(1/2).

Column i of `axes` starts as row i of W. Centred and rotated, its rows a are uncorrelated under p,
with standard deviations s_a. Then f = sum s_a, and its gradient is g_i = sum a_i^2 / (2 s_a).
Jacobi rotations do this: each step starts from the last one's axes, and tiny s_a stay accurate.
"""

import math

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.core.errors import SolverError
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import dot

ORTHOGONAL = 1e-13
"""Axes whose correlation is below this count as uncorrelated."""
_TOLERANCE = 1e-11
_MOST_STEPS = 500
_MOST_SWEEPS = 60


@compiled
def maximise(target: Floats, utilities: Floats, factor: Floats) -> float:
    """Set `target` to the maximiser, and return the maximum.

    With h = u + g, the value falls short by at most max h - p.h. The search ends when every
    h_i is within 1e-11 (g_i + f) of p.h. It is not proved to get there.
    """
    used, size, top = np.empty(len(utilities), np.int64), 0, -math.inf
    for index in range(len(utilities)):
        target[index] = 0.0
        if utilities[index] > -math.inf:
            used[size], top = index, max(top, utilities[index])
            size += 1
    axes = restricted(factor, used[:size])
    point, gains, gradient = np.empty(size), np.empty(size), np.empty(size)
    deviations, residual = np.empty(size - 1), np.empty(size)
    for index in range(size):
        point[index], gains[index] = 1 / size, utilities[used[index]] - top

    error = 1.0
    for step in range(_MOST_STEPS):
        # Far from the answer, rough axes do as well.
        precision = max(ORTHOGONAL, min(0.03 * error, error**3))
        value = diagonalise(axes, point, deviations, gradient, precision)
        level, error = dot(point, gains) + value / 2, 0.0
        for index in range(size):
            residual[index] = gains[index] + gradient[index] - level
            error = max(error, abs(residual[index]) / (gradient[index] + value))
        if not math.isfinite(level):
            break
        if size == 1 or (error <= _TOLERANCE and precision == ORTHOGONAL):
            for index in range(size):
                target[used[index]] = point[index]
            return top + level + value / 2
        error = min(error, 1.0)
        if step < 3 or not _newton_step(point, residual, curvature(axes, deviations)):
            # Full steps alone can swing for ever between two tied alternatives.
            _scaling_step(point, gains, gradient, 0.5 if step > 3 and step % 2 else 1.0)
    raise SolverError("the cross moment model's probabilities could not be certified")


@compiled
def restricted(factor: Floats, used: Integers) -> Floats:
    """Axes for these alternatives alone: one fewer than there are of them."""
    axes = np.empty((len(factor), len(used)))
    for axis in range(len(factor)):
        for index in range(len(used)):
            axes[axis, index] = factor[axis, used[index]] - factor[axis, used[0]]
    if len(used) <= len(factor):
        # Givens rotations move all the differences into the first rows.
        for kept in range(len(used) - 1):
            for axis in range(kept + 1, len(factor)):
                near, far = axes[kept, kept + 1], axes[axis, kept + 1]
                if far != 0:
                    length = math.hypot(near, far)
                    _rotate(axes, kept, axis, near / length, -far / length)
    return axes[: len(used) - 1]


@compiled
def diagonalise(
    axes: Floats, point: Floats, deviations: Floats, gradient: Floats, precision: float
) -> float:
    """Centre and rotate `axes` for `point`, set s and g, and return f."""
    count, size = axes.shape
    likeliest = 0
    for index in range(size):
        gradient[index] = 0.0
        likeliest = index if point[index] > point[likeliest] else likeliest
    for axis in range(count):
        # Starting from the likeliest entry keeps a tiny mean accurate.
        base, mean = axes[axis, likeliest], 0.0
        for index in range(size):
            mean += point[index] * (axes[axis, index] - base)
        for index in range(size):
            axes[axis, index] = axes[axis, index] - base - mean

    for _ in range(_MOST_SWEEPS):
        if not _sweep(axes, point, precision):
            break
    value = 0.0
    for axis in range(count):
        variance = 0.0
        for index in range(size):
            variance += point[index] * axes[axis, index] ** 2
        deviations[axis] = deviation = math.sqrt(variance)
        value += deviation
        for index in range(size):
            gradient[index] += axes[axis, index] ** 2 * (0.5 / deviation)
    return value


@inlined
def _sweep(axes: Floats, point: Floats, precision: float) -> bool:
    """Decorrelate each pair of axes in turn, and say whether any needed it."""
    has_moved = False
    for first in range(len(axes)):
        for second in range(first):
            own = other = shared = 0.0
            for index in range(len(point)):
                left, right = axes[first, index], axes[second, index]
                own += point[index] * left * left
                other += point[index] * right * right
                shared += point[index] * left * right
            if abs(shared) > precision * math.sqrt(own) * math.sqrt(other):
                ratio = (other - own) / (2 * shared)
                tangent = math.copysign(1 / (abs(ratio) + math.sqrt(1 + ratio * ratio)), ratio)
                cosine = 1 / math.sqrt(1 + tangent * tangent)
                _rotate(axes, first, second, cosine, cosine * tangent)
                has_moved = True
    return has_moved


@inlined
def _rotate(axes: Floats, first: int, second: int, cosine: float, sine: float) -> None:
    for index in range(axes.shape[1]):
        left, right = axes[first, index], axes[second, index]
        axes[first, index] = cosine * left - sine * right
        axes[second, index] = sine * left + cosine * right


@compiled
def curvature(axes: Floats, deviations: Floats) -> Floats:
    """-f'' = sum_a a a' / s_a + sum_ab (a b)(a b)' / (2 s_a s_b (s_a + s_b)), entry by entry."""
    count, size = axes.shape
    terms = np.empty((count * (count + 3) // 2, size))
    row = 0
    for first in range(count):
        weight = 1 / math.sqrt(deviations[first])
        for index in range(size):
            terms[row, index] = weight * axes[first, index]
        row += 1
        for second in range(first + 1):
            own, other = deviations[first], deviations[second]
            weight = math.sqrt((0.5 if first == second else 1.0) / (own * other * (own + other)))
            for index in range(size):
                terms[row, index] = weight * axes[first, index] * axes[second, index]
            row += 1
    product: Floats = np.dot(terms.T, terms)
    return product


@compiled
def _newton_step(point: Floats, residual: Floats, matrix: Floats) -> bool:
    """Take the step along the simplex, unless it would change some p_i by half or more."""
    size = len(point)
    solved = np.empty((2, size))
    for index in range(size):
        solved[0, index], solved[1, index] = residual[index], 1.0
    # Elimination needs no pivoting, as the matrix is positive definite.
    for pivot in range(size):
        for row in range(pivot + 1, size):
            factor = matrix[pivot, row] / matrix[pivot, pivot]
            for column in range(row, size):
                matrix[row, column] -= factor * matrix[pivot, column]
            for side in range(2):
                solved[side, row] -= factor * solved[side, pivot]
    drift = reach = 0.0
    for pivot in range(size - 1, -1, -1):
        for side in range(2):
            rest = solved[side, pivot]
            for column in range(pivot + 1, size):
                rest -= matrix[pivot, column] * solved[side, column]
            solved[side, pivot] = rest / matrix[pivot, pivot]
        drift, reach = drift + solved[0, pivot], reach + solved[1, pivot]
    for index in range(size):
        solved[0, index] -= drift / reach * solved[1, index]
        if not abs(solved[0, index]) < point[index] / 2:
            return False
    for index in range(size):
        point[index] += solved[0, index]
    _normalise(point)
    return True


@compiled
def _scaling_step(point: Floats, gains: Floats, gradient: Floats, power: float) -> None:
    """p_i <- p_i r_i^power, with r_i = g_i / (level - u_i) at the level where sum p r^2 = 1."""
    level = -math.inf
    for index in range(len(point)):
        level = max(level, gains[index] + math.sqrt(point[index]) * gradient[index])
    # Newton's method on that sum to the power -1/2 rises to the root.
    for _ in range(50):
        total = slope = 0.0
        for index in range(len(point)):
            term = point[index] * (gradient[index] / (level - gains[index])) ** 2
            total, slope = total + term, slope + term / (level - gains[index])
        level += total * (math.sqrt(total) - 1) / slope
        if total < 1 + 1e-14:
            break
    for index in range(len(point)):
        point[index] *= (gradient[index] / (level - gains[index])) ** power
    _normalise(point)


@inlined
def _normalise(point: Floats) -> None:
    total = 0.0
    for index in range(len(point)):
        total += point[index]
    for index in range(len(point)):
        point[index] /= total
