"""Private running sums. Each releases g_1 + ... + g_t + N_t, and N_t does not depend on the g.

A counter is started as `Counter(release, rng)`. L = bit_length(horizon) is the depth of the tree
of dyadic blocks, and no round lies in more than L of them.
"""

import functools
import math

import numpy as np
from numpy.random import Generator

from regretlab.core.arrays import Floats, as_count
from regretlab.core.errors import InputError
from regretlab.jit.compiling import compiled, helper, inlined
from regretlab.jit.entrywise import entrywise
from regretlab.jit.vectors import add_scaled, fill, set_scaled
from regretlab.pricing.noise import Noise, Release

MOST_STORED_NUMBERS = 50_000_000


class Counter:
    """The base class of private running sums, or counters.

    After t vectors, a counter releases their sum plus noise N_t that does not depend on them. It is
    started as `Counter(release, rng)`, with a `Release`. A subclass defines `advance_noise`.
    """

    noise: Noise
    typical_norm = 0.0
    """The usual norm of the noise N_t, for a counter whose noise does not pile up."""
    added_variance = 0.0
    """What each round adds to the mean squared norm of N_t, for a counter whose noise piles up."""

    def __init__(self, setting: Release) -> None:
        self.horizon = as_count("horizon", setting.horizon)
        self.rounds = 0
        self.exact = np.zeros(as_count("dimension", setting.dimension))
        self.released = np.zeros_like(self.exact)

    def add(self, factor: float, vector: Floats) -> Floats:
        """Add `factor * vector`, and return the noisy sum so far, in an array that is reused."""
        if not 0 <= self.rounds < self.horizon:
            raise InputError("the horizon is over, and another round would break the guarantee")
        entries = np.asarray(vector, np.float64)
        if entries.shape != self.exact.shape:
            raise InputError("the vector has the wrong length")
        self.rounds += 1
        noise = np.asarray(self.advance_noise(), np.float64)
        if noise.shape != self.exact.shape:
            raise InputError("the counter's noise has the wrong length")
        _add_and_release(self.released, self.exact, factor, entries, noise)
        return self.released

    def advance_noise(self) -> Floats:
        """Return the noise N_t for the round just added, t = `rounds`."""
        raise NotImplementedError


@compiled
class Tree(Counter):
    """A private running sum by tree aggregation.

    Each dyadic block of rounds gets one draw of noise, and a sum carries the noise of the blocks
    that make it up. With xi_t for the block that ends at t, that is N_t = N_{t & (t - 1)} + xi_t.
    It gives pure epsilon-privacy if delta = 0, as in the talk, and uses normal noise otherwise.
    """

    def __init__(self, setting: Release, rng: Generator) -> None:
        super().__init__(setting)
        levels = self.horizon.bit_length()
        self.noise = Noise(setting, rng, uses=levels)
        self.typical_norm = math.sqrt(self.noise.mean_square * levels / 2)
        # Row k is the noise of the first k blocks of t, one block for each 1 in t's binary form.
        self.stack = np.zeros((levels + 1, len(self.exact)))
        self.blocks = 0

    def advance_noise(self) -> Floats:
        self.blocks += 1 - _trailing_zeros(self.rounds)
        _require_row(self.blocks, self.stack)
        top: Floats = self.stack[self.blocks]
        self.noise.draw(top)
        add_scaled(top, 1.0, self.stack[self.blocks - 1])
        return top


@compiled
class Honaker(Counter):
    """A private running sum by tree aggregation, with Honaker's estimator from below.

    Every dyadic block of rounds gets normal noise of variance sigma^2, so delta must be positive. A
    block of height k weighs its own noisy sum by w_k = 1 / (2 - 2^-k) and its children's estimates
    by 1 - w_k, which leaves it the variance w_k sigma^2.
    """

    def __init__(self, setting: Release, rng: Generator) -> None:
        super().__init__(_gaussian(setting))
        levels = self.horizon.bit_length()
        self.noise = Noise(setting, rng, uses=levels)
        self.weights = 1 / (2 - 0.5 ** np.arange(levels))
        self.typical_norm = math.sqrt(self.noise.mean_square * self.weights.sum() / 2)
        self.stack = np.zeros((levels + 1, len(self.exact)))
        self.blocks = 0
        self.block = np.zeros_like(self.exact)
        self.fresh = np.zeros_like(self.exact)

    def advance_noise(self) -> Floats:
        self.noise.draw(self.block)
        for height in range(1, _trailing_zeros(self.rounds) + 1):
            self.noise.draw(self.fresh)
            _require_row(self.blocks, self.stack)
            after, before = self.stack[self.blocks], self.stack[self.blocks - 1]
            _merge(self.block, self.fresh, self.weights[height], after, before)
            self.blocks -= 1
        self.blocks += 1
        _require_row(self.blocks, self.stack)
        top: Floats = self.stack[self.blocks]
        set_scaled(top, 1.0, self.stack[self.blocks - 1])
        add_scaled(top, 1.0, self.block)
        return top


@compiled
class SquareRoot(Counter):
    """A private running sum by the square-root factorisation.

    The noise is N_t = sum_j c_{t-j} Z_j, with normal Z_j, so delta must be positive. Here c_0 = 1
    and c_k = c_{k-1} (1 - 1/(2k)) are the coefficients of (1 - x)^(-1/2), and the variance of Z_j
    is proportional to sum_k c_k^2. All the noise is drawn at the start, so memory is horizon x
    dimension.
    """

    def __init__(self, setting: Release, rng: Generator) -> None:
        as_count("horizon x dimension", setting.horizon * setting.dimension, 1, MOST_STORED_NUMBERS)
        super().__init__(_gaussian(setting))
        coefficients = np.cumprod(np.append(1, 1 - 0.5 / np.arange(1, self.horizon)))
        uses = float(np.square(coefficients).sum())
        self.noise = Noise(setting, rng, uses)
        self.typical_norm = math.sqrt(self.noise.mean_square * uses)
        self.table = np.empty((self.horizon, len(self.exact)))
        length = 2 << (self.horizon - 1).bit_length()
        spectrum = self.noise.scale * np.fft.rfft(coefficients, length)
        for column in self.table.T:
            draws = np.fft.rfft(rng.standard_normal(self.horizon), length)
            column[:] = np.fft.irfft(spectrum * draws, length)[: self.horizon]

    def advance_noise(self) -> Floats:
        row: Floats = self.table[self.rounds - 1]
        return row


@compiled
class StreamingSquareRoot(Counter):
    """A private running sum with nearly the noise of `SquareRoot`, in O(d log T) memory.

    It is a buffered linear Toeplitz counter with normal draws Z_t, so delta must be positive.
    Buffer i decays at rate r_i: m_i <- r_i m_i + Z_t, and N_t = sum_i w_i m_i. The rates and
    weights are a quadrature of the square root's coefficients c_k = (1/pi) int r^k / sqrt(r
    (1 - r)) dr. The noise is scaled to the exact sensitivity of this approximation.
    """

    def __init__(self, setting: Release, rng: Generator) -> None:
        super().__init__(_gaussian(setting))
        self.rates, self.weights, uses = _buffers(self.horizon)
        self.noise = Noise(setting, rng, uses)
        self.typical_norm = math.sqrt(self.noise.mean_square * uses)
        self.buffers = np.zeros((len(self.rates), len(self.exact)))
        self.fresh = np.zeros_like(self.exact)
        self.total = np.zeros_like(self.exact)

    def advance_noise(self) -> Floats:
        self.noise.draw(self.fresh)
        _decay_buffers(self.total, self.buffers, self.rates, self.weights, self.fresh)
        return self.total


@compiled
class PerGradient(Counter):
    """A private running sum in which each vector gets its own noise, so that the noise piles up."""

    def __init__(self, setting: Release, rng: Generator) -> None:
        super().__init__(setting)
        self.noise = Noise(setting, rng, uses=1)
        self.added_variance = self.noise.mean_square
        self.fresh = np.zeros_like(self.exact)
        self.total = np.zeros_like(self.exact)

    def advance_noise(self) -> Floats:
        self.noise.draw(self.fresh)
        add_scaled(self.total, 1.0, self.fresh)
        return self.total


@entrywise
def _add_and_release(
    released: Floats, exact: Floats, factor: float, vector: Floats, noise: Floats
) -> None:
    exact += factor * vector
    released[:] = exact + noise


@inlined
def _merge(block: Floats, own: Floats, weight: float, after: Floats, before: Floats) -> None:
    """Turn a right child's noise into its parent's. The left child's is `after` less `before`."""
    for index in range(len(block)):
        children = after[index] - before[index] + block[index]
        block[index] = weight * own[index] + (1 - weight) * children


@inlined
def _decay_buffers(
    total: Floats, buffers: Floats, rates: Floats, weights: Floats, fresh: Floats
) -> None:
    fill(total, 0.0)
    for buffer in range(len(rates)):
        for index in range(len(total)):
            buffers[buffer, index] = level = rates[buffer] * buffers[buffer, index] + fresh[index]
            total[index] += weights[buffer] * level


@helper
def _trailing_zeros(number: int) -> int:
    zeros = 0
    while not number >> zeros & 1:
        zeros += 1
    return zeros


def _gaussian(setting: Release) -> Release:
    if setting.delta == 0:
        raise InputError("this counter uses normal noise, so delta must be positive")
    return setting


@functools.lru_cache(maxsize=64)
def _buffers(horizon: int) -> tuple[Floats, Floats, float]:
    """The rates, the weights, and the squared norm of the column by which one person enters.

    That column c solves b * c = 1 with b_k = sum_i w_i r_i^k. Solved step by step it is a linear
    recurrence in the buffers, so the sum of squares follows by repeated squaring.
    """
    rates = 1 / (1 + np.exp(-np.arange(-4, math.log(horizon) + 3, 2)))
    weights = 2 / math.pi * np.sqrt(rates * (1 - rates))
    rates, weights = np.append(rates, 0), np.append(weights, 1 - weights.sum())

    # The state is (m, 1). Then c_t = 1 - sum_i w_i r_i m_i, and m_i <- r_i m_i + c_t.
    output = np.append(-weights * rates, 1)
    step = np.diag(np.append(rates, 1)) + np.outer(np.append(np.ones_like(rates), 0), output)
    state = np.append(np.zeros_like(rates), 1)
    squares, uses = np.outer(output, output), 0.0
    for bit in reversed(f"{horizon:b}"):
        if bit == "1":
            uses += state @ squares @ state
            state = step @ state
        squares, step = squares + step.T @ squares @ step, step @ step
    return rates, weights, float(uses)


@inlined
def _require_row(blocks: int, stack: Floats) -> None:
    if not 0 < blocks < len(stack):
        raise InputError("the counter's number of blocks was changed; make a new one")
