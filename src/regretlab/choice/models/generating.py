"""A generalized extreme value model from a user's generating function."""

from collections.abc import Callable
from typing import Any

import numpy as np

from regretlab.choice.models.base import Model, with_zero_row_sums
from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.core.errors import InputError

_IMAGINARY_STEP = 1e-20
_REAL_STEP = 1e-6


class GeneralizedExtremeValue(Model):
    """A generalized extreme value model, from a generating function G of your own.

    The shocks have the distribution function exp(-G(exp(-y))). With mu = `scale` and Euler's
    constant gamma, the surplus is E(u) = mu ln G(e^u) + mu gamma.

    `function`, G, maps a vector of `alternatives` entries to a number, and is homogeneous of degree
    1 / mu. It gets complex numbers, whose imaginary parts carry its derivatives, so write it with
    sums, products and powers. `curvature_bound` is the talk's M, with sum_i x_i^2 G_ii <= M G
    everywhere. Homogeneity, the signs of two derivatives and M are tried on a few points, which
    proves nothing.
    """

    alternatives: int

    def __init__(
        self,
        function: Callable[[Any], Any],
        alternatives: int,
        scale: float = 1.0,
        curvature_bound: float | None = None,
    ) -> None:
        self.function = function
        self.alternatives = as_count("alternatives", alternatives, least=2, most=1000)
        self.scale = as_number("scale", scale, "positive")
        self.curvature_bound = curvature_bound
        points = np.random.default_rng(0).normal(0, self.scale, (3, self.alternatives))
        for utilities in (np.zeros(self.alternatives), *points):
            self._try_conditions(utilities)

    def write_probabilities(self, target: Floats, utilities: Floats) -> float:
        top = utilities.max()
        # Extended precision keeps a nest with a small scale from underflowing.
        value, target[:] = self._value_and_shares(utilities.astype(np.longdouble) - top)
        return float(top + self.scale * (np.log(value) + np.euler_gamma))

    def differentiate(self, utilities: Floats) -> Floats:
        """Central differences of P."""
        centre = utilities.astype(np.longdouble) - utilities.max()
        step = _REAL_STEP * self.scale
        changes = np.array(
            [
                self._value_and_shares(centre + move)[1] - self._value_and_shares(centre - move)[1]
                for move in step * np.eye(self.alternatives)
            ]
        )
        # Of two mirrored entries, the change of the smaller probability has less rounding error.
        shares = self._value_and_shares(centre)[1]
        changes = np.where(shares <= shares[:, None], changes, changes.T)
        return with_zero_row_sums(((changes + changes.T) / (4 * step)).astype(np.float64))

    def convexity(self, alternatives: int | None = None) -> float:
        """The modulus of strong convexity by the talk's theorem: 1 / (2 (mu M + 1) - 1 / mu)."""
        self.size(alternatives)
        if self.curvature_bound is None:
            raise InputError("a proved convexity needs curvature_bound; or use measure_convexity")
        return 1 / (2 * (self.scale * self.curvature_bound + 1) - 1 / self.scale)

    def _value_and_shares(self, utilities: Any) -> tuple[Any, Any]:
        """G and P = mu x G' / G at x = e^u. By Euler's theorem, P sums to 1 if G is homogeneous."""
        nudged = np.exp(utilities) * (1 + 1j * _IMAGINARY_STEP * np.eye(self.alternatives))
        values = np.array([self.function(point) for point in nudged])
        if values.shape != utilities.shape or not 0 < values[0].real < np.inf:
            raise InputError(f"function must return one positive number, not {values[0].real}")
        shares = self.scale * values.imag / (_IMAGINARY_STEP * values.real)
        if not abs(shares.sum() - 1) < 1e-9:
            raise InputError(
                f"function must be homogeneous of degree 1 / scale = {1 / self.scale:g} and keep "
                f"imaginary parts, but its degree seems to be {shares.sum() / self.scale:g}"
            )
        return values[0].real, shares

    def _try_conditions(self, utilities: Floats) -> None:
        chances, hessian = self.probabilities(utilities), self.differentiate(utilities)
        if chances.min() <= 0:
            raise InputError(f"function must increase in x[{np.argmin(chances)}]")
        mixed = np.triu(self.scale * hessian + np.outer(chances, chances), 1)
        if mixed.max() > 1e-7:
            first, second = np.unravel_index(np.argmax(mixed), mixed.shape)
            raise InputError(f"function has a positive mixed derivative in x[{first}], x[{second}]")
        if self.curvature_bound is not None:
            found = generating_curvature(self, self.scale, utilities)
            if found > as_number("curvature_bound", self.curvature_bound) + 1e-6 * (1 + abs(found)):
                raise InputError(f"curvature_bound must be at least {found:g}")


def generating_curvature(model: Model, scale: float, utilities: Floats) -> float:
    """sum_i x_i^2 G_ii / G at x = e^u, which is (tr H - 1 + |P|^2 / mu) / mu."""
    chances = model.probabilities(utilities)
    return float((np.trace(model.hessian(utilities)) - 1 + chances @ chances / scale) / scale)
