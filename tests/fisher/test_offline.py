from decimal import Decimal, localcontext

import cvxpy as cp
import numpy as np
import pytest

from regretlab.core.errors import InputError, SolverError
from regretlab.fisher import equilibrium, offline

UTILITIES = {
    "uniform": lambda rng, shape: rng.random(shape),
    "ratings": lambda rng, shape: rng.integers(0, 4, shape).astype(float),
    "twelve orders": lambda rng, shape: 10 ** rng.uniform(-6, 6, shape),
    "all tied": lambda rng, shape: np.outer(1 + rng.random(shape[0]), 1 + rng.random(shape[1])),
    "sparse": lambda rng, shape: rng.random(shape) * (rng.random(shape) < 0.1),
    "duplicates": lambda rng, shape: rng.random((3, shape[1]))[rng.integers(0, 3, shape[0])],
    "nearly tied": lambda rng, shape: 1 + 10.0 ** -rng.integers(8, 16) * rng.random(shape),
}


def hard_market(kind, shape, seed, orders=6):
    rng = np.random.default_rng(seed)
    utilities = UTILITIES[kind](rng, shape)
    utilities[~utilities.any(axis=1), 0] = 1
    budgets, capacities = (10 ** rng.uniform(-orders / 2, orders / 2, size) for size in shape)
    return utilities, budgets, capacities


def exact_gap(utilities, budgets, capacities, found):
    """Dual less primal, as defined, in 60 digits, after shrinking the allocation to fit."""
    utilities, budgets, capacities, prices, allocation = (
        np.vectorize(Decimal, otypes=[object])(array)
        for array in (utilities, budgets, capacities, found.prices, found.allocation)
    )
    with localcontext(prec=60):
        allocation = allocation * capacities / np.maximum(allocation.sum(axis=0), capacities)
        gap = (prices * capacities).sum()
        for row, budget, bundle in zip(utilities, budgets, allocation, strict=True):
            best = (row[row > 0] / prices[row > 0]).max()
            gap += budget * ((budget * best).ln() - 1 - (row * bundle).sum().ln())
        return float(gap)


def test_a_market_solved_by_hand():
    found = equilibrium([[2, 1], [3, 1]], [5, 8], [1, 1])
    assert found.prices == pytest.approx([26 / 3, 13 / 3], abs=1e-13)
    assert found.allocation * found.prices == pytest.approx(np.array([[2 / 3, 13 / 3], [8, 0]]))
    assert found.welfare == pytest.approx(8.864060866160, abs=1e-11)


def test_one_good_costs_the_budgets_over_its_capacity():
    assert equilibrium([[1], [7], [2]], [1, 2, 3], [4]).prices == pytest.approx([1.5])


def test_one_buyer_takes_all_that_it_values():
    found = equilibrium([[1, 0, 3]], [14], [1, 5, 2])
    assert found.prices == pytest.approx([2, 0, 6])
    assert found.allocation[0] == pytest.approx([1, 0, 2])


def test_scaling_utilities_and_budgets():
    utilities, budgets, capacities = hard_market("uniform", (30, 4), 0, orders=1)
    found = equilibrium(utilities, budgets, capacities)
    assert equilibrium(utilities, 7 * budgets, capacities).prices == pytest.approx(7 * found.prices)
    utilities[3] *= 5
    scaled = equilibrium(utilities, budgets, capacities)
    assert scaled.prices == pytest.approx(found.prices, rel=1e-12)
    assert scaled.welfare == pytest.approx(found.welfare + budgets[3] * np.log(5), abs=1e-11)


@pytest.mark.parametrize("kind", ["uniform", "ratings", "sparse", "duplicates"])
@pytest.mark.parametrize("shape", [(12, 4), (3, 9)])
def test_agrees_with_cvxpy(kind, shape):
    utilities, budgets, capacities = hard_market(kind, shape, 1, orders=1)
    allocation = cp.Variable(shape, nonneg=True)
    fits = cp.sum(allocation, axis=0) <= capacities
    welfare = budgets @ cp.log(cp.sum(cp.multiply(utilities, allocation), axis=1))
    value = cp.Problem(cp.Maximize(welfare), [fits]).solve(solver=cp.CLARABEL)
    found = equilibrium(utilities, budgets, capacities)
    assert found.welfare == pytest.approx(value, abs=1e-5)
    assert found.prices == pytest.approx(fits.dual_value, rel=1e-3, abs=1e-4)


@pytest.mark.parametrize("kind", UTILITIES)
@pytest.mark.parametrize("shape", [(1, 1), (1, 30), (40, 1), (5, 60), (30, 30), (400, 7)])
def test_hard_markets_clear_fairly(kind, shape):
    for seed in range(10):
        utilities, budgets, capacities = market = hard_market(kind, shape, seed)
        found = equilibrium(*market)
        is_valued = utilities.any(axis=0)
        assert 0 <= found.gap <= 1e-6
        assert (found.allocation >= 0).all()
        assert ((found.prices > 0) == is_valued).all()
        assert found.allocation.sum(axis=0) == pytest.approx(capacities * is_valued, rel=1e-12)
        assert found.allocation @ found.prices == pytest.approx(budgets, rel=1e-8)
        assert ((found.allocation > 0).sum(axis=1) > 1).sum() < shape[1]
        assert found.envy < 1e-8
        assert found.proportionality > 1 - 1e-8
    assert 0 <= exact_gap(*market, found) <= found.gap + 1e-15 * budgets.sum()


def test_a_good_worth_less_than_the_rounding_of_a_budget_is_still_sold():
    found = equilibrium([[1e-18, 1, 1e-9]], [3], [1, 1, 1])
    assert found.allocation[0] == pytest.approx(1, rel=1e-12)
    assert found.prices == pytest.approx([3e-18, 3, 3e-9], rel=1e-8, abs=0)


def test_huge_budgets_are_certified_relative_to_their_total():
    utilities, budgets, capacities = hard_market("uniform", (200, 6), 2)
    market = utilities, 1e12 * budgets, capacities
    found = equilibrium(*market)
    assert 1e-6 < exact_gap(*market, found) <= 1e-14 * market[1].sum()
    assert found.gap <= 1e-14 * market[1].sum()


@pytest.mark.parametrize("kind", ["uniform", "all tied"])
def test_a_million_buyers_keep_the_absolute_gap(kind):
    utilities, _, capacities = hard_market(kind, (1_000_000, 4), 3, orders=1)
    found = equilibrium(utilities, np.full(len(utilities), 10 / 3), capacities)
    assert found.gap <= 1e-8
    assert found.prices @ capacities == pytest.approx(1e7 / 3, rel=1e-14)


def test_an_unfinished_search_is_refused(monkeypatch):
    monkeypatch.setattr(offline, "settle", lambda *arguments: False)
    with pytest.raises(SolverError, match="duality gap"):
        equilibrium(*hard_market("uniform", (50, 4), 0))


def test_numbers_too_small_to_be_exact_are_refused():
    utilities, budgets, capacities = hard_market("uniform", (50, 4), 0, orders=1)
    with pytest.raises(SolverError, match="rescale"):
        equilibrium(utilities, budgets, capacities * 1e-320)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"utilities": [[1, 2], [np.nan, 1]]}, r"utilities\[1, 0\] must be finite"),
        ({"utilities": [[1, -2], [1, 1]]}, r"utilities\[0, 1\] must be non-negative"),
        ({"utilities": [[1, 2], [0, 0]]}, r"utilities\[1\] is all zero"),
        ({"utilities": [1, 2]}, "utilities must have shape"),
        ({"utilities": [[1, 2], [1]]}, "utilities must be an array of numbers"),
        ({"budgets": [1, -1]}, r"budgets\[1\] must be positive"),
        ({"budgets": [1, 1, 1]}, r"budgets must have shape \(2,\)"),
        ({"capacities": [0, 1]}, r"capacities\[0\] must be positive"),
        ({"capacities": [1]}, r"capacities must have shape \(2,\)"),
        ({"utilities": np.ones((2, 10_001)), "capacities": np.ones(10_001)}, "limit of 10,000"),
    ],
)
def test_bad_input_names_the_argument_and_the_row(change, message):
    market = {"utilities": [[1, 2], [2, 1]], "budgets": [1, 1], "capacities": [1, 1]}
    with pytest.raises(InputError, match=message):
        equilibrium(**market | change)
