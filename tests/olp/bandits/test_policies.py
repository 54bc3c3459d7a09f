import numpy as np
import pytest

from regretlab import InputError
from regretlab.core.errors import PolicyError
from regretlab.olp import bandits


class PlainTwoPhase(bandits.TwoPhase):
    pass


class Always:
    def __init__(self, arm):
        self.arm = arm

    def pull(self):
        return self.arm

    def learn(self, arm, reward, costs):
        pass


def played(arms, policy=bandits.TwoPhase, seed=0, **parameters):
    player = policy(arms.setting, np.random.default_rng([seed, 1]), **parameters)
    return player, bandits.run(arms, player, np.random.default_rng(seed))


def test_it_finds_the_optimal_arms_and_the_spare_resource():
    player, history = played(bandits.Bernoulli(64_000))
    assert list(player.is_optimal) == [True, True, False]
    assert list(player.is_spare) == [False, False, True]
    assert player.explored / np.log(64_000) == pytest.approx(1120, rel=0.1)
    assert (history.arms[: player.explored] == np.arange(player.explored) % 3).all()
    assert 2 not in history.arms[player.explored :]
    assert history.budgets_left.min() >= 0
    assert history.score.regret / np.log(64_000) == pytest.approx(299, rel=0.1)


def test_a_short_horizon_never_leaves_the_first_phase():
    player, history = played(bandits.Bernoulli(4000))
    assert player.explored == len(history.arms) < 4000


def test_it_can_find_that_time_is_spare():
    player, _ = played(bandits.Bernoulli(100_000, [0.9, 0.1], [[0.9], [0.9]], 0.5), confidence=0.5)
    assert (list(player.is_optimal), list(player.is_spare)) == ([True, False], [True, False])


def test_both_regrets_have_the_same_mean():
    scores = [
        played(bandits.Bernoulli(3000), seed=seed, confidence=0.1)[1].score for seed in range(200)
    ]
    differences = np.subtract(*np.transpose(scores))
    assert abs(differences.mean()) < 3 * differences.std() / 200**0.5


def test_the_optimistic_player_follows_its_bounds_by_hand():
    player = bandits.Optimistic(bandits.Setting(102, 2, [3], 2.0), np.random.default_rng(0))
    for arm, (reward, cost) in enumerate([(2, 1), (1, 0.5)]):
        assert player.pull() == arm
        player.learn(arm, reward, [cost])
    player.pull()
    # In units of the bounds, a = 3/4, b = 5/8 and v = 1/16, for the reward and for the cost.
    means = np.array([7 / 8, 5 / 8])
    variances = np.array([13 / 16, 7 / 16]) - means**2 + (1 + 2 * np.log(51)) / 32
    widths = np.sqrt(variances / 2 * np.log(51))
    mix = bandits.best_mix(means + widths, np.maximum(means - widths, 0)[:, None], [1.5], 100)
    assert player.shares[0] == pytest.approx(mix.shares) and mix.shares.min() > 0


def test_the_optimistic_player_is_the_same_interpreted_and_in_other_units():
    rng, means = np.random.default_rng(0), bandits.Bernoulli(1)
    rewards = rng.random((2000, 3)) < means.mean_rewards
    costs, units = rng.random((2000, 3, 2)) < means.mean_costs, np.array([256, 2**-10])
    _, plain = played(bandits.Recorded(rewards, costs, [1000, 1000]), bandits.Optimistic)
    scaled = bandits.Recorded(1e6 * rewards, costs * units, 1000 * units)
    assert (played(scaled, type("Plain", (bandits.Optimistic,), {}))[1].arms == plain.arms).all()
    assert plain.score.regret < 0.02 * plain.benchmark and plain.budgets_left.min() >= 0


def test_interpreted_equals_compiled():
    arms = bandits.Bernoulli(3000)
    player, compiled = played(arms, confidence=0.1)
    _, interpreted = played(arms, PlainTwoPhase, confidence=0.1)
    assert player.explored < 2000
    assert (compiled.arms == interpreted.arms).all()
    assert compiled.score == interpreted.score


def test_units_change_no_pull_on_recorded_outcomes():
    rng, means = np.random.default_rng(0), bandits.Bernoulli(1)
    rewards = rng.random((2000, 3)) < means.mean_rewards
    costs, units = rng.random((2000, 3, 2)) < means.mean_costs, np.array([250, 2**-10])
    (player, plain), (_, scaled) = (
        played(bandits.Recorded(*table), PlainTwoPhase, confidence=0.1)
        for table in ((rewards, costs, [1000, 1000]), (1e6 * rewards, costs * units, 1000 * units))
    )
    assert player.explored < 1500
    assert (plain.arms == scaled.arms).all()
    assert plain.reward[-1] == rewards[np.arange(len(plain.arms)), plain.arms].sum()


@pytest.mark.parametrize("arm", [3, -1, 0.5, np.nan])
def test_a_wrong_arm_is_an_error(arm):
    with pytest.raises(PolicyError, match="Always, round 1"):
        bandits.run(bandits.Bernoulli(10), Always(arm))


def test_a_bad_outcome_changes_nothing():
    player = bandits.TwoPhase(bandits.Setting(10, 2, [5, 5]), np.random.default_rng(0))
    for outcome, message in [
        ((2, 1, [0, 0]), "arm must be"),
        ((0.5, 1, [0, 0]), "arm must be"),
        ((0, np.nan, [0, 0]), "reward must be"),
        ((0, 1, [0]), "one entry for each resource"),
        ((0, 1, [1, 7]), "costs must be from 0"),
    ]:
        with pytest.raises(InputError, match=message):
            player.learn(*outcome)
    assert not player.totals.any()
    assert list(player.left) == [5, 5]
