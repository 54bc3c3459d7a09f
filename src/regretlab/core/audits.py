"""Lower confidence bounds on a privacy parameter, from runs in two neighbouring worlds.

If an output is (epsilon, delta)-private, then any test between the worlds with false-positive rate
A and false-negative rate E has 1 - delta - E <= exp(epsilon) A. An audit can refute privacy, but
never prove it.
"""

from collections.abc import Callable

import numpy as np

from regretlab.core.arrays import Floats

ERROR_CHANCE = 0.001
"""The chance that a bound is too high. It is small because a study makes dozens of them."""


def audited(
    bound: Callable[[Floats, Floats, float], Floats],
    rehearsed: list[Floats],
    fresh: list[Floats],
    delta: float,
) -> float:
    """Choose a score and a threshold on `rehearsed` runs, and give their `bound` on `fresh` ones.

    Each holds scores x runs for both worlds. A high score points to the second world.
    """
    thresholds = np.quantile(np.hstack(rehearsed), np.linspace(0, 1, 401), axis=1).T
    promise = bound(*_error_limits(rehearsed, thresholds), delta)
    best = np.unravel_index(promise.argmax(), promise.shape)
    return max(0.0, float(bound(*_error_limits(fresh, thresholds), delta)[best]))


def _error_limits(worlds: list[Floats], thresholds: Floats) -> tuple[Floats, Floats]:
    """Clopper-Pearson upper limits on both error rates, for each score and threshold."""
    from scipy.special import betaincinv

    first, second = worlds
    runs = first.shape[1]

    def at_most(scores: Floats) -> Floats:
        pairs = zip(np.sort(scores), thresholds, strict=True)
        return np.array([np.searchsorted(row, cuts, side="right") for row, cuts in pairs], float)

    def limit(errors: Floats) -> Floats:
        upper = betaincinv(errors + 1, np.maximum(runs - errors, 1), 1 - ERROR_CHANCE / 2)
        return np.where(errors < runs, upper, 1.0)

    return limit(runs - at_most(first)), limit(at_most(second))


def epsilon_bound(false_positive: Floats, false_negative: Floats, delta: float) -> Floats:
    ratio = np.maximum(
        (1 - delta - false_negative) / false_positive, (1 - delta - false_positive) / false_negative
    )
    return np.log(np.maximum(ratio, 1e-300))


def mu_bound(false_positive: Floats, false_negative: Floats, delta: float) -> Floats:
    from scipy.special import ndtri

    return np.asarray(-ndtri(false_positive) - ndtri(false_negative))
