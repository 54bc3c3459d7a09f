"""Projected gradient descent, with and without privacy."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_number
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import add_scaled
from regretlab.pricing.noise import Noise
from regretlab.pricing.policies.seller import Seller
from regretlab.pricing.protocol import Setting


@compiled
class GradientDescent(Seller):
    """Projected gradient descent, with noise xi_t added to each gradient g_t for privacy.

        theta <- Proj(theta - step B (g_t + xi_t) / (G sqrt(t))),   G^2 = Delta^2 + E|xi|^2

    With `epsilon` infinite there is no noise, and this is Javanmard's (2017) O(sqrt(T)) policy with
    our constants. Otherwise it is the noisy descent that the talk argues against: each gradient
    carries noise of norm about d Delta / epsilon, so its bound is d sqrt(T) / epsilon. Both need
    mean valuations below the law's `corner`.

    `step` multiplies the step. With a positive `delta` the noise is normal, and privacy is
    (epsilon, delta).
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        epsilon: float,
        delta: float = 0.0,
        step: float = 1.0,
    ) -> None:
        super().__init__(setting)
        self.noise = Noise(self.release(setting, epsilon, delta), rng, uses=1)
        gradient_norm = math.sqrt(self.sensitivity**2 + self.noise.mean_square)
        self.step = as_number("step", step, "non-negative") * self.radius / gradient_norm
        self.gradient = np.zeros_like(self.estimate)
        self.rounds = 0

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        context = np.asarray(context, np.float64)
        slope = self.slope(context, price, sold)
        self.rounds += 1
        self.noise.draw(self.gradient)
        add_scaled(self.gradient, slope, context)
        add_scaled(self.estimate, -self.step / math.sqrt(self.rounds), self.gradient)
        self.project()
