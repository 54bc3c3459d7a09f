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
    residuals = np.diff(np.log(mean) - family.curves).reshape(-1, len(sizes) - 1).T
    smears = np.diff(family.smears).reshape(-1, len(sizes) - 1).T
    totals = np.diff(np.diff(covariance + wobbles(sizes), axis=1), axis=2)
    densities = np.array([_log_densities(residuals, smears, total) for total in totals])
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


def _log_densities(residuals: Floats, smears: Floats, covariance: Floats) -> Floats:
    """Of each column r under N(0, covariance + s s'), by Sherman and Morrison, less a constant."""
    root = np.linalg.cholesky(covariance)
    whiten = np.linalg.inv(root)
    residuals, smears = whiten @ residuals, whiten @ smears
    misfit, along, width = (
        np.einsum("sc,sc->c", one, other)
        for one, other in ((residuals, residuals), (residuals, smears), (smears, smears))
    )
    log_volume = 2 * np.log(root.diagonal()).sum() + np.log1p(width)
    densities: Floats = (along**2 / (1 + width) - misfit - log_volume) / 2
    return densities
