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
