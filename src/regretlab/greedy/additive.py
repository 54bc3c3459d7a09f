"""A Gaussian model of the reward: an intercept, plus an effect for each choice that is made."""

import math

import numpy as np

from regretlab.core.arrays import Floats, Integers
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.vectors import add_scaled, set_scaled

_INTERCEPT_VARIANCE = 100.0
_ITEM_VARIANCE = 1 / 16
_SWEEPS = 2
# Untried items tie, and rounding must not decide between them.
_TIE = 1e-9


@compiled
class AdditiveModel:
    """The posterior mean m and covariance P of the effects, in units of the noise's variance.

    The intercept comes last. Stage s holds the effect `held[s]`, which counts `weights[s]` times;
    phi is the vector of those counts. Stages share all `choices` effects, or each has its own.
    """

    def __init__(self, weights: Floats, choices: int, is_shared: bool) -> None:
        self.weights, self.choices = weights, choices
        self.stride = 0 if is_shared else choices
        size = (choices if is_shared else len(weights) * choices) + 1
        self.mean, self.spread = np.zeros((2, size))
        self.covariance = np.diag([_ITEM_VARIANCE] * (size - 1) + [_INTERCEPT_VARIANCE])
        self.held = np.arange(len(weights)) * (self.stride or 1)

    def choice(self, stage: int) -> int:
        return int(self.held[stage] - stage * self.stride)

    def update(self, reward: float, rounds: int) -> None:
        """Learn from the mean `reward` of the held choices over some rounds."""
        _update(self.mean, self.covariance, self.spread, self.held, self.weights, reward, rounds)

    def improve(self, width: float) -> None:
        """Raise phi.m + `width` sqrt(phi' P phi), by changing one choice at a time."""
        for step in range(_SWEEPS * len(self.held)):
            self.change(step % len(self.held), width)

    def change(self, stage: int, width: float) -> None:
        _write_spread(self.spread, self.covariance, self.held, self.weights)
        first, old = stage * self.stride, self.held[stage]
        new = _most_promising(
            self.mean,
            self.covariance,
            self.spread,
            self.held,
            self.weights,
            stage,
            (first, first + self.choices),
            width,
        )
        for other in range(len(self.held)):
            if self.held[other] == new:
                self.held[other] = old
        self.held[stage] = new


@inlined
def _along(vector: Floats, held: Integers, weights: Floats) -> float:
    """phi.vector"""
    total: float = vector[len(vector) - 1]
    for stage in range(len(held)):
        total += weights[stage] * vector[held[stage]]
    return total


@compiled
def _write_spread(spread: Floats, covariance: Floats, held: Integers, weights: Floats) -> None:
    """spread = P phi"""
    set_scaled(spread, 1.0, covariance[len(spread) - 1])
    for stage in range(len(held)):
        add_scaled(spread, weights[stage], covariance[held[stage]])


@compiled
def _update(
    mean: Floats,
    covariance: Floats,
    spread: Floats,
    held: Integers,
    weights: Floats,
    reward: float,
    rounds: int,
) -> None:
    """Kalman's update, for noise of variance 1 / `rounds`."""
    _write_spread(spread, covariance, held, weights)
    variance = _along(spread, held, weights) + 1 / rounds
    add_scaled(mean, (reward - _along(mean, held, weights)) / variance, spread)
    for effect in range(len(mean)):
        add_scaled(covariance[effect], -spread[effect] / variance, spread)


@compiled
def _most_promising(
    mean: Floats,
    covariance: Floats,
    spread: Floats,
    held: Integers,
    weights: Floats,
    stage: int,
    effects: tuple[int, int],
    width: float,
) -> int:
    """The best of a range of effects for a stage. If another stage holds it, the two swap."""
    variance, old = _along(spread, held, weights), held[stage]
    chosen, best = int(old), width * math.sqrt(variance)
    for new in range(effects[0], effects[1]):
        # This much of phi moves from the old effect to the new one.
        moved = weights[stage]
        for other in range(len(held)):
            moved -= weights[other] * (held[other] == new)
        contrast = covariance[new, new] - 2 * covariance[old, new] + covariance[old, old]
        change = moved * (2 * (spread[new] - spread[old]) + moved * contrast)
        score = moved * (mean[new] - mean[old]) + width * math.sqrt(max(variance + change, 0.0))
        if score > best + _TIE * width:
            chosen, best = new, score
    return chosen


@compiled
def write_reserve_prior(covariance: Floats, reserves: Floats, scale: float) -> None:
    """Effects that are smooth in tau = ln(1 + (r / scale)^2) / 2, and partly shared by bidders.

    Those of two reserves whose tau differ by x have the covariance
    v (1/2 + [same bidder]) ((1 + sqrt(3) x) exp(-sqrt(3) x) + 0.05 exp(-10 x)). Each of n bidders
    wins about 1/n of the auctions, so v = 0.64 min(1, 4 / n)^2.
    """
    levels, effects = len(reserves), len(covariance) - 1
    variance = 0.64 * min(1.0, 4 * levels / effects) ** 2
    for level in range(levels):
        for other in range(levels):
            one, two = reserves[level] / scale, reserves[other] / scale
            gap = abs(math.log((1 + one * one) / (1 + two * two))) / 2
            smooth = (1 + math.sqrt(3) * gap) * math.exp(-math.sqrt(3) * gap)
            alike = variance * (smooth + 0.05 * math.exp(-10 * gap))
            for row in range(0, effects, levels):
                for column in range(0, effects, levels):
                    covariance[row + level, column + other] = alike * (0.5 + (row == column))
