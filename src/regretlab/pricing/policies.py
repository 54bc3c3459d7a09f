"""Sellers."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_number
from regretlab.core.compiling import compiled
from regretlab.core.vectors import dot, norm, set_scaled
from regretlab.pricing.counters import GammaTree
from regretlab.pricing.protocol import Setting


@compiled
class PrivateLeader:
    """Private follow-the-approximate-leader.

        price        p_t = J(x_t . theta_t)
        gradient     g_t = (S(w) - sold) weight(w) x_t,  w = p_t - x_t . theta_t
        update   theta_{t+1} = Proj(-G_t / (H t))

    G_t is the private running sum of the gradients, Proj projects on the ball of radius B, and the
    `ridge` H is (C X / B) sqrt(d / T) by default. With H = 0 the estimate jumps to the ball's edge.

    Tang, Ho and Liu (2020) state that the prices are epsilon-differentially private in any one
    buyer's valuation, with regret O~(sqrt(d T) / epsilon). The ridge and the noise are our
    reconstruction. The guarantee needs `rng` to be secret and contexts to respect their bound.
    """

    def __init__(
        self, setting: Setting, rng: Generator, epsilon: float, ridge: float | None = None
    ) -> None:
        self.law = setting.law
        self.radius = as_number("weight_bound", setting.weight_bound, "positive")
        sensitivity = self.law.weight_cap * setting.context_bound
        self.counter = GammaTree(setting.horizon, setting.dimension, sensitivity, epsilon, rng)
        if ridge is None:
            ridge = sensitivity / self.radius * math.sqrt(setting.dimension / setting.horizon)
        self.ridge = as_number("ridge", ridge, "non-negative")
        self.estimate = np.zeros(setting.dimension)

    def price(self, context: Floats) -> float:
        return self.law.optimal_price(dot(context, self.estimate))

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        margin = price - dot(context, self.estimate)
        slope = (self.law.survival(margin) - sold) * self.law.weight(margin)
        gradient_sum = self.counter.add(slope, context)
        divisor = max(self.ridge * self.counter.rounds, norm(gradient_sum) / self.radius)
        if divisor > 0:
            set_scaled(self.estimate, -1 / divisor, gradient_sum)
