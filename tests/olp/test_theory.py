import functools
import itertools

import numpy as np
import pytest

from regretlab import olp


def regret(market):
    return olp.best_online_trial(market, {}, None, None, None)["regret"]


@pytest.mark.parametrize(
    ("stock", "hindsight", "expected"), [(16, 43.818186, 0.702334), (256, 751.200788, 2.958840)]
)
def test_exact_values(stock, hindsight, expected):
    assert olp.mean_hindsight_value(olp.ThreeValue(stock)) == pytest.approx(hindsight, abs=1e-6)
    assert regret(olp.ThreeValue(stock)) == pytest.approx(expected, abs=1e-6)


def test_limits():
    assert regret(olp.ThreeValue(4096)) / 64 == pytest.approx(0.1855, abs=5e-4)
    assert regret(olp.ThreeValue(4096, middle=0.25)) == pytest.approx(0.9375, abs=1e-4)


@pytest.mark.parametrize(
    ("stock", "chances"), [(3, {1: 0.4, 2: 0.2, 3: 0.4}), (2, {1: 17 / 30, 2: 0.2, 3: 7 / 30})]
)
def test_against_enumeration(stock, chances):
    @functools.cache
    def best(orders, stock):
        if not orders or not stock:
            return 0
        refused, taken = best(orders - 1, stock), best(orders - 1, stock - 1)
        return sum(chance * max(refused, reward + taken) for reward, chance in chances.items())

    hindsight = sum(
        np.prod([chances[reward] for reward in rewards]) * sum(sorted(rewards)[-stock:])
        for rewards in itertools.product(chances, repeat=6)
    )
    market = olp.ThreeValue(stock, middle=0.2, demand=6 // stock)
    assert olp.best_online_value(market) == pytest.approx(best(6, stock))
    assert olp.mean_hindsight_value(market) == pytest.approx(hindsight)
