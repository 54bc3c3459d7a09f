import itertools
from functools import partial

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import softmax

from regretlab import games
from regretlab.core.errors import InputError, PolicyError

CHICKEN = games.GAMES["chicken"]


def plain(policy):
    """An unmarked subclass runs interpreted."""
    return type("Plain", (policy,), {})


@pytest.mark.parametrize(
    ("name", "rows", "columns"),
    [
        ("pennies", [483, 517], [505, 495]),
        ("rock-paper-scissors", [341, 339, 320], [341, 339, 320]),
        ("shapley", [503, 155, 342], [506, 263, 231]),
    ],
)
def test_fictitious_play_counts(name, rows, columns):
    row, column = games.GAMES[name]
    for found in (
        games.fictitious_play(row, column, 1000),
        games.fictitious_play(1e12 * row + 7, column, 1000),
        games.self_play(row, column, 1000, plain(games.FictitiousPlay)),
    ):
        assert (found.row_counts.tolist(), found.column_counts.tolist()) == (rows, columns)


def test_smoothed_fictitious_play_takes_large_payoffs():
    row = np.array([[113, 65, 112], [141, 93, -56], [120, 73, -76]])
    smoothed = partial(plain(games.FictitiousPlay), temperature=0.1)
    found = games.self_play(row, -row, 3000, smoothed, sample=True, rng=np.random.default_rng(0))
    assert found.gap < 0.02 * np.ptp(row)


def test_a_small_zero_sum_game():
    row = np.array([[3, -1], [-2, 1]])
    assert games.nash_gap(row, -row, [3 / 7, 4 / 7], [2 / 7, 5 / 7]) == pytest.approx(0, abs=1e-12)
    assert games.nash_gap(row, -row, [1, 0], [1, 0]) == 4
    joint = games.correlated_equilibrium(row, -row).distribution
    assert joint == pytest.approx(np.outer([3, 4], [2, 5]) / 49)
    assert (joint * row).sum() == pytest.approx(1 / 7)
    found = games.self_play(row, -row, 100_000, games.RegretMatching)
    assert found.row_counts / 100_000 == pytest.approx([3 / 7, 4 / 7], abs=0.01)
    assert found.gap == pytest.approx((found.row_regret + found.column_regret) / 100_000)


@pytest.mark.parametrize("sample", [False, True])
def test_compiled_equals_interpreted_and_regret_is_the_coarse_gap(sample):
    game = np.random.default_rng(0).normal(size=(2, 5, 3))
    fast, slow = (
        games.self_play(*game, 300, policy, sample=sample, joint=True, rng=np.random.default_rng(1))
        for policy in (games.RegretMatching, plain(games.RegretMatching))
    )
    assert np.array_equal(fast.joint, slow.joint)
    regret = max(fast.row_regret, fast.column_regret)
    assert games.correlated_gap(*game, fast.joint, coarse=True) == pytest.approx(regret / 300)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_chicken(scale):
    game = scale * np.array(CHICKEN)
    best = games.correlated_equilibrium(*game)
    assert best.distribution == pytest.approx(np.array([[0.5, 0.25], [0.25, 0]]))
    assert best.welfare / scale == pytest.approx(10.5)
    assert games.correlated_equilibrium(*game, maximize=False).welfare / scale == pytest.approx(7.2)


def test_one_huge_payoff_hides_no_small_incentive():
    row = np.array([[3, 0, 0], [5, 1, 1e11], [-1, -1, -1]])
    assert games.correlated_equilibrium(row, row.T, objective=np.eye(3)).distribution[1, 1] == 1
    assert games.correlated_equilibrium(row, row.T, coarse=True).welfare == pytest.approx(2)


@pytest.mark.parametrize(("seed", "coarse"), list(itertools.product(range(15), [False, True])))
def test_degenerate_games_match_a_plain_program(seed, coarse):
    row, column = np.random.default_rng(seed).integers(0, 3, (2, 3, 4))
    gains = []
    for payoffs, axis in ((row, 0), (column, 1)):
        recommended = np.indices(row.shape)[axis]
        for played in range(row.shape[axis]):
            gain = payoffs.take([played], axis) - payoffs
            gains += [gain] if coarse else [gain * (recommended == each) for each in range(4)]
    matrix = np.reshape(gains, (len(gains), -1))
    oracle = linprog(-(row + column).ravel(), matrix, np.zeros(len(gains)), np.ones((1, 12)), [1])
    found = games.correlated_equilibrium(row, column, coarse)
    assert found.welfare == pytest.approx(-oracle.fun)
    assert games.correlated_gap(row, column, found.distribution, coarse) < 1e-9


@pytest.mark.parametrize("shape", [(60, 50), (51, 67), (3, 1000)])
@pytest.mark.parametrize("error", [0, 1e-3])
def test_a_large_game_that_is_or_nearly_is_constant_sum_follows_hedge(shape, error):
    row = np.random.default_rng(0).random(shape)
    column = 3 - row
    column[-1, -1] += error
    found = games.self_play(row, column, 41, partial(games.Hedge, step=0.5))

    totals, counts = [[np.zeros(size) for size in shape] for _ in range(2)]
    for _ in range(41):
        first = softmax(0.5 * totals[0] / np.ptp(row))
        second = softmax(0.5 * totals[1] / np.ptp(column))
        counts = counts[0] + first, counts[1] + second
        totals = totals[0] + row @ second, totals[1] + first @ column
    assert found.row_counts == pytest.approx(counts[0], rel=1e-11)
    assert found.column_counts == pytest.approx(counts[1], rel=1e-11)


def test_a_huge_constant_sum_costs_the_other_player_no_digits():
    column = np.random.default_rng(2).integers(0, 9, (60, 60)).astype(float)
    found = games.self_play(1e14 - column, column, 1, games.Hedge)
    means = column.mean(axis=0)
    assert found.column_regret == pytest.approx(means.max() - means.mean(), rel=1e-12)


def test_pure_strategies_in_a_large_zero_sum_game_are_those_of_fictitious_play():
    row = np.random.default_rng(1).integers(-50, 50, (55, 70))
    found = games.self_play(row, -row, 200, games.FictitiousPlay)
    counts = games.fictitious_play(row, -row, 200)
    assert np.array_equal(found.row_counts, counts.row_counts)
    assert np.array_equal(found.column_counts, counts.column_counts)


def test_only_coarse_equilibria_use_dominated_actions():
    found = games.dominated_trial(games.MatrixGame(games.shadow(0.75)), {}, None, None, None)
    assert found == pytest.approx({"coarse": 2 / 3, "correlated": 0})


def test_steering_reaches_its_target_and_resists_a_deviator():
    target = games.correlated_equilibrium(*CHICKEN, maximize=False).distribution
    steering = partial(plain(games.Steering), target=target)
    found = games.self_play(*CHICKEN, 1001, steering, joint=True)
    assert np.abs(found.joint - target).max() < 1 / 1001
    assert max(found.row_regret, found.column_regret) < 6
    exploited = games.self_play(*CHICKEN, 1000, steering, partial(games.FixedAction, action=1))
    assert exploited.row_regret < 7 * (1 + np.sqrt(1000 * np.log(2) / 2))


def test_the_trial_finds_the_largest_gap_of_the_window():
    row, column = games.GAMES["shapley"]
    counts = [np.array(games.fictitious_play(row, column, t)) / t for t in range(21, 41)]
    instance = games.MatrixGame("shapley", [10, 40])
    found = games.matrix_trial(instance, {}, plain(games.FictitiousPlay), None, None)
    expected = max(games.nash_gap(row, column, *each) for each in counts)
    assert found["largest_gap"][1] == pytest.approx(expected)


def test_an_error_names_the_player_at_fault():
    class Faulty(games.FixedAction):
        def strategy(self):
            return np.zeros(2)

    with pytest.raises(PolicyError, match="Faulty, round 1"):
        games.self_play(*CHICKEN, 5, games.Hedge, Faulty)


def test_bad_input():
    with pytest.raises(InputError, match="column_payoffs must have shape"):
        games.fictitious_play(np.eye(2), np.eye(3), 5)
    with pytest.raises(InputError, match="must sum to 1"):
        games.nash_gap(*CHICKEN, [1, 1], [1, 0])
    with pytest.raises(InputError, match="did you mean 'chicken'"):
        games.MatrixGame("chiken")
    with pytest.raises(InputError, match="above the limit"):
        games.correlated_equilibrium(np.eye(300), np.eye(300))
