"""The likelihood ratio against plain Gaussian densities, and its guarantee against simulation."""

import numpy as np
import pytest

from regretlab.verdicts.hypotheses import FASTER, Rival, Rules, family_around
from regretlab.verdicts.noise import WOBBLE_WEIGHTS, sampling_covariance, wobbles
from regretlab.verdicts.ratio import likelihood_ratios
from regretlab.verdicts.resampling import ragged, resample

SIZES = 2.0 ** np.arange(6, 14)
COVARIANCE = 0.05**2 * (0.5 + 0.5 * np.eye(len(SIZES)))


def test_the_ratio_agrees_with_a_direct_sum():
    family = family_around(tuple(SIZES), tuple(SIZES**0.5), Rules())
    mean = (SIZES**0.5 + 9) * np.random.default_rng(0).lognormal(0, 0.03, len(SIZES))
    # Any contrasts that remove the constant give the same ratio.
    contrasts = np.eye(len(SIZES))[1:] - np.eye(len(SIZES))[0]
    residuals = (np.log(mean) - family.curves) @ contrasts.T
    smears = family.smears @ contrasts.T
    densities = 0
    for weight, total in zip(WOBBLE_WEIGHTS, COVARIANCE + wobbles(SIZES), strict=True):
        full = contrasts @ total @ contrasts.T + smears[..., None] * smears[..., None, :]
        misfits = (residuals * np.linalg.solve(full, residuals[..., None])[..., 0]).sum(axis=-1)
        densities += weight * np.exp(-misfits / 2) / np.sqrt(np.linalg.det(full))
    slower, claim, faster = np.bincount(
        family.sides + 1, densities @ family.shape_weights * family.weights
    )
    ratios = likelihood_ratios(SIZES, mean, COVARIANCE, SIZES**0.5, Rules())
    assert ratios.upper == pytest.approx((0.8 * claim + 0.2 * slower) / faster)
    assert ratios.lower == pytest.approx((0.8 * claim + 0.2 * faster) / slower)


def test_the_shapes_are_the_documented_ones():
    family = family_around(tuple(SIZES), tuple(SIZES**0.5), Rules())
    curves = np.exp(family.curves[family.rivals.index(Rival(FASTER, 1, power=0.1))])
    spans, knee = SIZES / SIZES[0], np.exp(-1.5)
    rate = spans**0.6
    shapes = [
        rate,
        rate - 1 + np.e,
        rate * (1 + (np.e - 1) / spans),
        (spans + knee) ** 0.6 - knee**0.6,
    ]
    for shape in shapes:
        assert np.isclose(curves, shape).all(axis=1).any()
    assert family.shape_weights.sum() == pytest.approx(1)


@pytest.mark.parametrize("rules", [Rules(), Rules(hides_logs=True), Rules(doubled_margins=True)])
def test_faster_curves_are_confirmed_at_most_once_in_k(rules):
    rng, family = np.random.default_rng(0), family_around(tuple(SIZES), tuple(SIZES**0.5), rules)
    strengths = []
    for _ in range(150):
        rival = rng.choice(len(family.rivals), p=family.weights * (family.sides == FASTER))
        shape = rng.choice(len(family.shape_weights), p=family.shape_weights)
        covariance = COVARIANCE + rng.choice(wobbles(SIZES), p=WOBBLE_WEIGHTS)
        logs = rng.multivariate_normal(family.curves[rival, shape], covariance)
        logs += rng.standard_normal() * family.smears[rival, shape]
        strengths.append(
            likelihood_ratios(SIZES, np.exp(logs), COVARIANCE, SIZES**0.5, rules).upper
        )
    for threshold in (3, 10):
        assert np.mean(np.array(strengths) >= threshold) <= 1 / threshold


def test_precise_data_need_not_fall_on_the_grid_of_shapes():
    for term in np.linspace(-20, 40, 13):
        mean = SIZES * (1 + term / SIZES)
        assert likelihood_ratios(SIZES, mean, 0 * COVARIANCE, SIZES, Rules()).upper > 100


def test_the_covariance_of_a_ragged_table():
    rng, counts = np.random.default_rng(0), 8000 // 2 ** (np.arange(len(SIZES)) // 2)
    shared = rng.standard_normal(8000)
    runs = [10 + shared[:count] + rng.standard_normal(count) for count in counts]
    expected = (1 + np.eye(len(SIZES))) / np.maximum.outer(counts, counts) / 10**2
    found = sampling_covariance(resample(SIZES, ragged(runs)))
    np.testing.assert_allclose(found.diagonal(), expected.diagonal(), rtol=0.12)
    np.testing.assert_allclose(found, expected, rtol=0.3)
