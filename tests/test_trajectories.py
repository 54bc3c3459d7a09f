"""With checkpoints, a trial measures the first t rounds of the very same run."""

import json
import runpy
from pathlib import Path

import numpy as np
import pytest
from numpy.random import default_rng
from scipy.optimize import linprog

from regretlab import InputError, choice, fisher, games, greedy, olp

replayed = runpy.run_path(str(Path(__file__).with_name("test_recorded_runs.py")))["replayed"]
RUNS = json.loads(Path(__file__).with_name("recorded_runs.json").read_text())


def horizon_of(instance):
    instance = instance.get("population", instance)
    return instance.get("horizon") or instance["steps"]


def along(trial, instance, policy, checkpoints):
    drawn = instance.draw(default_rng(0))
    return trial(instance, drawn, policy, default_rng(1), default_rng(2), checkpoints=checkpoints)


@pytest.mark.parametrize("name", RUNS)
def test_the_last_entry_is_the_plain_value_and_no_entry_depends_on_the_others(name):
    horizon = horizon_of(RUNS[name]["instance"])
    many = replayed(RUNS[name], checkpoints=[1, 7, 20, horizon - 3, horizon])
    few = replayed(RUNS[name], checkpoints=[20, horizon])
    assert many.keys() == RUNS[name]["metrics"].keys()
    for metric, plain in RUNS[name]["metrics"].items():
        assert len(many[metric]) == 5 and np.isfinite(many[metric]).all()
        assert many[metric][-1] == pytest.approx(plain, rel=1e-9, abs=1e-9)
        assert many[metric][2] == pytest.approx(few[metric][0], rel=1e-9, abs=1e-9)


@pytest.mark.parametrize("checkpoints", [[4, 8], [4, 32], [8, 4, 16], [0, 16], []])
def test_checkpoints_must_rise_to_the_horizon(checkpoints):
    with pytest.raises(InputError, match="checkpoints"):
        along(games.trial, games.Alternating(16), games.Hedge, checkpoints)


@pytest.mark.parametrize("played", [5, 23], ids="olp-{}".format)
def test_first_orders_meet_their_own_program(played):
    rewards, usage = default_rng(0).random(40), default_rng(1).random((40, 2))
    market = olp.Recorded(rewards, usage, [4, 6])
    history = olp.sell(market, olp.Subgradient(market.setting, None))
    share = np.array([4, 6]) * played / 40
    best = -linprog(-rewards[:played], usage[:played].T, share, bounds=(0, 1)).fun
    used = usage[:played][history.choices[:played] == 0].sum(axis=0)
    found = along(olp.trial, market, olp.Subgradient, [played, 40])
    assert found["regret"][0] == pytest.approx(best - history.revenue[played - 1])
    assert found["violation"][0] == pytest.approx(np.linalg.norm(np.maximum(used - share, 0)))


@pytest.mark.parametrize("played", [3], ids="fisher-{}".format)
def test_first_buyers_meet_their_own_equilibrium(played):
    # Each of three buyers takes 2 at the price 1/2. With 3 of each good, they would get 3/2, 3/2,
    # 3.
    market = fisher.Recorded(np.eye(2)[[0, 0, 1, 1]], np.ones(4), [4, 4])
    found = along(fisher.trial, market, fisher.StaticPrices, [played, 4])
    assert found["regret"] == pytest.approx([np.log(1.5 * 1.5 * 3 / 8), 0])
    assert found["violation"] == pytest.approx(np.array([[1, 0], [0, 0]]))


@pytest.mark.parametrize("played", [100], ids="olp-{}".format)
def test_both_regrets_of_a_bandit_without_noise_agree_along_the_way(played):
    rewards, costs = np.tile([0.9, 0.5], (300, 1)), np.tile([[0.9], [0.1]], (300, 1, 1))
    arms = olp.bandits.Recorded(rewards, costs, [120])
    found = along(olp.bandits.trial, arms, olp.bandits.TwoPhase, [played, 300])
    assert found["regret"] == pytest.approx(found["realised_regret"])


@pytest.mark.parametrize("played", [10], ids="greedy-{}".format)
def test_the_greedy_benchmark_is_that_of_the_rounds_so_far(played):
    table = default_rng(0).random((30, 3))
    world = greedy.Arrivals(greedy.Assortment(3, 1), greedy.FacilityLocation(table))
    found = along(greedy.trial, world, greedy.OnlineGreedy, [played, 30])
    assert found["benchmark"] == pytest.approx(table.cumsum(axis=0).max(axis=1)[[played - 1, -1]])
    found = along(greedy.trial, greedy.Coins(30, [0.5] * 3, 2), greedy.OnlineGreedy, [played, 30])
    assert found["benchmark"] == pytest.approx([0.75 * played, 0.75 * 30])


@pytest.mark.parametrize("played", [10], ids="games-{}".format)
def test_a_learner_meets_the_best_action_of_the_rounds_so_far(played):
    table = default_rng(0).random((30, 3))
    strategies = games.learn(games.Recorded(table), games.Hedge).strategies
    expected = table[:played].sum(axis=0).max() - (strategies * table)[:played].sum()
    found = along(games.trial, games.Recorded(table), games.Hedge, [played, 30])
    assert found["regret"][0] == pytest.approx(expected)


@pytest.mark.parametrize("played", [37], ids="choice-{}".format)
def test_a_gap_along_the_way_is_that_of_a_shorter_run(played):
    found = along(choice.trial, choice.Ladder(90, 4), choice.DualAveraging, [played, 90])
    shorter = along(choice.trial, choice.Ladder(played, 4), choice.DualAveraging, None)
    assert {name: values[0] for name, values in found.items()} == pytest.approx(shorter)
    with pytest.raises(InputError, match="has checkpoints already"):
        along(choice.trial, choice.Ladder([5, 90], 4), choice.DualAveraging, [played, 90])
