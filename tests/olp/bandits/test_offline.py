import numpy as np
import pytest
from scipy.optimize import linprog

from regretlab import InputError
from regretlab.olp import bandits

THREE_ARMS = [0.9, 0.5, 0.1], [[0.9, 0.1], [0.1, 0.1], [0.9, 0.5]], [500, 500], 1000


def test_the_three_arms():
    mix = bandits.best_mix(*THREE_ARMS)
    assert mix.value == pytest.approx(0.7)
    assert mix.shares == pytest.approx([0.5, 0.5, 0])
    # A pull costs 1/2 of time, at a price of 0.9.
    assert (mix.time_price, *mix.prices) == pytest.approx((0.45, 0.5, 0))
    assert mix.reduced_costs == pytest.approx([0, 0, 0.8])


def test_condition_numbers():
    # The basis [[0.5, 0.5], [0.9, 0.1]] has squares that sum to 1.32, and determinant -0.4.
    singular_value = np.sqrt(0.66 - np.sqrt(0.66**2 - 0.16))
    assert bandits.condition_numbers(*THREE_ARMS) == pytest.approx((0.8, singular_value))


def test_a_degenerate_optimum_has_singular_value_zero():
    assert bandits.condition_numbers([1], [[0.5]], [50], 100) == (np.inf, 0)


def test_it_agrees_with_highs():
    rng = np.random.default_rng(0)
    for _ in range(40):
        rewards, costs, supply = rng.random(6), rng.random((6, 3)), rng.uniform(0.1, 0.7, 3)
        mix = bandits.best_mix(rewards, costs, 100 * supply, 100)
        peer = linprog(-rewards, np.vstack([np.ones(6), costs.T]), np.r_[1, supply])
        assert mix.shares == pytest.approx(peer.x, abs=1e-8)
        assert (mix.time_price, *mix.prices) == pytest.approx(-peer.ineqlin.marginals, abs=1e-8)
        assert mix.reduced_costs == pytest.approx(peer.lower.marginals, abs=1e-8)


def test_bad_input_is_named():
    with pytest.raises(InputError, match=r"budgets\[1\] must be positive"):
        bandits.best_mix(*THREE_ARMS[:2], [5, -5], 10)
    with pytest.raises(InputError, match=r"costs\[1, 0\] must be at most 1"):
        bandits.Bernoulli(10, [0.5, 0.5], [[0.5], [2]])
