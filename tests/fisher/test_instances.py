import cvxpy as cp
import numpy as np
import pytest
from numpy.random import default_rng

from regretlab.core.errors import InputError
from regretlab.fisher import FiniteTypes, Recorded, Types, Uniform, equilibrium
from regretlab.fisher.demand import ConcaveDemand


def drawn_arrivals(market, seed=0):
    drawn = market.draw(default_rng(seed))
    return drawn, market.arrivals(drawn)


@pytest.mark.parametrize("horizon", [1, 2, 1000])
def test_the_two_type_optimum_has_a_closed_form(horizon):
    drawn, arrivals = drawn_arrivals(FiniteTypes(horizon, "two-type"))
    counts = np.unique(arrivals.rows, return_counts=True)[1]
    assert drawn["optimum"] == pytest.approx(counts @ np.log(horizon / counts), abs=1e-10)


def test_pooling_equal_buyers_changes_nothing():
    market = FiniteTypes(200, "split")
    drawn, (utilities, budgets, rows, *_) = drawn_arrivals(market)
    found = equilibrium(utilities[rows], budgets[rows], market.setting.capacities)
    assert drawn["optimum"] == pytest.approx(found.welfare, abs=1e-10)
    assert drawn["prices"] == pytest.approx(found.prices)


def test_types_arrive_by_their_chances_and_horizons_share_their_last_buyers():
    long, short = (drawn_arrivals(FiniteTypes(size, "tied"))[1].rows for size in (40_000, 50))
    assert np.bincount(long) / 40_000 == pytest.approx([0.25, 0.5, 0.25], abs=0.01)
    assert (long[-50:] == short).all()


@pytest.mark.parametrize("drift", [0, 0.5])
def test_uniform_prices_tend_to_their_expectation(drift):
    drawn, _ = drawn_arrivals(Uniform(50_000, drift=drift))
    assert drawn["prices"] == pytest.approx(17 / 150, rel=0.02)


def test_drift_brings_the_goods_into_fashion_in_turn():
    utilities = drawn_arrivals(Uniform(5000, drift=0.5))[1].utilities
    favourites = [utilities[start : start + 200].mean(axis=0).argmax() for start in (0, 1000, 2000)]
    assert favourites == [0, 1, 2]


@pytest.mark.filterwarnings("ignore:.*approximated")
@pytest.mark.parametrize("elasticity", [0.5, 1, 2])
def test_concave_markets_agree_with_cvxpy_and_clear(elasticity):
    market = Uniform(6, goods=3, supply=[1, 2, 4], elasticity=elasticity)
    drawn, (utilities, budgets, *_) = drawn_arrivals(market)
    weights, power = utilities / utilities.sum(axis=1, keepdims=True), 1 - 1 / elasticity
    allocation = cp.Variable((6, 3), nonneg=True)
    logs = [
        cp.log(cp.pnorm(cp.multiply(row ** (1 / power), bundle), power))
        if power
        else row @ cp.log(bundle)
        for row, bundle in zip(weights, allocation, strict=True)
    ]
    fits = cp.sum(allocation, axis=0) <= market.setting.capacities
    value = cp.Problem(cp.Maximize(budgets @ cp.hstack(logs)), [fits]).solve(solver=cp.CLARABEL)
    assert drawn["optimum"] == pytest.approx(value, abs=1e-4)

    bundles, buy = np.zeros((6, 3)), ConcaveDemand(elasticity).buy
    enjoyed = [
        buy(*buyer, drawn["prices"]) for buyer in zip(bundles, utilities, budgets, strict=True)
    ]
    assert bundles.sum(axis=0) == pytest.approx(market.setting.capacities)
    assert budgets @ np.log(enjoyed) == pytest.approx(value, abs=1e-4)


@pytest.mark.parametrize("elasticity", [0.1, 10])
def test_the_ends_of_the_range_of_elasticities_are_solved(elasticity):
    market = Uniform(5000, supply=[1, 10, 100, 1000, 1e4], elasticity=elasticity)
    drawn, arrivals = drawn_arrivals(market)
    assert drawn["prices"] @ market.setting.capacities == pytest.approx(arrivals.budgets.sum())


@pytest.mark.parametrize("reveal_types", [False, True])
def test_recorded_buyers_keep_their_order_unless_shuffled(reveal_types):
    rng = default_rng(0)
    utilities, budgets = rng.integers(1, 3, (60, 2)), rng.integers(1, 3, 60)
    for shuffle in (False, True):
        market = Recorded(utilities, budgets, [5, 9], shuffle, reveal_types)
        drawn, arrivals = drawn_arrivals(market)
        assert (arrivals.utilities[arrivals.rows] == utilities).all() != shuffle
        assert drawn["optimum"] == pytest.approx(equilibrium(utilities, budgets, [5, 9]).welfare)
        assert (market.setting.types is not None) == reveal_types


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: FiniteTypes(10, "twotype"), "did you mean 'two-type'"),
        (lambda: FiniteTypes(10, Types([[1], [2]], [1, 1], [0.5, 0.4])), "sum to 1, not 0.9"),
        (lambda: FiniteTypes(10, {"utilities": [[1]], "budget": [1]}), "did you mean 'budgets'"),
        (lambda: FiniteTypes(10, {"utilities": [[1]], "budgets": [1]}), "probabilities must"),
        (lambda: FiniteTypes(10, "split", supply=[1, 1]), r"supply must have shape \(3,\)"),
        (lambda: FiniteTypes(0, "split"), "horizon must be"),
        (lambda: Uniform(10**9), "above the limit"),
        (lambda: Uniform(10, elasticity=0), "elasticity must be"),
        (lambda: Recorded([[1, 1], [0, 0]], [1, 1], [1, 1]), r"utilities\[1\] is all zero"),
    ],
)
def test_bad_parameters(build, message):
    with pytest.raises(InputError, match=message):
        build()
