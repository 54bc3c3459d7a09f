import numpy as np
import pytest
from numpy.random import default_rng

from regretlab.core.errors import PolicyError, SolverError
from regretlab.fisher import (
    AdaptiveEquilibrium,
    ExpectedEquilibrium,
    FiniteTypes,
    Recorded,
    RevealedPreference,
    SampleResolve,
    StaticPrices,
    Uniform,
    sell,
    slope_trial,
    trial,
)
from regretlab.fisher.simulate import Sales
from regretlab.jit.rounds import play, runs_compiled

PAIRINGS = [
    (FiniteTypes(300, "split"), ExpectedEquilibrium),
    (FiniteTypes(300, "split"), AdaptiveEquilibrium),
    (Uniform(300), StaticPrices),
    (Uniform(300), RevealedPreference),
    (Uniform(300, drift=0.3), SampleResolve),
    (Uniform(300, elasticity=1), RevealedPreference),
    (Uniform(300, elasticity=3), RevealedPreference),
]


class Plain:
    """A user's class, which returns lists and has no mark."""

    def __init__(self, prices):
        self.prices = prices

    def price(self):
        return self.prices

    def learn(self, bundle):
        pass


class Adviser(Plain):
    def __init__(self, bundle):
        super().__init__([0.5, 0.5])
        self.bundle = bundle

    def recommend(self, kind):
        return self.bundle


@pytest.mark.parametrize(("market", "start"), PAIRINGS)
def test_compiled_equals_interpreted(market, start):
    arrivals = market.arrivals(market.draw(default_rng(0)))
    fast, slow = (Sales(arrivals, start(market.setting, None), record=True) for _ in range(2))
    assert runs_compiled(fast)
    play(fast, 300)
    for round_index in range(300):
        slow.play_round(round_index)
    assert fast.welfare == slow.welfare
    assert (fast.past_prices == slow.past_prices).all()
    assert (fast.past_bundles == slow.past_bundles).all()


@pytest.mark.parametrize(("market", "start"), PAIRINGS)
def test_budgets_are_spent_and_a_trial_scores_the_same_run(market, start):
    for seed in range(5):
        drawn = market.draw(default_rng(seed))
        arrivals = market.arrivals(drawn)
        history = sell(market, start(market.setting, None), default_rng(seed))
        spent = (history.prices * history.bundles).sum(axis=1)
        assert spent == pytest.approx(arrivals.budgets[arrivals.rows])
        metrics = trial(market, drawn, start, None, None)
        assert metrics["regret"] == history.optimum - history.welfare[-1]
        assert metrics["adjusted_regret"] >= 0


def test_a_plain_class_is_scored_as_by_hand():
    score = sell(Recorded([[1, 0], [1, 0], [0, 1]], [1, 1, 1], [3, 3]), Plain([0.5, 0.25])).score
    assert score.regret == pytest.approx(np.log(1.5 * 1.5 * 3) - np.log(2 * 2 * 4))
    assert score.violation == pytest.approx([1, 1])
    assert score.adjusted_regret == pytest.approx(score.regret + 2 / 3 + 1 / 3)


def test_the_slope_is_taken_against_the_last_sixteenth_of_the_buyers():
    long, short = FiniteTypes(640, "split"), FiniteTypes(40, "split")
    metrics = slope_trial(long, long.draw(default_rng(0)), AdaptiveEquilibrium, None, None)
    regret = trial(short, short.draw(default_rng(0)), AdaptiveEquilibrium, None, None)["regret"]
    assert metrics["slope"] == pytest.approx((metrics["regret"] - regret) / np.log(16))


def test_an_optimum_that_is_too_low_is_caught():
    market = FiniteTypes(100, "two-type")
    drawn = market.draw(default_rng(0))
    with pytest.raises(SolverError, match="too low"):
        trial(market, drawn | {"optimum": drawn["optimum"] - 10}, StaticPrices, None, None)


@pytest.mark.parametrize(
    ("policy", "message"),
    [
        (Plain([1, np.nan]), "NaN"),
        (Plain([1, 0]), "at or below zero"),
        (Plain([1, 1, 1]), "wrong shape"),
        (Plain(1.0), "wrong shape"),
        (Adviser([3, -1]), "negative quantity"),
        (Adviser([2, 2]), "not among the buyer's best"),
        (Adviser([1, 1]), "not among the buyer's best"),
        (Adviser([2]), "wrong shape"),
    ],
)
def test_a_bad_action_names_the_policy_and_the_round(policy, message):
    with pytest.raises(PolicyError, match=f"{type(policy).__name__}, round 1: .*{message}"):
        sell(FiniteTypes(5, "two-type"), policy)
