"""Solvers at near ties and extreme scales, against bounds that are computed here."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from regretlab import fisher, games, olp
from regretlab.core.exact import maximise_exactly


def nearly_whole(rng, shape, highest=3):
    gaps = 10.0 ** -rng.integers(7, 12) * rng.integers(-1, 2, shape)
    return rng.integers(1, highest + 1, shape) * (1 + gaps * (rng.random(shape) < rng.random()))


def scale(rng, shape=None):
    return 10.0 ** rng.integers(-12, 13, shape)


def test_the_exact_solver_agrees_with_highs_and_sees_what_it_cannot():
    rng = np.random.default_rng(0)
    for _ in range(20):
        gains, matrix = rng.normal(size=6), np.vstack([rng.normal(size=(4, 6)), np.ones(6)])
        ceilings = np.append(rng.integers(2, size=4), 1.0)
        amounts, prices = maximise_exactly(gains, matrix, ceilings)
        best = -linprog(-gains, matrix, ceilings).fun
        assert (gains @ amounts, ceilings @ prices) == pytest.approx((best, best))
    gains = np.array([1, 1 + Fraction(1, 10**40)])
    assert maximise_exactly(gains, [[1, 1]], [1])[0].tolist() == [0, 1]


def test_olp_solves_ten_orders_with_a_near_tie():
    usage = [[1, 1]] + 4 * [[2, 2.00000001]] + 5 * [[2, 2]]
    # The first order and 4.5 of the last five use the stock exactly.
    assert olp.solve([3] * 10, usage, [10, 10]).value == pytest.approx(16.5, rel=1e-9)


def test_olp_solves_and_sells_at_near_ties_and_any_scale():
    restarts = 0
    for seed in range(120):
        rng = np.random.default_rng(seed)
        rewards = nearly_whole(rng, 30) if seed % 2 else np.full(30, 3.0)
        usage = rng.integers(1, 3, (30, 1)) * nearly_whole(rng, (30, 3), 1)
        stock, money, units = np.full(3, rng.integers(1, 30)), scale(rng), scale(rng, 3)
        best = -linprog(-rewards, usage.T, stock, bounds=(0, 1)).fun
        market = olp.Recorded(money * rewards, units * usage, units * stock)
        assert market.solution.value == pytest.approx(money * best, rel=1e-6, abs=0)
        for kind in (olp.ActionHistory, olp.PrimalRounding):
            seller = kind(market.setting, rng)
            assert olp.sell(market, seller, rng).score.violation == 0
            restarts += seller.program.state["blur"][0] > 1
    assert restarts


def test_olp_solves_orders_whose_entries_all_have_their_own_scale():
    for seed in range(10):
        rng = np.random.default_rng(seed)
        rewards, usage, stock = (10 ** rng.uniform(-12, 12, each) for each in (200, (200, 3), 3))
        value, prices, accepted, _ = olp.solve(rewards, usage, stock)
        assert (accepted @ usage <= stock * (1 + 1e-8)).all()
        dual = stock @ prices + np.maximum(rewards - usage @ prices, 0).sum()
        assert (accepted @ rewards, dual) == pytest.approx((value, value), rel=1e-8, abs=0)


def test_games_correlated_equilibria_at_near_ties_and_any_scale():
    for seed in range(50):
        rng = np.random.default_rng(seed)
        shape, unit = rng.integers(2, 6, 2) if seed else (12, 12), scale(rng)
        row, column = unit * nearly_whole(rng, shape), unit * nearly_whole(rng, shape)
        fine, coarse = (games.correlated_equilibrium(row, column, each) for each in (False, True))
        assert games.correlated_gap(row, column, fine.distribution) <= 1e-8 * unit
        assert games.correlated_gap(row, column, coarse.distribution, True) <= 1e-8 * unit
        is_pure = (row == row.max(axis=0)) & (column == column.max(axis=1, keepdims=True))
        best_pure = (row + column).max(initial=0, where=is_pure)
        assert best_pure - 1e-7 * unit <= fine.welfare <= coarse.welfare + 1e-7 * unit


def test_games_liquid_optimum_is_right_when_every_entry_has_its_own_scale():
    for seed in range(50):
        rng = np.random.default_rng(seed)
        values, budgets = (10 ** rng.uniform(-12, 12, each) for each in ((3, 4), 3))
        spending = np.repeat(np.eye(3), 4, axis=1) * values.ravel()
        matrix = np.vstack([spending, np.tile(np.eye(4), 3)])
        shares, _ = maximise_exactly(values.ravel(), matrix, np.r_[budgets, np.ones(4)])
        best = pytest.approx(shares @ values.ravel(), rel=1e-8, abs=0)
        assert games.liquid_optimum(values, budgets) == best


def test_fisher_markets_clear_at_near_ties_and_any_scale():
    for seed in range(50):
        rng = np.random.default_rng(seed)
        utilities, budgets, stock = (scale(rng) * nearly_whole(rng, n) for n in ((5, 3), 5, 3))
        found = fisher.equilibrium(utilities, budgets, stock)
        assert found.allocation @ found.prices == pytest.approx(budgets, rel=1e-6, abs=0)
        assert found.allocation.sum(axis=0) == pytest.approx(stock, rel=1e-9, abs=0)
