"""Special functions that the laws need inside compiled code, where SciPy's cannot be called."""

import math

import numpy as np

from regretlab.core.compiling import compiled, inlined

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


@compiled
def mills_ratio(score: float) -> float:
    """S(z) / f(z) for the standard normal law, accurate however far z is in the upper tail."""
    if score < 8:
        return (
            math.sqrt(math.pi / 2) * math.erfc(score / math.sqrt(2)) * math.exp(score * score / 2)
        )
    denominator = score
    for depth in range(20, 0, -1):  # Laplace's continued fraction.
        denominator = score + depth / denominator
    return 1 / denominator


@compiled
def standard_normal_price(mean_value: float) -> float:
    """The root of p = mills_ratio(p - u).

    ln p - ln mills_ratio(p - u) is concave and increasing, so Newton's method from below cannot
    overshoot. The price and the score are both tracked, because either may be lost in the other.
    """
    if mean_value > 0:
        score = max(-math.sqrt(2 * math.log1p(mean_value)), 0.75 - mean_value)
        price = mean_value + score
    else:
        price = mills_ratio(mills_ratio(-mean_value) - mean_value)
        score = price - mean_value
    for _ in range(50):
        ratio = mills_ratio(score)
        step = math.log(ratio / price) / (1 / price + max(1 / ratio - score, 0.0))
        price, score = price + step, score + step
        if step < 1e-9 * min(price, 1.0):
            break
    return price
