import math

import numpy as np
import pytest

from regretlab.fisher import TYPES, ExactTwoType, best_static_trial, log_coefficient


@pytest.mark.parametrize(
    ("horizon", "regret", "violation"),
    [(10, -0.530267706728, 1.74014559433), (100, -0.502534245736, 5.62780894659)],
)
def test_expected_equilibrium_prices(horizon, regret, violation):
    found = ExactTwoType(horizon).regret_and_violation(0.5)
    assert found == pytest.approx((regret, violation), abs=1e-10)
    closed_form = math.sqrt(2) * horizon / 2 * math.comb(horizon, horizon // 2) / 2**horizon
    assert found[1] == pytest.approx(closed_form, rel=1e-12)


def test_the_best_static_price():
    found = best_static_trial(ExactTwoType(100), {}, None, None, None)
    expected = {"price": 0.5190114975, "regret": 3.2292595195, "violation": 3.2292595195}
    assert found == pytest.approx(expected, abs=1e-9)


def test_no_unequal_prices_do_better():
    market = ExactTwoType(100)
    best = max(market.regret_and_violation(market.best_price()))
    grid = np.r_[np.linspace(0.5, 0.54, 25), np.geomspace(0.01, 100, 15)]
    values = [max(market.regret_and_violation([one, other])) for one in grid for other in grid]
    assert best <= min(values) < 1.05 * best


def test_the_lower_bound_tends_to_its_normal_limit():
    market = ExactTwoType(250_000)
    value = max(market.regret_and_violation(market.best_price()))
    assert value / 500 == pytest.approx(0.3506014983, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "expected"), [("two-type", 0.5), ("tied", 0), ("tied-budgets", 0.45), ("split", 1.375)]
)
def test_the_coefficient_of_log_n(name, expected):
    assert log_coefficient(TYPES[name]) == pytest.approx(expected, abs=1e-12)


def test_a_lopsided_market_against_enumeration():
    budgets, prices, regret, oversold = np.array([1, 3]), np.array([0.9, 0.5]), 0, 0
    for first in range(7):
        chance = math.comb(6, first) * 0.8**first * 0.2 ** (6 - first)
        counts = np.array([first, 6 - first])
        shares = 6 / np.maximum(counts, 1)
        regret += chance * (counts * budgets * np.log(shares * prices / budgets)).sum()
        oversold += chance * np.maximum(counts * budgets / prices - 6, 0)
    found = ExactTwoType(6, 0.8, budgets).regret_and_violation(prices)
    assert found == pytest.approx((regret, np.linalg.norm(oversold)))


def test_no_prices_do_better_in_a_lopsided_market():
    market = ExactTwoType(100, 0.8, [1, 3])
    best = max(market.regret_and_violation(market.best_prices()))
    grid = np.linspace(0.95, 1.15, 30)
    values = [max(market.regret_and_violation([0.8 * x, 0.6 * y])) for x in grid for y in grid]
    assert best <= min(values) < 1.05 * best
