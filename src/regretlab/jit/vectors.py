"""Small vector operations for round loops.

They write in place and add in index order, so they allocate nothing and give the same bits
compiled and interpreted, which BLAS and NumPy's pairwise sums do not.
"""

import math
import sys

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import inlined

LARGEST_FLOAT = sys.float_info.max


@inlined
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for index in range(len(left)):
        total += left[index] * right[index]
    return total


@inlined
def norm(vector: Floats) -> float:
    """The Euclidean norm."""
    return math.sqrt(dot(vector, vector))


@inlined
def largest(vector: Floats) -> float:
    found: float = vector[0]
    for index in range(1, len(vector)):
        found = max(found, vector[index])
    return found


@inlined
def leader_of(scores: Floats, guess: int) -> int:
    """The first index with the highest score. It is quick if that is `guess` alone."""
    # Counting those who reach the guess vectorises, as a search does not.
    lead, contenders = scores[guess], 0
    for index in range(len(scores)):
        contenders += scores[index] >= lead
    if contenders == 1:
        return guess
    leader, lead = 0, scores[0]
    for index in range(1, len(scores)):
        if scores[index] > lead:
            leader, lead = index, scores[index]
    return leader


@inlined
def is_within(vector: Floats, floor: float, ceiling: float) -> bool:
    """Whether every entry is from `floor` to `ceiling`, and so none is NaN."""
    is_valid = True
    for index in range(len(vector)):
        is_valid &= (floor <= vector[index]) & (vector[index] <= ceiling)
    return is_valid


@inlined
def fill(target: Floats, value: float) -> None:
    for index in range(len(target)):
        target[index] = value


@inlined
def set_pure(target: Floats, chosen: int) -> None:
    """target = the distribution that is certain of `chosen`."""
    for index in range(len(target)):
        target[index] = 0.0
    target[chosen] = 1.0


@inlined
def set_scaled(target: Floats, factor: float, source: Floats) -> None:
    """target = factor * source"""
    for index in range(len(target)):
        target[index] = factor * source[index]


@inlined
def add_scaled(target: Floats, factor: float, source: Floats) -> None:
    """target += factor * source"""
    for index in range(len(target)):
        target[index] += factor * source[index]


@inlined
def set_softmax(target: Floats, factor: float, scores: Floats) -> None:
    """target = exp(factor * scores), normalised to sum to 1, without overflow."""
    highest = -math.inf
    for index in range(len(scores)):
        highest = max(highest, factor * scores[index])
    total = 0.0
    for index in range(len(scores)):
        target[index] = math.exp(factor * scores[index] - highest)
        total += target[index]
    set_scaled(target, 1.0 / total, target)


@inlined
def sample_index(probabilities: Floats, uniform: float) -> int:
    """Invert the distribution function at `uniform`. An index of probability 0 is never drawn."""
    chosen = 0
    for index in range(len(probabilities)):
        if probabilities[index] > 0:
            chosen = index
            uniform -= probabilities[index]
            if uniform < 0:
                break
    return chosen
