import numpy as np
import pytest

from regretlab.fisher.fairness import envy, proportionality


@pytest.mark.parametrize("seed", range(20))
def test_envy_of_an_unfair_allocation_equals_a_search_over_all_pairs(seed):
    rng = np.random.default_rng(seed)
    utilities, budgets = rng.random((12, 4)), 1 + rng.random(12)
    allocation = rng.random((12, 4)) * (rng.random((12, 4)) < seed / 20)
    allocation[np.arange(12), rng.integers(0, 4, 12)] += 0.1 + rng.random(12)
    offers = utilities @ allocation.T / budgets
    expected = (offers / offers.diagonal()[:, None]).max() - 1
    assert expected > 0
    assert envy(utilities, budgets, allocation) == pytest.approx(expected)


def test_a_buyer_with_a_third_of_its_share():
    allocation = np.array([[1.0], [3.0]])
    assert proportionality(np.ones((2, 1)), np.array([3.0, 1.0]), np.array([4.0]), allocation) == (
        pytest.approx(1 / 3)
    )
