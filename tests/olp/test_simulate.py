import os
import shutil
import subprocess
import sys

import numpy as np
import pytest

from regretlab import olp
from regretlab.core.errors import PolicyError
from regretlab.core.files import cache_folder
from regretlab.jit.rounds import runs_compiled
from regretlab.olp.simulate import Sales


class Always:
    def __init__(self, choice):
        self.choice = choice

    def choose(self, rewards, usage):
        rewards[:] = usage[:] = 0
        return self.choice


class PlainActionHistory(olp.ActionHistory):
    pass


def test_interpreted_equals_compiled():
    market = olp.Couriers(200)
    arrivals = market.arrivals(market.draw(np.random.default_rng(0)))
    histories = []
    for policy in (olp.ActionHistory, PlainActionHistory):
        seller = policy(market.setting, None)
        assert runs_compiled(Sales(market.setting, arrivals, seller)) == (
            policy is olp.ActionHistory
        )
        histories.append(olp.sell(market, seller, np.random.default_rng(0)))
    for compiled, interpreted in zip(*histories, strict=True):
        assert np.array_equal(compiled, interpreted)


def test_a_cached_loop_finds_the_simplex_in_a_process_that_has_solved_nothing(tmp_path):
    market = olp.Secretary(50)
    expected = olp.sell(market, olp.ActionHistory(market.setting, None), np.random.default_rng(0))
    stream = int(market.draw(np.random.default_rng(0))["stream"])
    script = f"""
from regretlab import olp
drawn = dict(stream={stream}, optimum={expected.optimum!r})
print(olp.trial(olp.Secretary(50), drawn, olp.ActionHistory, None, None)["regret"])
"""
    for path in cache_folder().glob("regretlab.olp.*"):
        shutil.copy(path, tmp_path)
    # The first process builds the loop on cached methods, and the second one loads that loop.
    environment = os.environ | {"REGRETLAB_CACHE": str(tmp_path)}
    for _ in range(2):
        printed = subprocess.check_output([sys.executable, "-c", script], env=environment)
        assert float(printed) == expected.score.regret


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        (np.nan, "round 1: it returned NaN"),
        (1, "round 1: it chose an action that is out of range"),
        (-2, "round 1: it chose an action that is out of range"),
        (0.5, "round 1: it chose an action that is out of range"),
        (None, "round 1: it must return one number"),
        (False, "round 1: it must return an option's index or REFUSE"),
        (np.True_, "round 1: it must return an option's index or REFUSE"),
        (0, "round 6: it took an option that does not fit"),
    ],
)
def test_a_wrong_choice_is_an_error(choice, message):
    with pytest.raises(PolicyError, match=f"Always, {message}"):
        olp.sell(olp.Secretary(10), Always(choice))


def test_a_policy_may_declare_that_it_oversells_but_cannot_change_the_orders():
    policy = Always(0)
    policy.may_oversell = True
    history = olp.sell(olp.Recorded([1, 2], [[2, 2], [2, 4]], [1, 2]), policy)
    assert history.score == pytest.approx((-2, -2, 5))
    assert np.isnan(history.prices).all()


def test_shuffling_keeps_the_optimum_and_names_the_rows():
    market = olp.Recorded(np.arange(1, 21), np.ones((20, 1)), [5], shuffle=True)
    history = olp.sell(market, olp.StaticPrices(market.setting, None), np.random.default_rng(0))
    assert history.optimum == pytest.approx(90)
    assert list(history.rows) != sorted(history.rows) == list(range(20))
    assert history.revenue[-1] == (history.rows[:5] + 1).sum()


def test_secretary_regret_grows_as_a_quarter_of_the_logarithm():
    def regret(horizon, seed):
        market = olp.Secretary(horizon)
        drawn = market.draw(np.random.default_rng(seed))
        return olp.trial(market, drawn, olp.ActionHistory, None, None)["regret"]

    slopes = [(regret(1024, seed) - regret(64, seed)) / np.log(16) for seed in range(300)]
    assert np.mean(slopes) == pytest.approx(0.25, abs=0.06)
