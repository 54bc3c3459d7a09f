import math
from functools import partial

import numpy as np
import pytest

from regretlab import pricing
from regretlab.pricing.claims import controls
from regretlab.pricing.claims.reduction import EstimateGrid, reduction_trial


def bounds(seller, horizon=2, runs=2000, **parameters):
    start, rngs = partial(seller, **parameters), map(np.random.default_rng, (0, 1))
    return pricing.audit_trial(pricing.Neighbours(horizon, runs), {}, start, *rngs)


def test_the_bound_is_valid_and_nearly_tight_on_randomised_response():
    assert 0.8 < bounds(pricing.PrivateFilter, epsilon=1)["epsilon"] <= 1


def test_the_bound_is_valid_and_nearly_tight_on_the_gaussian_mechanism():
    found = bounds(pricing.PrivateLeader, 1, epsilon=4, delta=1e-6, ridge=1e7)["mu"]
    assert 0.6 < found <= pricing.gaussian_mu(4, 1e-6)


def test_without_noise_the_bound_is_the_most_that_the_runs_can_show():
    limit = 1 - 0.0005 ** (1 / 500)
    found = bounds(pricing.PrivateLeader, runs=500, epsilon=math.inf, ridge=1e7)["epsilon"]
    assert found == pytest.approx(math.log((1 - limit) / limit))


def test_a_seller_who_ignores_buyers_leaks_nothing():
    assert bounds(pricing.GradientDescent, runs=200, epsilon=1, step=0) == {"epsilon": 0, "mu": 0}


@pytest.mark.parametrize("bug", [controls.tree_without_depth, controls.tree_with_half_sensitivity])
def test_a_planted_bug_is_caught(bug):
    assert bounds(pricing.PrivateLeader, epsilon=1, ridge=1e7, counter=bug)["epsilon"] > 1


def test_the_constant_of_the_reduction():
    grid = EstimateGrid(201)
    assert reduction_trial(grid, grid.draw(None), None, None, None)["ratio"] == pytest.approx(
        0.382, abs=2e-3
    )
