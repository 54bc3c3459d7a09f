"""Steps of the talk that no claim measures, and the counterexamples of docs/talks.md."""

import math
from functools import partial

import numpy as np
import pytest
from scipy.special import rel_entr

from regretlab import pricing
from regretlab.pricing.claims.controls import Blind, ClippedGradientLeader

LAWS = ["Logistic", "Normal", "Laplace", "TruncatedLaplace", "Uniform", "Exponential"]


def loss(law, margin, sold):
    chance = law.survival(margin)
    return -math.log(chance if sold else 1 - chance)


def losses_of_estimate(law, mean, estimate):
    """The revenue lost in one round, and the mean excess of the loss."""
    best, price = law.price(mean), law.price(estimate)
    chance, believed = law.survival(price - mean), law.survival(price - estimate)
    excess = rel_entr(chance, believed) + rel_entr(1 - chance, 1 - believed)
    return best * law.survival(best - mean) - price * chance, excess


@pytest.mark.parametrize("name", LAWS)
@pytest.mark.parametrize("sold", [False, True])
def test_the_loss_is_convex_and_sellers_follow_its_gradient(name, sold):
    law = getattr(pricing, name)()
    margins = np.linspace(0.01 if name == "Exponential" else -0.49, 0.49, 99)
    assert np.diff([loss(law, margin, sold) for margin in margins], 2).min() > -1e-12
    # At this margin no law's weight is capped.
    seller = pricing.PrivateLeader(pricing.Setting(1, 1, law), None, math.inf, ridge=100)
    seller.learn(np.ones(1), 0.2, sold)
    gradient = (loss(law, 0.2 - 1e-6, sold) - loss(law, 0.2 + 1e-6, sold)) / 2e-6
    assert seller.estimate[0] == pytest.approx(-gradient / 100, rel=1e-6)


@pytest.mark.parametrize("name", ["Normal", "Laplace"])
def test_the_reduction_keeps_its_constant_as_estimates_improve(name):
    law = getattr(pricing, name)()
    coarse, fine = (
        max(np.divide(*losses_of_estimate(law, u, u + error)) for u in np.linspace(-1, 1, 21))
        for error in (1e-2, 1e-4)
    )
    assert 0 < fine == pytest.approx(coarse, rel=0.1)


@pytest.mark.parametrize("law", [pricing.Exponential(0.25), pricing.Uniform(0.1)])
def test_a_price_that_always_sells_loses_revenue_but_has_no_excess_loss(law):
    assert losses_of_estimate(law, mean=0.75, estimate=0.5) == pytest.approx((0.25, 0))


def test_argmax_has_linear_regret_even_with_the_quadratic_term():
    class Printed(pricing.PrivateLeader):
        def learn(self, context, price, sold):
            super().learn(context, price, sold)
            self.estimate *= -1

    def regret(seller, horizon):
        market, rngs = pricing.Sphere(horizon, 2), map(np.random.default_rng, (0, 1))
        start = partial(seller, epsilon=math.inf)
        return pricing.trial(market, market.draw(None), start, *rngs)["regret"]

    repaired = type("Plain", (pricing.PrivateLeader,), {})
    early, late = (regret(Printed, horizon) / horizon for horizon in (500, 2000))
    assert late >= early > 0.05
    early, late = (regret(repaired, horizon) / horizon for horizon in (500, 2000))
    assert late < 0.75 * early < 0.02


def test_capping_the_weight_leaves_the_gradient_unbiased_and_clipping_does_not():
    setting, price = pricing.Setting(1, 1, pricing.Normal(weight_cap=3)), 0.3
    chance = setting.law.survival(price)

    def mean_slope(kind):
        seller = kind(setting, None, math.inf, curvature=1)
        bought, refused = (seller.slope(np.ones(1), price, sold) for sold in (True, False))
        return chance * bought + (1 - chance) * refused

    assert mean_slope(pricing.CurvedLeader) == pytest.approx(0, abs=1e-12)
    assert mean_slope(ClippedGradientLeader) > 0.5


def test_the_chaser_points_along_the_error_of_the_features():
    market, context, error = pricing.Chaser(1, 3, slope=0.6), np.zeros(3), np.array([9, 0.3, -0.4])
    market.write_context(context, market.draw(None)["weights"] + error, np.random.default_rng(0))
    assert context[1:] * np.sign(context[1]) == pytest.approx(np.array([0.6, -0.8]) / math.sqrt(2))


@pytest.mark.parametrize("dimension", [2, 200])
def test_uneven_features_matter_at_any_dimension(dimension):
    market, rng = pricing.Uneven(1, dimension), np.random.default_rng(0)
    weights, contexts = market.draw(rng)["weights"], np.zeros((200, dimension))
    for context in contexts:
        market.write_context(context, weights, rng)
    assert np.linalg.norm(contexts, axis=1) == pytest.approx(1)
    assert np.linalg.norm(weights) < 1 and (contexts @ weights).std() > 0.15


def test_the_blind_seller_learns_the_intercept_alone():
    seller = Blind(pricing.Setting(9, 3, pricing.Logistic()), None, math.inf)
    seller.learn(np.full(3, 0.5), 0.3, True)
    assert seller.estimate[0] > 0 and not seller.estimate[1:].any()
