"""What all sellers share: an estimate, its price, and the gradient of the loss."""

import numpy as np

from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.core.errors import InputError
from regretlab.jit.vectors import dot, norm, set_scaled
from regretlab.pricing.noise import Release
from regretlab.pricing.protocol import Setting


class Seller:
    """Learns from the convex loss -sold ln S(w) - (1 - sold) ln F(w), with w = p - x . theta.

    Its gradient is g = slope * x. One buyer's decision moves g by at most Delta = C X.
    """

    def __init__(self, setting: Setting) -> None:
        self.law = setting.law
        self.radius = as_number("weight_bound", setting.weight_bound, "positive")
        self.context_bound = as_number("context_bound", setting.context_bound, "positive")
        self.sensitivity = self.law.weight_cap * self.context_bound
        self.estimate = np.zeros(as_count("dimension", setting.dimension))

    def price(self, context: Floats) -> float:
        return self.law.price(self.mean_value(context))

    def mean_value(self, context: Floats) -> float:
        if len(context) != len(self.estimate):
            raise InputError("the context has the wrong length")
        return dot(np.asarray(context, np.float64), self.estimate)

    def slope(self, context: Floats, price: float, sold: bool) -> float:
        context = np.asarray(context, np.float64)
        margin = price - self.mean_value(context)
        # The allowance is for rounding in contexts that were scaled to the bound.
        if not dot(context, context) <= self.context_bound * self.context_bound * (1 + 1e-12):
            raise InputError("the context is longer than context_bound")
        return (self.law.survival(margin) - sold) * self.law.weight(margin)

    def project(self) -> None:
        """Project the estimate on the ball whose radius is the setting's `weight_bound`."""
        length = norm(self.estimate)
        if length > self.radius:
            set_scaled(self.estimate, self.radius / length, self.estimate)

    def release(self, setting: Setting, epsilon: float, delta: float) -> Release:
        return Release(setting.horizon, setting.dimension, self.sensitivity, epsilon, delta)
