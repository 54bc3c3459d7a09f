import math

import cvxpy as cp
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.linalg import block_diag

from regretlab import InputError, choice
from regretlab.choice.claims.instances import random_covariance


@pytest.mark.parametrize("lead", [0, 0.7, -30, 1e8])
def test_two_alternatives_have_a_closed_form(lead):
    model, variance = choice.CrossMoment([[2, 0.5], [0.5, 1]]), 2
    root = math.sqrt(lead**2 + variance)
    assert model.surplus([lead, 0]) == pytest.approx((lead + root) / 2, rel=1e-12, abs=1e-12)
    smaller = variance / (2 * root * (root + abs(lead)))
    assert_allclose(model.probabilities([lead, 0])[int(lead > 0)], smaller, rtol=1e-10)
    assert model.convexity() == pytest.approx(math.sqrt(variance) / 2)


def test_exact_values_for_uncorrelated_shocks():
    for size in (3, 7):
        diameter = choice.CrossMoment(np.eye(size)).bounds().diameter
        assert diameter == pytest.approx((size - 1) / math.sqrt(size), abs=1e-12)
    model = choice.CrossMoment(np.eye(3))
    assert model.surplus([0, 0.5, 1]) == pytest.approx(1.763690931645559, abs=1e-12)
    expected = [0.15308106035, 0.28061030583, 0.56630863383]
    assert model.probabilities([0, 0.5, 1]) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("size", [2, 4, 7])
def test_the_dual_form_equals_the_moment_problem_and_exceeds_normal_shocks(size):
    rng = np.random.default_rng(size)
    covariance, utilities = random_covariance(rng, size), rng.normal(size=size)
    parts = [cp.Variable((size + 1, size + 1), PSD=True) for _ in range(size)]
    gain = sum(utilities[i] * part[-1, -1] + part[i, -1] for i, part in enumerate(parts))
    best = cp.Problem(cp.Maximize(gain), [sum(parts) == block_diag(covariance, 1)]).solve(
        "CLARABEL"
    )
    model = choice.CrossMoment(covariance)
    assert model.surplus(utilities) == pytest.approx(best, abs=1e-6)
    assert_allclose(
        model.probabilities(utilities), [part.value[-1, -1] for part in parts], atol=1e-3
    )
    normal = rng.multivariate_normal(utilities, covariance, 100_000).max(axis=1).mean()
    assert normal < best - 0.02


def test_the_conjugate_is_the_talks_formula():
    rng = np.random.default_rng(0)
    covariance = random_covariance(rng, 5)
    for point in (rng.dirichlet(np.ones(5)), np.array([0.2, 0, 0.5, 0, 0.3])):
        variances = np.linalg.eigvals((np.diag(point) - np.outer(point, point)) @ covariance)
        expected = -np.sqrt(np.abs(variances)).sum()
        assert choice.CrossMoment(covariance).conjugate(point) == pytest.approx(expected, abs=1e-7)


def test_the_solver_copes_with_ties_ill_conditioning_and_any_scale():
    rng = np.random.default_rng(7)
    for case in range(300):
        size, unit = rng.integers(2, 11), 10 ** rng.uniform(-8, 8)
        factor = np.linalg.qr(rng.normal(size=(size, size)))[0] * 10 ** rng.uniform(-3, 0, size)
        model = choice.CrossMoment(unit**2 * (factor @ factor.T))
        utilities = unit * 10 ** rng.uniform(-3, 8) * rng.normal(size=size)
        utilities[: 2 * (case % 2)] = utilities.max()
        utilities -= utilities.max()
        found = model.inverse_demand(model.probabilities(utilities))
        assert_allclose(found, utilities - utilities[-1], atol=1e-7 * (unit - utilities.min()))


@pytest.mark.parametrize(
    ("covariance", "message"),
    [
        ([[1, 0.5], [0.4, 1]], r"covariance\[0, 1\] must be equal to its mirror"),
        ([[1, 0], [0, -1]], r"covariance\[1, 1\] must be positive"),
        ([[1, 2, 0], [2, 1, 0], [0, 0, 1]], "positive definite, and fails at row 1"),
        ([[1, 0, 0], [0, 1, 0]], "square"),
        ([[1, np.nan], [0, 1]], r"covariance\[0, 1\] must be finite"),
    ],
)
def test_a_bad_covariance_is_named(covariance, message):
    with pytest.raises(InputError, match=message):
        choice.CrossMoment(covariance)
