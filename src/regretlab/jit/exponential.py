"""The exponential function in a form that vectorises, which the C library's does not."""

import math

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import inlined

_UNDERFLOW = -746.0
# Adding it rounds a number to a whole one, and leaves that in the lowest bits.
_ROUNDER = 1.5 * 2.0**52
# ln 2 in two parts. The first has so few bits that its multiples are exact.
_LN2_HIGH, _LN2_LOW = 0.693359375, -2.1219444005469058e-4
_EXPONENT_BIAS, _HEADROOM = 1023, 100
_EVEN_TERMS = tuple(1 / math.factorial(power) for power in range(12, 0, -2))
_ODD_TERMS = tuple(1 / math.factorial(power) for power in range(13, 1, -2))


@inlined
def exponentiate(values: Floats) -> None:
    """Replace each x <= 0 by exp(x), to a unit in the last place. NaN becomes 0.

    exp(x) = 2^k exp(r), where |r| <= ln(2) / 2, and 14 terms of the series give exp(r).
    """
    for index in range(len(values)):
        exponent = values[index] if values[index] > _UNDERFLOW else _UNDERFLOW
        rounded = exponent * (1 / math.log(2)) + _ROUNDER
        rest = exponent - (rounded - _ROUNDER) * _LN2_HIGH - (rounded - _ROUNDER) * _LN2_LOW
        square, even, odd = rest * rest, _EVEN_TERMS[0], _ODD_TERMS[0]
        for term in range(1, len(_EVEN_TERMS)):
            even, odd = even * square + _EVEN_TERMS[term], odd * square + _ODD_TERMS[term]
        # 2^k itself may be too small for the exponent's bits.
        bits = (np.float64(rounded).view(np.int64) + _EXPONENT_BIAS + _HEADROOM) << 52
        power = np.int64(bits).view(np.float64)
        values[index] = (1 + (rest + square * (even + rest * odd))) * power * 0.5**_HEADROOM
