from functools import partial

import numpy as np
import pytest

from regretlab import fisher
from regretlab.fisher.claims import RandomTypes, repricing_trial, rescoring_trial
from regretlab.fisher.claims.recomputed import welfare_by_cvxpy


def run(trial, market, start, shift=0):
    rng = np.random.default_rng(3)
    drawn = market.draw(rng)
    return trial(market, drawn | {"optimum": drawn["optimum"] + shift}, start, rng, rng)


def test_cvxpy_finds_a_known_optimum():
    welfare = welfare_by_cvxpy(np.array([[2.0, 1], [3, 1]]), np.array([5.0, 8]), np.ones(2))
    assert welfare == pytest.approx(8.864060866160, abs=1e-6)


def test_rescoring_sees_a_stored_optimum_that_is_wrong():
    errors = [
        run(rescoring_trial, RandomTypes(20), fisher.RevealedPreference, shift)["error"]
        for shift in (0, 0.01)
    ]
    assert errors[0] < 1e-6 < 1e-4 < errors[1]


def test_repricing_tells_algorithm_1_from_prices_that_never_adapt():
    gaps = [
        run(repricing_trial, RandomTypes(16), partial(fisher.AdaptiveEquilibrium, band=band))["gap"]
        for band in (0.5, 0)
    ]
    assert gaps[0] < 1e-6 < 1e-4 < gaps[1]


def test_the_random_market_has_unequal_budgets_and_an_indifferent_type():
    market = RandomTypes(1)
    pooled = market.budgets * market.probabilities
    found = fisher.equilibrium(market.utilities, pooled, market.setting.capacities)
    assert market.budgets.max() > 3 * market.budgets.min()
    assert (found.allocation > 0).sum(axis=1).max() > 1
