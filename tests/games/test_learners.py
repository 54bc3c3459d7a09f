import itertools
import math
from functools import partial

import numpy as np
import pytest

from regretlab import games
from regretlab.core.errors import InputError, PolicyError

LEARNERS = [
    games.Hedge,
    games.FixedShare,
    games.RestartedHedge,
    games.RegretMatching,
    games.PerturbedLeader,
    partial(games.FictitiousPlay, temperature=0.05),
    partial(games.FictitiousPlay, discount=0.9),
]


def drive(policy, table, lowest=0.0, highest=1.0, seed=0):
    """The total gain and the next strategy, one round at a time from Python."""
    table = np.asarray(table, dtype=float)
    learner = policy(games.Setting(*table.shape, lowest, highest), np.random.default_rng(seed))
    gain = 0.0
    for utilities in table:
        gain += learner.strategy() @ utilities
        learner.learn(utilities)
    return gain, learner.strategy()


@pytest.mark.parametrize(
    ("policy", "gain", "first"),
    [(games.Hedge, 41 / 30, 2 / 3), (partial(games.FixedShare, share=0.25), 37 / 26, 191 / 360)],
)
def test_exact_values(policy, gain, first):
    found, strategy = drive(partial(policy, step=math.log(2)), [[1, 0], [1, 0], [0, 1]])
    assert found == pytest.approx(gain)
    assert strategy == pytest.approx([first, 1 - first])


@pytest.mark.parametrize("seed", range(40))
def test_the_three_bounds_hold_on_every_sequence(seed):
    rng = np.random.default_rng(seed)
    rounds, actions, changes = 120, int(rng.integers(2, 6)), int(rng.integers(1, 4))
    table = np.repeat(rng.random((4, actions)) ** 4, 30, axis=0) * rng.uniform(0.8, 1, (rounds, 1))
    epsilon, share, window = rng.uniform(0.05, 1), rng.uniform(0.001, 0.2), 8
    step, entropy = math.log1p(epsilon), math.log(actions)
    fixed, shifting = (games.best_switching(table, k).value for k in (0, changes))
    penalty = entropy + changes * math.log(actions / share) - (rounds - 1) * math.log1p(-share)
    floors = {
        games.Hedge: step * fixed - entropy,
        partial(games.FixedShare, share=share): step * shifting - penalty,
        partial(games.RestartedHedge, window=window): step * (shifting - changes * window)
        - rounds / window * entropy,
    }
    for policy, floor in floors.items():
        assert drive(partial(policy, step=step), table)[0] >= floor / epsilon - 1e-9


@pytest.mark.parametrize("seed", range(20))
def test_best_switching_matches_brute_force(seed):
    rng = np.random.default_rng(seed)
    table, changes = rng.integers(-3, 4, (6, 3)), seed % 7
    totals = [
        table[range(6), actions].sum()
        for actions in itertools.product(range(3), repeat=6)
        if np.count_nonzero(np.diff(actions)) <= changes
    ]
    found = games.best_switching(table, changes)
    assert found.value == max(totals) == table[range(6), found.actions].sum()
    assert np.count_nonzero(np.diff(found.actions)) <= changes


@pytest.mark.parametrize("policy", LEARNERS)
def test_defaults_learn_in_any_units(policy):
    table = np.random.default_rng(0).random((600, 3)) * [0.4, 1, 0.4]
    gain, _ = drive(policy, table)
    assert gain > 0.8 * table[:, 1].sum()
    if "temperature" not in getattr(policy, "keywords", {}):
        scaled, _ = drive(policy, 1e6 * table - 5e6, -5e6, -4e6)
        assert (scaled + 600 * 5e6) / 1e6 == pytest.approx(gain)


@pytest.mark.parametrize("policy", LEARNERS)
def test_reset_forgets_and_bad_utilities_change_nothing(policy):
    used, fresh = (policy(games.Setting(50, 3), np.random.default_rng(0)) for _ in range(2))
    for _ in range(200):
        used.learn(np.array([0.0, 0, 1]))
    used.reset()
    for bad in ([0, 0, 1.1], [0, np.nan, 0], [-1.0, 0, 0], [0.0, 0]):
        with pytest.raises(InputError, match="utilities must"):
            used.learn(np.array(bad))
    for learner in (used, fresh) * 60:
        learner.learn(np.array([0.0, 1, 0]))
    assert used.strategy() == pytest.approx(fresh.strategy())


@pytest.mark.parametrize("policy", [games.FixedShare, games.PerturbedLeader])
def test_compiled_equals_driven_by_hand(policy):
    table = np.random.default_rng(1).random((200, 4))
    history = games.learn(games.Recorded(table, 2), policy, np.random.default_rng(0))
    assert history.score.gain == pytest.approx(drive(policy, table, table.min(), table.max())[0])
    assert (history.strategies * table).sum() == pytest.approx(history.score.gain)
    assert history.score.best == games.best_switching(table, 2).value
    assert history.score.approximate_regret(0) == history.score.regret


def test_hedge_recovers_a_weight_that_underflowed():
    _, strategy = drive(partial(games.Hedge, step=900), [[1, 0]] * 5 + [[0, 1]] * 6)
    assert strategy == pytest.approx([0, 1])


@pytest.mark.parametrize(
    ("noise", "chance"),
    [("gumbel", 1 / (1 + math.exp(1.2))), ("exponential", math.exp(-1.2) / 2), ("uniform", 0)],
)
def test_chance_that_noise_lifts_a_trailing_action(noise, chance):
    learner = games.PerturbedLeader(games.Setting(9, 2), np.random.default_rng(0), 1.2, noise)
    learner.learn(np.array([1.0, 0]))
    picks = [learner.learn(np.zeros(2)) or learner.strategy()[1] for _ in range(4000)]
    assert np.mean(picks) == pytest.approx(chance, rel=0.12)


def test_regret_matching_follows_positive_regrets():
    assert drive(games.RegretMatching, [[1, 0.8, 0]])[1] == pytest.approx([2 / 3, 1 / 3, 0])


def test_lemons_payoffs_and_the_answer_to_the_last_round():
    table = games.Lemons(1).table
    bids = np.arange(11)
    assert table.mean(axis=0) == pytest.approx((bids + 1) * (3 - bids / 2) / 11)
    assert np.flatnonzero(table.sum(axis=0) == 6).tolist() == [2, 3]
    assert table.mean() == pytest.approx(-2 / 11)
    last = partial(games.FictitiousPlay, discount=0)
    assert [drive(last, table[[4, value]], -7, 3)[1].argmax() for value in bids] == list(bids)


@pytest.mark.parametrize("offer", [[0.5, 0.6], [1.5, -0.5], [np.nan, 1], [1.0], 1])
def test_a_bad_strategy_names_the_policy_and_the_round(offer):
    class Mine(games.FixedAction):
        def strategy(self):
            return offer

    with pytest.raises(PolicyError, match="Mine, round 1"):
        games.learn(games.Alternating(4), Mine)


@pytest.mark.parametrize(
    ("policy", "parameters"),
    [
        (games.Hedge, {"step": -1}),
        (games.Hedge, {"prior": [1, 0]}),
        (games.FixedShare, {"share": 1}),
        (games.RestartedHedge, {"window": 0}),
        (games.FictitiousPlay, {"discount": 2}),
        (games.PerturbedLeader, {"noise": "normal"}),
    ],
)
def test_bad_parameters_are_named(policy, parameters):
    with pytest.raises(InputError, match=next(iter(parameters))):
        policy(games.Setting(10, 2), np.random.default_rng(0), **parameters)
