"""Examples and steps of the talk that no claim measures."""

import itertools
from functools import partial

import numpy as np
import pytest
from scipy.optimize import linprog

from regretlab import games
from regretlab.games import claims


def plain(policy):
    """An unmarked subclass runs interpreted."""
    return type("Plain", (policy,), {})


def single_item(values, bids):
    return games.score_profile(games.Profile(np.c_[values], np.c_[bids]))


@pytest.mark.parametrize("policy", [games.Hedge, games.FictitiousPlay])
@pytest.mark.parametrize(("name", "action"), [("prisoners-dilemma", 1), ("coordination", 0)])
def test_learners_defect_in_the_dilemma_and_coordinate(policy, name, action):
    found = games.self_play(*games.GAMES[name], 400, plain(policy), joint=True)
    assert found.joint[action, action] > 0.8


def test_truthful_bids_and_the_bids_of_99_are_equilibria_at_second_price():
    values = [100, 5, 4, 3, 2, 1]
    for bids in (values, [99.01, 99, 4, 3, 2, 1]):
        assert single_item(values, bids) == (100, 100, 1, 0)
    assert single_item(values, [4.5, 5, 4, 3, 2, 1]).regret == 95


def test_bidding_the_value_is_dominant_at_second_price():
    # A rival who bids its value has no regret, so the total is the first bidder's.
    for rival, bid in itertools.product([1, 4, 6], [0, 2, 3, 5, 7]):
        best, earned = max(3 - rival, 0), (3 - rival) * (bid > rival)
        assert single_item([3, rival], [bid, rival]).regret == best - earned
        assert single_item([3, rival], [3, rival]).regret == 0


@pytest.mark.parametrize(("premium", "best"), [(30, 0.3), (70, 0.7), (150, 1)])
def test_the_best_bid_for_a_car_of_real_value_is_the_premium(premium, best):
    payoffs = games.Lemons(1, premium, highest=100).table.mean(axis=0) / 100
    bids = np.linspace(0, 1, 101)
    assert payoffs == pytest.approx(bids * premium / 100 - bids**2 / 2, abs=0.016)
    assert bids[payoffs.argmax()] == pytest.approx(best, abs=0.011)


@pytest.mark.parametrize("seed", range(3))
def test_first_price_pacing_is_a_market_equilibrium(seed):
    rng = np.random.default_rng(seed)
    values, budgets = rng.random((3, 6)), np.array([0.3, 0.8, 5])
    found = games.pacing_equilibrium(values, budgets)
    assert found.allocation.sum(axis=0) == pytest.approx(1)
    assert found.multipliers.min() < 1 == found.multipliers.max()
    for surplus, budget, bundle in zip(
        values - found.prices, budgets, found.allocation, strict=True
    ):
        assert bundle @ found.prices <= budget + 1e-9
        assert bundle @ surplus == pytest.approx(-linprog(-surplus, [found.prices], [budget]).fun)


@pytest.mark.parametrize("seed", range(4))
def test_any_correlated_equilibrium_is_a_limit_of_no_regret_play(seed):
    rng = np.random.default_rng(seed)
    game = np.array(games.GAMES["shapley"]) + rng.uniform(0, 0.2, (2, 3, 3))
    target = games.correlated_equilibrium(*game, objective=rng.normal(size=(3, 3))).distribution
    found = games.self_play(*game, 300, partial(plain(games.Steering), target=target), joint=True)
    assert np.count_nonzero(target > 1e-9) > 1
    assert np.abs(found.joint - target).max() < 1 / 300
    assert max(found.row_regret, found.column_regret) < 9 * 1.2


def test_every_run_has_a_score():
    # Against a defector, a cooperator earns 0 a round where defecting earns 1.
    fixed = [partial(games.FixedAction, action=action) for action in (0, 1)]
    assert games.self_play(*games.GAMES["prisoners-dilemma"], 10, *fixed).score == (10, 1)
    assert games.route(games.Pigou(4), games.FixedAction).score.cost == 4
    assert games.bid(games.Auction(games.Given([[3.0]])), games.FixedAction).score.welfare == 3
    assert games.pace([[3, 1]], [9, 9], games.Pace, "second").score == (3, 1)


@pytest.mark.parametrize("items", [2, 4, 7])
def test_bidding_on_subsets_has_a_regret_term_linear_in_the_items(items):
    # Each item is a choice of its own, and a wrong one costs ln 2 / step in all.
    step = 0.1
    hedge = partial(plain(games.Hedge), step=step)
    regret = games.learn(claims.FixedRival(150 * items, items), hedge).score.regret
    assert 0.6 < regret / (items * np.log(2) / step) < 1.05


def test_the_stay_that_a_lone_learner_needs_grows_as_the_logarithm_of_the_items():
    hedge = partial(plain(games.Hedge), step=0.4)
    few, many = (
        claims.needle_trial(games.claims.Needle(items, 0.1), {}, hedge, None, None)
        for items in (2**6, 2**12)
    )
    assert many["lifetime"] - few["lifetime"] == pytest.approx(6 / 0.4, rel=0.06)


def test_random_sequences_change_their_best_action_as_often_as_they_say():
    rng = np.random.default_rng(0)
    table, rows = claims.Reshuffled(1000, 5, 3).utilities(rng)
    assert len(rows) == 1000 and (np.sort(table) == [0, 0.5, 1]).all()
    assert games.best_switching(table[rows], 5).value == 1000
    noisy = claims.Noisy(4000, 2, 5).sample(rng)
    assert noisy.mean() == pytest.approx((0.75 + 4 * 0.25) / 5, abs=0.02)
    assert games.best_switching(noisy, 2).value == pytest.approx(3000, rel=0.04)
