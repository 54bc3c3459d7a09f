"""Small linear programs in whole numbers, for near ties that floating point cannot settle."""

import math
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regretlab.core.arrays import Floats

MOST_COEFFICIENTS = 12_000


def as_fractions(values: ArrayLike) -> NDArray[Any]:
    fractions: NDArray[Any] = np.frompyfunc(Fraction, 1, 1)(np.asarray(values).astype(object))
    return fractions


def maximise_exactly(
    gains: ArrayLike, matrix: ArrayLike, ceilings: ArrayLike
) -> tuple[Floats, Floats]:
    """x and the rows' prices, for the most gains . x with matrix x <= ceilings and x >= 0.

    No ceiling may be negative, and x must be bounded. It is the simplex method with Edmonds's
    integer pivots, so only the answer is rounded.
    """
    rows = as_fractions(np.vstack([np.c_[matrix, ceilings], np.append(np.negative(gains), 0)]))
    units = np.array([math.lcm(*(entry.denominator for entry in row)) for row in rows], object)
    count, width = rows.shape[0] - 1, rows.shape[1] - 1
    # The last column raises each ceiling by an infinitesimal of its own, which prevents cycling.
    nudges = np.random.default_rng(0).integers(1, 2**62, count + 1).astype(object)
    table = np.c_[np.frompyfunc(int, 1, 1)(rows * units[:, None]), nudges]
    basic, resting, divisor = list(range(width, width + count)), list(range(width)), 1
    while table[-1, column := np.argmin(table[-1, :width])] < 0:
        entering = table[:, column].copy()
        row = min(
            np.flatnonzero(entering[:count] > 0),
            key=lambda each: [Fraction(entry, entering[each]) for entry in table[each, width:]],
        )
        leaving = table[row].copy()
        table = (table * entering[row] - np.outer(entering, leaving)) // divisor
        table[row], table[:, column] = leaving, -entering
        table[row, column], divisor = divisor, entering[row]
        basic[row], resting[column] = resting[column], basic[row]
    amounts, prices = np.zeros(width + count), np.zeros(count)
    for place, variable in enumerate(basic):
        if variable < width:
            amounts[variable] = table[place, width] / divisor
    for place, variable in enumerate(resting):
        if (slack := variable - width) >= 0:
            prices[slack] = table[-1, place] * units[slack] / (divisor * units[-1])
    return amounts[:width], prices
