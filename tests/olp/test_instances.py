import numpy as np
import pytest

from regretlab import InputError, olp


def test_the_secretarys_mean_optimum():
    market, rng = olp.Secretary(20), np.random.default_rng(0)
    optima = [market.draw(rng)["optimum"] for _ in range(1500)]
    assert np.mean(optima) == pytest.approx(10 * 31 / 42, abs=3 * np.std(optima) / 1500**0.5)


@pytest.mark.parametrize(
    ("market", "price"),
    [(olp.Secretary, 0.5), (olp.Packing, 0.350478), (olp.AllTied, 1), (olp.Coupons, 0.788637)],
)
def test_a_large_sample_has_the_static_prices_of_the_study(market, price):
    prices = market(200_000).draw(np.random.default_rng(0))["prices"]
    assert prices.mean() == pytest.approx(price, rel=5e-3)


def test_a_short_horizon_gets_both_ends_of_a_long_one():
    def rewards(horizon):
        arrivals = olp.Packing(horizon).arrivals({"stream": 5})
        return list(arrivals.rewards[arrivals.rows, 0])

    assert rewards(8) == rewards(32)[:4] + rewards(32)[-4:]


def test_the_hypercube_has_its_counts():
    market = olp.Hypercube(3, 192)
    rewards, usage, _ = market.arrivals({"stream": 0})
    _, ones, twos, threes, fours = np.bincount(rewards[:, 0].astype(int))
    assert (ones + threes, twos, fours) == (384, 12, 192)
    assert (usage.sum(axis=2) == 4).all()
    assert list(usage[rewards >= 4].sum(axis=0)) == [0, 64, 64, 128, 64, 128, 128, 192]


@pytest.mark.parametrize(
    ("market", "arguments", "message"),
    [
        (olp.Packing, (10, 2, [0.1, -1]), r"supply\[1\] must be non-negative"),
        (olp.Secretary, (10**9,), "horizon is 1,000,000,000, above the limit"),
        (olp.ThreeValue, (4, 1.5), "middle must be at most 1"),
        (olp.Hypercube, (20, 100), "bits is 20, above the limit"),
        (olp.Recorded, ([1, 2], [[1], [np.nan]], [1]), r"usage\[1, 0\] must be finite"),
    ],
)
def test_bad_parameters_are_named(market, arguments, message):
    with pytest.raises(InputError, match=message):
        market(*arguments)
