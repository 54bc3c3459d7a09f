"""Sellers that see the gradients only through their private running sum, G_t."""

import math
from collections.abc import Callable
from typing import Literal, TypeAlias

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_number
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import add_scaled, dot, norm, set_scaled
from regretlab.pricing.counters import Counter, Tree
from regretlab.pricing.noise import Release
from regretlab.pricing.policies.seller import Seller
from regretlab.pricing.protocol import Setting

StartCounter: TypeAlias = Callable[[Release, Generator], Counter]


@compiled
class PrivateLeader(Seller):
    """Private follow-the-approximate-leader, the talk's seller.

        theta_{t+1} = Proj(-G_t / (H t))

    This minimises the quadratic lower models of the losses, each with a ridge (H/2) |theta|^2. The
    `ridge` H is (Delta / B) sqrt(d / T) by default. "tuned" is sqrt(nu Delta / T) / (2 B), where nu
    is the typical norm of the counter's noise. With H = 0 the estimate jumps to the ball's edge.

    Tang, Ho and Liu (2020) state that the prices are epsilon-differentially private in any one
    buyer's valuation, with regret O~(sqrt(d T) / epsilon). The ridge and the noise are our
    reconstruction, and the ridge sets those exponents. Regret is about linear if mean valuations
    pass the law's `corner`.

    Prices are (`epsilon`, `delta`)-differentially private; a positive `delta` uses normal noise.
    `counter` is the class that keeps the noisy sum G of the gradients.
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        epsilon: float,
        delta: float = 0.0,
        counter: StartCounter = Tree,
        ridge: float | Literal["tuned"] | None = None,
    ) -> None:
        super().__init__(setting)
        self.counter = counter(self.release(setting, epsilon, delta), rng)
        if ridge is None:
            ridge = self.sensitivity / self.radius * math.sqrt(setting.dimension / setting.horizon)
        elif ridge == "tuned":
            noise = max(self.counter.typical_norm, self.sensitivity)
            ridge = math.sqrt(noise * self.sensitivity / setting.horizon) / (2 * self.radius)
        self.ridge = as_number("ridge", ridge, "non-negative")

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        gradient_sum = self.counter.add(self.slope(context, price, sold), context)
        _lead(self.estimate, gradient_sum, self.ridge * self.counter.rounds, self.radius)


@compiled
class CurvedLeader(Seller):
    """`PrivateLeader` with the loss's own `curvature` H in place of a ridge.

        theta_{t+1} = Proj(mean(theta_1, ..., theta_t) - G_t / (H t))

    Regret is polylogarithmic if contexts are independent and well spread, and `curvature` is near
    the least eigenvalue of the expected Hessian. A larger H soon hurts badly, and regret is linear
    if a feature first appears late. It is our variant.

    Prices are (`epsilon`, `delta`)-differentially private; a positive `delta` uses normal noise.
    `counter` is the class that keeps the noisy sum G of the gradients.
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        epsilon: float,
        curvature: float,
        delta: float = 0.0,
        counter: StartCounter = Tree,
    ) -> None:
        super().__init__(setting)
        self.counter = counter(self.release(setting, epsilon, delta), rng)
        self.curvature = as_number("curvature", curvature, "positive")
        self.estimate_sum = np.zeros_like(self.estimate)

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        gradient_sum = self.counter.add(self.slope(context, price, sold), context)
        add_scaled(self.estimate_sum, 1.0, self.estimate)
        set_scaled(self.estimate, 1 / self.counter.rounds, self.estimate_sum)
        add_scaled(self.estimate, -1 / (self.curvature * self.counter.rounds), gradient_sum)
        self.project()


@compiled
class RegularisedLeader(Seller):
    """Private follow-the-regularised-leader (DP-FTRL), after Kairouz and others (2021).

        theta_{t+1} = Proj(-G_t / lambda),   lambda = sqrt(T (Delta (Delta + nu) + v)) / B

    Here nu is the typical norm of the counter's noise, and v is the variance that it adds to each
    gradient. The loss regret is of order B^2 lambda.

    Prices are (`epsilon`, `delta`)-differentially private; a positive `delta` uses normal noise.
    `counter` is the class that keeps the noisy sum G of the gradients.
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator,
        epsilon: float,
        delta: float = 0.0,
        counter: StartCounter = Tree,
    ) -> None:
        super().__init__(setting)
        self.counter = counter(self.release(setting, epsilon, delta), rng)
        spread = self.sensitivity * (self.sensitivity + self.counter.typical_norm)
        spread += self.counter.added_variance
        self.regulariser = math.sqrt(setting.horizon * spread) / self.radius

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        gradient_sum = self.counter.add(self.slope(context, price, sold), context)
        set_scaled(self.estimate, -1 / self.regulariser, gradient_sum)
        self.project()


@inlined
def _lead(estimate: Floats, gradient_sum: Floats, divisor: float, radius: float) -> None:
    """estimate = Proj(-gradient_sum / divisor), where the divisor may be 0."""
    if dot(gradient_sum, gradient_sum) > (radius * divisor) ** 2:
        divisor = norm(gradient_sum) / radius
    if divisor > 0:
        set_scaled(estimate, -1 / divisor, gradient_sum)
