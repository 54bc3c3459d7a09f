import math
from functools import partial

import numpy as np
import pytest

from regretlab import games
from regretlab.core.errors import InputError

STEP = math.log(1.5)


def outcome(values, bids, is_first_price):
    """Each player's value won and payment, from the definition."""
    won = (np.arange(len(bids))[:, None] == bids.argmax(axis=0)) & (bids > 0)
    prices = np.sort(bids, axis=0)[-1 if is_first_price else -2]
    return (values * won).max(axis=1), won @ prices


def bids_of(game, values, action):
    items = np.arange(len(values))
    if hasattr(game, "bids"):
        return (items == action // len(game.bids)) * game.bids[action % len(game.bids)]
    return values * (action >> items & 1 if hasattr(game, "worth") else items == action)


@pytest.mark.parametrize("options", [{}, {"rule": "first", "levels": 4}, {"bidding": "subset"}])
@pytest.mark.parametrize("seed", range(12))
def test_every_what_if_matches_the_definition_despite_ties(options, seed):
    rng = np.random.default_rng(seed)
    values = rng.integers(0, 5, (4, 3)) / 4
    auction = games.Auction(games.Given(values), **options)
    game = auction.game(auction.population.script({"seed": 0}))
    actions, utilities = rng.integers(game.actions, size=4), np.zeros(game.actions)
    bids = np.array([bids_of(game, *pair) for pair in zip(values, actions, strict=True)])
    assert game.settle(actions) == outcome(values, bids, "rule" in options)[0].sum()
    for player in range(4):
        game.write_utilities(utilities, player)
        assert game.lowest <= utilities.min() <= utilities.max() <= game.highest
        for action, utility in enumerate(utilities):
            changed = bids.copy()
            changed[player] = bids_of(game, values[player], action)
            worth, paid = outcome(values, changed, "rule" in options)
            assert utility == pytest.approx(worth[player] - paid[player])


@pytest.mark.parametrize("seed", range(10))
def test_copies_sell_at_the_highest_losing_bid(seed):
    rng = np.random.default_rng(seed)
    population = games.Given(rng.integers(0, 5, (7, 2)), 10, 0.3, rng.integers(0, 5, (9, 2)))
    script = population.script({"seed": seed})
    game, utilities = games.Auction(population, copies=2).game(script), np.zeros(2)
    for newcomer, slot in enumerate(script.replacements.slots):
        game.replace(slot, newcomer)
        actions = rng.integers(2, size=7)
        bids = game.values * np.eye(2)[actions]
        assert game.settle(actions) == np.sort(bids, axis=0)[-2:].sum()
        for player in range(7):
            game.write_utilities(utilities, player)
            prices = np.sort(np.delete(bids, player, axis=0), axis=0)[-2]
            assert np.array_equal(utilities, np.maximum(game.values[player] - prices, 0))
    assert games.Auction(games.Given([[3], [1], [2]]), copies=2).draw(rng)["optimum"] == 5


def test_scripted_profiles():
    assert games.score_profile(games.bluff()) == (5, 100, 0.05, 0)
    assert outcome(games.bluff().values, games.bluff().bids, False)[1].sum() == 4
    assert games.score_profile(games.bluff(rule="first")).regret == 97
    assert games.score_profile(games.hog(11)) == pytest.approx((1, 10, 0.1, 0))
    assert games.score_profile(games.crossed(0.01)) == pytest.approx((1, 1.99, 1 / 1.99, 0))


@pytest.mark.parametrize("seed", range(30))
def test_smoothness_on_any_single_item_profile(seed):
    rng = np.random.default_rng(seed)
    values = rng.random((4, 3))
    bids = values * np.eye(3)[rng.integers(3, size=4)] * rng.random((4, 1))
    found = games.score_profile(games.Profile(values, bids))
    assert 2 * found.welfare >= found.optimum - found.regret - 1e-12


def test_compiled_equals_interpreted_and_the_certificate_holds_on_the_path():
    gains = []

    class Watched(games.FixedShare):
        def learn(self, utilities):
            gains.append(self.strategy() @ utilities)
            super().learn(utilities)

    population = games.Sparse(3, 3, 3000, 0.002)
    fast, slow = (
        games.bid(
            games.Auction(population),
            partial(policy, step=STEP, share=0.002),
            np.random.default_rng(0),
        )
        for policy in (games.FixedShare, Watched)
    )
    assert fast == slow
    script = population.script(population.draw(np.random.default_rng(0)))
    certificate = games.welfare_certificate(script, 0.5, 0.002)
    assert sum(gains) >= 2 * STEP * (certificate.matched_value - fast.welfare) - certificate.penalty
    assert 0 < certificate.welfare < fast.welfare <= fast.optimum


@pytest.mark.parametrize(
    "policy", [games.FictitiousPlay, games.PerturbedLeader, games.RegretMatching]
)
@pytest.mark.parametrize("options", [{}, {"rule": "first", "levels": 3}, {"bidding": "subset"}])
def test_any_learner_plays_any_auction(policy, options):
    auction = games.Auction(games.Given([[900, 100], [200, 800]], 300), **options)
    found = games.bid(auction, type("Plain", (policy,), {}), np.random.default_rng(1))
    assert 0.5 < found.efficiency <= 1


@pytest.mark.parametrize(
    ("policy", "options"),
    [(games.PerturbedLeader, {"bidding": "subset"}), (games.RestartedHedge, {"copies": 2})],
)
def test_other_auctions_compile_to_the_same_numbers(policy, options):
    auction = games.Auction(games.Dense(6, 2, 60, 0.05), **options)
    fast, slow = (
        games.bid(auction, each, np.random.default_rng(0))
        for each in (policy, type("Plain", (policy,), {}))
    )
    assert fast == slow


@pytest.mark.parametrize(("items", "efficiency"), [(16, 0.70293993), (256, 0.49609037)])
def test_needle(items, efficiency):
    hedge = partial(type("Plain", (games.Hedge,), {}), step=STEP)
    found = games.needle_trial(games.Needle(items, 0.05), {}, hedge, None, None)
    assert found["efficiency"] == pytest.approx(efficiency, abs=1e-8)


def test_a_simulated_needle_agrees_and_stale_learners_do_worse():
    population = games.Given(np.eye(16)[:1], 100_000, 0.05, pool=np.eye(16))
    policy = partial(games.FixedShare, step=STEP, share=1e-12)
    fresh, stale = (
        games.bid(games.Auction(population, stale=stale), policy, np.random.default_rng(0))
        for stale in (False, True)
    )
    assert fresh.efficiency == pytest.approx(0.70293993, abs=0.02)
    assert stale.efficiency < 0.5


def test_refusals():
    with pytest.raises(InputError, match="subset bidding is 11, above the limit of 10"):
        games.Auction(games.Dense(2, 11), bidding="subset")
    with pytest.raises(InputError, match="turnover"):
        games.Dense(2, 2, 10, 1.5)
    with pytest.raises(InputError, match="unknown rule"):
        games.Auction(games.Dense(2, 2), rule="third")
