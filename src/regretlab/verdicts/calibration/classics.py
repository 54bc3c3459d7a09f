"""Estimators and random structures whose mean has a known rate. Each returns one draw."""

import math

import numpy as np
from numpy.random import Generator

from regretlab.jit.compiling import compiled


def assignment(size: int, rng: Generator) -> float:
    """The cheapest matching under exponential costs. Its mean is the sum of 1/k^2 up to n."""
    from scipy.optimize import linear_sum_assignment

    costs = rng.exponential(size=(size, size))
    return float(costs[linear_sum_assignment(costs)].sum())


@compiled
def queue(size: int, rng: Generator) -> float:
    """The average length of a stable queue that starts empty."""
    length, total = 0, 0
    for _ in range(size):
        length = max(length + (1 if rng.random() < 0.4 else -1), 0)
        total += length
    return total / size


def records(size: int, rng: Generator) -> float:
    """How many draws beat all earlier ones. The mean is the harmonic number."""
    draws = rng.random(size)
    return float((draws == np.maximum.accumulate(draws)).sum())


@compiled
def longest_run(size: int, rng: Generator) -> float:
    """The most heads in a row."""
    run, longest = 0, 0
    for _ in range(size):
        run = (run + 1) * int(rng.random() < 0.5)
        longest = max(longest, run)
    return float(longest)


def walk_maximum(size: int, rng: Generator) -> float:
    return float(max(np.where(rng.random(size) < 0.5, 1, -1).cumsum().max(), 0))


@compiled
def increasing_subsequence(size: int, rng: Generator) -> float:
    """The length of the longest one, by patience sorting."""
    tops, piles = np.empty(size), 0
    for _ in range(size):
        card = rng.random()
        pile = int(np.searchsorted(tops[:piles], card))
        tops[pile] = card
        piles = max(piles, pile + 1)
    return float(piles)


@compiled
def birthdays(size: int, rng: Generator) -> float:
    """The draws from n days until one repeats."""
    seen = 0
    while rng.random() * size >= seen:
        seen += 1
    return seen + 1.0


@compiled
def quicksort(size: int, rng: Generator) -> float:
    """The comparisons under random pivots. The mean is 2 (n + 1) H(n) - 4 n."""
    waiting, comparisons = [size], 0
    while waiting:
        length = waiting.pop()
        if length > 1:
            left = int(rng.random() * length)
            comparisons += length - 1
            waiting.append(left)
            waiting.append(length - 1 - left)
    return float(comparisons)


def coupons(size: int, rng: Generator) -> float:
    """The draws until all n kinds have been seen. The mean is n H(n)."""
    return float(rng.geometric(np.arange(1, size + 1) / size).sum())


def monte_carlo(size: int, rng: Generator) -> float:
    """The error of an estimate of the integral of x^2 over [0, 1]."""
    return float(abs((rng.random(size) ** 2).mean() - 1 / 3))


def empirical_distribution(size: int, rng: Generator) -> float:
    """Its largest distance from the true one."""
    gaps = np.sort(rng.random(size)) - np.arange(size) / size
    return float(max(gaps.max(), 1 / size - gaps.min()))


@compiled
def averaged_gradients(size: int, rng: Generator) -> float:
    """The squared error of the average iterate on a noisy quadratic, with steps of t^(-1/2)/2."""
    point, total = 1.0, 0.0
    for step in range(1, size + 1):
        point -= (point + rng.standard_normal()) / (2 * math.sqrt(step))
        total += point
    return (total / size) ** 2


def kernel_density(size: int, rng: Generator) -> float:
    """The squared error of a Gaussian kernel estimate of the normal density, at five points."""
    points, width = np.linspace(-2, 2, 5), 1.06 * size**-0.2
    distances = (points[:, None] - rng.standard_normal(size)) / width
    errors = np.exp(-(distances**2) / 2).mean(axis=1) / width - np.exp(-(points**2) / 2)
    return float(errors @ errors / (2 * math.pi))


def gaussian_maximum(size: int, rng: Generator) -> float:
    return float(rng.standard_normal(size).max())


@compiled
def _largest_load(size: int, rng: Generator, choices: int) -> float:
    """Throw n balls into n bins, each into the emptiest of its random choices."""
    loads = np.zeros(size, np.int32)
    for _ in range(size):
        chosen = int(rng.random() * size)
        for _ in range(choices - 1):
            other = int(rng.random() * size)
            chosen = other if loads[other] < loads[chosen] else chosen
        loads[chosen] += 1
    return float(loads.max())


def one_choice(size: int, rng: Generator) -> float:
    return _largest_load(size, rng, 1)


def two_choices(size: int, rng: Generator) -> float:
    return _largest_load(size, rng, 2)
