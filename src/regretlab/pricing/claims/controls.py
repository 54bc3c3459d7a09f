"""Deliberate mistakes, which the claims' checks must catch. None is fit for use."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import compiled
from regretlab.jit.vectors import add_scaled
from regretlab.pricing.counters import Tree
from regretlab.pricing.noise import Release
from regretlab.pricing.policies.leaders import CurvedLeader, PrivateLeader
from regretlab.pricing.protocol import Setting


@compiled
class Idle:
    """It never learns, and keeps the price with which every seller starts."""

    def __init__(self, setting: Setting, rng: Generator) -> None:
        self.estimate = np.zeros(setting.dimension)
        self.first_price = setting.law.price(0.0)

    def price(self, context: Floats) -> float:
        return self.first_price

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        pass


@compiled
class Blind:
    """The talk's seller on the intercept alone. It never learns a feature, nor pays its noise."""

    def __init__(self, setting: Setting, rng: Generator, epsilon: float) -> None:
        self.seller = PrivateLeader(setting._replace(dimension=1), rng, epsilon)
        self.estimate = np.zeros(setting.dimension)

    def price(self, context: Floats) -> float:
        return self.seller.price(context[:1])

    def learn(self, context: Floats, price: float, sold: bool) -> None:
        self.seller.learn(context[:1], price, sold)
        self.estimate[0] = self.seller.estimate[0]


def tree_without_depth(setting: Release, rng: Generator) -> Tree:
    """Noise scaled as if each round lay in one block, not in L."""
    tree = Tree(setting, rng)
    levels = tree.horizon.bit_length()
    tree.noise.scale /= math.sqrt(levels) if tree.noise.is_normal else levels
    return tree


def tree_with_half_sensitivity(setting: Release, rng: Generator) -> Tree:
    return Tree(setting._replace(sensitivity=setting.sensitivity / 2), rng)


@compiled
class RedrawnTree(Tree):
    """Each block's noise is drawn again for every sum, so averaging the sums removes it."""

    def advance_noise(self) -> Floats:
        total: Floats = self.stack[0]
        fresh = self.stack[1]
        total[:] = 0.0
        blocks = self.rounds
        while blocks:
            self.noise.draw(fresh)
            add_scaled(total, 1.0, fresh)
            blocks &= blocks - 1
        return total


@compiled
class ClippedGradientLeader(CurvedLeader):
    """Clips the gradient to C/2 instead of capping its weight, which biases it."""

    def slope(self, context: Floats, price: float, sold: bool) -> float:
        margin = price - self.mean_value(context)
        chance, limit = self.law.survival(margin), self.law.weight_cap / 2
        exact = self.law.density(margin) / max(chance if sold else 1 - chance, 1e-300)
        return -min(exact, limit) if sold else min(exact, limit)
