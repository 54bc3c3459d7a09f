import itertools

import numpy as np
import pytest

from regretlab.core.errors import FailedRunError, InputError
from regretlab.fisher import Recorded, equilibrium, whole_unit_allocation, whole_unit_trial


def losses(*market):
    instance = Recorded(*market)
    return whole_unit_trial(instance, instance.draw(np.random.default_rng(0)), None, None, None)


@pytest.mark.parametrize("seed", range(10))
def test_all_units_are_sold_and_nobody_moves_by_a_whole_one(seed):
    rng = np.random.default_rng(seed)
    market = rng.random((40, 5)), 1 + rng.random(40), rng.integers(20, 200, 5)
    units = whole_unit_allocation(*market)
    assert (units % 1 == 0).all()
    assert (units.sum(axis=0) == market[2]).all()
    assert np.abs(units - equilibrium(*market).allocation).max() < 1


@pytest.mark.parametrize("seed", range(5))
def test_the_loss_bounds_that_of_the_best_whole_allocation(seed):
    rng = np.random.default_rng(seed)
    utilities, budgets, capacities = market = 1 + rng.random((2, 2)), 1 + rng.random(2), [7, 6]
    best = max(
        budgets @ np.log((utilities * [first, np.subtract(capacities, first)]).sum(axis=1))
        for first in itertools.product(range(8), range(7))
        if first not in [(0, 0), (7, 6)]
    )
    least_loss = equilibrium(*market).welfare - best
    found = losses(*market)
    assert (np.diff([0, least_loss, found["rounded_to_fit"], found["rounded_down"]]) > -1e-12).all()
    assert found["rounded_to_fit"] < least_loss + 0.02


def test_a_buyer_left_with_nothing_fails_the_run():
    with pytest.raises(FailedRunError, match="no whole unit"):
        losses([[1], [1]], [1, 1], [1])


def test_capacities_must_be_whole():
    with pytest.raises(InputError, match=r"capacities\[1\] must be a whole number"):
        whole_unit_allocation([[1, 1]], [1], [2, 2.5])
