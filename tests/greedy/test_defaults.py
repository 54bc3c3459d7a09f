import numpy as np
import pytest
from numpy.random import default_rng

from regretlab import InputError, greedy
from regretlab.greedy.additive import AdditiveModel
from regretlab.greedy.claims import changing, foil, readers
from regretlab.greedy.neighbours import add_to_tally, best_reserve, tally_size


def played(policy, world, **parameters):
    return greedy.replay(world, policy(world.setting, default_rng(1), **parameters), default_rng(2))


def test_the_guard_keeps_online_greedys_reward_where_the_leaders_earn_nothing():
    world = foil(900)
    assert played(greedy.GuardedLeader, world, guarded=False).rewards.sum() == 0
    guarded, rival = played(greedy.GuardedLeader, world), played(greedy.OnlineGreedy, world)
    assert (rival.rewards - guarded.rewards).cumsum().max() <= 31 and rival.rewards.sum() > 300


def test_a_leader_leaves_the_item_that_greedy_takes_first():
    # Item 0 pleases most, but items 1 and 2 together please all.
    kinds = np.array([[1, 1, 0], [1, 0, 1], [0, 1, 0], [0, 0, 1]])
    world = greedy.Arrivals(
        greedy.Assortment(3, 2), greedy.FacilityLocation(kinds), 500, frequencies=[3, 3, 2, 2]
    )
    assert played(greedy.GuardedLeader, world).rewards[100:].min() == 1


def test_a_tally_finds_the_reserve_that_brute_force_does():
    rng, grid = default_rng(0), np.arange(11) / 10
    for _ in range(200):
        bids, reserves = rng.integers(21, size=(4, 3)) / 20, rng.choice(grid, 3)
        tally, value = np.zeros(tally_size(10)), greedy.Auctions(bids).value
        add_to_tally(tally, bids, reserves, 1)
        options = [*grid, best_reserve(tally, reserves[1])]
        *revenues, found = (value(np.r_[reserves[0], each, reserves[2]]) for each in options)
        assert found == pytest.approx(max(revenues))


def test_the_model_is_the_posterior_of_a_bayesian_regression():
    rng, weights = default_rng(0), np.array([1, 0.5])
    model = AdditiveModel(weights, 4, is_shared=True)
    precision, evidence = np.linalg.inv(model.covariance), np.zeros(5)
    for rounds, reward in enumerate(rng.random(12), 1):
        point = np.r_[np.bincount(model.held, weights, 4), 1]
        precision += rounds * np.outer(point, point)
        evidence += rounds * reward * point
        model.update(reward, rounds)
        model.improve(1.0)
        assert model.held[0] != model.held[1]
    np.testing.assert_allclose(model.covariance, np.linalg.inv(precision), atol=1e-9)
    np.testing.assert_allclose(model.mean, np.linalg.solve(precision, evidence), atol=1e-9)


def test_optimism_learns_the_order_when_every_item_is_listed():
    history = played(greedy.Optimistic, readers(3000, 4))
    assert history.score.reward > 0.9 * history.score.benchmark


def test_the_fall_back_takes_over_from_a_model_that_has_settled():
    world = changing(2**17, 0.1, before=[0.2, 0], after=[0.2, 1])
    assert played(greedy.Optimistic, world, guarded=False).rewards[-1000:].mean() < 0.3
    assert played(greedy.Optimistic, world).rewards[-1000:].mean() > 0.9


@pytest.mark.parametrize("policy", [greedy.GuardedLeader, greedy.Optimistic])
def test_no_decision_depends_on_the_unit_of_value(policy):
    utilities = default_rng(0).random((600, 6)) * np.linspace(0.5, 1, 6)
    points = [
        played(
            policy,
            greedy.Arrivals(greedy.Assortment(6, 2), greedy.FacilityLocation(unit * utilities)),
            guarded=False,
        ).points
        for unit in (1, 0.003)
    ]
    assert np.array_equal(*points) and len(np.unique(points[0], axis=0)) > 2


@pytest.mark.parametrize("policy", [greedy.GuardedLeader, greedy.Optimistic])
def test_spare_slots_stay_empty_and_other_problems_are_refused(policy):
    world = greedy.Arrivals(greedy.Assortment(2, 3), greedy.FacilityLocation(np.eye(2)), 20)
    assert (np.sort(played(policy, world, guarded=False).points) == [greedy.EMPTY, 0, 1]).all()
    with pytest.raises(InputError, match="needs an Assortment"):
        policy(greedy.Setting(9, greedy.Subsets(2)), default_rng(0))
