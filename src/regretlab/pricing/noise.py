"""Noise vectors, and how large they must be for a privacy guarantee."""

import functools
import math
from typing import NamedTuple

from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.jit.compiling import compiled
from regretlab.jit.draws import write_normals
from regretlab.jit.vectors import set_scaled


class Release(NamedTuple):
    """A counter's setting: the vectors whose sums it releases, and the privacy asked for."""

    horizon: int
    dimension: int
    sensitivity: float
    """How far one person can move one vector, in the Euclidean norm, Delta."""
    epsilon: float
    """The privacy parameter. Infinity switches the noise off."""
    delta: float = 0.0


@compiled
class Noise:
    """Noise that hides one person's part in several vectors, each moved by at most Delta.

    With delta = 0 its density is proportional to exp(-|xi| / b), b = Delta `uses` / epsilon: a
    uniform direction times a Gamma(d, b) length. (Laplace noise in each coordinate would not do for
    a Euclidean Delta.) Otherwise it is normal, with deviation Delta sqrt(`uses`) / mu.
    """

    def __init__(self, setting: Release, rng: Generator, uses: float) -> None:
        dimension = as_count("dimension", setting.dimension)
        sensitivity = as_number("sensitivity", setting.sensitivity, "positive")
        require_privacy(setting.epsilon, setting.delta)
        self.rng = rng
        self.is_normal = setting.delta > 0
        if self.is_normal:
            self.scale = sensitivity * math.sqrt(uses) / gaussian_mu(setting.epsilon, setting.delta)
        else:
            self.scale = sensitivity * uses / setting.epsilon
        self.mean_square = self.scale**2 * dimension * (1 if self.is_normal else dimension + 1)

    def draw(self, vector: Floats) -> None:
        """Overwrite `vector` with fresh noise."""
        if self.scale == 0:
            vector[:] = 0.0
            return
        deviation = self.scale
        if not self.is_normal:
            # A normal vector of variance 2 b^2 Gamma((d + 1) / 2) has exactly this density.
            deviation *= math.sqrt(2 * self.rng.standard_gamma((len(vector) + 1) / 2))
        write_normals(vector, self.rng)
        set_scaled(vector, deviation, vector)


def require_privacy(epsilon: float, delta: float = 0.0) -> None:
    if epsilon != math.inf:
        as_number("epsilon", epsilon, "positive")
    as_number("delta", delta, "non-negative", below=1)


@functools.lru_cache(maxsize=256)
def gaussian_mu(epsilon: float, delta: float) -> float:
    """The largest mu = sensitivity / deviation at which normal noise is (`epsilon`, `delta`)-DP.

    It solves delta = Phi(mu/2 - epsilon/mu) - exp(epsilon) Phi(-mu/2 - epsilon/mu).
    """
    from scipy.optimize import brentq

    require_privacy(epsilon, as_number("delta", delta, "positive"))
    if epsilon == math.inf:
        return math.inf
    root = brentq(lambda log_mu: _delta(epsilon, math.exp(log_mu)) - delta, -40, 20, xtol=1e-14)
    return math.exp(root)


@functools.lru_cache(maxsize=256)
def gaussian_epsilon(mu: float, delta: float) -> float:
    """The least epsilon at which normal noise is (epsilon, `delta`)-differentially private.

    `mu` is the sensitivity over the noise's standard deviation. This inverts `gaussian_mu`.
    """
    from scipy.optimize import brentq

    mu, delta = as_number("mu", mu, "positive"), as_number("delta", delta, "positive")
    if _delta(0, mu) <= delta:
        return 0.0
    return float(brentq(lambda epsilon: _delta(epsilon, mu) - delta, 0, mu * (mu + 40), xtol=1e-14))


def _delta(epsilon: float, mu: float) -> float:
    from scipy.special import log_ndtr, ndtr

    second = math.exp(min(epsilon + log_ndtr(-mu / 2 - epsilon / mu), 0))
    return float(ndtr(mu / 2 - epsilon / mu) - second)
