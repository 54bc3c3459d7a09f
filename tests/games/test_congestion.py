import itertools
from functools import partial

import numpy as np
import pytest

from regretlab import games
from regretlab.core.errors import InputError


@pytest.mark.parametrize(("action", "cost"), [(0, 6), (1, 15)])
def test_both_uniform_profiles_of_the_triangle_are_equilibria(action, cost):
    found = games.route(games.Triangle(), partial(games.FixedAction, action=action))
    assert (found.cost, found.optimum, found.regret) == (cost, 6, 0)


def test_braess_and_pigou():
    def spread(setting, rng):
        return games.FixedAction(setting, rng, setting.player % 3)

    found = games.route(games.Braess(), spread)
    assert (found.cost, found.optimum, found.regret) == (552, 498, 0)
    found = games.route(games.Pigou(40), games.FixedAction)
    assert (found.cost, found.optimum, found.regret) == pytest.approx((40, 30, 0))


@pytest.mark.parametrize("seed", range(12))
def test_the_optimum_matches_enumeration_and_both_bounds_hold(seed):
    rng = np.random.default_rng(seed)
    slopes, offsets = rng.random((2, 5)) * 10.0 ** rng.integers(-6, 7)
    paths = [
        [rng.permutation(5)[: rng.integers(1, 4)] for _ in range(rng.integers(1, 4))]
        for _ in range(3)
    ] * 2
    loads = np.array(
        [np.bincount(np.hstack(each), minlength=5) for each in itertools.product(*paths)]
    )
    found = games.route(games.Congestion(slopes, offsets, paths, 50), games.RegretMatching, rng)
    assert found.optimum == pytest.approx((loads * (slopes * loads + offsets)).sum(axis=1).min())
    assert found.cost <= 5 / 2 * found.optimum + 3 / 2 * found.regret
    assert found.cost <= 4 / 3 * (found.optimum + found.granularity + found.regret)


def test_learners_reach_the_bad_equilibrium_unless_they_keep_being_replaced():
    settled, changing = (
        games.route(games.Pigou(40, 2000, turnover), games.RegretMatching, np.random.default_rng(0))
        for turnover in (0, 0.5)
    )
    assert settled.ratio == pytest.approx(4 / 3, abs=0.01)
    assert changing.ratio < 1.2


@pytest.mark.parametrize("paths", [[], [[]], [[[0, 0]]], [[[2]]], [[0]]])
def test_bad_paths(paths):
    with pytest.raises(InputError, match="paths"):
        games.Congestion([1, 1], [0, 0], paths)
