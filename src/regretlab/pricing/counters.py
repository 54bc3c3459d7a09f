"""Private running sums: each releases g_1 + ... + g_t plus noise that does not depend on the g."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count, as_number
from regretlab.core.compiling import compiled


@compiled
class GammaTree:
    """Tree aggregation, with pure epsilon-differential privacy.

    Round t draws noise xi_t for the dyadic block of rounds that ends at t, and releases the sum
    plus N_t = N_{t & (t - 1)} + xi_t. A round lies in at most L = bit_length(horizon) blocks, so
    xi has density proportional to exp(-|xi| / b) with b = sensitivity L / epsilon: a uniform
    direction times a Gamma(dimension, b) length. An infinite epsilon switches the noise off.
    """

    def __init__(
        self, horizon: int, dimension: int, sensitivity: float, epsilon: float, rng: Generator
    ) -> None:
        self.horizon = as_count("horizon", horizon)
        levels = self.horizon.bit_length()
        if epsilon != math.inf:
            as_number("epsilon", epsilon, "positive")
        self.noise_scale = as_number("sensitivity", sensitivity, "positive") * levels / epsilon
        self.rng = rng
        self.rounds = 0
        self.exact = np.zeros(as_count("dimension", dimension))
        self.released = np.zeros_like(self.exact)
        # Row k is the noise of the first k blocks of t, one block for each 1 in t's binary form.
        self.noise = np.zeros((levels + 1, len(self.exact)))
        self.blocks = 0

    def add(self, factor: float, vector: Floats) -> Floats:
        """Add `factor * vector`, and return the noisy sum so far."""
        if self.rounds == self.horizon:
            raise ValueError("the horizon is over, and another round would break the guarantee")
        carries = self.rounds
        while carries & 1:
            self.blocks -= 1
            carries >>= 1
        self.rounds += 1
        self.blocks += 1

        earlier, noise = self.noise[self.blocks - 1], self.noise[self.blocks]
        squared_length = 0.0
        for index in range(len(noise)):
            noise[index] = self.rng.standard_normal()
            squared_length += noise[index] * noise[index]
        stretch = self.noise_scale * self.rng.standard_gamma(len(noise)) / math.sqrt(squared_length)
        for index in range(len(noise)):
            noise[index] = earlier[index] + stretch * noise[index]
            self.exact[index] += factor * vector[index]
            self.released[index] = self.exact[index] + noise[index]
        return self.released
