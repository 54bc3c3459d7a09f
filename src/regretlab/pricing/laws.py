"""Laws of the noise in a buyer's valuation, each with its revenue-maximising price.

F is the distribution function, S = 1 - F and f the density. F and S are log-concave for all six.
omega is the Wright omega function.
"""

import math
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from regretlab.core.arrays import Floats, as_floats, as_number
from regretlab.jit.compiling import compiled
from regretlab.jit.rounds import play
from regretlab.pricing.special import standard_normal_price, wright_omega


class Law:
    """The base class for a law of the noise in valuations.

    A subclass defines `survival`, `density` and `price`, and sets `variance` and `weight_cap`. A
    margin is a price minus the mean valuation.
    """

    mean = 0.0
    variance: float
    weight_cap: float
    """The largest value that `weight` takes."""
    corner = math.inf
    """From this mean valuation on, the best price always sells, and a sale says nothing."""

    def survival(self, margin: float) -> float:
        """The chance of a sale at this `margin`, S."""
        raise NotImplementedError

    def density(self, margin: float) -> float:
        raise NotImplementedError

    def price(self, mean_value: float) -> float:
        """The price that earns most at one mean valuation. Unlike `optimal_price`, unchecked."""
        raise NotImplementedError

    def best_revenue(self, mean_value: float) -> float:
        """The expected revenue at the optimal price."""
        price = self.price(mean_value)
        return price * self.survival(price - mean_value)

    def weight(self, margin: float) -> float:
        """f / (F S) at this `margin`, capped.

        The loss has the gradient (S - sold) * weight * context. Capping the weight, rather than the
        gradient, keeps the gradient's mean at zero at the true weights.
        """
        chance, density = self.survival(margin), self.density(margin)
        spread = chance * (1 - chance)
        return density / spread if density < self.weight_cap * spread else self.weight_cap

    @overload
    def optimal_price(self, mean_value: float) -> float: ...
    @overload
    def optimal_price(self, mean_value: ArrayLike) -> Floats | float: ...
    def optimal_price(self, mean_value: ArrayLike) -> Floats | float:
        """J(u), the price p >= 0 that maximises p S(p - u), for a number or an array."""
        values = as_floats("mean_value", mean_value, (None,) * np.ndim(mean_value))
        if values.ndim == 0:
            return self.price(float(values))
        play(_PriceList(self, values.reshape(-1)), values.size)
        return values


@compiled
class _PriceList:
    """Replaces each mean valuation by its price."""

    def __init__(self, law: Law, values: Floats) -> None:
        self.law = law
        self.values = values

    def play_round(self, round_index: int) -> None:
        self.values[round_index] = self.law.price(self.values[round_index])


@compiled
class Logistic(Law):
    """Logistic noise of `scale` s.

    At the mean valuation u, the best price is s (1 + omega(u/s - 1)), where omega is the Wright
    omega function. The gradient's weight is exactly 1/s, so it needs no cap.
    """

    def __init__(self, scale: float = 0.25) -> None:
        self.scale = as_number("scale", scale, "positive")
        self.variance = (math.pi * self.scale) ** 2 / 3
        self.weight_cap = 1 / self.scale

    def survival(self, margin: float) -> float:
        return 1 / (1 + math.exp(min(margin * self.weight_cap, 700.0)))

    def density(self, margin: float) -> float:
        tail = math.exp(-abs(margin) / self.scale)
        return tail / (self.scale * (1 + tail) * (1 + tail))

    def weight(self, margin: float) -> float:
        return self.weight_cap

    def price(self, mean_value: float) -> float:
        return self.scale + self.best_revenue(mean_value)

    def best_revenue(self, mean_value: float) -> float:
        return self.scale * wright_omega(mean_value * self.weight_cap - 1)


@compiled
class Normal(Law):
    """Normal noise of standard deviation s = `scale`.

    The gradient's weight f / (F S) is unbounded, and is capped at `weight_cap`, by default 2/s.
    """

    def __init__(self, scale: float = 0.25, weight_cap: float | None = None) -> None:
        self.scale = as_number("scale", scale, "positive")
        self.variance = self.scale**2
        cap = 2 / self.scale if weight_cap is None else weight_cap
        self.weight_cap = as_number("weight_cap", cap, "positive")

    def survival(self, margin: float) -> float:
        return math.erfc(margin / (self.scale * math.sqrt(2))) / 2

    def density(self, margin: float) -> float:
        height = math.exp(-margin * margin / (2 * self.variance))
        return height / math.sqrt(math.tau * self.variance)

    def price(self, mean_value: float) -> float:
        return self.scale * standard_normal_price(mean_value / self.scale)


@compiled
class Laplace(Law):
    """Laplace noise of `scale` s.

    At the mean valuation u, the best price is s up to u = s, and then s
    (omega(u/s + 1 + ln 2) - 1), where omega is the Wright omega function.
    """

    def __init__(self, scale: float = 0.25) -> None:
        self.scale = as_number("scale", scale, "positive")
        self.variance = 2 * self.scale**2
        self.weight_cap = 2 / self.scale

    def survival(self, margin: float) -> float:
        tail = math.exp(-abs(margin) / self.scale) / 2
        return tail if margin > 0 else 1 - tail

    def density(self, margin: float) -> float:
        return math.exp(-abs(margin) / self.scale) / (2 * self.scale)

    def price(self, mean_value: float) -> float:
        if mean_value <= self.scale:
            return self.scale
        return self.scale * (wright_omega(mean_value / self.scale + 1 + math.log(2)) - 1)


@compiled
class TruncatedLaplace(Law):
    """Laplace noise of `scale` s, cut to [-a, a] with a = `half_width`.

    With c = exp(-a/s) and the Wright omega function, the best price at the mean valuation u is

        s (1 - omega(1 - (u + a)/s))             up to u = s (1 - c), and at least 0
        s (omega(u/s + 1 + ln(2 - c)) - 1)       after that, and at least u - a
    """

    def __init__(self, scale: float = 0.25, half_width: float = 0.5) -> None:
        self.scale = as_number("scale", scale, "positive")
        self.half_width = as_number("half_width", half_width, "positive")
        reach = self.half_width / self.scale
        self.cut = math.exp(-reach)
        self.kept = -math.expm1(-reach)
        self.variance = self.scale**2 * (2 - self.cut * reach * (reach + 2) / self.kept)
        self.weight_cap = 2 / self.scale
        if self.cut > 0:
            self.corner = self.half_width + 2 * self.scale * self.kept / self.cut

    def survival(self, margin: float) -> float:
        tail = max(math.exp(-abs(margin) / self.scale) - self.cut, 0.0) / (2 * self.kept)
        return tail if margin > 0 else 1 - tail

    def density(self, margin: float) -> float:
        if abs(margin) > self.half_width:
            return 0.0
        return math.exp(-abs(margin) / self.scale) / (2 * self.scale * self.kept)

    def price(self, mean_value: float) -> float:
        if mean_value <= -self.half_width:
            return 0.0
        if mean_value <= self.scale * self.kept:
            return self.scale * (1 - wright_omega(1 - (mean_value + self.half_width) / self.scale))
        root = wright_omega(mean_value / self.scale + 1 + math.log1p(self.kept))
        return max(self.scale * (root - 1), mean_value - self.half_width)


@compiled
class Uniform(Law):
    """Uniform noise on [-a, a] with a = `half_width`.

    At the mean valuation u, the best price is max(0, (u + a)/2, u - a).
    """

    def __init__(self, half_width: float = 0.5) -> None:
        self.half_width = as_number("half_width", half_width, "positive")
        self.variance = self.half_width**2 / 3
        self.weight_cap = 4 / self.half_width
        self.corner = 3 * self.half_width

    def survival(self, margin: float) -> float:
        return min(max(0.5 - margin / (2 * self.half_width), 0.0), 1.0)

    def density(self, margin: float) -> float:
        return 0.5 / self.half_width if abs(margin) <= self.half_width else 0.0

    def price(self, mean_value: float) -> float:
        return max(0.0, (mean_value + self.half_width) / 2, mean_value - self.half_width)


@compiled
class Exponential(Law):
    """Exponential noise of mean s = `scale`, which is never negative.

    At the mean valuation u, the best price is max(s, u).
    """

    def __init__(self, scale: float = 0.25) -> None:
        self.scale = self.mean = self.corner = as_number("scale", scale, "positive")
        self.variance = self.scale**2
        self.weight_cap = 2 / self.scale

    def survival(self, margin: float) -> float:
        return math.exp(-max(margin, 0.0) / self.scale)

    def density(self, margin: float) -> float:
        return self.survival(margin) / self.scale if margin >= 0 else 0.0

    def price(self, mean_value: float) -> float:
        return max(self.scale, mean_value)
