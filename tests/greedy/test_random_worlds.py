"""The instances of the claims are what their names say, and the trials agree."""

import itertools

import numpy as np
import pytest

from regretlab import greedy
from regretlab.greedy import claims


def run(trial, world, policy):
    return trial(world, {}, policy, *np.random.default_rng(0).spawn(2))


@pytest.mark.parametrize("logit", [False, True])
def test_tastes_overlap_and_the_last_item_is_best(logit):
    value = claims.tastes(1, items=8, slots=2, logit=logit).objective.value
    alone = [value([item]) for item in range(8)]
    assert np.argmax(alone) == 7
    assert value([6, 7]) < alone[6] + alone[7] - 0.1


def test_rivals_pay_each_others_bids_and_reserves_add_to_that():
    world = claims.rivals(1, levels=8, bidders=3)
    best = greedy.brute_force(world.problem, world.objective).value
    assert 0.2 < world.objective.value(np.zeros(3)) < best - 0.1


def test_the_directed_cut_is_not_monotone():
    world = claims.directed_cut(1, elements=4)
    best = greedy.brute_force(world.problem, world.objective).value
    assert world.objective.value(np.ones(4)) == 0 < best


@pytest.mark.parametrize("convex", [False, True])
def test_each_edge_of_a_bent_cut_has_its_stated_value(convex):
    edges = claims.bent_cut(1, levels=4, dimension=3, convex=convex).objective
    points = np.random.default_rng(0).random((5, 3))
    bends = (2 * points - 1) ** 2 if convex else 4 * points * (1 - points)
    stated = [
        (points[:, tail] * (1 - points[:, head]) + bends[:, tail]) / 2
        for tail, head in itertools.permutations(range(3), 2)
    ]
    for case in range(edges.cases):
        edges.focus(case, case + 1)
        assert any(np.allclose(list(map(edges.value, points)), each) for each in stated)


@pytest.mark.parametrize(
    ("trial", "policy"),
    [(greedy.trial, greedy.OnlineGreedy), (claims.audited_bandit_trial, greedy.BanditGreedy)],
)
def test_the_error_trial_only_leaves_out_the_benchmark(trial, policy):
    world = claims.tastes(500, items=4, slots=2)
    whole, part = run(trial, world, policy), run(claims.error_trial, world, policy)
    assert part == {name: whole[name] for name in ("reward", "stage_error")}


def test_a_users_bandit_policy_is_played_without_an_audit():
    class First:
        def __init__(self, setting, rng):
            pass

        def choose(self):
            return [0]

        def observe(self, reward):
            pass

    assert run(claims.error_trial, greedy.ladder(9, 3, 1), First) == {"reward": 9}
