from functools import partial

import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import linprog

from regretlab import games
from regretlab.core.errors import InputError, PolicyError

TWO_EQUILIBRIA = [[100, 1, 99, 100], [1, 100, 99, 0], [0, 0, 0, 100]], [1, 1, 100]


@pytest.mark.parametrize("rule", ["first", "second"])
def test_a_tie_is_split_as_the_budget_requires(rule):
    found = games.pacing_equilibrium([[10], [4]], [2, 100], rule)
    assert found.multipliers == pytest.approx([0.4, 1], abs=1e-12)
    assert found.prices == pytest.approx([4])
    assert found.allocation.ravel() == pytest.approx([0.5, 0.5])


def test_second_price_has_several_equilibria_and_first_price_one():
    for maximize, revenue, multipliers in ((True, 102, [1, 0.01, 1]), (False, 3, [0.01, 1, 1])):
        found = games.pacing_equilibrium(*TWO_EQUILIBRIA, "second", maximize)
        assert found.prices.sum() == pytest.approx(revenue)
        assert found.multipliers == pytest.approx(multipliers)
    found = games.pacing_equilibrium(*TWO_EQUILIBRIA)
    assert found.multipliers == pytest.approx([2 / 299, 2 / 299, 1], rel=1e-12)


def market(kind, bidders, goods, rng):
    if kind == "tied":
        return rng.integers(0, 3, (bidders, goods)), rng.integers(1, 4, bidders)
    if kind == "near ties":
        values, budgets = market("tied", bidders, goods, rng)
        return values * (1 + 1e-7 * rng.random(values.shape)), budgets
    if kind == "skewed":
        return 1e6 * rng.lognormal(0, 2, (bidders, goods)), 1e6 * rng.lognormal(0, 2, bidders)
    return rng.random((bidders, goods)), rng.random(bidders) * goods / bidders


@pytest.mark.parametrize("kind", ["uniform", "tied", "near ties", "skewed"])
def test_first_price_is_exact(kind):
    rng = np.random.default_rng(0)
    for _ in range(60):
        values, budgets = market(kind, *rng.integers(1, 12, 2), rng)
        found = games.pacing_equilibrium(values, budgets)
        assert max(games.check_pacing(values, budgets, found.multipliers, found.allocation)) < 1e-10


@pytest.mark.parametrize(
    ("kind", "markets"), [("uniform", 6), ("tied", 6), ("near ties", 50), ("skewed", 6)]
)
def test_second_price_passes_the_checker(kind, markets):
    rng = np.random.default_rng(0)
    for _ in range(markets):
        values, budgets = market(kind, *rng.integers(1, 5, 2), rng)
        found = games.pacing_equilibrium(values, budgets, "second")
        errors = games.check_pacing(values, budgets, found.multipliers, found.allocation, "second")
        assert max(errors) <= 1e-8


def test_first_price_agrees_with_the_convex_program():
    import cvxpy as cp

    values, budgets = market("uniform", 4, 9, np.random.default_rng(1))
    multipliers = cp.Variable(4)
    revenue = cp.sum(cp.max(cp.diag(multipliers) @ values, axis=0))
    cp.Problem(cp.Minimize(revenue - budgets @ cp.log(multipliers)), [multipliers <= 1]).solve()
    found = games.pacing_equilibrium(values, budgets)
    assert found.multipliers == pytest.approx(multipliers.value, abs=1e-3)


@pytest.mark.parametrize(
    ("multipliers", "shares", "broken"),
    [
        ([0.2, 1], [0.5, 0.5], "outbid"),
        ([0.4, 1], [0.5, 0.4], "unsold"),
        ([0.4, 1], [0.6, 0.4], "overspent"),
        ([0.4, 1], [0.4, 0.6], "overpaced"),
    ],
)
def test_the_checker_sees_each_fault(multipliers, shares, broken):
    errors = games.check_pacing([[10], [4]], [2, 100], multipliers, np.c_[shares])
    assert [name for name, error in errors._asdict().items() if error > 1e-9] == [broken]


@pytest.mark.parametrize("kind", ["uniform", "tied", "skewed"])
@pytest.mark.parametrize("goods", [5, 1200])
def test_liquid_optimum_matches_a_plain_program(kind, goods):
    values, _ = market(kind, 3, goods, np.random.default_rng(0))
    values, budgets = values / values.mean(), goods * np.array([0.2, 0.5, 3])
    received = sparse.block_diag(list(values[:, None]))
    limits = sparse.vstack([received, sparse.hstack([sparse.eye(goods)] * 3)])
    oracle = linprog(-values.ravel(), limits, np.append(budgets, np.ones(goods)))
    assert games.liquid_optimum(values, budgets) == pytest.approx(-oracle.fun)


@pytest.mark.parametrize(
    ("policy", "rule", "multiplier"),
    [(games.Pace, "first", 0.25), (games.AdaptivePacing, "second", 1 / 3)],
)
def test_defaults_pace_a_table_in_any_units(policy, rule, multiplier):
    values = 700 * np.random.default_rng(0).random((8000, 4))
    budgets = np.full(4, 700 * 8000 * 0.05)
    history = games.pace(values, budgets, policy, rule)
    assert np.median(history.multipliers[4000:]) == pytest.approx(multiplier, rel=0.05)
    assert (history.spent <= budgets * (1 + 1e-12)).all()
    assert history.spent == pytest.approx(budgets, rel=0.05)
    assert np.array_equal(history.prices, np.sort(history.bids)[:, -1 if rule == "first" else -2])
    sold = history.winners >= 0
    assert np.array_equal(history.winners[sold], history.bids.argmax(axis=1)[sold])
    assert np.bincount(history.winners[sold], history.prices[sold]) == pytest.approx(history.spent)
    assert history.liquid_welfare == pytest.approx(games.liquid_optimum(values.T, budgets))

    short = values[:200], budgets / 40
    plain = games.pace(*short, type("Plain", (policy,), {}), rule)
    assert np.array_equal(plain.bids, games.pace(*short, policy, rule).bids)


def test_needless_pacing_loses_liquid_welfare():
    instance = games.ItemTypes(50, [[1], [0.1]], [1, 1], "second")
    frozen = partial(games.AdaptivePacing, step=0, multipliers=[0.05, 1])
    rng = np.random.default_rng(0)
    found = games.pacing_trial(instance, instance.draw(rng), frozen, rng, rng)
    assert found["liquid_ratio"] == pytest.approx(0.1)


@pytest.mark.parametrize("offer", [np.nan, -1.0, [1, 2]])
def test_a_bad_bid_names_the_policy_and_the_round(offer):
    mine = type("Mine", (games.Pace,), {"bid": lambda self, value: offer})
    with pytest.raises(PolicyError, match="Mine, round 1"):
        games.pace(np.ones((3, 2)), [1, 1], mine, "first")


def test_refusals():
    with pytest.raises(InputError, match="second-price equilibrium takes at most"):
        games.pacing_equilibrium(np.ones((20, 20)), np.ones(20), "second")
    with pytest.raises(InputError, match=r"budgets\[1\] must be positive"):
        games.pacing_equilibrium(np.eye(2), [1, 0])
    with pytest.raises(InputError, match="budgets must have shape"):
        games.pace(np.ones((3, 2)), [1, 1, 1], games.Pace, "first")
