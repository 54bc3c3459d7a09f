import numpy as np
import pytest
from scipy.optimize import linprog

from regretlab import InputError, fisher
from regretlab.fisher.demand import buy_within


def sold(utilities, budgets, capacities):
    market = fisher.Recorded(utilities, budgets, capacities)
    return fisher.sell(market, fisher.Paced(market.setting, None))


@pytest.mark.parametrize("buyers", [1, 2, 7, 300])
def test_wild_buyers_each_get_something_and_no_more_than_the_stock_is_sold(buyers):
    rng = np.random.default_rng(buyers)
    for _ in range(10):
        utilities = np.eye(3)[np.sort(rng.integers(3, size=buyers))]
        utilities += rng.random((buyers, 3)) < 0.1
        budgets, capacities = rng.lognormal(0, 3, buyers), rng.lognormal(0, 3, 3)
        history = sold(utilities, budgets, capacities)
        assert (history.bundles.sum(axis=0) <= capacities).all()
        assert ((history.prices * history.bundles).sum(axis=1) <= budgets * (1 + 1e-12)).all()
        assert np.isfinite(history.welfare[-1])


def test_no_decision_depends_on_the_units_of_money_or_of_a_good():
    rng, units = np.random.default_rng(0), np.array([1e-3, 7, 4e4])
    utilities, budgets = rng.lognormal(size=(400, 3)), rng.lognormal(size=400)
    plain = sold(utilities, budgets, np.array([1.0, 5, 30]))
    scaled = sold(utilities / units, 123 * budgets, units * [1, 5, 30])
    np.testing.assert_allclose(scaled.bundles / units, plain.bundles, rtol=1e-7, atol=1e-12)


def test_a_rationed_buyer_solves_her_linear_program():
    rng, bundle = np.random.default_rng(0), np.zeros(4)
    for _ in range(20):
        utilities, prices, rations = rng.random((3, 4)) * [[1, 1, 1, 0], [1] * 4, [1] * 4]
        best = -linprog(-utilities, [prices], [0.5], bounds=[(0, most) for most in rations]).fun
        assert buy_within(bundle, utilities, 0.5, prices, rations) == pytest.approx(best)
        assert utilities @ bundle == pytest.approx(best)


@pytest.mark.parametrize(
    ("utilities", "budgets", "most"),
    [
        (np.repeat(np.eye(2), 2000, axis=0), np.ones(4000), 0.45),
        (np.ones((4000, 2)), np.geomspace(1, 10, 4000), 0.25),
    ],
)
def test_sorted_buyers_do_not_find_the_shelf_empty(utilities, budgets, most):
    regret = sold(utilities, budgets, [1, 1]).score.regret
    assert -np.expm1(-regret / budgets.sum()) < most


def test_a_sale_beyond_the_ration_changes_nothing_and_selling_goes_on_past_the_horizon():
    seller = fisher.Paced(fisher.Setting(3, [1, 1], 1), None)
    with pytest.raises(InputError, match="ration"):
        seller.learn([0.1, 1])
    total = np.zeros(2)
    for _ in range(6):
        total += seller.ration()
        seller.learn(seller.ration().copy())
        assert np.isfinite(seller.price()).all()
    assert total == pytest.approx([1, 1]) and (total <= 1).all()
