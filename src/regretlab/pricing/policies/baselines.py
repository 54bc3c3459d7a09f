"""Sellers without privacy whose regret is O(d log T), after Xu and Wang (2021).

The rates are theirs; the constants are ours. Mean valuations must stay below the law's `corner`.
"""

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count
from regretlab.core.errors import InputError
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import add_scaled, dot, norm, set_mixture, set_scaled
from regretlab.pricing.counters import MOST_STORED_NUMBERS
from regretlab.pricing.policies.matrices import (
    MOST_DIMENSIONS,
    add_outer,
    minimise_in_ball,
)
from regretlab.pricing.policies.seller import Seller
from regretlab.pricing.protocol import Setting


@compiled
class OnlineNewton(Seller):
    """The online Newton step, a seller without privacy for any contexts.

        A += g g',   theta <- theta - 2 A^-1 g, projected on the ball in the A-norm

    Here g is the round's gradient, and A starts as Delta^2 I. Regret is O(d log T)
    (Xu and Wang, 2021) while mean valuations stay below the law's `corner`. The constants are ours.
    """

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting)
        identity = np.eye(as_count("dimension", setting.dimension, most=MOST_DIMENSIONS))
        self.matrix = self.sensitivity**2 * identity
        self.inverse = identity / self.sensitivity**2
        self.direction = np.zeros_like(self.estimate)

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        context = np.asarray(context, np.float64)
        slope = self.slope(context, price, sold)
        add_outer(self.matrix, slope * slope, context)
        set_mixture(self.direction, context, self.inverse)
        shrinkage = 1 / (1 + slope * slope * dot(context, self.direction))
        add_outer(self.inverse, -slope * slope * shrinkage, self.direction)
        add_scaled(self.estimate, -2 * slope * shrinkage, self.direction)
        if norm(self.estimate) > self.radius:
            set_mixture(self.direction, self.estimate, self.matrix)
            minimise_in_ball(self.estimate, self.matrix, self.direction, self.radius)


@compiled
class EpochLikelihood(Seller):
    """Maximum likelihood in epochs of 1, 2, 4, ... rounds, a seller without privacy.

    Each epoch is priced with the fit, within the ball, of the epoch before it. On independent
    contexts, regret is O(d log T) (Xu and Wang, 2021) while mean valuations stay below the law's
    `corner`. It is linear if the law of the contexts changes late.
    """

    def __init__(self, setting: Setting, rng: Generator) -> None:
        super().__init__(setting)
        dimension = as_count("dimension", setting.dimension, most=MOST_DIMENSIONS)
        longest = as_count("horizon", setting.horizon) // 2 + 1
        as_count("horizon x dimension / 2", longest * dimension, most=MOST_STORED_NUMBERS)
        self.contexts = np.zeros((longest, dimension))
        self.prices = np.zeros(longest)
        self.sales = np.zeros(longest, dtype=np.bool_)
        self.seen, self.length = 0, 1
        self.gradient, self.move = np.zeros(dimension), np.zeros(dimension)
        self.information = np.zeros((dimension, dimension))

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        context = np.asarray(context, np.float64)
        self.slope(context, price, sold)  # It checks the context.
        if not 0 <= self.seen < len(self.prices):
            raise InputError("the horizon is over")
        set_scaled(self.contexts[self.seen], 1.0, context)
        self.prices[self.seen], self.sales[self.seen] = price, sold
        self.seen += 1
        if self.seen == self.length:
            self.fit()
            self.seen, self.length = 0, 2 * self.length

    def fit(self) -> None:
        """Fisher scoring. A step that ends uphill is cut back to where a secant puts the bottom."""
        descent = 0.0
        for _ in range(100):
            self.differentiate()
            ascent = dot(self.gradient, self.move) if descent < 0 else 0.0
            if ascent > -0.5 * descent:
                add_scaled(self.estimate, -ascent / (ascent - descent), self.move)
                descent = 0.0
                continue
            linear = -self.gradient
            set_mixture(self.move, self.estimate, self.information)
            add_scaled(linear, 1.0, self.move)
            minimise_in_ball(self.move, self.information, linear, self.radius)
            add_scaled(self.move, -1.0, self.estimate)
            add_scaled(self.estimate, 1.0, self.move)
            descent = dot(self.gradient, self.move)
            if norm(self.move) < 1e-6 * self.radius:
                return

    def differentiate(self) -> None:
        self.gradient[:] = 0.0
        self.information[:] = 0.0
        for row in range(self.seen):
            context, price = self.contexts[row], self.prices[row]
            margin = price - dot(context, self.estimate)
            add_scaled(self.gradient, self.slope(context, price, self.sales[row]), context)
            add_outer(self.information, self.law.density(margin) * self.law.weight(margin), context)
