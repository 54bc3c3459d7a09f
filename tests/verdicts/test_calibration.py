"""A seeded subset of benchmarks/verdicts.py. The gates allow for its sampling error."""

import numpy as np
import pytest

from regretlab.verdicts.calibration.cases import FRESH, HELD_OUT, TUNING
from regretlab.verdicts.calibration.processes import PROCESSES
from regretlab.verdicts.calibration.special import SPECIAL
from regretlab.verdicts.calibration.suite import by_log_log_slope, run_processes, run_suite, score

BY_NAME = {process.name: process for process in PROCESSES}


@pytest.mark.parametrize(
    ("curves", "errors", "decisive"),
    [(TUNING, 0.01, 0.72), (HELD_OUT, 0.03, 0.66), (FRESH, 0.13, 0.68)],
    ids=["suite", "held out", "fresh"],
)
def test_error_rates(curves, errors, decisive):
    overall = score(list(run_suite(curves, tables=1, seed=0)))
    assert max(overall.false_confirmations, overall.false_refutations) <= errors
    assert overall.decisive >= decisive


def test_error_rates_on_real_processes():
    names = ["ucb_two_arms", "records", "walk_maximum", "explore_then_commit", "monte_carlo"]
    pools = {BY_NAME[name]: BY_NAME[name].simulate(range(250)) for name in names}
    overall = score(list(run_processes(pools, tables=1, seed=0)))
    assert max(overall.false_confirmations, overall.false_refutations) <= 0.02
    assert overall.decisive >= 0.6


def test_ten_armed_ucb_is_not_refuted_before_its_regime():
    process = BY_NAME["ucb_ten_arms"]
    rulings = run_processes({process: process.simulate(range(200))}, tables=1, seed=0)
    assert {each.verdict for each in rulings if each.is_true} == {"inconclusive"}


def test_processes_have_their_known_means():
    harmonic = (1 / np.arange(1, 17)).sum()
    known = {
        "assignment": (1 / np.arange(1, 17) ** 2).sum(),
        "records": harmonic,
        "coupons": 16 * harmonic,
        "quicksort": 2 * 17 * harmonic - 4 * 16,
    }
    for name, mean in known.items():
        runs = np.array([BY_NAME[name](16, seed) for seed in range(1000)])
        assert abs(runs.mean() - mean) < 4 * runs.std() / np.sqrt(1000)


def test_the_suite_exposes_the_log_log_slope():
    usual = score(list(run_suite(TUNING, tables=1, seed=0, judge=by_log_log_slope)))
    assert usual.false_confirmations > 0.05
    assert usual.false_refutations > 0.3


@pytest.mark.parametrize("case", SPECIAL, ids=lambda case: case.name)
def test_special_claims(case):
    tally = case.tally(tables=10, seed=0)
    holds = tally["tight"] + tally["holds"] + tally["slack"]
    right, wrong = (holds, tally["violated"]) if case.is_true else (tally["violated"], holds)
    assert wrong <= 1
    is_undecidable = case.name.startswith(("norm of mean 0", "mean at 100%"))
    assert right >= 5 or is_undecidable
