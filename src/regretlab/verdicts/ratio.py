"""The likelihood ratio that decides a rate.

With L0 the likelihood of the claimed rate, and L- and L+ the mean likelihoods of its slower and
faster rivals, the evidence for O is (0.8 L0 + 0.2 L-) / L+, and Omega mirrors it. By Markov's
inequality, a ratio reaches K with probability at most 1/K under the curves in its denominator.
"""

from typing import NamedTuple

import numpy as np

from regretlab.core.arrays import Floats
from regretlab.verdicts.hypotheses import CLAIMED, FASTER, SLOWER, Rival, Rules, family_around
from regretlab.verdicts.noise import WOBBLE_WEIGHTS, wobbles

THRESHOLD = 10.0
STRONGEST = 1e12
"""Ratios are cut off here, far beyond where the model's tails mean anything."""


class Ratios(NamedTuple):
    upper: float
    """The evidence that the data grow no faster than the claim."""
    lower: float
    """The evidence that they grow no more slowly."""
    rivals: dict[Rival, float]
    """The likelihood of each rate, as a share of the largest."""


def likelihood_ratios(
    sizes: Floats, mean: Floats, covariance: Floats, claimed: Floats, rules: Rules
) -> Ratios:
    """Weigh a positive mean, whose logarithm has this covariance, against a positive formula."""
    family = family_around(tuple(sizes), tuple(claimed), rules)
    # Differences between adjacent sizes remove the unknown constant factor.
    residuals = np.diff(np.log(mean) - family.curves).reshape(-1, len(sizes) - 1)
    roots = np.linalg.cholesky(np.diff(np.diff(covariance + wobbles(sizes), axis=1), axis=2))
    whitened = np.linalg.inv(roots) @ residuals.T
    log_volumes = np.log(roots.diagonal(axis1=1, axis2=2)).sum(axis=1)
    densities = -np.einsum("wsc,wsc->wc", whitened, whitened) / 2 - log_volumes[:, None]
    # The floor keeps every sum positive; it is far below anything that STRONGEST lets through.
    densities = np.exp(np.maximum(densities - densities.max(), -200))
    likelihoods = (WOBBLE_WEIGHTS @ densities).reshape(len(family.rivals), -1)
    likelihoods = likelihoods @ family.shape_weights

    slower, claim, faster = (
        (family.sides == side) @ (family.weights * likelihoods)
        for side in (SLOWER, CLAIMED, FASTER)
    )
    upper, lower = np.clip(
        [(0.8 * claim + 0.2 * slower) / faster, (0.8 * claim + 0.2 * faster) / slower],
        1 / STRONGEST,
        STRONGEST,
    ).tolist()
    shares = (likelihoods / likelihoods.max()).tolist()
    return Ratios(upper, lower, dict(zip(family.rivals, shares, strict=True)))
