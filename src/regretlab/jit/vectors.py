"""Small vector operations for round loops.

They write in place and add in a fixed order, so they allocate nothing and give the same bits
compiled and interpreted, which BLAS and NumPy's pairwise sums do not.
"""

import math
import sys

import numpy as np

from regretlab.core.arrays import Flag, Floats
from regretlab.jit.compiling import inlined
from regretlab.jit.entrywise import entrywise, positions
from regretlab.jit.exponential import exp

LARGEST_FLOAT = sys.float_info.max
_LINE = 8
"""The numbers in one line of the processor's cache."""
_ROWS_AT_ONCE = 16


def aligned(rows: int, length: int) -> Floats:
    """An unfilled table whose rows start on lines of the cache, and are lengthened to fill them."""
    length = -(-length // _LINE) * _LINE
    room = np.empty(rows * length + _LINE)
    start = -room.ctypes.data // room.itemsize % _LINE
    return room[start : start + rows * length].reshape(rows, length)


@entrywise
def dot(left: Floats, right: Floats) -> float:
    return np.sum(left * right)


@inlined
def norm(vector: Floats) -> float:
    """The Euclidean norm."""
    return math.sqrt(dot(vector, vector))


@entrywise
def largest(vector: Floats) -> float:
    return np.max(vector)


@entrywise
def least(vector: Floats) -> float:
    return np.min(vector)


@inlined
def leader_of(scores: Floats, guess: int) -> int:
    """The first index with the highest score. It is quick if that is `guess` alone."""
    if _count_reaching(scores, scores[guess]) == 1:
        return guess
    return first_reaching(scores, largest(scores))


@entrywise
def _count_reaching(scores: Floats, level: float) -> float:
    counts: Floats = np.where(scores >= level, 1, 0)
    return np.sum(counts)


@inlined
def first_reaching(scores: Floats, level: float) -> int:
    """The first index whose score is at least `level`, or else the last."""
    return int(_first_position(scores, level, len(scores) - 1))


@entrywise
def _first_position(scores: Floats, level: float, otherwise: int) -> float:
    places: Floats = np.where(scores >= level, positions(scores), otherwise)
    return np.min(places)


@entrywise
def is_within(vector: Floats, floor: float, ceiling: float) -> Flag:
    """Whether every entry is from `floor` to `ceiling`, and so none is NaN."""
    return np.all((floor <= vector) & (vector <= ceiling))


@entrywise
def fill(target: Floats, value: float) -> None:
    target[:] = value


@entrywise
def set_single(target: Floats, chosen: int, value: float) -> None:
    """target = `value` at `chosen`, and 0 elsewhere."""
    target[:] = np.where(positions(target) == chosen, value, 0.0)


@inlined
def set_pure(target: Floats, chosen: int) -> None:
    """target = the distribution that is certain of `chosen`."""
    set_single(target, chosen, 1.0)


@entrywise
def set_scaled(target: Floats, factor: float, source: Floats) -> None:
    target[:] = factor * source


@entrywise
def add_scaled(target: Floats, factor: float, source: Floats) -> None:
    target += factor * source


@inlined
def set_mixture(target: Floats, weights: Floats, rows: Floats) -> None:
    """target = weights @ rows. Groups of rows without weight are not read."""
    _set_product(target, weights[:_ROWS_AT_ONCE], rows[:_ROWS_AT_ONCE])
    for first in range(_ROWS_AT_ONCE, len(weights), _ROWS_AT_ONCE):
        group = weights[first : first + _ROWS_AT_ONCE]
        if not is_within(group, 0.0, 0.0):
            _add_product(target, group, rows[first : first + _ROWS_AT_ONCE])


@entrywise
def _set_product(target: Floats, weights: Floats, rows: Floats) -> None:
    target[:] = weights @ rows


@entrywise
def _add_product(target: Floats, weights: Floats, rows: Floats) -> None:
    target += weights @ rows


@inlined
def set_softmax(target: Floats, factor: float, scores: Floats) -> float:
    """target = exp(factor * (scores - best)) / Z, for the best score and Z that makes the sum 1.

    Nothing overflows. It returns Z.
    """
    total = _set_weights(target, factor, scores, least(scores) if factor < 0 else largest(scores))
    set_scaled(target, 1 / total, target)
    return total


@entrywise
def _set_weights(target: Floats, factor: float, scores: Floats, best: float) -> float:
    target[:] = exp(factor * (scores - best))
    return np.sum(target)


@inlined
def sample_index(probabilities: Floats, uniform: float) -> int:
    """Invert the distribution function at `uniform`. An index of probability 0 is never drawn."""
    first = _first_beyond(probabilities, uniform)
    # Rounding can leave the whole sum below `uniform`.
    return int(first if first < math.inf else _last_possible(probabilities))


@entrywise
def _first_beyond(probabilities: Floats, uniform: float) -> float:
    is_beyond = (probabilities > 0) & (np.cumsum(probabilities) > uniform)
    places: Floats = np.where(is_beyond, positions(probabilities), math.inf)
    return np.min(places)


@entrywise
def _last_possible(probabilities: Floats) -> float:
    places: Floats = np.where(probabilities > 0, positions(probabilities), 0)
    return np.max(places)
