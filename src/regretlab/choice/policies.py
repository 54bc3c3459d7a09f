"""Dual averaging with a discrete choice prox-function."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.choice.models.base import Model
from regretlab.choice.models.nestings import multinomial_logit
from regretlab.choice.protocol import Setting
from regretlab.core.arrays import Flag, Floats, as_number
from regretlab.core.errors import InputError
from regretlab.jit.actions import received
from regretlab.jit.compiling import compiled, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import set_scaled


@compiled
class DualAveraging:
    """Dual averaging with a choice model's prox-function (Nesterov, 2013).

        p = P(-S / tau)

    S is the sum of the k subgradients so far, and P is the choice probability of `model`, by
    default the multinomial logit. Given a `temperature` t, tau = t sqrt(k). That is the talk's
    method with the shocks multiplied by t, and after k steps the duality gap is at most (t
    D + M^2 / (t beta)) / sqrt(k), where M bounds the subgradients, D is the model's diameter and
    beta its modulus of strong convexity.

    By default the model is scaled to the data: tau = sqrt(ln n sum r^2) / D, with r half the range
    of each subgradient's entries. For the logit and equal r, this minimises that bound. The points
    then do not depend on the units of the data, nor on the model's scale.
    """

    def __init__(
        self,
        setting: Setting,
        rng: Generator | None = None,
        model: Model | None = None,
        temperature: float | None = None,
    ) -> None:
        size = setting.alternatives
        if not isinstance(model, Model | None):
            raise InputError(f"model must be a choice model, such as Probit(), not {model!r}")
        self.model = model or multinomial_logit(size)
        self.total, self.utilities, self.chances = np.zeros((3, self.model.size(size)))
        self.is_adaptive = temperature is None
        if temperature is None:
            self.temperature = math.sqrt(math.log(size)) / self.model.bounds(size).diameter
        else:
            self.temperature = as_number("temperature", temperature, "positive")
        self.clock = 0.0

    def point(self) -> Floats:
        """The next point of the simplex. The next call overwrites the array."""
        set_scaled(self.utilities, self.step() if self.clock > 0 else 0.0, self.total)
        self.model.write_probabilities(self.chances, self.utilities)
        chances: Floats = self.chances
        return chances

    def step(self) -> float:
        """The factor on the sum of the subgradients, -1 / tau."""
        return -1 / (self.temperature * math.sqrt(self.clock))

    def learn(self, gradient: Floats) -> None:
        radius = _add_gradient(self.total, np.asarray(received(self, gradient, "alternatives")))
        self.clock += radius * radius if self.is_adaptive else 1.0


@inlined
def _add_gradient(total: Floats, gradient: Floats) -> float:
    """Add it less its least entry, which changes no point, and return half its range."""
    if len(gradient) != len(total):
        raise InputError("the gradient must have one entry for each alternative")
    lowest, highest, is_valid = _extremes(gradient)
    if not is_valid:
        raise InputError("the gradient must be finite, and below 1e140")
    _add_excess(total, gradient, lowest)
    return (highest - lowest) / 2


@entrywise
def _extremes(gradient: Floats) -> tuple[float, float, Flag]:
    return np.min(gradient), np.max(gradient), np.all((gradient > -1e140) & (gradient < 1e140))


@entrywise
def _add_excess(total: Floats, gradient: Floats, lowest: float) -> None:
    total += gradient - lowest
