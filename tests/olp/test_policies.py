import math
import pickle
from functools import partial

import numpy as np
import pytest
from scipy.optimize import linprog

from regretlab import InputError, olp

POLICIES = [
    olp.Planner,
    olp.StaticPrices,
    olp.Subgradient,
    olp.DynamicLearning,
    partial(olp.DynamicLearning, once=True),
    olp.Geometric,
    olp.ActionHistory,
    partial(olp.ActionHistory, growth=2),
    olp.PrimalRounding,
]


def orders_of(market, seed=0):
    rewards, usage, _ = market.arrivals(market.draw(np.random.default_rng(seed)))
    return rewards, usage, market.setting.stock


def choices(policy, rewards, usage, stock):
    market = olp.Recorded(rewards, usage, stock)
    return olp.sell(market, policy(market.setting, np.random.default_rng(0))).choices


def test_the_auction_of_the_slides():
    setting = olp.Setting(2, [100, 50, 500, 200, 1000])
    seller = olp.StaticPrices(setting, None, [45, 45, 10, 55, 15])
    assert not seller.accept(100, [1, 1, 0, 0, 1])
    assert seller.accept(30, [0, 0, 1, 0, 1])
    assert list(seller.stock) == [100, 50, 499, 200, 999]


def test_a_bid_at_its_price_is_refused():
    assert not olp.StaticPrices(olp.Setting(1, [5]), None, 2).accept(4, [2])


def test_subgradient_on_the_six_orders():
    usage = [(1, 2), (2, 1), (1, 1), (3, 1), (1, 3), (2, 2)]
    market = olp.Recorded([5, 4, 3.5, 6, 4.5, 7], usage, [5, 4.5])
    history = olp.sell(market, olp.Subgradient(market.setting, None, step=math.sqrt(6) / 2))
    assert history.revenue[-1] == 12.5
    assert list(history.stock_left) == [1, 0.5]
    assert history.score == pytest.approx((3.5, 3.5 / 16, 0))


@pytest.mark.parametrize("may_oversell", [False, True])
def test_subgradient_prices_follow_what_was_wanted(may_oversell):
    rewards, usage, stock = orders_of(olp.Packing(200))
    market = olp.Recorded(rewards, usage, stock)
    history = olp.sell(market, olp.Subgradient(market.setting, None, 1, may_oversell))
    prices = np.zeros(4)
    for reward, use, posted in zip(rewards[:, 0], usage[:, 0], history.prices, strict=True):
        assert posted == pytest.approx(prices)
        prices = np.maximum(prices + (use * (reward > use @ prices) - 1 / 8) / math.sqrt(200), 0)
    assert (history.score.violation > 0) == may_oversell


@pytest.mark.parametrize(
    ("policy", "first", "sample_stock"),
    [
        (olp.ActionHistory, 0, lambda t, left, d: t * left / (80 - t)),
        (olp.Geometric, 0, lambda t, left, d: t * d if t & (t - 1) == 0 else None),
        (
            partial(olp.DynamicLearning, epsilon=0.11),
            9,
            lambda t, left, d: (
                (1 - 0.11 * (80 / t) ** 0.5) * t * d if t in (9, 18, 36, 72) else None
            ),
        ),
        (
            partial(olp.DynamicLearning, epsilon=0.1, once=True),
            8,
            lambda t, left, d: 0.9 * t * d if t == 8 else None,
        ),
    ],
)
def test_price_policies_against_their_rules_with_highs(policy, first, sample_stock):
    rewards, usage, stock = orders_of(olp.Packing(80, 3, [0.21, 0.17, 0.3]))
    made = choices(policy, rewards, usage, stock)
    rewards, usage, left, prices = rewards[:, 0], usage[:, 0], stock.copy(), np.zeros(3)
    for t in range(1, 81):
        use = usage[t - 1]
        is_taken = t > first and rewards[t - 1] > use @ prices and (use <= left).all()
        assert made[t - 1] == (0 if is_taken else olp.REFUSE)
        left -= is_taken * use
        if t < 80 and (sample := sample_stock(t, left, stock / 80)) is not None:
            prices = -linprog(-rewards[:t], usage[:t].T, sample, bounds=(0, 1)).ineqlin.marginals


def test_primal_rounding_against_its_rule_with_highs():
    rewards, usage, stock = orders_of(olp.Packing(80))
    made = choices(olp.PrimalRounding, rewards, usage, stock)
    left, uniforms = stock.copy(), np.random.default_rng(0).random(80)
    for t in range(1, 81):
        share = linprog(-rewards[:t, 0], usage[:t, 0].T, t * stock / 80, bounds=(0, 1)).x[-1]
        is_taken = uniforms[t - 1] < share and (usage[t - 1, 0] <= left).all()
        assert made[t - 1] == (0 if is_taken else olp.REFUSE)
        left -= is_taken * usage[t - 1, 0]


def test_adaptive_coupons_read_the_price_from_the_table_of_past_users():
    rewards, usage, stock = orders_of(olp.Coupons(100, 1.013))
    market = olp.Recorded(rewards, usage, stock)
    history = olp.sell(market, olp.ActionHistory(market.setting, None, growth=2))
    spent = np.array([1, 2, 3, 5, 0])[history.choices].cumsum()
    for t in range(1, 100):
        users = 2 ** int(math.log2(t))
        costs = np.tile([1, 1, 1, 2], users)
        slopes = np.diff(rewards[:users], prepend=0).ravel() / costs
        ranked = np.argsort(-slopes)
        last = np.searchsorted(
            costs[ranked].cumsum(), users * (stock[0] - spent[t - 1]) / (100 - t)
        )
        assert history.prices[t, 0] == pytest.approx(np.r_[slopes[ranked], 0][last], rel=1e-6)


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize("market", [olp.Packing(600), olp.Couriers(600), olp.ThreeValue(300)])
def test_units_change_no_decision(policy, market):
    rewards, usage, stock = orders_of(market)
    # Whole units of the first resource stay whole, so that the last of them fits either way.
    units = np.array([1000, 1, 2**-20, 1e-3])[: len(stock)]
    plain = choices(policy, rewards, usage, stock)
    assert (plain != olp.REFUSE).any()
    assert (choices(policy, rewards * 100, usage, stock) == plain).all()
    assert (choices(policy, rewards / 1e6, usage * units, stock * units) == plain).all()


@pytest.mark.parametrize("policy", POLICIES)
@pytest.mark.parametrize(
    "market",
    [
        olp.Secretary(301),
        olp.Packing(300, 3, [0.1, 0, 0.2]),
        olp.BuyAndSell(300),
        olp.AllTied(300),
        olp.Hypercube(3, 48),
        olp.Coupons(300),
        olp.Couriers(300),
        olp.PackingList(300, worst_first=True),
    ],
)
def test_a_hard_policy_never_oversells(policy, market):
    for seed in range(3):
        rng = np.random.default_rng(seed)
        history = olp.sell(market, policy(market.setting, rng), rng)
        _, usage, rows = market.arrivals(market.draw(np.random.default_rng(seed)))
        used = usage[rows, history.choices] * (history.choices != olp.REFUSE)[:, None]
        assert (used.cumsum(axis=0) <= market.setting.stock + 1e-10).all()
        assert history.stock_left.min() >= 0
        assert history.score.regret >= -1e-8


@pytest.mark.parametrize("policy", POLICIES)
def test_one_order_at_a_time_equals_the_compiled_run(policy):
    rewards, usage, stock = orders_of(olp.Couriers(150))
    seller = policy(olp.Setting(150, stock, options=3), np.random.default_rng(0))
    made = []
    for index in range(150):
        made.append(seller.choose(rewards[index].tolist(), usage[index]))
        if index == 70:
            seller = pickle.loads(pickle.dumps(seller))
    assert made == list(choices(policy, rewards, usage, stock))


@pytest.mark.parametrize("policy", POLICIES[1:])
def test_equal_orders_are_not_all_refused(policy):
    made = choices(policy, np.ones(4000), np.ones((4000, 1)), [2000])
    assert (made == 0).sum() > 1600


@pytest.mark.parametrize("policy", [olp.Subgradient, olp.ActionHistory])
def test_a_bad_order_changes_nothing(policy):
    seller = policy(olp.Setting(1, [1, 1]), None)
    for reward, usage, message in [
        (np.nan, [1, 1], "rewards must be finite"),
        (1, [1, np.inf], "usage must be finite"),
        (1, [1], "one entry for each option and resource"),
        ([1, 2], [1, 1], "one reward for each"),
    ]:
        with pytest.raises(InputError, match=message):
            seller.accept(reward, usage)
    assert seller.accept(1, [1, 1])
    with pytest.raises(InputError, match="more orders have arrived"):
        seller.accept(1, [0, 0])


@pytest.mark.parametrize(
    ("policy", "setting", "parameters", "message"),
    [
        (olp.Geometric, (0, [1]), {}, "horizon must be a whole number"),
        (olp.Geometric, (10**9, [1]), {}, "above the limit"),
        (olp.Subgradient, (5, [1, -1]), {}, r"stock\[1\] must be non-negative"),
        (olp.Subgradient, (5, [1]), {"step": -1}, "step must be non-negative"),
        (olp.StaticPrices, (5, [1]), {"prices": [1, 2]}, "prices must have shape"),
        (olp.DynamicLearning, (5, [1]), {"epsilon": 1}, "epsilon must be below 1"),
        (olp.ActionHistory, (5, [1]), {"growth": 0.5}, "growth must be at least 1"),
    ],
)
def test_bad_parameters_are_named(policy, setting, parameters, message):
    with pytest.raises(InputError, match=message):
        policy(olp.Setting(*setting), None, **parameters)
