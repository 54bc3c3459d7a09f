"""The numerical steps, each against an independent calculation."""

import numpy as np
import pytest
from scipy import optimize, stats

from regretlab.verdicts.fitting import fit_order, fit_slope, whitener
from regretlab.verdicts.gate import thin
from regretlab.verdicts.resampling import resample, squared_norm_pseudo_values

SIZES = 2.0 ** np.arange(6, 15)


@pytest.mark.parametrize("order", [-0.73, -0.2, 0.005, 0.5, 2 / 3, 1.37])
def test_the_order_ignores_the_offset(order):
    values = 70 + (SIZES**order - 1) / order
    assert fit_order(resample(SIZES, values[None]), SIZES).order == pytest.approx(order, abs=1e-3)


def test_the_fits_agree_with_scipy():
    values = (9 + SIZES**0.4) * np.random.default_rng(0).lognormal(0, 0.1, (30, 9))
    sample = resample(SIZES, values)
    whiten = whitener(sample)
    solution = optimize.least_squares(
        lambda x: (x[0] + x[1] * SIZES ** x[2] - sample.mean) @ whiten, [9, 1, 0.4]
    )
    assert fit_order(sample, SIZES).order == pytest.approx(solution.x[2], abs=1e-3)
    slope = stats.linregress(np.log(SIZES), np.log(sample.mean)).slope
    assert fit_slope(resample(SIZES, sample.mean[None]), SIZES).order == pytest.approx(slope)


@pytest.mark.parametrize("seeds", [10, 100, 5000])
def test_resampled_errors_match_students_interval(seeds):
    values = np.random.default_rng(1).normal(size=(seeds, 9))
    expected = stats.sem(values) * stats.t.ppf(0.975, seeds - 1) / stats.norm.ppf(0.975)
    ratios = resample(SIZES, values).errors.std(axis=0) / expected
    assert ratios.mean() == pytest.approx(1, abs=0.04)


def test_pseudo_values_are_the_jackknifes():
    def unbiased(rows):
        return ((rows.sum(0) ** 2).sum(-1) - (rows**2).sum((0, -1))) / len(rows) / (len(rows) - 1)

    vectors = np.random.default_rng(2).normal(1, 2, (7, 4, 3))
    expected = [7 * unbiased(vectors) - 6 * unbiased(np.delete(vectors, i, 0)) for i in range(7)]
    np.testing.assert_allclose(squared_norm_pseudo_values(vectors), expected)


@pytest.mark.parametrize("sizes", [np.arange(1.0, 10**5), np.r_[1.0, 1e5 + np.arange(20)]])
def test_thinning_keeps_both_ends_and_twelve_sizes(sizes):
    kept = thin(sizes)
    assert (len(set(kept)), kept[0], kept[-1]) == (12, 0, len(sizes) - 1)
