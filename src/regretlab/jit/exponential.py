"""The exponential function in a form that vectorises, which the C library's does not."""

import math

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import helper
from regretlab.jit.entrywise import entrywise

LARGEST_EXPONENT = 600.0
_UNDERFLOW = -746.0
# 2^k itself may be too small for the exponent's bits, so 2^(k + 100) is made.
_EXPONENT_BIAS, _HEADROOM = 1023, 100
# Adding it rounds a number to a whole one, and leaves that exponent in the lowest bits.
_ROUNDER = 1.5 * 2.0**52 + _EXPONENT_BIAS + _HEADROOM
# ln 2 in two parts. The first has so few bits that its multiples are exact.
_LN2_HIGH, _LN2_LOW = 0.693359375, -2.1219444005469058e-4
_TERMS = tuple(1 / math.factorial(power) for power in range(14))


@helper
def exp(exponents: Floats) -> Floats:
    """For `entrywise` functions: exp(x) for x <= 600, to a unit in the last place, and 0 for NaN.

    exp(x) = 2^k exp(r), where |r| <= ln(2) / 2, and 14 terms of the series give exp(r).
    """
    exponents = np.where(exponents > _UNDERFLOW, exponents, _UNDERFLOW)
    rounded = exponents * (1 / math.log(2)) + _ROUNDER
    doublings = rounded - _ROUNDER
    rest = exponents - doublings * _LN2_HIGH - doublings * _LN2_LOW
    square = rest * rest
    fourth = square * square
    # Estrin's scheme: the groups of terms do not wait for each other.
    low = _TERMS[2] + _TERMS[3] * rest + (_TERMS[4] + _TERMS[5] * rest) * square
    middle = _TERMS[6] + _TERMS[7] * rest + (_TERMS[8] + _TERMS[9] * rest) * square
    high = _TERMS[10] + _TERMS[11] * rest + (_TERMS[12] + _TERMS[13] * rest) * square
    series = 1 + (rest + (low * square + (middle + high * fourth) * (fourth * square)))
    powers: Floats = (rounded.view(np.int64) << 52).view(np.float64)
    return series * powers * 0.5**_HEADROOM


@entrywise
def exponentiate(values: Floats) -> None:
    values[:] = exp(values)
