import math

import numpy as np
import pytest

from regretlab import InputError, greedy
from regretlab.greedy.learners import stage_error


def start(policy, problem, horizon=100, seed=0, **parameters):
    return policy(greedy.Setting(horizon, problem), np.random.default_rng(seed), **parameters)


def feed(policy, objective):
    point = policy.choose()
    policy.learn(objective)
    return point


def draw(weights, rng):
    return int(np.searchsorted(np.cumsum(weights / weights.sum()), rng.random(), side="right"))


def test_exact_hedge_values():
    policy = start(greedy.OnlineGreedy, greedy.Assortment(3, 1), step=math.log(2))
    feed(policy, greedy.Coverage([1, 0, 0]))
    feed(policy, greedy.Coverage([0, 1, 0]))
    assert policy.learners.totals[0] == pytest.approx([-5 / 12, -5 / 12, 7 / 12])
    assert policy.learners.distributions[0] == pytest.approx([2 / 5, 2 / 5, 1 / 5])


def test_projection_and_leader():
    rules = {"projection": [4 / 5, 1 / 5, 0], "leader": [1, 0, 0]}
    for rule, expected in rules.items():
        policy = start(greedy.OnlineGreedy, greedy.Assortment(3, 1), rule=rule)
        feed(policy, greedy.FacilityLocation([0.9, 0.6, 0]))
        assert policy.learners.distributions[0] == pytest.approx(expected)


def test_full_information_is_streeter_and_golovins_hedge_on_marginal_gains():
    table = np.random.default_rng(1).random((200, 6)) ** 3
    policy = start(greedy.OnlineGreedy, greedy.Assortment(6, 3), len(table))
    rng, gains, step = np.random.default_rng(0), np.zeros((3, 6)), math.sqrt(8 * math.log(6) / 200)
    for row in table:
        items = [draw(np.exp(step * totals), rng) for totals in gains]
        rng.random()
        assert feed(policy, greedy.FacilityLocation(row)).tolist() == items
        for slot in range(3):
            gains[slot] += np.maximum(row - row[items[:slot]].max(initial=0), 0)


def test_reserves_are_roughgarden_and_wangs_hedge_for_each_bidder():
    table, grid = np.random.default_rng(1).integers(9, size=(200, 3)) / 8, np.arange(5) / 4
    policy = start(greedy.OnlineGreedy, greedy.Reserves(3, 4), len(table))
    rng, gains, step = np.random.default_rng(0), np.zeros((3, 5)), math.sqrt(8 * math.log(5) / 200)
    for bids in table:
        reserves = grid[[draw(np.exp(step * totals), rng) for totals in gains]]
        assert (feed(policy, greedy.Auctions(bids)) == reserves * (rng.random() < 0.5)).all()
        gains[bids.argmax()] += grid * (np.sort(bids)[-2] < grid) * (grid <= bids.max())


def test_hedge_keeps_its_bound_against_an_adaptive_adversary():
    horizon = 1000
    policy = start(greedy.OnlineGreedy, greedy.Assortment(4, 1), horizon)
    for _ in range(horizon):
        distribution = policy.learners.distributions[0]
        feed(policy, greedy.Coverage(np.isin(range(4), distribution.argsort()[:2])))
    assert 1 < stage_error(policy.learners.totals) <= math.sqrt(horizon * math.log(4) / 2)


def test_bi_greedy_keeps_its_bound_against_an_adaptive_adversary():
    horizon = 1000
    policy = start(greedy.OnlineGreedy, greedy.Subsets(1), horizon)
    for _ in range(horizon):
        wanted = policy.learners.distributions[0, 1] < 0.6
        feed(policy, greedy.Functions(lambda x, wanted=wanted: float(x[0] == wanted)))
    assert stage_error(policy.learners.totals) <= math.sqrt(horizon * math.log(2) / 2)


@pytest.mark.parametrize("name", ["logit_share", "ranking", "reserves", "weak_dr"])
def test_bandit_updates_average_to_the_full_information_payoff(name):
    cases = greedy.SmallCases(1)
    problem, objective = cases.applications(cases.draw(np.random.default_rng(3)))[name]
    bandit = start(greedy.BanditGreedy, problem, exploration=1)
    bandit.learners.step = 0.0
    full = start(greedy.OnlineGreedy, problem)
    feed(full, objective)
    estimates = {}
    for _ in range(30 * problem.probes):
        bandit.learners.totals.fill(0)
        bandit.observe(objective.value(bandit.choose()))
        estimates[bandit.probe] = bandit.learners.totals.copy()
    assert sorted(estimates) == list(range(problem.probes))
    mean = np.mean(list(estimates.values()), axis=0)
    assert mean[0] == pytest.approx(full.learners.totals[0], abs=1e-12)
    assert not mean[1:].any()


def test_who_explores():
    def shares(policy):
        return np.bincount([policy.draw_explorer() for _ in range(20_000)]) / 20_000

    problem = greedy.Assortment(4, 2)
    ours = start(greedy.BanditGreedy, problem, exploration=0.3)
    assert shares(ours) == pytest.approx([0.3, 0.21, 0.49], abs=0.015)
    theirs = start(greedy.StreeterGolovin, problem, 200)
    chance = 2 * (4 * math.log(4) / 200) ** (1 / 3)
    assert shares(theirs) == pytest.approx([chance / 2, chance / 2, 1 - chance], abs=0.015)


def test_streeter_golovin_adds_the_reward_to_one_log_weight():
    policy = start(greedy.StreeterGolovin, greedy.Assortment(4, 2), horizon=10)
    policy.choose()
    policy.observe(0.7)
    weights = np.exp(math.sqrt(2 * 2 * 4 * math.log(4) / 10) * 0.7 * np.eye(4)[policy.probe])
    assert policy.learners.distributions[policy.explorer] == pytest.approx(weights / weights.sum())


def test_tunings():
    problem, horizon, entropy = greedy.Cube(2, 3), 10**6, math.log(4)
    slide = start(greedy.BanditGreedy, problem, horizon, tuning="slide")
    chance = (64 * entropy / horizon) ** (1 / 3)
    assert slide.exploration == pytest.approx(chance)
    assert slide.learners.step == pytest.approx(math.sqrt(8 * entropy / (chance * horizon)) / 8)
    default = start(greedy.BanditGreedy, problem, horizon)
    assert default.exploration == pytest.approx(chance / 2)
    assert default.learners.step == pytest.approx(math.sqrt(entropy / (2 * chance * horizon)))
    assert start(greedy.BanditGreedy, problem, 10).exploration == 1 / 4
    with pytest.warns(UserWarning, match="explores in most rounds"):
        start(greedy.BanditGreedy, problem, 100, tuning="slide")


def test_exact_balancer_step():
    policy = start(greedy.Balancer, greedy.Subsets(2))
    values = {(0, 0): 0, (1, 0): 0.6, (0, 1): 0.5, (1, 1): 0.3}
    feed(policy, greedy.Functions(lambda x: values[tuple(x)]))
    assert policy.learners.distributions[0] == pytest.approx([0.48, 0.52])


def test_uniform_is_uniform_on_a_grid_too():
    policy = start(greedy.Uniform, greedy.Cube(1, 3))
    points = [feed(policy, greedy.Tents(0.5))[0] for _ in range(4000)]
    assert np.unique(points, return_counts=True)[1] == pytest.approx([1000] * 4, abs=100)


@pytest.mark.parametrize("policy", [greedy.BanditGreedy, greedy.StreeterGolovin])
def test_one_item_needs_no_learning(policy):
    policy = start(policy, greedy.Assortment(1, 2))
    assert policy.choose().tolist() == [0, 0]
    policy.observe(1)


def test_points_are_safe_to_keep():
    policy = start(greedy.BanditGreedy, greedy.Assortment(9, 3))
    assert len({tuple(point) for point in [policy.choose() for _ in range(20)]}) > 10


def test_bad_feedback_changes_nothing():
    policy = start(greedy.OnlineGreedy, greedy.Assortment(3, 2))
    with pytest.raises(InputError, match="must follow a call of choose"):
        policy.learn(greedy.Coverage([1, 0, 0]))
    policy.choose()
    with pytest.raises(InputError, match=r"must lie in \[0, 1\]"):
        policy.learn(greedy.Functions(lambda point: point[0] / 2 if point[1] < 0 else 2))
    with pytest.raises(InputError, match="Functions"):
        policy.learn(lambda point: 1)
    assert not policy.learners.totals.any()

    bandit = start(greedy.BanditGreedy, greedy.Assortment(3, 2), exploration=1)
    bandit.choose()
    for reward in (-0.1, 1.1, math.nan):
        with pytest.raises(InputError, match=r"must lie in \[0, 1\]"):
            bandit.observe(reward)
    assert not bandit.learners.totals.any()
    bandit.observe(1)
    with pytest.raises(InputError, match="once for each round"):
        bandit.observe(1)


@pytest.mark.parametrize(
    ("policy", "parameters", "message"),
    [
        (greedy.OnlineGreedy, {"rule": "hedg"}, "did you mean 'hedge'"),
        (greedy.OnlineGreedy, {"horizon": 0}, "horizon must be"),
        (greedy.BanditGreedy, {"tuning": "slides"}, "did you mean 'slide'"),
        (greedy.BanditGreedy, {"exploration": 2}, "at most 1"),
        (greedy.StreeterGolovin, {}, "direct game"),
        (greedy.Balancer, {}, "two choices"),
    ],
)
def test_bad_parameters(policy, parameters, message):
    with pytest.raises(InputError, match=message):
        start(policy, greedy.Cube(2, 3), **parameters)
