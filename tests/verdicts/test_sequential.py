import numpy as np
import pytest

from regretlab.verdicts.calibration.races import race_curves
from regretlab.verdicts.calibration.suite import score
from regretlab.verdicts.fixing import rehearse
from regretlab.verdicts.growing import Runs, grow
from regretlab.verdicts.judging import judge_rate
from regretlab.verdicts.sequential import MOST_SEEDS, Planner, Reading, Stage, unless_shaky

BENDING = Reading("", 0.01, is_bending=True)
NOISY, QUIET = Reading("", 0.09), Reading("", 0.07)
HOLDS, VIOLATED = Reading("holds", 0.5), Reading("violated", 0.5)


def follow(readings, planner=Planner()):  # noqa: B008
    stage = planner.first
    for reading in readings:
        stage = planner.after(stage, reading)
    return stage[:2] if isinstance(stage, Stage) else stage


def test_small_sizes_get_more_seeds():
    assert Planner().counts(Stage(10, 16)) == [64, 64, 64, 64, 64, 64, 45, 32, 23, 16]


@pytest.mark.parametrize(
    ("readings", "expected"),
    [
        ([NOISY], (9, 32)),
        ([QUIET], (10, 16)),
        ([QUIET] * 10, (18, 32)),
        ([NOISY] * 9, (10, MOST_SEEDS)),
        ([NOISY] * 18, "limit"),
        ([HOLDS] * 2, (11, 16)),
        ([HOLDS] * 3, "settled"),
        ([VIOLATED] * 4, (13, 16)),
        ([VIOLATED] * 5, "settled"),
        ([VIOLATED] * 4 + [HOLDS] * 2, (15, 16)),
        ([HOLDS] * 2 + [NOISY] + [HOLDS] * 2, (13, 32)),
        ([QUIET] * 8 + [HOLDS] * 2, "limit"),
    ],
)
def test_the_next_stage(readings, expected):
    assert follow(readings) == expected


def test_an_exact_function_only_gets_sizes():
    assert follow([QUIET] * 2, Planner(10, is_deterministic=True)) == "limit"


def timed(runs, seconds):
    def make(batches):
        for place, wanted in batches:
            yield [1.0] * len(wanted), len(wanted) * seconds(runs.sizes[place])

    return make


@pytest.mark.parametrize("power", [0, 1, 2, 3])
@pytest.mark.parametrize("budget", [0.5, 20, 3000])
def test_a_smooth_cost_stays_within_the_budget(power, budget):
    runs = Runs(2.0 ** np.arange(18))
    make = timed(runs, lambda size: 2e-3 * size**power)
    assert grow(runs, Planner(), budget, make, lambda: NOISY) in ("budget", "limit")
    assert budget / 20 < runs.spent <= budget


def test_a_jump_in_cost_stops_after_one_run():
    runs = Runs(2.0 ** np.arange(18))
    make = timed(runs, lambda size: 100 if size > 256 else 1e-4)
    assert grow(runs, Planner(), 30, make, lambda: QUIET) == "budget"
    assert runs.counts[9] == 1
    assert len(runs.table()[0]) == 9


def test_curves_with_an_early_regime_are_judged_rightly():
    curves = {"min(n, sqrt(400*n))": "sqrt(n)", "log(1 + n/200)": "log(n)", "n/(n + 200)": "1"}
    assert score([each.ruling for each in race_curves(curves, 1, seed=0)]) == (0, 0, 1)


@pytest.mark.parametrize(("enough", "expected"), [(0, (32, 20)), (50, (64, 20)), (999, (32, 0))])
def test_a_fixed_design_gets_the_seeds_that_rehearse_well(enough, expected):
    assert rehearse(16, "holds", lambda rows: HOLDS if len(rows) > enough else NOISY) == expected


@pytest.mark.parametrize(
    ("power", "noise", "earlier", "ending", "verdict"),
    [
        (0.5, 0.02, HOLDS, "budget", "tight"),
        (0.5, 0.02, BENDING, "budget", "inconclusive"),
        (0.5, 0.02, BENDING, "settled", "tight"),
        (1.0, 0.02, QUIET, "budget", "violated"),
        (0.67, 0.2, QUIET, "budget", "inconclusive"),
        (0.67, 0.2, QUIET, "settled", "violated"),
    ],
)
def test_a_verdict_that_was_cut_short_needs_a_straight_curve_and_long_odds(
    power, noise, earlier, ending, verdict
):
    sizes = 2.0 ** np.arange(6, 15)
    values = sizes**power * np.random.default_rng(0).lognormal(0, noise, (20, 9))
    judgement = judge_rate(sizes, values, np.sqrt(sizes), "O")
    assert unless_shaky(judgement, [earlier], ending).verdict == verdict
