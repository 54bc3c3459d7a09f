import math
from functools import partial

import cvxpy as cp
import numpy as np
import pytest

from regretlab import pricing
from regretlab.core.errors import InputError, PolicyError
from regretlab.jit.rounds import play, runs_compiled
from regretlab.pricing import Chaser, Logistic, Setting, Sphere
from regretlab.pricing.policies.matrices import minimise_in_ball
from regretlab.pricing.simulate import Sales

rng = np.random.default_rng

SELLERS = [
    (Chaser, pricing.PrivateLeader, {"epsilon": 2}),
    (Chaser, pricing.PrivateLeader, {"epsilon": 2, "delta": 1e-6, "counter": pricing.Honaker}),
    (Chaser, pricing.PrivateLeader, {"epsilon": 2, "delta": 1e-6, "counter": pricing.SquareRoot}),
    (
        Chaser,
        pricing.PrivateLeader,
        {"epsilon": 2, "delta": 1e-6, "counter": pricing.StreamingSquareRoot},
    ),
    (Sphere, pricing.CurvedLeader, {"epsilon": 2, "curvature": 1}),
    (Sphere, pricing.RegularisedLeader, {"epsilon": 2, "counter": pricing.PerGradient}),
    (Sphere, pricing.GradientDescent, {"epsilon": 2}),
    (Sphere, pricing.PrivateFilter, {"epsilon": 2}),
    (Sphere, pricing.WaryFilter, {"epsilon": 2}),
    (Sphere, pricing.OnlineNewton, {}),
    (Sphere, pricing.EpochLikelihood, {}),
]


def regret(market, start, seed=0):
    return pricing.trial(market, market.draw(None), start, rng(seed), rng(seed + 1))["regret"]


@pytest.mark.parametrize(("policy", "parameters"), [seller[1:] for seller in SELLERS])
def test_a_context_may_be_a_list_or_a_tuple(policy, parameters):
    prices = []
    for kind in (np.array, list, tuple):
        seller = policy(Setting(3, 2, Logistic()), rng(0), **parameters)
        seller.learn(kind([1, 0]), 0.5, True)
        prices.append(seller.price(kind([0.6, 0.8])))
    assert len(set(prices)) == 1


def test_the_worked_example():
    law, truth = Logistic(), np.array([0.6, 0.3])
    policy = pricing.PrivateLeader(Setting(3, 2, law), rng(0), math.inf, ridge=4)
    prices, lost = [], 0
    for context, value in zip(np.array([[1, 0], [0, 1], [0.6, 0.8]]), [0.7, 0.1, 0.9], strict=True):
        prices.append(price := policy.price(context))
        policy.learn(context, price, price <= value)
        lost += law.optimal_price(context @ truth) - 0.25
        lost -= price * law.survival(price - context @ truth)
    assert prices == pytest.approx([0.3196161357, 0.3196161357, 0.3578083220])
    assert policy.estimate == pytest.approx([0.4004690544, 0.1137155953])
    assert lost == pytest.approx(0.1114588629)


@pytest.mark.parametrize(("market", "seller", "parameters"), SELLERS)
def test_compiled_equals_interpreted(market, seller, parameters):
    market, runs = market(300, 3), []
    for kind in (seller, type("Plain", (seller,), {})):
        policy = kind(market.setting, rng(1), **parameters)
        runs.append(Sales(market, market.draw(None)["weights"], policy, rng(2)))
        play(runs[-1], 300)
    assert list(map(runs_compiled, runs)) == [True, False]
    assert runs[0].regret == runs[1].regret > 0
    assert runs[0].policy.estimate.tolist() == runs[1].policy.estimate.tolist()


def test_a_seller_who_never_learns_has_the_closed_form_regret():
    law, mean = Logistic(), 0.6 / math.sqrt(2)
    price = law.optimal_price(0)
    each = law.optimal_price(mean) - 0.25 - price * law.survival(price - mean)
    frozen = partial(pricing.GradientDescent, epsilon=math.inf, step=0)
    assert regret(Sphere(1000, 4, slope=0), frozen) == pytest.approx(1000 * each)


def test_the_update_as_printed_with_argmax_has_linear_regret():
    class Printed(pricing.PrivateLeader):
        def learn(self, context, price, sold):
            super().learn(context, price, sold)
            self.estimate *= -1

    losses = [
        regret(Chaser(n, 4), partial(Printed, epsilon=math.inf, ridge=0)) for n in (500, 2000)
    ]
    assert losses[1] / losses[0] == pytest.approx(4, rel=0.05)
    assert losses[1] > 20 * regret(
        Chaser(2000, 4), partial(pricing.PrivateLeader, epsilon=math.inf)
    )


@pytest.mark.parametrize("seed", range(4))
def test_the_constrained_step_agrees_with_cvxpy(seed):
    root, linear = rng(seed).normal(size=(2 + seed, 4)), rng(seed + 9).normal(size=4) / (1 + seed)
    point, found = cp.Variable(4), np.zeros(4)
    objective = cp.sum_squares(root @ point) / 2 - linear @ point
    cp.Problem(cp.Minimize(objective), [cp.norm(point) <= 2]).solve()
    minimise_in_ball(found, root.T @ root, linear, 2.0)
    np.testing.assert_allclose(found, point.value, atol=1e-3)


@pytest.mark.parametrize("rounds", [7, 255])
def test_an_epoch_ends_at_the_maximum_likelihood_fit(rounds):
    world, policy = rng(3), pricing.EpochLikelihood(Setting(rounds, 3, Logistic()), None)
    contexts = world.uniform(-0.55, 0.55, (rounds, 3))
    prices, signs = np.zeros(rounds), np.zeros(rounds)
    for index, context in enumerate(contexts):
        prices[index] = policy.price(context)
        sold = prices[index] <= context @ [0.5, 0.3, -0.4] + world.logistic(scale=0.25)
        policy.learn(context, prices[index], bool(sold))
        signs[index] = 1 if sold else -1
    weights, last = cp.Variable(3), slice(rounds // 2, None)
    loss = cp.logistic(cp.multiply(4 * signs[last], prices[last] - contexts[last] @ weights))
    cp.Problem(cp.Minimize(cp.sum(loss)), [cp.norm(weights) <= 1]).solve()
    np.testing.assert_allclose(policy.estimate, weights.value, atol=2e-3)


@pytest.mark.parametrize("seller", [pricing.PrivateFilter, pricing.WaryFilter])
def test_a_filter_depends_on_a_decision_only_through_its_flipped_report(seller):
    class Draws:
        def __init__(self, value):
            self.value = value

        def random(self):
            return self.value

    def state(sold, draw):
        policy = seller(Setting(9, 1, Logistic()), Draws(draw), math.log(3))
        policy.learn(np.ones(1), 0.3, sold)
        return policy.estimate[0], policy.covariance[0, 0], policy.price(np.ones(1))

    assert state(True, 0.2499) == state(False, 0.2501) < (0,)
    assert state(False, 0.2499) == state(True, 0.2501) > (0,)


def test_under_narrow_noise_the_wary_filter_stalls_far_less_often():
    market = Chaser(4000, 4, Logistic(0.02), slope=0.6)

    def stalls(seller):
        return sum(regret(market, partial(seller, epsilon=2), 2 * run) > 100 for run in range(300))

    assert 4 * stalls(pricing.WaryFilter) < stalls(pricing.PrivateFilter)


@pytest.mark.parametrize("name", ["Logistic", "Normal", "Laplace", "TruncatedLaplace", "Uniform"])
def test_the_filter_learns_under_each_law_in_any_units(name):
    def run(unit):
        parameters = (unit / 4, unit / 2) if name == "TruncatedLaplace" else (unit / 2,)
        market = Sphere(3000, 3, getattr(pricing, name)(*parameters))
        policy = type("Plain", (pricing.WaryFilter,), {})(
            market.setting._replace(weight_bound=unit), rng(1), 3
        )
        play(Sales(market, unit * market.draw(None)["weights"], policy, rng(2)), 3000)
        return policy.estimate / unit

    np.testing.assert_allclose(run(1), [0.6, 0.2121, 0.2121], atol=0.15)
    np.testing.assert_allclose(run(1024), run(1), atol=1e-9)


def test_the_filter_follows_a_jump_and_stays_stable_along_unused_directions():
    world, law = rng(0), Logistic(1)
    policy = pricing.PrivateFilter(Setting(9000, 2, law, 2, 30), rng(1), 4)
    context = np.ones(2)
    for index in range(9000):
        price = policy.price(context)
        policy.learn(context, price, bool(price <= (20 if index < 300 else 5) + world.logistic()))
    assert policy.estimate.sum() == pytest.approx(5, abs=0.3)
    assert 0 < np.linalg.eigvalsh(policy.covariance).max() <= 900 * (1 + 1e-9)


def test_the_filter_refuses_a_setting_in_which_it_could_stall():
    with pytest.raises(InputError, match="never be corrected"):
        pricing.PrivateFilter(Setting(9, 2, pricing.Exponential(0.25)), rng(0), 1)


def test_a_context_beyond_the_bound_never_reaches_the_counter():
    policy = pricing.PrivateLeader(Setting(9, 2, Logistic()), rng(0), 1)
    with pytest.raises(InputError, match="context_bound"):
        policy.learn(np.ones(2), 0.3, True)
    assert policy.counter.rounds == 0


@pytest.mark.parametrize("price", [math.nan, -1.0, [1.0], None])
def test_a_bad_price_names_the_seller_and_the_round(price):
    class Mine:
        def __init__(self, setting, rng):
            self.estimate = np.zeros(setting.dimension)

        def price(self, context):
            return price

    with pytest.raises(PolicyError, match="Mine, round 1"):
        regret(Sphere(5, 2), Mine)
