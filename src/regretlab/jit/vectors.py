"""Small vector operations for round loops.

They write in place and add in a fixed order, so they allocate nothing and give the same bits
compiled and interpreted, which BLAS and NumPy's pairwise sums do not.
"""

import math
import sys

from regretlab.core.arrays import Floats
from regretlab.jit.compiling import inlined
from regretlab.jit.exponential import exponentiate

LARGEST_FLOAT = sys.float_info.max


@inlined
def dot(left: Floats, right: Floats) -> float:
    total = 0.0
    for index in range(len(left)):
        total += left[index] * right[index]
    return total


@inlined
def total_of(vector: Floats) -> float:
    """The sum. Four running sums are kept, so that an addition need not wait for the last."""
    first = second = third = fourth = 0.0
    for block in range(len(vector) // 4):
        first += vector[4 * block]
        second += vector[4 * block + 1]
        third += vector[4 * block + 2]
        fourth += vector[4 * block + 3]
    for index in range(len(vector) % 4):
        first += vector[len(vector) - 1 - index]
    return (first + second) + (third + fourth)


@inlined
def norm(vector: Floats) -> float:
    """The Euclidean norm."""
    return math.sqrt(dot(vector, vector))


@inlined
def largest(vector: Floats) -> float:
    """The largest entry. Two running maxima are kept, so that no comparison waits for the last."""
    even: float = vector[0]
    odd: float = vector[len(vector) - 1]
    for pair in range(len(vector) // 2):
        even, odd = max(even, vector[2 * pair]), max(odd, vector[2 * pair + 1])
    return max(even, odd)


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
def set_mixture(target: Floats, weights: Floats, rows: Floats) -> None:
    """target = weights @ rows. Storing the sums is the slow part, so a pass takes four rows."""
    fill(target, 0.0)
    for block in range(len(weights) // 4):
        row = 4 * block
        first, second = weights[row], weights[row + 1]
        third, fourth = weights[row + 2], weights[row + 3]
        if first or second or third or fourth:
            for index in range(len(target)):
                upper = first * rows[row, index] + second * rows[row + 1, index]
                lower = third * rows[row + 2, index] + fourth * rows[row + 3, index]
                target[index] += upper + lower
    for row in range(len(weights) - len(weights) % 4, len(weights)):
        weight = weights[row]
        for index in range(len(target)):
            target[index] += weight * rows[row, index]


@inlined
def normalise(weights: Floats) -> None:
    """Scale the weights to sum to 1."""
    factor = 1.0 / total_of(weights)
    for index in range(len(weights)):
        weights[index] *= factor


@inlined
def set_softmax(target: Floats, factor: float, scores: Floats) -> None:
    """target = exp(factor * scores), normalised to sum to 1, without overflow."""
    set_scaled(target, factor, scores)
    highest = largest(target)
    for index in range(len(target)):
        target[index] -= highest
    exponentiate(target)
    normalise(target)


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
