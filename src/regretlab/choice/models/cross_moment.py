"""The cross moment model (Mishra, Natarajan, Tao and Teo, 2012)."""

import math

import numpy as np
from numpy.typing import ArrayLike

from regretlab.choice.models import moments
from regretlab.choice.models.base import Model
from regretlab.core.arrays import Floats, as_count, as_floats, require
from regretlab.core.errors import InputError
from regretlab.core.labels import labelled
from regretlab.jit.compiling import compiled

_MOST_ALTERNATIVES = 300


@compiled
class CrossMoment(Model):
    """The cross moment model: the shocks of mean 0 and `covariance` S with the largest surplus.

        E*(p) = -tr (S^1/2 (diag p - p p') S^1/2)^1/2

    The formula is that of Ahipasaoglu, Li and Natarajan (2019). P(u) is found by Newton's method,
    and certified by its duality gap.
    """

    alternatives: int

    @labelled(covariance="alternatives alternatives")
    def __init__(self, covariance: ArrayLike) -> None:
        matrix = as_floats("covariance", covariance, (None, None))
        size = as_count("the number of alternatives", len(matrix), 2, _MOST_ALTERNATIVES)
        if matrix.shape != (size, size):
            raise InputError(f"covariance must be square, not {matrix.shape}")
        is_mirrored = np.abs(matrix - matrix.T) <= 1e-12 * np.abs(matrix).max()
        require("covariance", matrix, is_mirrored, "equal to its mirror image")
        require("covariance", matrix, (matrix > 0) | ~np.eye(size, dtype=bool), "positive")
        if not _is_definite(matrix):
            last = next(
                end for end in range(size) if not _is_definite(matrix[: end + 1, : end + 1])
            )
            raise InputError(f"covariance must be positive definite, and fails at row {last}")
        self.alternatives = size
        # Only differences of shocks matter, so the direction (1, ..., 1) is left out.
        basis = np.linalg.qr(np.ones((size, 1)), mode="complete")[0][:, 1:]
        variances, axes = np.linalg.eigh(basis.T @ matrix @ basis)
        self.least_variance = float(variances[0])
        self.factor = np.ascontiguousarray((basis @ axes * np.sqrt(variances)).T)

    def write_probabilities(self, target: Floats, utilities: Floats) -> float:
        return moments.maximise(target, utilities, self.factor)

    def differentiate(self, utilities: Floats) -> Floats:
        """The inverse of the curvature of E* along the simplex."""
        chances = np.empty(self.alternatives)
        self.write_probabilities(chances, utilities)
        hessian = np.zeros((self.alternatives, self.alternatives))
        if len(used := np.flatnonzero(chances)) > 1:
            curvature = moments.curvature(*self._principal_axes(chances)[:2])
            # Taking the likeliest alternative as the base keeps tiny entries accurate.
            moves = np.eye(len(used))
            moves[:, np.argmax(chances[used])] = -1
            moves = np.delete(moves, np.argmax(chances[used]), axis=0)
            moves /= np.sqrt(np.vecdot(moves @ curvature, moves))[:, None]
            inverse = np.linalg.inv(moves @ curvature @ moves.T)
            hessian[np.ix_(used, used)] = moves.T @ inverse @ moves
        return hessian

    def invert(self, probabilities: Floats) -> Floats:
        """The gradient of E*."""
        utilities = np.full(self.alternatives, -np.inf)
        utilities[probabilities > 0] = -self._principal_axes(probabilities)[2]
        return utilities

    def shock_means(self, alternatives: int | None = None) -> Floats:
        return np.zeros(self.size(alternatives))

    def euclidean_convexity(self) -> float:
        """The modulus of strong convexity in the Euclidean norm, sqrt(2 v).

        Here v is the least variance of the shocks along a unit vector that sums to 0. The talk
        states strong convexity without a value; this one is ours. With C = diag p - p p' and S = W
        W', the curvature of E* is at least W (W' C W)^(-1/2) W', and C is at most I / 2.
        """
        return math.sqrt(2 * self.least_variance)

    def convexity(self, alternatives: int | None = None) -> float:
        """The modulus in the l1 norm: `euclidean_convexity` over n. It is exact only for n = 2."""
        return self.euclidean_convexity() / self.size(alternatives)

    def _principal_axes(self, probabilities: Floats) -> tuple[Floats, Floats, Floats]:
        used = np.flatnonzero(probabilities)
        axes = moments.restricted(self.factor, used)
        deviations, gradient = np.empty(len(axes)), np.empty(len(used))
        moments.diagonalise(axes, probabilities[used], deviations, gradient, moments.ORTHOGONAL)
        return axes, deviations, gradient


def _is_definite(matrix: Floats) -> bool:
    eigenvalues = np.linalg.eigvalsh(matrix)
    return bool(eigenvalues[0] > 1e-14 * eigenvalues[-1])
