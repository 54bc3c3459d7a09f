"""Laws of the noise in a buyer's valuation, each with its revenue-maximising price."""

import math
from typing import Protocol

import numpy as np

from regretlab.core.arrays import as_number
from regretlab.core.compiling import compiled, inlined


class Law(Protocol):
    """A law with distribution function F and survival function S = 1 - F, both log-concave."""

    weight_cap: float
    """The largest value that `weight` takes, C."""

    def survival(self, margin: float) -> float:
        """The chance of a sale at a price `margin` above the mean valuation, S."""

    def weight(self, margin: float) -> float:
        """f / (F S), capped. The loss has gradient (S - sold) * weight * context."""

    def optimal_price(self, mean_value: float) -> float:
        """The price p >= 0 that maximises p S(p - mean_value), J."""


@compiled
class Logistic:
    """Logistic noise of scale s, for which J(u) = s (1 + omega(u/s - 1)) and f / (F S) = 1/s."""

    def __init__(self, scale: float = 0.25) -> None:
        self.scale = as_number("scale", scale, "positive")
        self.weight_cap = 1 / self.scale

    def survival(self, margin: float) -> float:
        tail = math.exp(-abs(margin) / self.scale)
        return (tail if margin > 0 else 1.0) / (1 + tail)

    def weight(self, margin: float) -> float:
        return self.weight_cap

    def optimal_price(self, mean_value: float) -> float:
        return self.scale * (1 + wright_omega(mean_value / self.scale - 1))


# First guesses for the Wright omega function, read off its inverse w + ln w.
_REACH, _KNOTS_PER_UNIT = 36, 32
_LOG_ROOTS = np.linspace(-_REACH - 1, 4, 8192)
_KNOTS = np.arange(2 * _REACH * _KNOTS_PER_UNIT + 2) / _KNOTS_PER_UNIT - _REACH
_GUESSES = np.exp(np.interp(_KNOTS, np.exp(_LOG_ROOTS) + _LOG_ROOTS, _LOG_ROOTS))


@inlined
def wright_omega(argument: float) -> float:
    """The root w of w + ln w = argument, to rounding error and without overflow."""
    if argument < -_REACH:
        return math.exp(argument)
    if argument < _REACH:
        position = (argument + _REACH) * _KNOTS_PER_UNIT
        knot = int(position)
        root = _GUESSES[knot] + (position - knot) * (_GUESSES[knot + 1] - _GUESSES[knot])
    else:
        root = argument - math.log(argument) * (1 - 1 / argument)
    # The guess is good to about 1e-4, and Fritsch's step is of fourth order.
    step = (argument - root - math.log(root)) / (1 + root)
    curvature = (1 + root) * (1 + 2 * step / 3)
    return float(root + root * step * (curvature - step / 2) / (curvature - step))
