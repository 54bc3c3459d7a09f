import math

import numpy as np
import pytest

from regretlab.fisher.solver.certificate import allowed_gap, welfare_and_gap
from regretlab.fisher.solver.sums import column_sums


@pytest.mark.parametrize("seed", range(5))
def test_the_gap_is_dual_less_primal_far_from_the_optimum(seed):
    rng = np.random.default_rng(seed)
    utilities, allocation = rng.random((2, 9, 4))
    budgets, prices = 1 + rng.random(9), 1 + rng.random(4)
    capacities = allocation.sum(axis=0) + rng.random(4)
    primal = budgets @ np.log((utilities * allocation).sum(axis=1))
    dual = prices @ capacities + budgets @ (np.log(budgets * (utilities / prices).max(axis=1)) - 1)
    found = welfare_and_gap(utilities, budgets, capacities, prices, allocation)
    assert found == pytest.approx((primal, dual - primal))


def test_overselling_counts_against_the_certificate():
    one = np.ones(1)
    assert welfare_and_gap(np.ones((1, 1)), one, one, one / 2, np.full((1, 1), 2.0))[1] == 0.5


def test_the_allowed_gap_is_absolute_up_to_a_total_budget_of_1e8():
    assert [allowed_gap(total) for total in (1e-3, 1e8, 1e12)] == pytest.approx([1e-6, 1e-6, 1e-2])


def test_column_sums_are_correctly_rounded():
    table = np.full((100_000, 2), [0.1, 1 / 3])
    assert column_sums(table).tolist() == [math.fsum(column) for column in table.T]
