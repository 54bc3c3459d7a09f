import numpy as np
import pytest
from numpy.random import default_rng
from scipy import sparse

from regretlab import InputError, olp
from regretlab.olp import protocol, sparse_orders


def orders(count, seed=0):
    uniforms = default_rng(seed).random((count, 3))
    return uniforms[:, 0], uniforms[:, 1:]


def loss(rewards, usage, stock, kind=olp.Planner, **parameters):
    market = olp.Recorded(rewards, usage, stock)
    return olp.sell(market, kind(market.setting, None, **parameters)).score.regret_ratio


def sold(seller, rewards):
    return np.array([seller.accept(reward, [1]) for reward in rewards])


def test_interpreted_equals_compiled():
    market = olp.Couriers(200)
    kinds = olp.Planner, type("Plain", (olp.Planner,), {})
    runs = (
        olp.sell(market, kind(market.setting, None, (150, 180)), default_rng(0)) for kind in kinds
    )
    assert all(map(np.array_equal, *runs))


@pytest.mark.parametrize(("horizon", "price"), [(2000, 3 / 4), ((1, 2000), 1 - 1 / 3**0.5)])
def test_a_forecast_gives_the_closed_form_price_at_once(horizon, price):
    # In the range, a reward is a product of two uniforms, above p with chance 1 - p + p ln p.
    share = 1 - price if horizon == 2000 else 1 - price + price * np.log(price)
    forecast = default_rng(0).random(20_000), np.ones((20_000, 1))
    seller = olp.Planner(olp.Setting(1, [2000 * share]), None, horizon, forecast)
    assert seller.prices[0] == pytest.approx(price, abs=0.02)


def test_a_range_guards_against_few_orders_and_a_forecast_against_a_trend():
    rewards, usage = orders(3000)
    assert loss(rewards, usage, [400, 400], horizon=(2800, 5200)) + 0.05 < loss(
        rewards, usage, [400, 400], horizon=4000
    )
    rising, (last_rewards, last_usage) = np.linspace(1, 3, 3000), orders(3000, seed=1)
    forecast = rising * last_rewards, last_usage
    assert loss(rising * rewards, usage, [400, 400], forecast=forecast) < 0.02
    assert loss(rising * rewards, usage, [400, 400]) > 0.1


def test_news_moves_the_price_at_once_and_selling_goes_on_past_the_horizon():
    seller, rng = olp.Planner(olp.Setting(2000, [500]), None), default_rng(0)
    sold(seller, rng.random(1000))
    seller.restock([750 - seller.stock[0]])
    assert seller.prices[0] == pytest.approx(1 / 4, abs=0.05)
    seller.expect(2500)
    assert seller.prices[0] == pytest.approx(1 / 2, abs=0.05)
    sold(seller, rng.random(2500))
    assert seller.stock[0] == 0
    seller.restock([200])
    late = rng.random(300)
    assert 0.85 < late[sold(seller, late)].mean() < 0.95


def test_bad_news_changes_nothing():
    seller = olp.Planner(olp.Setting(10, [5]), None)
    sold(seller, [1, 2, 3])
    before = seller.stock[0], seller.prices[0], seller.earliest, seller.horizon
    for call, argument, cause in [
        (seller.expect, 2, "3 orders have arrived"),
        (seller.expect, (9, 5), "the fewest and the most"),
        (seller.expect, 7.5, "whole number"),
        (seller.restock, [-6], "no more of a loss"),
        (seller.restock, [1, 1], "shape"),
    ]:
        with pytest.raises(InputError, match=cause):
            call(argument)
    assert before == (seller.stock[0], seller.prices[0], seller.earliest, seller.horizon)
    with pytest.raises(InputError, match="in the forecast, stock must have shape"):
        olp.Planner(olp.Setting(10, [5]), None, forecast=orders(4))


def test_one_absurd_order_does_not_spoil_the_rest():
    rewards, usage = orders(3000)
    market = olp.Recorded(np.r_[1e9, rewards], np.r_[[[1e7, 1e7]], usage], [400, 400])
    revenue = olp.sell(market, olp.Planner(market.setting, None)).revenue[-1]
    assert revenue > 0.985 * olp.solve(rewards, usage, [400, 400]).value


def test_a_full_memory_keeps_the_latest_orders():
    kept, count, rng = sparse_orders.empty_orders(8, 2, 3), 0, default_rng(0)
    usage = rng.random((50, 2, 3)) * (rng.random((50, 2, 3)) < 0.5)
    for latest in range(50):
        count = sparse_orders.append(kept, count, np.full(2, latest + 1.0), usage[latest])
        for order in range(count):
            sparse_orders.spread(found := np.empty((2, 3)), kept, order)
            assert (found == usage[source := latest + 1 - count + order]).all()
            assert kept.rewards[kept.firsts[order]] == source + 1
    assert 4 < count <= 8


def test_sparse_orders_give_what_the_whole_table_gives(monkeypatch):
    rng = default_rng(0)
    rewards = rng.lognormal(size=(300, 3)) * (rng.random((300, 3)) < 0.8)
    usage = (
        np.eye(12)[rng.integers(12, size=(300, 3))] * (rewards * rng.random((300, 3)))[..., None]
    )
    rows, stock = sparse.coo_array(usage.reshape(900, 12)), rng.uniform(5, 30, 12)
    monkeypatch.setattr(protocol, "_MOST_DENSE_CELLS", 0)
    markets = [olp.Recorded(rewards, each, stock, shuffle=True) for each in (usage, rows)]
    assert sparse.issparse(markets[1].in_order.usage)
    found = [
        olp.trial(each, each.draw(default_rng(1)), olp.Planner, None, None, [100, 300])["regret"]
        for each in markets
    ]
    assert found[1] == pytest.approx(found[0], rel=1e-6)
    with pytest.raises(InputError, match="900 rows"):
        olp.solve(rewards, rows.tocsr()[:300], stock)
    rows.data[0] = np.nan
    with pytest.raises(InputError, match=rf"usage\[{rows.row[0]}, {rows.col[0]}\] must be finite"):
        olp.solve(rewards, rows, stock)
