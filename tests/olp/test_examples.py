"""Steps of the talk that no claim measures."""

import numpy as np
import pytest
from scipy.optimize import linprog

from regretlab import olp


@pytest.mark.parametrize("seed", range(3))
def test_shadow_prices_decide_all_but_m_orders_as_the_optimum_does(seed):
    rng = np.random.default_rng(seed)
    rewards, usage, stock = rng.random(60), rng.random((60, 3)), rng.uniform(6, 9, 3)
    shares = linprog(-rewards, usage.T, stock, bounds=(0, 1)).x
    is_whole = np.isin(shares.round(9), [0, 1])
    prices = olp.solve(rewards, usage, stock).prices
    seller = olp.StaticPrices(olp.Setting(60, stock), None, prices)
    taken = list(map(seller.accept, rewards[is_whole], usage[is_whole]))
    assert len(taken) >= 60 - 3
    assert taken == (shares[is_whole] > 0.5).tolist()


def test_a_coupon_maximises_its_value_less_its_priced_cost():
    costs, values = np.array([1.0, 2, 3, 5]), np.random.default_rng(0).uniform(0, 3, (60, 4))
    seller = olp.StaticPrices(olp.Setting(60, [300], options=4), None, 0.8)
    gains = values - 0.8 * costs
    expected = np.where(gains.max(axis=1) > 0, gains.argmax(axis=1), olp.REFUSE)
    assert len(set(expected)) >= 4 and olp.REFUSE in expected
    assert [seller.choose(each, costs[:, None]) for each in values] == expected.tolist()
