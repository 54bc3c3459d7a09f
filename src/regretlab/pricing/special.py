"""Special functions that the laws need inside compiled code, where SciPy's cannot be called."""

import math

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import compiled, inlined

_REACH, _KNOTS_PER_UNIT, _TERMS = 36, 32, 7


def _taylor_table() -> Floats:
    """The Wright omega function's series at each knot, from (1 + w) w' = w."""
    knots = np.arange(2 * _REACH * _KNOTS_PER_UNIT + 1) / _KNOTS_PER_UNIT - _REACH
    root = np.logaddexp(0, knots)
    for _ in range(6):
        root *= (1 + knots - np.log(root)) / (1 + root)
    terms = [root]
    for order in range(_TERMS - 1):
        known = sum(
            index * terms[index] * terms[order + 1 - index] for index in range(1, order + 1)
        )
        terms.append((terms[order] - known) / ((order + 1) * (1 + root)))
    return np.column_stack(terms)


_SERIES = _taylor_table()


@inlined
def wright_omega(argument: float) -> float:
    """The root w of w + ln w = argument, to rounding error and without overflow."""
    if abs(argument) < _REACH:
        knot = int((argument + _REACH) * _KNOTS_PER_UNIT + 0.5)
        offset = argument - (knot / _KNOTS_PER_UNIT - _REACH)
        terms, square = _SERIES[knot], offset * offset
        # Estrin's scheme: the pairs of terms do not wait for each other.
        low = terms[0] + terms[1] * offset + (terms[2] + terms[3] * offset) * square
        high = terms[4] + terms[5] * offset + terms[6] * square
        return float(low + high * (square * square))
    if argument < 0:
        return math.exp(argument)
    root = argument - math.log(argument) * (1 - 1 / argument)
    for _ in range(2):  # Newton's method, from a guess that is good to 1e-4.
        root += (argument - root - math.log(root)) / (1 + 1 / root)
    return root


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
